#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <salvo/timing/statistics.hpp>
#include <string>

#include "world/sim/simulation.hpp"

namespace salvo::benchmark {

/// Anything that can be advanced a tick at a time.
struct Runner {
  std::function<void()> tick;
  std::function<std::size_t()> live;
  std::function<std::uint64_t()> hash = {};
};

Runner runner_of(const std::shared_ptr<Simulation>& simulation);

/// Box2D creates and destroys a body for each shot.
inline const SettingsOverrides plain_settings{.strategy = Strategy::none, .flight = Flight::held};

/// Each runner has ten turns after its warm-up.
struct Schedule {
  int warm_up_ticks = 360;
  int ticks_per_turn = 30;
};

struct Entry {
  std::string label;
  Runner runner;
  int ticks_per_turn;
  Percentiles tick_ms = {};
  double live_mean = 0;
  std::int64_t heap_bytes = 0;    ///< Held at the end.
  std::uint64_t allocations = 0;  ///< In the measured ticks.
};

inline double median_ratio(const Entry& above, const Entry& below) {
  return above.tick_ms.p50 / below.tick_ms.p50;
}

/// Times several runners in turns, so that a slow spell of the machine falls on all of them.
class Contest {
 public:
  explicit Contest(Schedule schedule = {}) : schedule_(schedule) {}

  /// The entry is filled in by run().
  const Entry& add(std::string label, const std::function<Runner()>& make,
                   std::optional<Schedule> own_schedule = {});
  const Entry& add(std::string label, const Scene& scene, const SettingsOverrides& settings,
                   Instructions instructions = best_instructions(), const Threads& threads = {});
  /// Prints a row for each entry, with the first as the baseline.
  void run(const std::string& scene_name);

  static void print_header();

 private:
  Schedule schedule_;
  std::deque<Entry> entries_;
};

}  // namespace salvo::benchmark
