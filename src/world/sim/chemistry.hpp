#pragma once

#include <vector>

#include "world/sim/earth.hpp"
#include "world/sim/fires.hpp"
#include "world/sim/reactions.hpp"

namespace salvo {

/// Runs fires and reactions, in rounds a few ticks apart. It lists only the shots round what is hot
/// or can react, and a world with none of either costs it nothing.
class Chemistry {
 public:
  static constexpr std::uint64_t ticks_per_round = 3;
  /// Of fire, and of steam. Past that, burning things give off none.
  static constexpr std::size_t max_given_off = 3000;

  /// Keeps the references.
  Chemistry(const Scene& scene, Kinds& kinds, const b2World& world, Props& props, Joints& joints,
            Earth& earth, Projectiles& shots, Events& events, std::uint64_t seed)
      : kinds_(kinds),
        world_(world),
        props_(props),
        earth_(earth),
        shots_(shots),
        events_(events),
        random_(seed, 4),
        reactions_(scene, kinds, shots, events),
        fires_(scene, kinds, props, joints, events) {
    match_kinds();
  }

  /// After the step, while the fixtures of its hits are still good.
  void tick(std::uint64_t tick);

  [[nodiscard]] Fires& fires() { return fires_; }
  [[nodiscard]] const Fires& fires() const { return fires_; }
  void add_state_to(Hasher& hasher) const;

 private:
  /// A shot that is to be fired once the round is over.
  struct Puff {
    b2Vec2 place;
    bool is_flame;
  };

  void match_kinds();
  void warm_what_was_hit();
  void stop_gases();
  void run_round();
  void give_off_flames(b2Vec2 up);
  void scorch_ground();
  void fire_puffs(b2Vec2 up);

  Kinds& kinds_;
  const b2World& world_;
  Props& props_;
  Earth& earth_;
  Projectiles& shots_;
  Events& events_;
  Random random_;
  Reactions reactions_;
  Fires fires_;
  NearbyShots nearby_;

  KindId kinds_matched_ = 0;
  std::vector<KindId> involved_;   ///< The kinds that are hot, burn, are gases or can react.
  std::vector<std::size_t> live_;  ///< By kind, for those.
  std::vector<KindId> seekers_;
  std::vector<Puff> puffs_;
  std::vector<ShotHandle> stopped_;
};

}  // namespace salvo
