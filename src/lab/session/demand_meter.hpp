#pragma once

#include <cstdint>
#include <vector>

#include "lab/frames/demand.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Measures a simulation's demand for bodies. The overlay, the lesson, recordings and the benchmark
/// all read a Session's, and so they agree.
///
/// A shot that is lost for want of a body goes on counting for as long as it would have lasted.
/// That is told by a life table: for each kind and age, the share of recent shots that ended at
/// that age. Where the pool lets no shot fly to its end, predicted paths fill the table instead.
class DemandMeter {
 public:
  explicit DemandMeter(const Simulation& simulation);

  /// Call after each tick.
  void note_tick(const Simulation& simulation);

  /// Of the latest tick.
  [[nodiscard]] const Demand& now() const { return now_; }
  /// The demand, and the shots that would add to it in held flight. Sand and water never would.
  [[nodiscard]] double load() const { return load_; }
  /// The grains that would be shots with bodies in held flight.
  [[nodiscard]] std::size_t shots_among_grains() const { return shots_among_grains_; }

  [[nodiscard]] std::uint64_t peak() const { return peak_; }
  /// Whether the pool has lost a shot, which makes the demand an estimate.
  [[nodiscard]] bool is_estimate() const { return is_estimate_; }

 private:
  /// The shots of one kind and one age.
  struct Cohort {
    float lost = 0;  ///< That would still be flying.
    // Of those with bodies, in this tick:
    float present = 0;
    float ending = 0;
    // and in recent ticks:
    float lately_present = 0;
    float lately_ending = 0;

    /// Takes this tick's shots into the table, and gives how many of the lost outlast it.
    float survivors();
  };

  struct KindTable {
    std::vector<Cohort> cohorts;  ///< By age in ticks. The last holds any that are older.
    bool outlives_table;
    std::size_t ages_in_use = 0;  ///< The older cohorts have no shots.
    std::uint64_t dropped = 0;    ///< So far.
    bool was_foreseen = false;    ///< In this tick. Prediction is slow, so it takes one shot.
    bool has_ended = false;       ///< Whether any shot has.

    Cohort& at_age(std::uint32_t ticks);
    /// Gives the number of lost shots in this tick, and makes them a tick older.
    double grow_older();
  };

  /// Gives the lost shots that count for this tick alone.
  double note_endings(const Projectiles& shots, bool pool_refused);
  /// Enters the rest of a lost shot's flight in the table.
  void foresee(const Projectiles& shots, ShotDef shot, std::uint32_t age_ticks);
  [[nodiscard]] bool is_building_up(const Simulation& simulation) const;

  /// By KindId. It lacks those that the sandbox adds, which are always in bulk.
  std::vector<KindTable> kinds_;
  PoolCounters pool_;  ///< As the tick before left them.
  std::vector<b2Vec2> path_;
  Demand now_;
  double load_ = 0;
  std::size_t shots_among_grains_ = 0;
  std::uint64_t peak_ = 0;
  bool is_estimate_ = false;
};

}  // namespace salvo
