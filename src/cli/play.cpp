#include <fmt/core.h>
#include <unistd.h>

#include "app/demo.hpp"
#include "app/frame_loop.hpp"
#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "scene/scene_catalogue.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

/// In the user's data folder, or the temporary one if that cannot be written.
std::string demo_screenshot_path() {
  std::filesystem::path path = new_user_file("screenshots", "demo", "png");
  try {
    prepare_output(path, IfExists::replace);
  } catch (const IoError&) {
    path = std::filesystem::temp_directory_path() / fmt::format("salvo-demo-{}.png", getpid());
  }
  return path.string();
}

}  // namespace

int play(const SessionOptions& options) {
  const Scene scene = load_scene(options.scene);
  const Settings settings = settings_for(scene, options.settings);
  OutputOptions outputs = options.outputs;
  check_outputs(outputs, options.scene);

  Window window({options.window.width, options.window.height, !options.window.uncapped});
  GameDef def{.tick_limit = options.ticks,
              .uncapped = options.window.uncapped,
              .ui_scale = options.window.ui_scale,
              .display = window.describe()};
  if (window.lacks_display()) {
    def.tick_limit = options.ticks.value_or(demo_ticks);
    def.demo = scene.emitters.empty() || scene.cannon;  // Emitters are a demo in themselves.
    if (outputs.screenshot.empty()) outputs.screenshot = demo_screenshot_path();
    tell(fmt::format(
        "no display was found, so a self-firing demo plays off-screen for {:.3g} seconds",
        static_cast<double>(*def.tick_limit) / ticks_per_second));
  }

  Session session(scene, settings, options.warmup);
  Game game(session, window.renderer(), window.viewport(), def);
  if (!outputs.record.empty()) game.start_recording(outputs.record, if_exists(outputs));
  run_frames(game, window);

  game.recording().finish();
  const RecordingStatus& recording = game.recording().status();
  if (!recording.path.empty())
    tell(recording.error.empty() ? "recording: " + recording.path : recording.error);
  const bool written = write_outputs(outputs, session, [&] {
    // What was presented can no longer be read, so the last frame is drawn again.
    game.draw_world();
    game.draw_ui();
    return read_pixels(window.renderer());
  });
  if (written && window.lacks_display()) tell("screenshot: " + outputs.screenshot);
  return written && recording.error.empty() ? 0 : 1;
}

}  // namespace salvo
