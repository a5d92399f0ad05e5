#include "lab/session/demand_meter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace salvo {
namespace {

constexpr float longest_table_s = 60;
constexpr float longest_foresight_s = 10;
/// Few enough to follow a change of aim within a second or two of rapid fire.
constexpr float shots_remembered = 16;

bool has_body_when_held(const ProjectileDef& kind) {
  return kind.flight_under(Flight::held) == Flight::held;
}

}  // namespace

float DemandMeter::Cohort::survivors() {
  const float kept = shots_remembered / (shots_remembered + present);
  lately_present = kept * lately_present + std::exchange(present, 0.0F);
  lately_ending = kept * lately_ending + std::exchange(ending, 0.0F);
  const float hazard = lately_present > 0 ? lately_ending / lately_present : 0;
  return (1 - hazard) * std::exchange(lost, 0.0F);
}

DemandMeter::Cohort& DemandMeter::KindTable::at_age(std::uint32_t ticks) {
  const std::size_t age = std::min<std::size_t>(ticks, cohorts.size() - 1);
  ages_in_use = std::max(ages_in_use, age + 1);
  return cohorts[age];
}

double DemandMeter::KindTable::grow_older() {
  was_foreseen = false;
  double lost = 0;
  for (std::size_t age = std::exchange(ages_in_use, 0); age-- > 0;) {
    lost += cohorts[age].lost;
    const float survivors = cohorts[age].survivors();
    if (survivors > 1e-6F && (age + 1 < cohorts.size() || outlives_table))
      at_age(static_cast<std::uint32_t>(age + 1)).lost += survivors;
  }
  return lost;
}

DemandMeter::DemandMeter(const Simulation& simulation) : pool_(simulation.pool().counters()) {
  path_.reserve(2048);
  for (const ProjectileDef& kind : simulation.kinds()) {
    const float table_s = has_body_when_held(kind) ? std::min(kind.lifetime_s, longest_table_s) : 0;
    kinds_.push_back({std::vector<Cohort>(std::lround(table_s * ticks_per_second) + 1),
                      kind.lifetime_s > longest_table_s});
    kinds_.back().dropped = simulation.shots().dropped_of(static_cast<KindId>(kinds_.size() - 1));
  }
}

void DemandMeter::foresee(const Projectiles& shots, ShotDef shot, std::uint32_t age_ticks) {
  KindTable& kind = kinds_[shot.kind];
  if (std::exchange(kind.was_foreseen, true)) return;

  const ShotKind& physics = shots.kind(shot.kind);
  const float left_s = physics.lifetime_s - static_cast<float>(age_ticks) * tick_s;
  shot.lifetime_s = std::clamp(left_s, tick_s, longest_foresight_s);
  const bool touches = shots.predict(shot, path_);
  const auto steps = static_cast<std::uint32_t>(std::max<std::size_t>(path_.size(), 2) - 1);
  for (std::uint32_t step = 1; step <= steps; ++step) ++kind.at_age(age_ticks + step).present;

  const bool is_stopped = physics.on_hit == OnHit::release && physics.pierce_count == 0;
  const bool leaves_bounds = static_cast<float>(steps + 1) * tick_s < *shot.lifetime_s;
  if (touches ? is_stopped : leaves_bounds) ++kind.at_age(age_ticks + steps).ending;
}

double DemandMeter::note_endings(const Projectiles& shots, bool pool_refused) {
  double lost_briefly = 0;
  for (const auto& [shot, reason] : shots.endings()) {
    if (shot.kind >= kinds_.size()) continue;
    KindTable& kind = kinds_[shot.kind];
    const bool is_held = shots.flight_of(shot.kind) == Flight::held;
    const bool is_lost =
        reason == EndReason::recycled || (reason == EndReason::starved && pool_refused);
    kind.has_ended = true;

    if (is_lost && is_held) {
      ++kind.at_age(shot.age_ticks + 1).lost;  // It ended before the step.
      foresee(shots, {shot.kind, shot.position, shot.velocity}, shot.age_ticks);
    } else if (is_lost) {
      ++lost_briefly;  // A coasting shot wants a body only to hit something.
    } else if (is_held) {
      Cohort& cohort = kind.at_age(shot.age_ticks);
      ++cohort.present;
      ++cohort.ending;
    }
  }
  return lost_briefly;
}

bool DemandMeter::is_building_up(const Simulation& simulation) const {
  return simulation.settings().rate_scale > 0 &&
         std::ranges::any_of(simulation.scene().emitters, [&](const EmitterDef& emitter) {
           return emitter.per_second > 0 && !kinds_[emitter.projectile].has_ended &&
                  simulation.shots().flight_of(emitter.projectile) != Flight::bulk;
         });
}

void DemandMeter::note_tick(const Simulation& simulation) {
  const Projectiles& shots = simulation.shots();
  const PoolCounters& pool = shots.pool().counters();
  const PoolCounters before = std::exchange(pool_, pool);
  // Shots are also dropped at limits that no size of pool lifts.
  const bool pool_refused = pool.refused > before.refused;
  is_estimate_ = is_estimate_ || pool_refused || pool.recycled > 0;

  double lost = note_endings(shots, pool_refused);
  shots.for_each({.storage = Storage::body}, [&](const Shot& shot) {
    if (shots.flight_of(shot.kind) == Flight::held)
      ++kinds_[shot.kind].at_age(shot.age_ticks).present;
  });

  std::size_t without_body = 0;
  shots_among_grains_ = 0;
  for (KindId id = 0; id < static_cast<KindId>(kinds_.size()); ++id) {
    if (!has_body_when_held(simulation.kinds()[id])) continue;
    KindTable& kind = kinds_[id];
    const std::uint64_t dropped =
        shots.dropped_of(id) - std::exchange(kind.dropped, shots.dropped_of(id));
    const std::size_t bodiless =
        shots.count({id, Storage::row}) + shots.count({id, Storage::grain});
    shots_among_grains_ += shots.count({id, Storage::grain});

    if (shots.flight_of(id) != Flight::held) {
      without_body += bodiless;
      kind.grow_older();  // In this flight, those that were lost would have given their bodies
                          // back.
      continue;
    }
    if (pool_refused && dropped > 0) {
      kind.at_age(1).lost += static_cast<float>(dropped);
      const Cannon& cannon = simulation.cannon();
      if (!kind.has_ended && id == cannon.weapon().projectile)
        foresee(shots, cannon.launch(shots), 0);
    }
    // After a switch of flight, shots wait for a body.
    lost += kind.grow_older() + static_cast<double>(bodiless);
  }

  // Bodies are taken before the step and given back after it, so all of these were out at once.
  const std::uint64_t given_back =
      pool.released - before.released - (pool.recycled - before.recycled);
  const std::uint64_t in_use =
      std::min<std::uint64_t>(shots.pool().bodies().active_count() + given_back, pool.peak_active);

  now_ = {static_cast<double>(in_use) + std::round(lost),
          static_cast<double>(shots.live() - shots.in_bulk()), is_building_up(simulation)};
  load_ = now_.bodies + static_cast<double>(without_body);
  peak_ = std::max(peak_, static_cast<std::uint64_t>(now_.bodies));
}

}  // namespace salvo
