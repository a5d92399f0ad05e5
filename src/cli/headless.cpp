#include <optional>

#include "cli/drivers.hpp"
#include "cli/outputs.hpp"
#include "lab/frames/recorder.hpp"
#include "lab/session/metadata.hpp"
#include "platform/interrupt.hpp"
#include "support/stopwatch.hpp"

namespace salvo {

bool run_headless(Session& session, std::uint64_t ticks, const RunOutputs& files) {
  const OutputOptions& outputs = files.options();
  if (!outputs.replay.empty()) session.keep_replay();
  std::optional<Recorder> recorder;
  if (!outputs.record.empty()) {
    recorder.emplace(
        recording_file(outputs.record, if_exists(outputs.force),
                       recording_metadata(session.simulation(), ""),
                       [&](const auto& name) { tell_if_renamed(outputs.record, name); }),
        Writing::wait_when_full);
  }
  Effects effects;
  const Stopwatch clock;
  const auto is_decided = [&] {
    const Duel* duel = session.simulation().duel();
    return duel != nullptr && duel->phase() == Duel::Phase::over && session.player() == nullptr;
  };
  for (std::uint64_t tick = 0; tick < ticks && !is_decided() && !platform::interrupted(); ++tick) {
    FrameRow row{.time_s = clock.elapsed_ms() / 1000};
    session.tick();
    if (const auto cause = session.simulation().budget().first_time_overload())
      tell(describe(*cause));
    if (!outputs.screenshot.empty()) {
      effects.observe(session.simulation());
      effects.update(tick_s);
    }
    if (!recorder) continue;
    session.fill_in(row);
    row.frame_ms = row.work_ms = row.sim_ms;
    recorder->add(row);
    if (recorder->progress().done) break;
  }

  if (recorder) recorder->finish();
  const std::string recording_error = recorder ? recorder->progress().error : "";
  if (!recording_error.empty()) tell(recording_error);
  const bool written =
      files.write(session, [&] { return render_off_screen(session.simulation(), effects); });
  return written && recording_error.empty();
}

}  // namespace salvo
