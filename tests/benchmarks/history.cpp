#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "game/app/frame_loop.hpp"
#include "lab/bench/bench_input.hpp"
#include "support/random.hpp"
#include "world/replay/demo.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo::benchmark {
namespace {

using FrameRows = std::vector<FrameRow>;

std::shared_ptr<const Replay> under_fire(const std::string& name, std::uint64_t ticks) {
  const Scene scene = load_scene(name);
  return std::make_shared<Replay>(scripted_input(scene, default_settings(scene), ticks));
}

/// Uncapped frames of the real game.
class Showing {
 public:
  Showing(const std::shared_ptr<const Replay>& replay, std::size_t history_bytes, Window& window)
      : session_(ReplayPlayer(replay, {})),
        game_(session_, window.renderer(), window.viewport(),
              {.world = {.uncapped = true, .history_bytes = history_bytes}}),
        loop_(game_, window) {}

  [[nodiscard]] std::uint64_t tick() const { return session_.simulation().ticks(); }
  [[nodiscard]] Game& game() { return game_; }
  /// Adds a row for each frame, with its whole time and that of its ticks and its history.
  void go_to(std::uint64_t wanted, FrameRows& rows) {
    while (tick() != wanted) {
      const Stopwatch spent;
      loop_.frame();
      FrameRow row;
      session_.fill_in(row);
      loop_.finish();
      row.frame_ms = spent.elapsed_ms();
      rows.push_back(row);
    }
  }

 private:
  Session session_;
  Game game_;
  FrameLoop loop_;
};

struct Cost {
  double mean_ms;
  double p99_ms;
};

template <class Time>
Cost cost_of(const FrameRows& rows, const Time& time) {
  std::vector<double> ms;
  for (const FrameRow& row : rows) ms.push_back(time(row));
  const double mean = std::accumulate(ms.begin(), ms.end(), 0.0) / static_cast<double>(ms.size());
  return {mean, frame_statistics(ms).frame_ms.p99};
}

Cost whole_frames(const FrameRows& rows) {
  return cost_of(rows, [](const FrameRow& row) { return row.frame_ms; });
}
Cost without_drawing(const FrameRows& rows) {
  return cost_of(rows, [](const FrameRow& row) { return row.sim_ms + row.history_ms; });
}
Cost ticks_alone(const FrameRows& rows) {
  return cost_of(rows, [](const FrameRow& row) { return row.sim_ms; });
}

void print_costs(const std::string& work, Cost before, Cost after) {
  fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", work, before.mean_ms,
             after.mean_ms, after.mean_ms / before.mean_ms, before.p99_ms, after.p99_ms,
             after.p99_ms / before.p99_ms);
}

void keeping_and_rewinding(const std::shared_ptr<const Replay>& replay, Window& window,
                           Targets& targets) {
  constexpr std::uint64_t settling_ticks = 10;
  constexpr std::uint64_t rewound_ticks = 140;  // Before it speeds up.
  const std::string& name = replay->scene.name;
  const std::uint64_t end = replay->ticks - 1;
  std::array<FrameRows, 2> played;
  FrameRows played_there;
  FrameRows rewound;
  for (const bool keeps : {false, true, true, false, false, true, true, false}) {
    Showing showing(replay, keeps ? default_history_bytes : 0, window);
    FrameRows ignored;
    showing.go_to(settling_ticks, ignored);
    FrameRows& rows = played.at(keeps ? 1 : 0);
    showing.go_to(end, rows);
    if (!keeps || !showing.game().state().world.timeline().history().is_on()) continue;
    played_there.insert(played_there.end(), rows.end() - rewound_ticks, rows.end());
    showing.game().request(HoldRewind{true});
    showing.go_to(end - rewound_ticks, rewound);
  }
  const Cost off = whole_frames(played[0]);
  const Cost on = whole_frames(played[1]);
  print_costs(name + ": frames, keeping history", off, on);
  print_costs(name + ": the same, less drawing", without_drawing(played[0]),
              without_drawing(played[1]));
  print_costs(name + ": the same, ticks alone", ticks_alone(played[0]), ticks_alone(played[1]));
  targets.at_most(name + ": mean frame with history, over without", on.mean_ms / off.mean_ms, 1.1);
  targets.at_most(name + ": p99 frame with history, over without", on.p99_ms / off.p99_ms, 1.25);
  if (rewound.empty()) return;
  print_costs(name + ": frames, rewinding", whole_frames(played_there), whole_frames(rewound));
  print_costs(name + ": the same, less drawing", without_drawing(played_there),
              without_drawing(rewound));
  targets.at_most(name + ": mean frame of rewinding, over one of play",
                  whole_frames(rewound).mean_ms / whole_frames(played_there).mean_ms, 2);
}

void seeking(const std::shared_ptr<const Replay>& replay, Targets& targets) {
  Session session{ReplayPlayer(replay, {})};
  session.keep_replay();
  session.travel([](Timeline& timeline) { timeline.keep_history(default_history_bytes); });
  std::size_t most_bytes = 0;
  while (session.simulation().ticks() < replay->ticks) {
    session.tick();
    session.travel([](Timeline& timeline) { timeline.keep_moment(); });
    most_bytes = std::max(most_bytes, session.timeline().history().bytes());
  }
  // Ticks differ in cost, so a seek is set against the 300 that lead up to its goal.
  constexpr std::uint64_t yardstick_ticks = 300;
  const std::vector<double>& tick_ms = session.timeline().play().tick_ms;
  Random random(1);
  std::vector<double> seek_ms;
  std::vector<double> in_ticks;
  for (int i = 0; i < 200; ++i) {
    const std::uint64_t goal = yardstick_ticks + random.bits() % (replay->ticks - yardstick_ticks);
    const Stopwatch spent;
    session.travel([&](Timeline& timeline) { timeline.seek(goal, 1e9, {}); });
    seek_ms.push_back(spent.elapsed_ms());
    const auto lead_up = std::span(tick_ms).subspan(goal - yardstick_ticks, yardstick_ticks);
    in_ticks.push_back(yardstick_ticks * seek_ms.back() /
                       std::accumulate(lead_up.begin(), lead_up.end(), 0.0));
  }
  fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", replay->scene.name,
             most_bytes >> 20U, median(seek_ms), std::ranges::max(seek_ms), median(in_ticks),
             std::ranges::max(in_ticks));
  targets.at_most(replay->scene.name + ": the slowest seek in ten minutes",
                  std::ranges::max(in_ticks), 300, " ticks");
}

}  // namespace

void history(Targets& targets) {
  Window window({.vsync = false});
  fmt::print(
      "{}\n\n| work | mean ms without | with | ratio | p99 ms without | with | ratio |\n"
      "| --- | --: | --: | --: | --: | --: | --: |\n",
      window.describe());
  keeping_and_rewinding(under_fire("playground", demo_ticks), window, targets);
  keeping_and_rewinding(std::make_shared<Replay>(
                            read_replay(SALVO_SOURCE_FOLDER "/tests/replays/24-high-tide.replay")),
                        window, targets);
  keeping_and_rewinding(under_fire("million", demo_ticks / 2), window, targets);

  fmt::print(
      "\n| ten minutes under fire | most MB | median seek, ms | slowest | median, in ticks | "
      "slowest |\n"
      "| --- | --: | --: | --: | --: | --: |\n");
  for (const char* scene : {"playground", "siege", "dam-break"})
    seeking(under_fire(scene, std::uint64_t{600} * ticks_per_second), targets);
}

}  // namespace salvo::benchmark
