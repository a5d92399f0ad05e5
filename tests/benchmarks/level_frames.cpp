#include <fmt/core.h>

#include "benchmarks/benchmarks.hpp"
#include "game/app/frame_loop.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo::benchmark {
namespace {

constexpr std::uint64_t settling_ticks = 10;
constexpr std::uint64_t idle_ticks = 300;

Percentiles frames_of(Session session, std::uint64_t ticks, Window& window) {
  Game game(session, window.renderer(), window.viewport(),
            {.world = {.tick_limit = ticks, .uncapped = true}});
  run_frames(game, window);
  return *session.summary().frame_ms;
}

}  // namespace

/// Whole uncapped frames of each level's winning replay, each between two spells of 0.1's idle
/// playground, whose mean it is set against.
void level_frames(Targets& targets) {
  Window window({.vsync = false});
  const Scene playground = load_scene(SALVO_SOURCE_FOLDER "/tests/cases/dry-playground.toml");
  const auto idle_p99 = [&] {
    return frames_of({playground, default_settings(playground), settling_ticks}, idle_ticks, window)
        .p99;
  };
  fmt::print(
      "{}\n\n| level | p50 ms | p99 ms | idle playground p99 ms | ratio |\n| --- | --: | --: | --: "
      "| --: |\n",
      window.describe());
  double worst_ratio = 0;
  double before_ms = idle_p99();
  for (const auto& level : shipped_levels()) {
    const std::string name = level.stem().string();
    const auto replay = std::make_shared<Replay>(
        read_replay(SALVO_SOURCE_FOLDER "/tests/replays/" + name + ".replay"));
    const Percentiles ms =
        frames_of(Session(ReplayPlayer(replay, {}), settling_ticks), replay->ticks, window);
    const double after_ms = idle_p99();
    const double idle_ms = (std::exchange(before_ms, after_ms) + after_ms) / 2;
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", name, ms.p50, ms.p99, idle_ms,
               ms.p99 / idle_ms);
    worst_ratio = std::max(worst_ratio, ms.p99 / idle_ms);
  }
  targets.at_most("the busiest level's p99 frame over the idle playground's", worst_ratio, 2);
}

}  // namespace salvo::benchmark
