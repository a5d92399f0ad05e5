#include "lab/session/session.hpp"

#include <chrono>

#include "lab/session/metadata.hpp"
#include "support/allocations.hpp"
#include "support/stopwatch.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

void PlayHistory::reserve(std::size_t ticks) {
  demand.reserve(ticks);
  load.reserve(ticks);
  tick_ms.reserve(ticks);
}

void PlayHistory::add(const DemandMeter& meter, double duration_ms) {
  demand.push_back(meter.now());
  load.push_back(meter.load());
  tick_ms.push_back(duration_ms);
  is_estimate = meter.is_estimate();
}

SizeAdvice PlayHistory::size_advice() const {
  SizeAdvice advice = advise_size(demand);
  advice.is_estimate = is_estimate;
  return advice;
}

Session::Session(SharedScene scene, const Settings& settings, std::uint64_t warmup_ticks,
                 Threads threads)
    : scene_(std::move(scene)),
      warmup_ticks_(warmup_ticks),
      threads_(std::move(threads)),
      simulation_(std::make_unique<Simulation>(scene_, settings, chosen_instructions(), threads_)) {
}

Session::Session(ReplayPlayer player, std::uint64_t warmup_ticks, Threads threads)
    : Session(player.scene(), player.settings(), warmup_ticks, std::move(threads)) {
  player_ = std::move(player);
}

void Session::keep_replay() {
  kept_ = Replay{.scene = {}, .settings = simulation_->settings(), .build = build_description()};
  // Address space only, for the first hour or so; after that each doubles now and then.
  constexpr std::size_t entries = 1U << 18U;
  kept_->commands.reserve(entries);
  kept_->checkpoints.reserve(entries);
  history_ = {};
  history_.reserve(entries);
}

Replay Session::replay() const {
  Replay replay = kept_.value();
  replay.scene = *scene_;
  replay.checkpoint_last_tick(*simulation_);
  return replay;
}

void Session::apply(const Command& command) {
  if (!player_) carry_out(command);
}

void Session::carry_out(const Command& command) {
  if (kept_) kept_->commands.push_back({simulation_->ticks(), command});
  simulation_->apply(command);
}

void Session::give_replayed_commands() {
  while (const Command* command = player_ ? player_->next_command(simulation_->ticks()) : nullptr)
    carry_out(*command);
}

void Session::tick() {
  give_replayed_commands();
  const std::uint64_t allocations_before = allocations_so_far();
  const Stopwatch stopwatch;
  simulation_->tick();
  const double tick_ms = stopwatch.elapsed_ms();
  const std::uint64_t allocations = allocations_so_far() - allocations_before;

  const b2Profile& profile = simulation_->world().GetProfile();
  ++row_.ticks;
  row_.sim_ms += tick_ms;
  row_.physics_ms += profile.step;
  row_.collide_ms += profile.collide;
  row_.solve_ms += std::max(profile.solve - profile.broadphase, 0.0F);  // Box2D's includes it.
  row_.broadphase_ms += profile.broadphase;
  row_.toi_ms += profile.solveTOI;
  row_.hits += static_cast<double>(simulation_->shots().hits().size());
  row_.allocations += static_cast<double>(allocations);
  row_.grains_ms += simulation_->shots().grains_ms();

  demand_.note_tick(*simulation_);
  row_.demand = std::max(row_.demand, demand_.now().bodies);
  if (kept_) history_.add(demand_, tick_ms);
  if (past_warmup()) {
    measured_.tick_ms.add(tick_ms);
    measured_.live_total += static_cast<double>(simulation_->shots().live());
    measured_.allocations += allocations;
  }
  if (kept_) kept_->note_tick(*simulation_);
  if (!player_) return;
  player_->check(*simulation_);
  if (simulation_->ticks() != player_->replay().ticks) return;
  give_replayed_commands();
  player_->check(*simulation_);
}

void Session::restart() {
  open(scene_, player_ ? player_->settings() : Settings(simulation_->settings()));
}

void Session::open(SharedScene scene, const Settings& settings) {
  scene_ = std::move(scene);
  // A new world, because an emptied one hands out its internal ids in another order.
  simulation_.reset();
  simulation_ = std::make_unique<Simulation>(scene_, settings, chosen_instructions(), threads_);
  demand_ = DemandMeter(*simulation_);
  measured_ = {};
  if (kept_) keep_replay();
  if (player_) player_->rewind();
}

void Session::fill_in(FrameRow& row) {
  const Projectiles& shots = simulation_->shots();
  const PoolCounts totals = counts_of(shots);
  const PoolCounts pool = totals.since(std::exchange(measured_.pool, totals));
  const std::uint64_t resizes = shots.pool().counters().resizes;

  for (const FrameColumn& column : frame_columns) row.*column.field += row_.*column.field;
  row_ = {};
  row.demand = std::max(row.demand, demand_.now().bodies);  // Even if the frame ran no tick.
  row.building_up = demand_.now().is_building_up ? 1 : 0;
  row.pool_ms = pool.busy_ms;
  row.acquired = pool.acquired;
  row.released = pool.released;
  row.created = pool.created;
  row.destroyed = pool.destroyed;
  row.dropped = pool.dropped;
  row.starved = pool.starved;
  row.recycled = pool.recycled;
  row.live = pool.live;
  row.active = pool.active;
  row.reserved = pool.reserved;
  row.peak_active = pool.peak_active;
  row.resized = static_cast<double>(resizes - std::exchange(measured_.resizes, resizes));
  row.coasting = static_cast<double>(shots.coasting());
  row.in_bulk = static_cast<double>(shots.in_bulk());
  row.grains_awake = static_cast<double>(shots.grains_awake());
  row.contacts = simulation_->world().GetContactCount();

  const Settings& settings = simulation_->settings();
  row.setting_pool = settings.pool_size;
  row.setting_overflow = static_cast<int>(settings.overflow);
  row.setting_strategy = static_cast<int>(settings.strategy);
  row.setting_flight = static_cast<int>(settings.flight);
}

void Session::note_frame(double frame_ms) {
  windowed_ = true;
  if (past_warmup()) measured_.frame_ms.add(frame_ms);
}

Summary Session::summary() const {
  const Projectiles& shots = simulation_->shots();
  const auto measured_ticks = static_cast<double>(measured_.tick_ms.count());
  Summary summary{.scene = scene_->name,
                  .settings = simulation_->settings(),
                  .ticks = simulation_->ticks(),
                  .shots = shots.counters(),
                  .live = shots.live(),
                  .coasting = shots.coasting(),
                  .in_bulk = shots.in_bulk(),
                  .grains_awake = shots.grains_awake(),
                  .live_mean = measured_ticks > 0 ? measured_.live_total / measured_ticks : 0,
                  .active = shots.pool().bodies().active_count(),
                  .reserved = shots.pool().bodies().reserved_count(),
                  .pool = shots.pool().counters(),
                  .tick_ms = measured_.tick_ms.percentiles(),
                  .allocations = measured_.allocations,
                  .state_hash = simulation_->state_hash(),
                  .over_budget = simulation_->budget().ticks_over()};
  if (windowed_) summary.frame_ms = measured_.frame_ms.percentiles();
  if (player_) summary.replay = player_->verification();
  if (const LevelState* level = simulation_->level())
    summary.level = {level->outcome(), level->score(), level->stars(), level->targets_left()};
  return summary;
}

}  // namespace salvo
