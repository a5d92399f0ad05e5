// A shot that crosses a one-sided edge or chain from behind overlaps its front for a moment, and
// Box2D takes that for a contact.
#pragma once

#include <box2d/b2_contact.h>

#include <cstdint>

namespace salvo {

enum class Passage : std::uint8_t {
  none,         ///< An ordinary contact.
  passing,      ///< No hit. The contact has been turned off for this step.
  turned_back,  ///< It was passing until now, so it counts as a contact that begins.
};

/// Lets a shot out by the front. Call it from PreSolve for each contact of a shot. `begins` says
/// that BeginContact has just been called for it.
Passage let_out_of_one_sided(b2Contact& contact, const b2Manifold& old_manifold, bool begins);

}  // namespace salvo
