#pragma once

#include <salvo/pool/body_pool.hpp>

#include "game/render/camera.hpp"
#include "game/render/crowd_layer.hpp"

namespace salvo {

/// The region that the pool's places take up.
b2AABB parking_region(const BodyPool& pool);

/// Each reserved body where Box2D really has it, and an empty place for each that is out.
void paint_parking_lot(Canvas& canvas, CrowdLayer& crowd, const Camera& camera,
                       const BodyPool& pool);

}  // namespace salvo
