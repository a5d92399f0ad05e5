// The figures in docs/performance.md. Give names to run only some of the benchmarks.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "lab/session/metadata.hpp"

int main(int argc, char** argv) {
  using namespace salvo::benchmark;
  constexpr auto benchmarks =
      std::to_array<std::pair<std::string_view, void (*)(Targets&)>>({{"flight", flight_modes},
                                                                      {"bulk", bulk_flight},
                                                                      {"local", local_work},
                                                                      {"features", game_features},
                                                                      {"worlds", large_worlds},
                                                                      {"frames", crowd_frames},
                                                                      {"resize", live_resize},
                                                                      {"pool", pool_operations},
                                                                      {"recording", recording_cost},
                                                                      {"levels", level_frames},
                                                                      {"history", history},
                                                                      {"earth", earth_and_fire},
                                                                      {"editing", editing}});
  const std::vector<std::string_view> wanted(argv + 1, argv + argc);
  for (const std::string_view name : wanted) {
    if (std::ranges::any_of(benchmarks, [&](const auto& one) { return one.first == name; }))
      continue;
    fmt::print(stderr, "there is no benchmark '{}'; docs/performance.md names them\n", name);
    return 2;
  }
  fmt::print("{}; salvo {}\n", salvo::machine_description(), salvo::build_description());
  Targets targets;
  for (const auto& [name, run] : benchmarks) {
    if (!wanted.empty() && std::ranges::count(wanted, name) == 0) continue;
    fmt::print("\n{}\n\n", name);
    run(targets);
    std::fflush(stdout);
  }
  targets.print();
}
