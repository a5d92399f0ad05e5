#include <fmt/core.h>

#include <memory>
#include <random>
#include <utility>

#include "cli/drivers.hpp"
#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "game/app/frame_loop.hpp"
#include "platform/page.hpp"
#include "platform/process.hpp"
#include "platform/scheduling.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "world/replay/demo.hpp"

namespace salvo {
namespace {

/// In the user's data folder, or the temporary one if that cannot be written.
std::string demo_screenshot_path() {
  std::filesystem::path path = new_user_file("screenshots", "demo", "png");
  try {
    make_folder_for(path);
    check_writable(path);
  } catch (const IoError&) {
    path = std::filesystem::temp_directory_path() /
           fmt::format("salvo-demo-{}.png", platform::process_id());
  }
  return path.string();
}

std::size_t history_bytes_for(const WindowOptions& window) {
  constexpr std::size_t handheld_history_bytes = std::size_t{96} << 20U;
  if (window.history_mb) return *window.history_mb << 20U;
  const bool is_handheld = platform::page != nullptr && platform::page->is_handheld();
  return is_handheld ? handheld_history_bytes : default_history_bytes;
}

GameDef game_def_for(const Session& session, const SessionOptions& options, FileKind kind,
                     const Window& window) {
  GameDef def{.world = {.tick_limit = options.ticks,
                        .uncapped = options.window.uncapped,
                        .sound = !window.lacks_display(),
                        .history_bytes = history_bytes_for(options.window)},
              .ui_scale = options.window.ui_scale,
              .luck = std::random_device()(),
              .display = window.describe()};
  const ReplayPlayer* player = session.player();
  if (std::error_code ignored; kind == FileKind::scene && !options.seats &&
                               std::filesystem::is_regular_file(options.input, ignored))
    def.scene_file = options.input;
  if (kind == FileKind::timing_log || kind == FileKind::backup) def.other_file = options.input;
  if (kind == FileKind::link) def.link = to_text(read_link(options.input));
  if (options.seats)
    def.match = {.seed = session.simulation().settings().seed, .seats = *options.seats};
  // A watched replay waits at its end, unless nobody can be watching.
  if (player != nullptr && !def.world.tick_limit && (window.off_screen() || def.world.uncapped))
    def.world.tick_limit = player->replay().ticks;
  if (window.lacks_display()) {
    def.world.tick_limit = def.world.tick_limit.value_or(demo_ticks);
    def.world.demo = wants_a_player(session.scene());
    tell(fmt::format("no display was found, so {} plays off-screen for {:.3g} s",
                     player != nullptr ? "the replay" : "a self-firing demo",
                     static_cast<double>(*def.world.tick_limit) / ticks_per_second));
  }
  return def;
}

/// A game in its window, from its first frame to the files that it leaves.
class WindowedRun {
 public:
  WindowedRun(std::shared_ptr<Session> session, std::unique_ptr<Window> window, const GameDef& def,
              RunOutputs files)
      : session_(std::move(session)),
        window_(std::move(window)),
        files_(std::move(files)),
        game_(*session_, window_->renderer(), window_->viewport(), def,
              window_->lacks_display() ? Profile() : Profile::of_user()) {}

  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] bool has_failed() const { return has_failed_; }

  std::optional<Clock::time_point> frame() {
    if (!loop_)
      loop_.emplace(game_, *window_);  // Only now, since it starts the first frame's clock.
    const auto next = loop_->frame_unless_over();
    if (!next) has_failed_ = !write_files();
    return next;
  }

 private:
  bool write_files() {
    const std::vector<std::string> unsaved = game_.save_before_exit();
    for (const std::string& reason : unsaved) tell(reason);

    game_.finish_recording();
    const RecordingStatus& recording = game_.state().recording.status();
    if (!recording.path.empty())
      tell(recording.error.empty() ? "recording: " + recording.path : recording.error);
    const bool written = files_.write(*session_, [&] {
      // What was presented can no longer be read, so the last frame is drawn again.
      game_.draw_world();
      game_.draw_ui();
      return read_pixels(window_->renderer());
    });
    if (written && window_->lacks_display()) tell("screenshot: " + files_.options().screenshot);
    return written && unsaved.empty() && recording.error.empty();
  }

  std::shared_ptr<Session> session_;
  std::unique_ptr<Window> window_;
  RunOutputs files_;
  Game game_;
  std::optional<FrameLoop> loop_;
  bool has_failed_ = false;
};

}  // namespace

bool run_in_window(std::shared_ptr<Session> session, const SessionOptions& options, FileKind kind,
                   RunOutputs files) {
  const OutputOptions& outputs = options.outputs;
  auto window =
      std::make_unique<Window>(WindowDef{options.window.width, options.window.height,
                                         !options.window.uncapped, !options.window.is_chosen});
  if (kind == FileKind::timing_log && window->off_screen()) {
    tell("there is no display to show this timing log on, so here is `salvo report` of it");
    ReportOptions text;
    text.files = {options.input};
    text.json = outputs.json;
    return report(text) == 0;
  }
  if (kind == FileKind::backup && window->lacks_display())
    throw InputError(options.input +
                     ": importing needs the game's window, and there is no display.");
  const GameDef def = game_def_for(*session, options, kind, *window);
  if (window->lacks_display() && outputs.screenshot.empty())
    files.set_screenshot(demo_screenshot_path());

  const auto run =
      std::make_shared<WindowedRun>(std::move(session), std::move(window), def, std::move(files));
  if (!outputs.record.empty())
    run->game().start_recording(outputs.record, if_exists(outputs.force));
  // A timed or scripted run must not wait on a question.
  if (!def.world.tick_limit && kind == FileKind::scene) run->game().offer_recovery();
  platform::run_loop([run] { return run->frame(); });
  return !run->has_failed();
}

}  // namespace salvo
