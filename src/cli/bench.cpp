#include "lab/bench/bench.hpp"

#include <fmt/core.h>

#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "lab/bench/bench_output.hpp"
#include "platform/interrupt.hpp"
#include "platform/process.hpp"
#include "support/errors.hpp"
#include "world/replay/demo.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

/// How long a scene may run for its demand to settle.
constexpr std::uint64_t longest_settling_ticks = std::uint64_t{20} * 60 * ticks_per_second;

/// Redrawn in place on a terminal; in a log, a line for each fifth.
class ProgressBar {
 public:
  void show(double done) {
    constexpr int width = 40;
    const int percent = static_cast<int>(100 * done) / step_ * step_;
    if (percent == std::exchange(shown_, percent)) return;
    const std::string bar = fmt::format("bench [{:<{}}] {:3}%",
                                        std::string(percent * width / 100, '#'), width, percent);
    line_length_ = bar.size();
    std::fputs((on_terminal_ ? "\r" + bar : bar + "\n").c_str(), stderr);
    std::fflush(stderr);
  }
  void erase() const {
    if (on_terminal_) std::fputs(fmt::format("\r{:{}}\r", "", line_length_).c_str(), stderr);
    std::fflush(stderr);
  }

 private:
  bool on_terminal_ = platform::stderr_is_terminal();
  int step_ = on_terminal_ ? 1 : 20;
  int shown_ = -1;
  std::size_t line_length_ = 0;
};

Replay input_for(const BenchOptions& options) {
  if (!is_replay_file(options.input)) {
    const Scene scene = load_scene_argument(options.input);
    return scripted_input(scene, settings_for(scene, options.settings),
                          options.ticks.value_or(longest_settling_ticks));
  }
  Replay input = read_replay(options.input);
  input.settings = overridden(input.settings, options.settings, input.scene);
  if (options.settings.flight) {
    std::erase_if(input.commands, [](const StampedCommand& stamped) {
      return std::holds_alternative<Flight>(stamped.command);
    });
  }
  input.ticks = options.ticks.value_or(input.ticks);
  if (input.ticks == 0)
    throw InputError(options.input +
                     ": the replay has no ticks to time. Play for longer before saving it.");
  return input;
}

}  // namespace

int bench(const BenchOptions& options) {
  BenchDef def = options.def;
  // Someone who says how much to run, and not for how long, wants all of it.
  def.budget_s = options.seconds.value_or(options.ticks && def.repeats ? 1e9 : def.budget_s);
  if (!options.ticks && !is_replay_file(options.input)) def.settle_step_ticks = demo_ticks;
  ProgressBar bar;
  const auto result = run_bench(input_for(options), def, [&](double done) {
    bar.show(done);
    return !platform::interrupted();
  });
  bar.erase();
  if (result) {
    print(options.json ? to_json(*result) : to_text(*result));
  } else {
    tell("stopped before the first repeat had finished, so there is nothing to report");
  }
  return 0;
}

}  // namespace salvo
