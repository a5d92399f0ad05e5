#include <fmt/core.h>

#include <algorithm>
#include <salvo/timing/statistics.hpp>

#include "benchmarks/benchmarks.hpp"
#include "support/stopwatch.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/sim/simulation.hpp"

namespace salvo::benchmark {
namespace {

constexpr std::uint32_t small_pool = 100;
constexpr std::uint32_t large_pool = 100'000;
constexpr int resize_repeats = 5;
constexpr std::size_t settled_ticks = 120;

/// Each tick from the resize on, with the trigger held. The last `settled_ticks` are at full size.
std::vector<double> ticks_of_a_resize(const Scene& scene) {
  Simulation simulation(scene, settings_for(scene, {.pool_size = small_pool}));
  simulation.apply(SelectWeapon{1});
  simulation.apply(Aim{simulation.stage().GetCenter()});
  simulation.apply(Trigger{true});
  for (int tick = 0; tick < 4 * ticks_per_second; ++tick) simulation.tick();
  simulation.apply(ResizePool{large_pool});
  std::vector<double> tick_ms;
  for (std::size_t settled = 0; settled < settled_ticks;) {
    settled += simulation.pool().bodies().size() == large_pool ? 1 : 0;
    const Stopwatch stopwatch;
    simulation.tick();
    tick_ms.push_back(stopwatch.elapsed_ms());
  }
  return tick_ms;
}

}  // namespace

/// A hitch of the pool's own comes at the same tick in every repeat, and one of the machine's does
/// not. So each tick is judged by its median over the repeats; the slowest of all is shown too.
void live_resize(Targets& targets) {
  fmt::print(
      "| scene | ticks to grow | settled p50 ms | slowest tick, median of repeats | slowest in any "
      "repeat |\n"
      "| --- | --: | --: | --: | --: |\n");
  for (const std::string name : {"playground", "rain"}) {
    std::array<std::vector<double>, resize_repeats> repeats;
    for (auto& repeat : repeats) repeat = ticks_of_a_resize(load_scene(name));
    std::vector<double> typical_ms;
    double slowest_ms = 0;
    for (std::size_t tick = 0; tick < repeats[0].size(); ++tick) {
      std::vector<double> across(repeats.size());
      std::ranges::transform(repeats, across.begin(),
                             [&](const auto& repeat) { return repeat[tick]; });
      typical_ms.push_back(median(across));
      slowest_ms = std::max(slowest_ms, std::ranges::max(across));
    }
    const double settled_ms = median({typical_ms.end() - settled_ticks, typical_ms.end()});
    const double worst_ms = std::ranges::max(typical_ms);
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.2f} |\n", name, typical_ms.size() - settled_ticks,
               settled_ms, worst_ms, slowest_ms);
    targets.at_most(name + ", pool from 100 to 100,000: slowest tick over settled",
                    worst_ms / settled_ms, 2);
  }
}

}  // namespace salvo::benchmark
