#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <span>

#include "fields.hpp"
#include "free_flight.hpp"
#include "instructions.hpp"
#include "shot.hpp"

namespace salvo {

/// What acts on a shot in the air: the world's gravity, wind, and fields. Every flight mode takes
/// its forces from here, which is why they agree to the bit.
class Forces {
 public:
  explicit Forces(const b2World& world) : world_(world) {}

  /// Each is false, with nothing changed, if a number is not finite or a well has no radius.
  bool set_wind(b2Vec2 wind);
  bool set_fields(const Fields& fields);
  /// In newtons for each metre of a shot's width.
  [[nodiscard]] b2Vec2 wind() const { return wind_; }
  [[nodiscard]] const Fields& fields() const { return fields_; }
  /// Counts the changes of those two, after which sleeping shots must wake.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

  /// The acceleration that the wells give, for applying them to the caller's own bodies.
  [[nodiscard]] b2Vec2 pull_at(b2Vec2 point) const { return salvo::pull_at(fields_, point); }
  /// The wind everywhere, and that of the zones.
  [[nodiscard]] b2Vec2 wind_at(b2Vec2 point) const;

  /// Whether two shots of a kind can be under different forces.
  [[nodiscard]] bool differ_within(const ShotKind& kind) const {
    return !fields_.empty() || kind.homing_rad_s > 0;
  }
  [[nodiscard]] b2Vec2 wind_force(const ShotKind& kind) const { return 2 * kind.radius_m * wind_; }
  /// Of wind and fields, in newtons.
  [[nodiscard]] b2Vec2 force_at(const ShotKind& kind, b2Vec2 point) const;
  /// The same for many points, several at a time.
  void forces_at(const ShotKind& kind, std::span<const float> x, const float* y, float* force_x,
                 float* force_y, Instructions instructions) const;
  /// The most that any one field accelerates a kind, in m/s².
  [[nodiscard]] float strongest_field(const ShotKind& kind) const;

  /// Under gravity and the wind that blows everywhere.
  [[nodiscard]] FreeFlight free_flight(const ShotKind& kind, float step_s) const {
    return {kind, world_.GetGravity(), wind_force(kind), step_s};
  }

 private:
  const b2World& world_;
  b2Vec2 wind_{0, 0};
  Fields fields_;
  std::uint64_t changes_ = 0;
};

/// The force that in one step turns `velocity` as far toward `to_target` as the kind allows.
b2Vec2 homing_force(const ShotKind& kind, b2Vec2 velocity, b2Vec2 to_target, float step_s);

}  // namespace salvo
