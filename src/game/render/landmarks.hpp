#pragma once

#include "game/render/canvas.hpp"
#include "game/render/scenery.hpp"
#include "support/random.hpp"

namespace salvo {

/// A silhouette that stands at `foot` and is about `height` tall, in window units. It may choose to
/// draw nothing, so that a ridge is not lined evenly.
void paint_landmark(Canvas& canvas, Scenery::Landmark kind, b2Vec2 foot, float height,
                    Colour colour, Random random);

}  // namespace salvo
