#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <salvo/flight/projectiles.hpp>

#include "world/scene/scene.hpp"
#include "world/sim/cannon.hpp"
#include "world/sim/chemistry.hpp"
#include "world/sim/command.hpp"
#include "world/sim/destruction.hpp"
#include "world/sim/duel.hpp"
#include "world/sim/joints.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/level_state.hpp"
#include "world/sim/prop_contacts.hpp"
#include "world/sim/props.hpp"
#include "world/sim/sandbox.hpp"
#include "world/sim/settings.hpp"
#include "world/sim/threads.hpp"
#include "world/sim/tick_budget.hpp"

namespace salvo {

/// Raise it with any change that alters a state hash, and then run tests/replays/record. A replay
/// that was made with another number is played, but not judged.
inline constexpr std::uint64_t physics_number = 8;

/// One run of a scene. The same scene, settings and commands give the same state at every tick, on
/// every system. Everything outside reads it through a const reference.
class Simulation {
 public:
  /// A scene whose fills are too large for the flight in `settings` starts in bulk.
  Simulation(SharedScene scene, const Settings& settings,
             Instructions instructions = chosen_instructions(), const Threads& threads = {});
  Simulation(Scene scene, const Settings& settings,
             Instructions instructions = chosen_instructions(), const Threads& threads = {})
      : Simulation(std::make_shared<const Scene>(std::move(scene)), settings, instructions,
                   threads) {}
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  void apply(const Command& command);
  /// Gives the pool and the flight these settings at once, as if they had always had them, even in
  /// a level whose pool is fixed. It is for a benchmark, and is no part of any replay.
  void replace_pool(const Settings& settings);
  /// Advances by 1/60 s. The hits, endings and events are then those of this tick.
  void tick();

  /// A digest of all that decides what happens next: every shot and prop, the joints and switches,
  /// the cannon and its ammunition, fuses, earth, fires, the sandbox, a level's or a duel's state,
  /// and the random numbers.
  ///
  /// How shots are stored is left out, so two pool settings that give the same world hash the same.
  /// So are the solvers' caches, which show in the motion of the next tick, and debris, which
  /// pushes nothing.
  [[nodiscard]] std::uint64_t state_hash() const;

  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// By KindId. There may be more than the scene has.
  [[nodiscard]] const std::vector<ProjectileDef>& kinds() const { return kinds_.all(); }
  /// Where the action is: what a camera should show at first.
  [[nodiscard]] const b2AABB& stage() const { return stage_; }
  /// As last chosen. Growth by overflow does not count as a choice of pool size.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// An estimate of the most that will be live at once.
  [[nodiscard]] double expected_shots() const;
  [[nodiscard]] std::size_t thread_count() const { return thread_count_; }
  [[nodiscard]] const b2World& world() const { return world_; }
  [[nodiscard]] std::span<const Prop> props() const { return props_.all(); }
  [[nodiscard]] const Projectiles& shots() const { return shots_; }
  [[nodiscard]] Appearance appearance_of(KindId kind) const {
    const ProjectileDef& def = kinds_[kind];
    return def.liquid || def.gas || def.is_grain_under(shots_.flight_of(kind))
               ? def.grain_appearance()
               : Appearance::balls;
  }
  [[nodiscard]] const BodyPool& pool() const { return shots_.pool(); }
  /// One for each player.
  [[nodiscard]] std::span<const Cannon> cannons() const { return cannons_; }
  /// That of the player whose turn it is.
  [[nodiscard]] const Cannon& cannon() const { return cannons_[duel_ ? duel_->player() : 0]; }
  [[nodiscard]] const Joints& joints() const { return joints_; }
  [[nodiscard]] const Switches& switches() const { return switches_; }
  [[nodiscard]] const Hand& hand() const { return sandbox_.hand(); }
  [[nodiscard]] const Paintbrush& paintbrush() const { return paintbrush_; }
  [[nodiscard]] const Earth& earth() const { return earth_; }
  [[nodiscard]] const Soil& soil() const { return soil_; }
  [[nodiscard]] const Digging& digging() const { return digging_; }
  [[nodiscard]] const Fires& fires() const { return chemistry_.fires(); }
  [[nodiscard]] const Debris& debris() const { return destruction_.debris(); }
  [[nodiscard]] const Events& events() const { return events_; }
  [[nodiscard]] const TickBudget& budget() const { return budget_; }
  /// Null unless the scene is a level.
  [[nodiscard]] const LevelState* level() const { return level_ ? &*level_ : nullptr; }
  /// Null unless it is a duel.
  [[nodiscard]] const Duel* duel() const { return duel_ ? &*duel_ : nullptr; }
  [[nodiscard]] bool pool_is_fixed() const { return scene_.has_fixed_pool(); }
  /// Whether ticks pass with no step, as they may in a duel.
  [[nodiscard]] bool is_waiting() const { return duel_ && duel_->is_waiting(); }

 private:
  void carry_out(const Command& command);
  void place_shots();
  void fire_cannons();
  void step();

  b2AABB stage_;
  SharedScene shared_scene_;
  const Scene& scene_ = *shared_scene_;
  Kinds kinds_{scene_, stage_};
  Settings settings_;
  std::size_t thread_count_;
  std::uint64_t ticks_ = 0;
  std::uint64_t steps_ = 0;         ///< The ticks in which it was not waiting.
  std::uint64_t steps_at_war_ = 0;  ///< Those since the cannon first fired.
  Events events_;
  std::ptrdiff_t events_of_last_tick_ = 0;  ///< Any more are from commands, and go with the next.
  Impacts impacts_;
  b2World world_;
  TickBudget budget_{world_};
  /// Before the shots: Box2D searches the contacts of the later-made body of each new pair, and the
  /// ground has thousands.
  Props props_;
  Projectiles shots_;
  std::vector<Cannon> cannons_;
  Switches switches_{scene_};
  Joints joints_{scene_, props_, world_};
  Machines machines_{world_, props_, joints_, shots_, impacts_, budget_};
  Refitter refitter_{machines_};
  Earth earth_{scene_, world_, props_, shots_, cannons_[0], joints_, refitter_, events_};
  Soil soil_{kinds_, world_, earth_, shots_, settings_.seed};
  Digging digging_{world_, props_, earth_, soil_, budget_, events_, settings_.seed};
  Destruction destruction_;
  Chemistry chemistry_{scene_, kinds_, world_,  props_,        joints_,
                       earth_, shots_, events_, settings_.seed};
  PropContacts contacts_{world_, props_, joints_.assemblies(), impacts_, machines_, refitter_};
  Spout spout_{scene_, kinds_, stage_, world_, shots_, settings_.seed};
  Paintbrush paintbrush_{scene_, world_, props_,   joints_,
                         shots_, earth_, digging_, chemistry_.fires(),
                         spout_, events_};
  Sandbox sandbox_{scene_, settings_, world_, props_, shots_, destruction_, paintbrush_};
  std::optional<LevelState> level_;
  std::optional<Duel> duel_;
};

}  // namespace salvo
