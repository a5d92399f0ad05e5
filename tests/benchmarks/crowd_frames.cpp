#include <fmt/core.h>

#include "benchmarks/benchmarks.hpp"
#include "game/app/game.hpp"
#include "game/app/window.hpp"
#include "support/allocations.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo::benchmark {
namespace {

constexpr int crowd_turns = 4;
constexpr int frames_per_turn = 60;
/// Fonts, textures and buffers are made in a game's first frames.
constexpr int opening_frames = 10;

struct Crowd {
  const char* name;
  Scene scene;
  double rate_scale = 1;
  int warm_up_s = 8;
};

struct FrameCosts {
  DurationSamples frame_ms;
  DurationSamples tick_ms;
  DurationSamples draw_ms;
  DurationSamples less_tick_ms;
  std::uint64_t allocations = 0;
  std::uint64_t drawing_allocations = 0;
};

/// Uncapped frames, as run_frames() makes them.
void measure_frames(Session& session, Window& window, std::uint64_t frames, FrameCosts& costs) {
  Game game(session, window.renderer(), window.viewport(), {.world = {.uncapped = true}});
  for (std::uint64_t frame = 0; frame < opening_frames + frames; ++frame) {
    const std::uint64_t allocations_before = allocations_so_far();
    Stopwatch stopwatch;
    SDL_PumpEvents();
    game.advance(tick_s);
    const double tick_ms = stopwatch.lap_ms();
    const std::uint64_t allocations_before_drawing = allocations_so_far();
    game.draw_world();
    game.draw_ui();
    SDL_RenderFlush(&window.renderer());
    const double draw_ms = stopwatch.lap_ms();
    SDL_RenderPresent(&window.renderer());
    const double frame_ms = tick_ms + draw_ms + stopwatch.lap_ms();
    game.end_frame({.frame_ms = frame_ms});
    if (frame < opening_frames) continue;
    costs.allocations += allocations_so_far() - allocations_before;
    costs.drawing_allocations += allocations_so_far() - allocations_before_drawing;
    costs.frame_ms.add(frame_ms);
    costs.tick_ms.add(tick_ms);
    costs.draw_ms.add(draw_ms);
    costs.less_tick_ms.add(frame_ms - tick_ms);
  }
}

/// A block of 100,000 grains that fills most of the view, and slumps for as long as it is measured.
Scene slumping_block(const char* name, const char* keys, float height_m) {
  return parse_scene(fmt::format(R"(format = 1
name = "{}"
gravity = [0, -1.5]
view = [[-47, -2], [47, 54]]
[projectile.grain]
radius = 0.1
lifetime = inf
{}
[[fill]]
projectile = "grain"
area = [[-42, 1], [42, {}]]
[[body]]
kind = "static"
box = [256, 2]
position = [0, -1]
)",
                                 name, keys, 1 + height_m),
                     name);
}

std::uint64_t allocations_in_levels(Window& window) {
  FrameCosts costs;
  for (const auto& level : shipped_levels()) {
    const auto replay = std::make_shared<Replay>(
        read_replay(SALVO_SOURCE_FOLDER "/tests/replays/" + level.stem().string() + ".replay"));
    if (!replay->scene.fills.empty()) continue;  // Their ticks allocate as the grains spread.
    Session session(ReplayPlayer(replay, {}));
    // The last tick wins the level, which saves progress.
    measure_frames(session, window, replay->ticks - opening_frames - 1, costs);
  }
  return costs.allocations;
}

}  // namespace

void crowd_frames(Targets& targets) {
  const Scene rain = load_scene("rain");
  const auto crowds = std::to_array<Crowd>(
      {{"rain", rain, 0.01},
       {"rain", rain, 11.3},
       {"rain", rain, 113},
       {"million", load_scene("million")},
       {"sand",
        slumping_block("sand", "on_hit = 'bounce'\nhits_projectiles = true\nflight = 'bulk'",
                       50.9F),
        1, 1},
       {"water", slumping_block("water", "liquid = true", 37.7F), 1, 1}});
  Window window({.vsync = false});
  std::vector<Session> sessions;
  for (const Crowd& crowd : crowds) {
    Session& session = sessions.emplace_back(
        crowd.scene, settings_for(crowd.scene, {.rate_scale = crowd.rate_scale}));
    for (int tick = 0; tick < crowd.warm_up_s * ticks_per_second; ++tick) session.tick();
  }
  std::vector<FrameCosts> costs(crowds.size());
  for (int turn = 0; turn < crowd_turns; ++turn) {
    for (std::size_t i = 0; i < crowds.size(); ++i)
      measure_frames(sessions[i], window, frames_per_turn, costs.at(i));
  }

  fmt::print(
      "{}\n\n| scene | live | grains awake | frame p50 ms | p99 ms | tick p50 ms | drawing p50 ms "
      "| frame less tick p50 ms |\n| --- | --: | --: | --: | --: | --: | --: | --: |\n",
      window.describe());
  std::uint64_t allocations = 0;
  for (std::size_t i = 0; i < crowds.size(); ++i) {
    const FrameCosts& cost = costs.at(i);
    const Percentiles frame_ms = cost.frame_ms.percentiles();
    const Projectiles& shots = sessions[i].simulation().shots();
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {:.1f} |\n", crowds.at(i).name,
               with_commas(shots.live()), with_commas(shots.grains_awake()), frame_ms.p50,
               frame_ms.p99, cost.tick_ms.percentiles().p50, cost.draw_ms.percentiles().p50,
               cost.less_tick_ms.percentiles().p50);
    if (shots.grains().empty()) allocations += cost.allocations;
  }
  const double empty_ms = costs[0].frame_ms.percentiles().p50;
  targets.at_most("a whole frame of 100,000 shots over one nearly empty",
                  costs[1].frame_ms.percentiles().p50 / empty_ms, 2);
  targets.at_most(
      "a whole frame of 100,000 moving grains of sand, less its tick, over one nearly empty",
      costs[4].less_tick_ms.percentiles().p50 / empty_ms, 2);
  targets.at_most("the same for water", costs[5].less_tick_ms.percentiles().p50 / empty_ms, 2);
  targets.at_most("sand and water: allocations in frames, less their ticks",
                  static_cast<double>(costs[4].drawing_allocations + costs[5].drawing_allocations),
                  0, "");
  targets.at_most("rain and million: allocations in whole frames", static_cast<double>(allocations),
                  0, "");
  targets.at_most("levels without sand or water: allocations in whole frames",
                  static_cast<double>(allocations_in_levels(window)), 0, "");
}

}  // namespace salvo::benchmark
