#include "lab/session/session.hpp"

#include <algorithm>

namespace salvo {

Session::Session(SharedScene scene, const Settings& settings, std::uint64_t warmup_ticks,
                 Threads threads)
    : scene_(std::move(scene)),
      warmup_ticks_(warmup_ticks),
      threads_(std::move(threads)),
      world_(std::make_shared<MeteredWorld>(scene_, settings, threads_)) {}

Session::Session(ReplayPlayer player, std::uint64_t warmup_ticks, Threads threads)
    : Session(player.scene(), player.settings(), warmup_ticks, std::move(threads)) {
  player_ = std::move(player);
}

Replay Session::replay() const {
  Replay replay = timeline_.value().replay();
  replay.scene = *scene_;
  return replay;
}

void Session::take_over() {
  travel([](Timeline& timeline) { timeline.cut(); });
  player_.reset();
}

void Session::apply(const Command& command) {
  if (!player_) carry_out(command);
}

void Session::carry_out(const Command& command) {
  timeline_ ? timeline_->add(command) : world_->apply(command);
}

void Session::give_replayed_commands() {
  while (const Command* command = player_ ? player_->next_command(simulation().ticks()) : nullptr)
    carry_out(*command);
}

void Session::tick() {
  const bool is_new = !timeline_ || !timeline_->is_in_past();
  if (is_new) {
    give_replayed_commands();
    for (const Command& command : computers_.commands(simulation())) apply(command);
  } else {
    travel([](Timeline& timeline) { timeline.undo_trials(); });
    timeline_->give_due_commands();
  }
  const double allocations_before = row_.allocations;
  const double tick_ms = world_->tick(row_);
  if (past_warmup()) {
    measured_.tick_ms.add(tick_ms);
    measured_.live_total += static_cast<double>(simulation().shots().live());
    measured_.allocations += static_cast<std::uint64_t>(row_.allocations - allocations_before);
  }
  if (timeline_) timeline_->note_tick(tick_ms);
  if (!player_ || !is_new) return;
  player_->check(simulation());
  if (simulation().ticks() != player_->replay().ticks) return;
  give_replayed_commands();
  player_->check(simulation());
}

void Session::restart() {
  open(scene_, player_ ? player_->settings() : Settings(simulation().settings()));
}

void Session::open(SharedScene scene, const Settings& settings) {
  scene_ = std::move(scene);
  // A new world, because an emptied one hands out its internal ids in another order.
  const bool keeps_replay = std::exchange(timeline_, std::nullopt).has_value();
  world_.reset();
  world_ = std::make_shared<MeteredWorld>(scene_, settings, threads_);
  measured_ = {};
  computers_ = Computers();
  if (keeps_replay) keep_replay();
  if (player_) player_->rewind();
}

void Session::count_pool_events() {
  const PoolCounts pool = counts_of(simulation().shots()).since(measured_.pool);
  row_.pool_ms += pool.busy_ms;
  row_.acquired += pool.acquired;
  row_.released += pool.released;
  row_.created += pool.created;
  row_.destroyed += pool.destroyed;
  row_.dropped += pool.dropped;
  row_.starved += pool.starved;
  row_.recycled += pool.recycled;
  row_.resized += static_cast<double>(simulation().pool().counters().resizes - measured_.resizes);
  skip_pool_events();
}

void Session::skip_pool_events() {
  measured_.pool = counts_of(simulation().shots());
  measured_.resizes = simulation().pool().counters().resizes;
}

void Session::fill_in(FrameRow& row) {
  count_pool_events();
  for (const FrameColumn& column : frame_columns) row.*column.field += row_.*column.field;
  row_ = {};

  const Projectiles& shots = simulation().shots();
  const PoolCounts& pool = measured_.pool;
  row.demand = std::max(row.demand, demand().now().bodies);  // Even if the frame ran no tick.
  row.building_up = demand().now().is_building_up ? 1 : 0;
  row.live = pool.live;
  row.active = pool.active;
  row.reserved = pool.reserved;
  row.peak_active = pool.peak_active;
  row.coasting = static_cast<double>(shots.coasting());
  row.in_bulk = static_cast<double>(shots.in_bulk());
  row.grains_awake = static_cast<double>(shots.grains_awake());
  row.contacts = simulation().world().GetContactCount();

  const Settings& settings = simulation().settings();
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
  const Projectiles& shots = simulation().shots();
  const auto measured_ticks = static_cast<double>(measured_.tick_ms.count());
  Summary summary{.scene = scene_->name,
                  .settings = simulation().settings(),
                  .ticks = simulation().ticks(),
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
                  .state_hash = simulation().state_hash(),
                  .over_budget = simulation().budget().ticks_over()};
  if (windowed_) summary.frame_ms = measured_.frame_ms.percentiles();
  if (player_) summary.replay = player_->verification();
  if (const LevelState* level = simulation().level())
    summary.level = {level->outcome(), level->score(), level->stars(), level->targets_left()};
  if (const Duel* duel = simulation().duel())
    summary.duel = result_of(*duel, simulation().cannon());
  return summary;
}

}  // namespace salvo
