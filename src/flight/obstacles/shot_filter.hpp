#pragma once

#include <box2d/b2_fixture.h>
#include <box2d/b2_world_callbacks.h>

#include <cstdint>
#include <salvo/flight/shot.hpp>

namespace salvo {

/// Box2D's default rule.
inline bool filters_meet(const b2Filter& a, const b2Filter& b) {
  if (a.groupIndex == b.groupIndex && a.groupIndex != 0) return a.groupIndex > 0;
  return (a.maskBits & b.categoryBits) != 0 && (a.categoryBits & b.maskBits) != 0;
}

/// Which shot a kind's stand-in is standing in for, while the world's contact filter is asked.
struct StandInRole {
  ShotHandle shot = {};
  std::uintptr_t user_data = 0;
};

/// Which fixtures a shot meets: by its filter bits, or by asking the world's own contact filter.
struct ShotFilter {
  b2Filter bits{};
  /// Set if the world does not use Box2D's default filter. The bits then prove nothing.
  b2Fixture* stand_in = nullptr;
  /// The world's contact filter. Null, with a stand-in, if everything collides.
  b2ContactFilter* contact_filter = nullptr;
  const b2Body* owner = nullptr;
  /// Solid fixtures of these are no obstacle to it. PiercingShots finds them after the step.
  std::uint16_t pierced_categories = 0;
  StandInRole role = {};
  StandInRole* current_role = nullptr;  ///< Where to say so. Null if `stand_in` is the shot itself.

  [[nodiscard]] bool passes_through(const b2Fixture& other) const {
    return other.GetBody() == owner ||
           ((other.GetFilterData().categoryBits & pierced_categories) != 0 && !other.IsSensor());
  }
  /// False only if a contact with `other`, as a sensor or not, is out of the question.
  [[nodiscard]] bool may_meet(const b2Fixture& other) const {
    if (!other.GetBody()->IsEnabled() || passes_through(other)) return false;
    return stand_in != nullptr || filters_meet(bits, other.GetFilterData());
  }
  [[nodiscard]] bool is_stopped_by(b2Fixture& other) const {
    return !other.IsSensor() && may_meet(other) &&
           (contact_filter == nullptr || contact_filter_accepts(other));
  }
  /// Precondition: there is a contact filter.
  [[nodiscard]] bool contact_filter_accepts(b2Fixture& other) const {
    if (current_role != nullptr) {
      *current_role = role;
      stand_in->GetUserData().pointer = stand_in->GetBody()->GetUserData().pointer = role.user_data;
    }
    return contact_filter->ShouldCollide(&other, stand_in);
  }
};

}  // namespace salvo
