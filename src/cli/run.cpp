#include <optional>

#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "scene/scene_catalogue.hpp"
#include "session/metadata.hpp"
#include "support/interrupt.hpp"
#include "support/stopwatch.hpp"
#include "timing/recorder.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t default_ticks = 600;

}  // namespace

int run(const SessionOptions& options) {
  const Scene scene = load_scene(options.scene);
  const Settings settings = settings_for(scene, options.settings);
  const OutputOptions& outputs = options.outputs;
  check_outputs(outputs, options.scene);

  Session session(scene, settings, options.warmup);
  std::optional<Recorder> recorder;
  if (!outputs.record.empty()) {
    recorder.emplace(recording_file(outputs.record, if_exists(outputs),
                                    recording_metadata(session.simulation(), "")),
                     Recorder::WhenFull::wait);
  }
  Effects effects;
  const Stopwatch clock;
  for (std::uint64_t tick = 0; tick < options.ticks.value_or(default_ticks) && !interrupted();
       ++tick) {
    FrameRow row{.time_s = clock.elapsed_ms() / 1000};
    session.tick();
    if (!outputs.screenshot.empty()) {
      effects.observe(session.simulation());
      effects.update(tick_s);
    }
    if (!recorder) continue;
    session.fill_in(row);
    row.frame_ms = row.work_ms = row.sim_ms;
    recorder->add(row);
    if (recorder->status().done) break;
  }

  if (recorder) recorder->finish();
  const std::string recording_error = recorder ? recorder->status().error : "";
  if (!recording_error.empty()) tell(recording_error);
  const bool written = write_outputs(
      outputs, session, [&] { return render_off_screen(session.simulation(), effects); });
  return written && recording_error.empty() ? 0 : 1;
}

}  // namespace salvo
