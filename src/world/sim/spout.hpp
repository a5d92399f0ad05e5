#pragma once

#include <optional>
#include <string_view>

#include "support/random.hpp"
#include "world/scene/scene.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/nearby_shots.hpp"

namespace salvo {

/// Pours substances. A shipped one becomes a kind when it is first poured, and until then changes
/// nothing in a world.
class Spout {
 public:
  /// Of each substance at once. Further shots are dropped.
  static constexpr std::size_t max_live = 50'000;
  /// Call pour() this often for an even stream.
  static constexpr int ticks_between_pours = 3;

  /// Keeps the references. The grains are sized to suit `stage`.
  Spout(const Scene& scene, Kinds& kinds, const b2AABB& stage, const b2World& world,
        Projectiles& shots, std::uint64_t seed);

  /// Nothing if there is no such substance.
  std::optional<KindId> kind_to_pour(std::string_view name);
  /// Fills a disc. A place that is taken stays empty, so a buried spout stops and does not pump.
  void pour(KindId kind, b2Vec2 centre, float radius_m);

  void add_state_to(Hasher& hasher) const { hasher.add(random_); }

 private:
  void puff(KindId kind, b2Vec2 centre, float radius_m);
  void fire_unless_blocked(const ShotDef& shot);

  const Scene& scene_;
  Kinds& kinds_;
  const b2World& world_;
  Projectiles& shots_;
  float scale_;  ///< Of the grains, from their shipped size.
  Random random_;
  NearbyShots nearby_;
};

}  // namespace salvo
