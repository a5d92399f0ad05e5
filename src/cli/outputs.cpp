#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "lab/session/state_file.hpp"
#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/output_kinds.hpp"
#include "timing/recording_file.hpp"
#include "world/links/link.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace fs = std::filesystem;

void tell(std::string_view message) noexcept {
  std::fprintf(stderr, "salvo: %.*s\n", static_cast<int>(message.size()), message.data());
  std::fflush(stderr);
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw IoError("write", "standard output", {errno, std::generic_category()});
  }
}

void tell_if_renamed(const fs::path& asked, const fs::path& written) {
  if (written == asked) return;
  tell(fmt::format("{} was written by something else meanwhile, so this run's is saved as {}",
                   asked.string(), written.string()));
}

bool deliver(const Output& output, const TextSource& produce) {
  try {
    if (output.wanted()) tell_if_renamed(output.path(), output.write(produce).path());
    return true;
  } catch (const IoError& error) {
    tell(error.what());
    return false;
  }
}

RunOutputs::RunOutputs(const OutputOptions& options, const std::string& input)
    : options_(options),
      replay_(options.replay, output_kinds::replay, if_exists(options.force)),
      link_(options.link, output_kinds::link, if_exists(options.force)),
      state_(options.state, output_kinds::state, if_exists(options.force)),
      bodies_(options.bodies, output_kinds::bodies, if_exists(options.force)),
      screenshot_(options.screenshot, output_kinds::screenshot, if_exists(options.force)) {
  const bool has_metadata = !options.record.empty() && !platform::is_stream(options.record);
  const std::array outputs{
      Output(options.record, output_kinds::recording, if_exists(options.force)),
      Output(has_metadata ? metadata_path(options.record) : "", output_kinds::recording_metadata,
             if_exists(options.force)),
      replay_,
      link_,
      state_,
      bodies_,
      screenshot_};
  // `input` may be the name of a shipped scene, and the game can open any of them.
  std::vector<fs::path> inputs{input, assets_folder() / "weapons.toml",
                               assets_folder() / "materials.toml", assets_folder() / "duel.toml"};
  for (const auto& shipped : {shipped_scenes(), shipped_levels()})
    inputs.insert(inputs.end(), shipped.begin(), shipped.end());
  prepare_outputs(outputs, inputs);
}

void RunOutputs::set_screenshot(const fs::path& path) {
  options_.screenshot = path.string();
  screenshot_ = Output(path, output_kinds::screenshot);
}

bool RunOutputs::write(const Session& session, const std::function<Image()>& last_frame) const {
  bool all_written =
      deliver(replay_, [&](const TextSink& sink) { sink(to_text(session.replay())); });
  all_written &= deliver(link_, [&](const TextSink& sink) {
    const Simulation& simulation = session.simulation();
    if (simulation.duel() == nullptr)
      throw IoError("the duel was left, so there is no link to write");
    sink(to_text(
             PlayLink{{}, MatchLink{simulation.settings().seed, {}, simulation.duel()->turns()}}) +
         '\n');
  });
  all_written &=
      deliver(state_, [&](const TextSink& sink) { sink(live_shots_csv(session.simulation())); });
  all_written &=
      deliver(bodies_, [&](const TextSink& sink) { sink(bodies_csv(session.simulation())); });
  all_written &= deliver(screenshot_, [&](const TextSink& sink) { sink(to_png(last_frame())); });

  const Summary summary = session.summary();
  if (summary.ticks > 0 && summary.tick_ms.max == 0)
    tell("the warm-up covered every tick, so nothing was timed");
  print(options_.json ? to_json(summary) : to_text(summary));
  return all_written;
}

}  // namespace salvo
