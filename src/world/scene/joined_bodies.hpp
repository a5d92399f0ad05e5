#pragma once

#include <span>

#include "world/scene/scene.hpp"

namespace salvo {

/// What a joint joins unless its file says otherwise, which goes by what lies at its points.
JoinedBodies bodies_at_anchors(const JointDef& joint, std::span<const BodyDef> bodies);

/// The table that the body of this number is a copy from. Null if there are not so many.
const BodyDef* body_numbered(std::size_t number, std::span<const BodyDef> bodies);

}  // namespace salvo
