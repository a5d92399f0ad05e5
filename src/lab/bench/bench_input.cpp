#include "lab/bench/bench_input.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "world/replay/demo.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t longest_stretch_ticks = std::uint64_t{5} * ticks_per_second;

}  // namespace

Replay scripted_input(const Scene& scene, const Settings& settings, std::uint64_t ticks) {
  // An hour of aiming is script enough; past it the trigger stays as it was left.
  constexpr std::uint64_t longest_script = std::uint64_t{3600} * ticks_per_second;
  Replay input{scene, settings, ticks};
  input.settings.overflow = Overflow::grow;
  if (!wants_a_player(scene)) return input;

  const Simulation stage(scene, default_settings(scene));
  for (std::uint64_t tick = 0; tick < std::min(ticks, longest_script); ++tick) {
    for (const Command& command : demo_commands(stage, tick))
      input.commands.push_back({tick, command});
  }
  return input;
}

TickSpan busiest_stretch(std::span<const double> load) {
  const std::uint64_t length =
      std::min<std::uint64_t>((load.size() + 1) / 2, longest_stretch_ticks);
  std::vector<double> so_far(load.size() + 1);
  std::partial_sum(load.begin(), load.end(), so_far.begin() + 1);
  std::vector<double> sums;
  for (std::size_t begin = 0; begin + length <= load.size(); ++begin)
    sums.push_back(so_far[begin + length] - so_far[begin]);

  const double most = std::ranges::max(sums);
  if (most == 0) return {load.size() - length, load.size()};
  // Of steady fire, the earliest part is the quickest to reach.
  const auto nearly_most =
      std::ranges::find_if(sums, [&](double sum) { return sum >= 0.98 * most; });
  TickSpan stretch{static_cast<std::uint64_t>(nearly_most - sums.begin())};
  stretch.end = stretch.begin + length;
  while (load[stretch.begin] == 0) ++stretch.begin;
  while (load[stretch.end - 1] == 0) --stretch.end;
  return stretch;
}

std::uint64_t start_of_fire(std::span<const double> load, TickSpan stretch) {
  std::uint64_t start = stretch.begin;
  const auto go_back = [&](std::uint64_t most_ticks, double least_load) {
    for (; most_ticks > 0 && start > 0 && load[start - 1] > least_load; --most_ticks) --start;
  };
  // Of light fire that came before, such as another weapon's, only the end is worth the time.
  const double peak = std::ranges::max(load.subspan(stretch.begin, stretch.end - stretch.begin));
  go_back(longest_stretch_ticks, peak / 20);
  go_back(ticks_per_second / 2, 0);
  return start;
}

}  // namespace salvo
