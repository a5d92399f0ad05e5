#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <salvo/flight/projectiles.hpp>
#include <utility>

#include "world/sim/earth.hpp"
#include "world/sim/events.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/impacts.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/props.hpp"

namespace salvo {

/// The health that a blast takes from a tank whose hull is this far away, in the open.
float blast_harm(const BlastDef& blast, float distance_m);

/// A duellist's hull: how it drives, and what hurts it. It is one body with no wheels, so no ground
/// is too rough for it.
class Tank {
 public:
  static constexpr float speed_m_s = 3;
  static constexpr float half_width_m = 1.75F;
  /// From the ground to the cannon's pivot.
  static constexpr float height_m = 1.25F;
  /// At the end of each turn.
  static constexpr int burial_harm = 18;
  static constexpr int drowning_harm = 14;

  /// Keeps the references. `pivot` is where its cannon is.
  Tank(PlayerId player, b2Vec2 pivot, int health, b2World& world, Props& props, Projectiles& shots,
       Events& events);

  /// Before each step, with -1, 0 or 1. It also rights a tank that is about to overturn.
  void drive(int direction);

  // After each step:
  /// While the impacts' fixtures are good.
  void feel_blows(const Impacts& impacts);
  void feel_heat(const Kinds& kinds);
  void feel_blast(const Event& blast);

  void hurt(int amount, Harm harm);
  void begin_turn() { burnt_ = 0; }

  [[nodiscard]] std::size_t prop_number() const { return prop_; }
  [[nodiscard]] const Prop& prop() const { return props_.all()[prop_]; }
  [[nodiscard]] b2Vec2 position() const { return prop().body->GetPosition(); }
  /// Just over the turret, where its crew gets air.
  [[nodiscard]] b2Vec2 hatch() const;
  /// Below zero inside its hull.
  [[nodiscard]] float distance_to(b2Vec2 point) const;
  [[nodiscard]] bool is_moving() const;
  [[nodiscard]] bool is_buried(const Earth& earth) const;
  [[nodiscard]] bool is_submerged() const;

  [[nodiscard]] int health() const { return health_; }
  /// What hurt it last.
  [[nodiscard]] std::optional<Harm> last_harm() const { return last_harm_; }

  void add_state_to(Hasher& hasher) const { hasher.add(health_, warmth_, burnt_); }

 private:
  PlayerId player_;
  const b2World& world_;
  Props& props_;
  Projectiles& shots_;
  Events& events_;
  std::size_t prop_;
  int health_;
  b2Vec2 velocity_before_{0, 0};  ///< The latest step.
  float warmth_ = 0;              ///< Harm by fire that does not yet add up to a whole point.
  int burnt_ = 0;                 ///< In this turn.
  std::optional<Harm> last_harm_;
};

}  // namespace salvo
