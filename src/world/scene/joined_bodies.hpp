#pragma once

#include <span>

#include "world/scene/scene.hpp"

namespace salvo {

/// What a joint joins unless its file says otherwise, which goes by what lies at its points.
JoinedBodies bodies_at_anchors(const JointDef& joint, std::span<const BodyDef> bodies);

}  // namespace salvo
