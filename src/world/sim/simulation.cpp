#include "world/sim/simulation.hpp"

#include <algorithm>

#include "support/overloaded.hpp"
#include "world/sim/emitters.hpp"
#include "world/sim/fills.hpp"
#include "world/sim/headroom.hpp"
#include "world/sim/homing.hpp"
#include "world/sim/polygon_contact.hpp"

namespace salvo {
namespace {

constexpr float parking_gap_m = 40;
constexpr float debris_lot_gap_m = 8;
/// For the pool to grow into. Every snapshot has to look through what is reserved.
constexpr std::uint32_t spare_pool_room = 2048;

ProjectilesDef projectiles_def(const Scene& scene, const b2AABB& stage, const Settings& settings,
                               Instructions instructions, const Threads& threads) {
  const b2Vec2 corner = b2Min(scene.bounds.lowerBound, stage.lowerBound) - b2Vec2(0, parking_gap_m);
  return {.bounds = scene.bounds,
          .step_s = tick_s,
          .flight = settings.flight,
          .pool = {.size = settings.pool_size,
                   .overflow = settings.overflow,
                   .strategy = settings.strategy,
                   .lot = {corner},
                   .room = settings.pool_size + spare_pool_room},
          .hits_without_bodies = true,
          .instructions = instructions,
          .scheduler = threads.scheduler()};
}

Settings able_to_start(Settings settings, const Scene& scene) {
  if (held_fill_fault(scene, settings.flight)) settings.flight = Flight::bulk;
  return settings;
}

std::vector<Cannon> make_cannons(const Scene& scene, const Kinds& kinds, const b2AABB& stage,
                                 std::uint64_t seed) {
  const float reach_m = kinds.cannon().reach_m.value_or(0.8F * stage.GetExtents().x);
  std::vector<Cannon> cannons;
  cannons.emplace_back(kinds, 0, kinds.cannon().position, reach_m, seed);
  if (scene.duel) cannons.emplace_back(kinds, 1, scene.duel->rival, reach_m, seed);
  return cannons;
}

/// Called on the way to the first constructor that fills the world.
b2World& prepared_world(b2World& world, const Scene& scene, const Settings& settings) {
  mend_polygon_contacts();
  reserve_world_memory(world, scene, settings);
  return world;
}

}  // namespace

Simulation::Simulation(SharedScene scene, const Settings& settings, Instructions instructions,
                       const Threads& threads)
    : stage_(opening_view(*scene)),
      shared_scene_(std::move(scene)),
      settings_(able_to_start(settings, scene_)),
      thread_count_(threads.count()),
      world_(scene_.gravity),
      props_(scene_, prepared_world(world_, scene_, settings)),
      shots_(world_, projectiles_def(scene_, stage_, settings_, instructions, threads)),
      cannons_(make_cannons(scene_, kinds_, stage_, settings.seed)),
      destruction_(scene_, kinds_, world_, props_, shots_, budget_, impacts_, digging_, events_,
                   settings.seed,
                   ParkingLot{pool().def().lot.corner - b2Vec2(debris_lot_gap_m, 0)}) {
  events_.reserve(1024);
  world_.SetContactListener(&contacts_);
  shots_.set_wind({scene_.wind, 0});
  shots_.set_fields(scene_.fields);
  joints_.create(kinds_);
  props_.register_with(shots_.obstacles());
  earth_.grip_joints();
  if (scene_.duel) {
    destruction_.expect_breakables();
    duel_.emplace(
        Duel::Parts{scene_, kinds_, world_, props_, shots_, earth_, digging_, cannons_, events_},
        settings.seed);
  }
  for (Cannon& cannon : cannons_) cannon.ride(props_.all());
  kinds_.add_all_to(shots_);
  reserve_shots(shots_, scene_, kinds_, settings);
  if (earth::has_ground_to_dig(scene_)) soil_.expect_digging();
  place_fills(scene_, shots_);  // Fills have a limit of their own.
  shots_.set_body_gate([this](const Shot& shot) {
    return (!duel_ || duel_->may_have_body(shot)) && budget_.admit(shot, shots_);
  });
  place_shots();
  if (duel_) duel_->start();
  if (scene_.level) level_.emplace(scene_, kinds_, world_, stage_, props_.all());
}

/// Each is taken to have been fired from the furthest cannon.
void Simulation::place_shots() {
  for (const PlacedShot& shot : scene_.placed_shots) {
    const auto furthest = std::ranges::max_element(cannons_, {}, [&](const Cannon& cannon) {
      return b2Distance(cannon.position(), shot.position);
    });
    shots_.fire({.kind = shot.projectile,
                 .position = shot.position,
                 .user_data = user_data_for(furthest->player()),
                 .target = homing_target(shots_, shot.projectile, shot.position)});
  }
}

Simulation::~Simulation() {
  world_.SetContactListener(nullptr);
  // Destroying a proxy scans every pending broad-phase move, and before the first step each body
  // parked by filter has one. A step of no length clears them.
  if (steps_ == 0) world_.Step(0, 0, 0);
}

void Simulation::apply(const Command& command) {
  if (changes_pool(command)) {
    if (!pool_is_fixed()) carry_out(command);
  } else if (duel_) {
    if (duel_->apply(command)) duel_->note_check(static_cast<std::uint32_t>(state_hash()));
  } else if (player_of(command).value_or(0) == 0) {
    carry_out(command);
  }
}

void Simulation::replace_pool(const Settings& settings) {
  for (const Command& command : pool_commands(settings)) carry_out(command);
  reserve_world_contacts(world_, scene_, settings_);
  reserve_shots(shots_, scene_, kinds_, settings_);
  while (pool().is_changing()) shots_.pool().after_step();
}

void Simulation::carry_out(const Command& command) {
  BodyPool& pool = shots_.pool();
  Cannon& cannon = cannons_.front();
  std::visit(Overloaded{
                 [&](Aim aim) { cannon.aim(aim.target); },
                 [&](Trigger trigger) { cannon.set_trigger(trigger.down); },
                 [&](SelectWeapon weapon) { cannon.select(weapon.index); },
                 [&](Drive drive) { switches_.apply(drive); },
                 [&](Rewound) {
                   if (level_) level_->note_rewind();
                 },
                 [&](const SandboxCommand& change) {
                   if (!level_) sandbox_.apply(change);
                 },
                 [&](ResizePool resize) { pool.resize(settings_.pool_size = resize.size); },
                 [&](Overflow overflow) { pool.set_overflow(settings_.overflow = overflow); },
                 [&](Strategy strategy) { pool.set_strategy(settings_.strategy = strategy); },
                 [&](Flight flight) { kinds_.set_flight(settings_.flight = flight, shots_); },
             },
             command);
  settings_.pool_size = std::min(settings_.pool_size, pool_size_limit(settings_.strategy));
}

void Simulation::tick() {
  shots_.clear_events();
  events_.erase(events_.begin(), events_.begin() + events_of_last_tick_);
  if (!is_waiting()) step();
  events_of_last_tick_ = std::ssize(events_);
  ++ticks_;
}

void Simulation::fire_cannons() {
  for (Cannon& cannon : cannons_) {
    if (level_ && !level_->accepts_fire()) cannon.cancel_firing();
    cannon.tick(shots_, events_);
  }
  for (const auto& [shot, reason] : shots_.endings()) {
    if (reason != EndReason::recycled) continue;
    events_.push_back({.type = Event::Type::recycled,
                       .position = shot.position,
                       .size = shots_.kind(shot.kind).radius_m,
                       .kind = shot.kind});
  }
}

void Simulation::step() {
  impacts_.clear();
  budget_.begin_tick();
  props_.before_step(shots_.forces());
  joints_.before_step(switches_, events_);
  destruction_.before_step();

  if (duel_) duel_->before_step();
  fire_cannons();  // Ahead of the emitters, which may leave no body for the player.
  paintbrush_.tick();
  Foe foe{cannon().position(), world_.GetGravity()};
  if (cannon().rounds_fired() > 0) foe.tick = steps_at_war_++;
  run_emitters(scene_, settings_, steps_, foe, budget_, switches_, props_.all(), shots_);

  shots_.before_step();
  budget_.charge_grains(shots_.grain_work());
  machines_.before_step(kinds_);
  budget_.step_world();
  refitter_.after_step();
  machines_.after_step();

  shots_.after_step();
  budget_.cull_crowded_shots(shots_);
  joints_.after_step(shots_, events_);
  chemistry_.tick(steps_);
  if (duel_) duel_->after_step(impacts_);
  destruction_.resolve();
  earth_.forget_lost_clods();
  soil_.tick(steps_);
  for (Cannon& cannon : cannons_) cannon.ride(props_.all());
  switches_.update(steps_, world_, props_.all(), shots_, events_);
  for (Cannon& cannon : cannons_) cannon.forget_ended(shots_.endings());

  const bool has_pending_blast = destruction_.has_pending_blast();
  if (level_)
    level_->update(cannon(), shots_, props_.all(), has_pending_blast || fires().lit() > 0, events_);
  if (duel_) duel_->end_step(has_pending_blast);
  ++steps_;
}

double Simulation::expected_shots() const {
  return peak_shots(scene_, kinds_, settings_);
}

std::uint64_t Simulation::state_hash() const {
  std::uint64_t shots = 0;  // A sum, so that their order does not matter.
  shots_.for_each([&](const Shot& shot) {
    const std::uint64_t kind_and_age = std::uint64_t{shot.kind} << 32U | shot.age_ticks;
    Hasher one;
    one.add(kind_and_age, shot.position, shot.velocity, shot.spin_rad_s);
    if (shots_.kind(shot.kind).homing_rad_s > 0) one.add(shots_.target_of(shot.handle()).serial);
    shots += one.value();
  });
  Hasher hasher;
  hasher.add(steps_, shots, shots_.counters().fired, shots_.counters().dropped);
  for (const std::uint64_t ended : shots_.counters().ended) hasher.add(ended);
  hasher.add(world_.GetGravity(), shots_.forces().wind(), settings_.rate_scale,
             budget_.holds_fire(), budget_.holds_grains());
  for (const Prop& prop : props())
    hasher.add(*prop.body, prop.toughness > 0 ? prop.damage : 0, prop.broken);
  for (const Cannon& cannon : cannons_) cannon.add_state_to(hasher);
  joints_.add_state_to(hasher);
  switches_.add_state_to(hasher);
  destruction_.add_state_to(hasher);
  earth_.add_state_to(hasher);
  soil_.add_state_to(hasher);
  digging_.add_state_to(hasher);
  chemistry_.add_state_to(hasher);
  spout_.add_state_to(hasher);
  paintbrush_.add_state_to(hasher);
  hand().add_state_to(hasher);
  if (level_) level_->add_state_to(hasher);
  if (duel_) duel_->add_state_to(hasher);
  return hasher.value();
}

}  // namespace salvo
