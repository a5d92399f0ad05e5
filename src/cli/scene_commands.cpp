// `salvo FILE`, `salvo run SCENE` and `salvo duel`.
#include <array>
#include <filesystem>
#include <string>
#include <system_error>

#include "cli/drivers.hpp"
#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "game/state/file_kind.hpp"
#include "support/errors.hpp"
#include "world/duel/battlefield.hpp"
#include "world/links/link.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t default_run_ticks = 600;

std::shared_ptr<Session> start_session(const Scene& scene, const SessionOptions& options) {
  return std::make_shared<Session>(scene, settings_for(scene, options.settings), options.warmup,
                                   Threads(options.threads));
}

FileKind kind_of_input(const std::string& input) {
  if (holds_link(input)) return FileKind::link;
  if (std::error_code ignored; std::filesystem::is_regular_file(input, ignored))
    return kind_of_file(input);
  // The name of a shipped scene, or a pipe, which can be read only once.
  return is_replay_file(input) ? FileKind::replay : FileKind::scene;
}

}  // namespace

Scene load_scene_argument(const std::string& input) {
  try {
    return load_scene(input);
  } catch (const InputError&) {
    const FileKind kind = kind_of_input(input);
    if (kind == FileKind::scene) throw;
    constexpr std::array others{"a replay, not a scene. Open it with `salvo replay`.",
                                "a timing log, not a scene. Read it with `salvo report`.",
                                "an export, not a scene. Import it with `salvo FILE`.",
                                "a link, not a scene. Verify it with `salvo replay`."};
    throw InputError(input + ": this is " + others.at(static_cast<std::size_t>(kind) - 1));
  }
}

int play(const SessionOptions& options) {
  const FileKind kind = kind_of_input(options.input);
  if (kind == FileKind::replay) return replay(options, true);
  if (kind == FileKind::link) read_link(options.input);  // A bad one is refused with no window.
  // A log's card opens over the usual first scene.
  const auto session = start_session(
      load_scene(kind == FileKind::scene ? options.input : SessionOptions().input), options);
  return run_in_window(session, options, kind, {options.outputs, options.input}) ? 0 : 1;
}

int duel(const SessionOptions& options) {
  const Seats seats = options.seats.value();
  const auto session =
      start_session(make_battlefield(options.settings.seed.value_or(Settings().seed)), options);
  session->set_seats(seats);
  const RunOutputs files(options.outputs, {});
  if (std::ranges::count(seats, Seat::human) > 0)
    return run_in_window(session, options, FileKind::scene, files) ? 0 : 1;
  return run_headless(*session, options.ticks.value_or(max_ticks), files) ? 0 : 1;
}

int run(const SessionOptions& options) {
  const auto session = start_session(load_scene_argument(options.input), options);
  const RunOutputs files(options.outputs, options.input);
  return run_headless(*session, options.ticks.value_or(default_run_ticks), files) ? 0 : 1;
}

}  // namespace salvo
