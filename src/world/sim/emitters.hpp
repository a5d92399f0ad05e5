#pragma once

#include <cstdint>
#include <optional>
#include <salvo/flight/projectiles.hpp>

#include "support/random.hpp"
#include "world/scene/scene.hpp"
#include "world/sim/settings.hpp"
#include "world/sim/switches.hpp"
#include "world/sim/tick_budget.hpp"

namespace salvo {

struct Emission {
  b2Vec2 position;
  b2Vec2 velocity;
};

/// The cannon, as the emitters that aim at it know it.
struct Foe {
  b2Vec2 position;
  b2Vec2 gravity;
  std::optional<std::uint64_t> tick = {};  ///< Counted from its first round.
};

/// The speed at which a shot that leaves along the unit vector `heading` falls through `offset`.
/// Nothing if it cannot at any speed.
std::optional<float> speed_to_reach(b2Vec2 offset, b2Vec2 heading, b2Vec2 gravity);

/// One shot of an emitter that has turned by `turn_deg`.
Emission emit_from(const EmitterDef& emitter, float turn_deg, Random random);

/// Fires what the scene's emitters owe in this tick, or drops what the budget refuses.
///
/// Each shot's place and velocity come from the seed and its own serial number, so a dropped shot
/// does not alter the later ones, and every pool setting is given the same input.
void run_emitters(const Scene& scene, const Settings& settings, std::uint64_t world_tick,
                  const Foe& foe, TickBudget& budget, const Switches& switches,
                  std::span<const Prop> props, Projectiles& shots);

}  // namespace salvo
