#pragma once

#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "world/sim/debris.hpp"
#include "world/sim/digging.hpp"
#include "world/sim/events.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/impacts.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/tick_budget.hpp"

namespace salvo {

/// Turns blows, piercing shots and blasts into damage and craters, and damage into debris and
/// further blasts.
class Destruction {
 public:
  /// Keeps the references.
  Destruction(const Scene& scene, const Kinds& kinds, b2World& world, Props& props,
              Projectiles& shots, TickBudget& budget, Impacts& impacts, Digging& digging,
              Events& events, std::uint64_t seed, ParkingLot debris_lot);

  /// Damage is worked out only once there is something that can break.
  void expect_breakables();
  void before_step() { debris_.before_step(shots_); }
  /// For a blast at the end of the next tick.
  void light_fuse(b2Vec2 position, const BlastDef& blast) {
    fuses_.push_back({position, blast, 1});
  }
  /// After Projectiles::after_step().
  void resolve();

  [[nodiscard]] const Debris& debris() const { return debris_; }
  /// Whether a blast is still to come from something that has already happened.
  [[nodiscard]] bool has_pending_blast() const { return !fuses_.empty() || digging_.is_busy(); }
  void add_state_to(Hasher& hasher) const;

 private:
  struct Fuse {
    b2Vec2 position;
    BlastDef blast;
    int ticks_left;
  };

  [[nodiscard]] bool leaves_rubble(const Prop& prop) const {
    return scene_.rubble && !prop.material->is_target && !prop.material->blast &&
           prop.charring < 0.5F && !budget_.holds_fire();
  }
  /// Does nothing unless the fixture is that of a prop that has a material.
  void add_damage(b2Fixture* fixture, float damage, b2Vec2 point);
  void take_hit(const Hit& hit);
  void detonate_ended_shots();
  void burst(const Shot& shell, const BurstDef& burst, b2Vec2 inherited);
  void explode(b2Vec2 centre, const BlastDef& blast);
  void scatter_shots(b2Vec2 centre, const BlastDef& blast, bool may_be_shielded);
  void remove_broken_props();

  const Scene& scene_;
  const Kinds& kinds_;
  b2World& world_;
  Props& props_;
  Projectiles& shots_;
  TickBudget& budget_;
  Impacts& impacts_;
  Digging& digging_;
  Events& events_;
  Random random_;
  Debris debris_;
  std::vector<Fuse> fuses_;
  bool has_breakables_ = false;
};

}  // namespace salvo
