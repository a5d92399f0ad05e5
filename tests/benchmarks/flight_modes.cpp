#include <fmt/core.h>

#include <memory>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "scene/scene_catalogue.hpp"
#include "session/session.hpp"
#include "support/text.hpp"

namespace salvo::benchmark {
namespace {

constexpr std::uint64_t warmup_ticks = 360;
constexpr int rounds = 10;
constexpr int ticks_per_round = 30;

struct Case {
  const char* label;
  SettingsOverrides settings;
};

/// The cases take turns, so that a slow spell of the machine falls on all of them. The first case
/// is the baseline.
void compare(const std::string& scene_name, const std::vector<Case>& cases) {
  const Scene scene = load_scene(scene_name);
  std::vector<std::unique_ptr<Session>> sessions;
  for (const Case& one : cases) {
    auto& session = sessions.emplace_back(
        std::make_unique<Session>(scene, settings_for(scene, one.settings), warmup_ticks));
    while (session->simulation().ticks() < warmup_ticks) session->tick();
  }
  for (int round = 0; round < rounds; ++round) {
    for (const auto& session : sessions) {
      for (int tick = 0; tick < ticks_per_round; ++tick) session->tick();
    }
  }
  const Summary baseline = sessions.front()->summary();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Summary summary = sessions[i]->summary();
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f}× | {} |\n", scene_name, cases[i].label,
               with_commas(std::lround(summary.live_mean)), summary.tick_ms.p50,
               summary.tick_ms.p99, baseline.tick_ms.p50 / summary.tick_ms.p50,
               summary.state_hash == baseline.state_hash ? "yes" : "no");
  }
}

}  // namespace

void flight_modes() {
  const Case plain{"none, held (plain)", {.strategy = Strategy::none, .flight = Flight::held}};
  const Case park{"park, held", {.flight = Flight::held}};
  const Case coast{"park, coast", {.flight = Flight::coast}};
  fmt::print(
      "| scene | strategy, flight | live | p50 ms | p99 ms | plain's p50 over this | plain's hash "
      "|\n"
      "| --- | --- | --: | --: | --: | --: | --- |\n");
  compare("rain", {plain,
                   park,
                   coast,
                   {"park, coast, rate × 11.3", {.flight = Flight::coast, .rate_scale = 11.3}},
                   {"park, coast, rate × 113", {.flight = Flight::coast, .rate_scale = 113}}});
  compare("siege", {plain, park, coast});
  compare("pit", {plain, park, coast});
}

}  // namespace salvo::benchmark
