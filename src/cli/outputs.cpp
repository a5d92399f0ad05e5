#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <set>

#include "replay/replay_file.hpp"
#include "session/state_file.hpp"
#include "support/errors.hpp"
#include "timing/recorder.hpp"

namespace salvo {
namespace fs = std::filesystem;

void tell(std::string_view message) noexcept {
  std::fprintf(stderr, "salvo: %.*s\n", static_cast<int>(message.size()), message.data());
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw IoError("write", "standard output", errno);
  }
}

void check_paths(const std::vector<std::string>& inputs, const std::vector<OutputPath>& outputs) {
  std::error_code ignored;
  std::set<fs::path> taken;
  for (const std::string& input : inputs) {
    if (fs::is_regular_file(input, ignored)) taken.insert(fs::canonical(input, ignored));
  }
  for (const auto& [path, existing] : outputs) {
    if (path.empty() || fs::is_other(path, ignored)) continue;
    if (!taken.insert(fs::weakly_canonical(fs::absolute(path), ignored)).second) {
      throw InputError(fmt::format(
          "{} is named twice. Give each input and output a file of its own.", path.string()));
    }
    prepare_output(path, existing);
  }
}

void check_outputs(const OutputOptions& outputs, const std::string& input) {
  std::error_code ignored;
  const bool has_metadata = !outputs.record.empty() && !fs::is_other(outputs.record, ignored);
  check_paths({input}, {{outputs.record, if_exists(outputs)},
                        {has_metadata ? metadata_path(outputs.record) : "", IfExists::replace},
                        {outputs.replay, if_exists(outputs)},
                        {outputs.state, IfExists::replace},
                        {outputs.screenshot, IfExists::replace}});
}

bool write_outputs(const OutputOptions& outputs, const Session& session,
                   const std::function<Image()>& last_frame) {
  bool all_written = true;
  const auto attempt = [&](const std::string& path, const std::function<void()>& write) {
    try {
      if (!path.empty()) write();
    } catch (const IoError& error) {
      tell(error.what());
      all_written = false;
    }
  };
  attempt(outputs.replay,
          [&] { write_file_atomically(outputs.replay, to_text(session.replay())); });
  attempt(outputs.state,
          [&] { write_file_atomically(outputs.state, live_shots_csv(session.simulation())); });
  attempt(outputs.screenshot, [&] { write_png(last_frame(), outputs.screenshot); });

  const Summary summary = session.summary();
  if (summary.ticks > 0 && summary.tick_ms.max == 0)
    tell("the warm-up covered every tick, so nothing was timed");
  print(outputs.json ? to_json(summary) : to_text(summary));
  return all_written;
}

}  // namespace salvo
