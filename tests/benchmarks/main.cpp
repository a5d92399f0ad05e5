// The figures in docs/performance.md. Give names to run only some of the benchmarks.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "benchmarks/benchmarks.hpp"
#include "session/metadata.hpp"

int main(int argc, char** argv) {
  using namespace salvo::benchmark;
  constexpr auto benchmarks =
      std::to_array<std::pair<std::string_view, void (*)()>>({{"flight", flight_modes},
                                                              {"recording", recording_cost},
                                                              {"levels", level_frames},
                                                              {"editing", editing}});
  fmt::print("{}; salvo {}\n", salvo::machine_description(), salvo::build_description());
  for (const auto& [name, run] : benchmarks) {
    if (argc > 1 && std::find(argv + 1, argv + argc, name) == argv + argc) continue;
    fmt::print("\n{}\n\n", name);
    run();
  }
}
