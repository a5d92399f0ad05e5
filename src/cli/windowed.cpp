#include <fmt/core.h>

#include "cli/drivers.hpp"
#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "game/app/frame_loop.hpp"
#include "platform/process.hpp"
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

}  // namespace

bool run_in_window(Session& session, const SessionOptions& options, FileKind kind,
                   RunOutputs files) {
  const OutputOptions& outputs = files.options();
  Window window({options.window.width, options.window.height, !options.window.uncapped});
  if (kind == FileKind::timing_log && window.off_screen()) {
    tell("there is no display to show this timing log on, so here is `salvo report` of it");
    ReportOptions text;
    text.files = {options.input};
    text.json = outputs.json;
    return report(text) == 0;
  }
  GameDef def{.world = {.tick_limit = options.ticks,
                        .uncapped = options.window.uncapped,
                        .sound = !window.lacks_display()},
              .ui_scale = options.window.ui_scale,
              .display = window.describe()};
  const ReplayPlayer* player = session.player();
  if (std::error_code ignored;
      kind == FileKind::scene && std::filesystem::is_regular_file(options.input, ignored))
    def.scene_file = options.input;
  if (kind == FileKind::timing_log) def.timing_log = options.input;
  // A watched replay waits at its end, unless nobody can be watching.
  if (player != nullptr && !def.world.tick_limit && (window.off_screen() || def.world.uncapped))
    def.world.tick_limit = player->replay().ticks;
  if (window.lacks_display()) {
    def.world.tick_limit = def.world.tick_limit.value_or(demo_ticks);
    def.world.demo = wants_a_player(session.scene());
    if (outputs.screenshot.empty()) files.set_screenshot(demo_screenshot_path());
    tell(fmt::format("no display was found, so {} plays off-screen for {:.3g} s",
                     player != nullptr ? "the replay" : "a self-firing demo",
                     static_cast<double>(*def.world.tick_limit) / ticks_per_second));
  }

  Game game(session, window.renderer(), window.viewport(), def,
            window.lacks_display() ? Profile() : Profile::of_user());
  if (!outputs.record.empty()) game.start_recording(outputs.record, if_exists(outputs.force));
  // A timed or scripted run must not wait on a question.
  if (!def.world.tick_limit && kind == FileKind::scene) game.offer_recovery();
  run_frames(game, window);
  const std::vector<std::string> unsaved = game.save_before_exit();
  for (const std::string& reason : unsaved) tell(reason);

  game.finish_recording();
  const RecordingStatus& recording = game.state().recording.status();
  if (!recording.path.empty())
    tell(recording.error.empty() ? "recording: " + recording.path : recording.error);
  const bool written = files.write(session, [&] {
    // What was presented can no longer be read, so the last frame is drawn again.
    game.draw_world();
    game.draw_ui();
    return read_pixels(window.renderer());
  });
  if (written && window.lacks_display()) tell("screenshot: " + outputs.screenshot);
  return written && unsaved.empty() && recording.error.empty();
}

}  // namespace salvo
