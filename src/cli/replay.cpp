#include <fmt/core.h>

#include "cli/drivers.hpp"
#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "lab/session/link_playback.hpp"
#include "lab/session/metadata.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

std::string outcome_of(const ReplayPlayer& player) {
  const Verification& checks = player.verification();
  const Replay& replay = player.replay();
  if (checks.has_other_physics)
    return "made with other physics than this Salvo's, so it is played unjudged and its outcome "
           "may differ";
  if (checks.has_other_settings) return "run under other settings, so its hashes are not checked";
  if (!checks.diverged_at)
    return fmt::format("verified through tick {} of {}", checks.matched_through, replay.ticks);
  std::string outcome = fmt::format("diverged at tick {}", *checks.diverged_at);
  if (*checks.diverged_at > checks.matched_through + 1)
    outcome += fmt::format(", the first checked since tick {} matched", checks.matched_through);
  if (replay.build == build_description()) return outcome;
  return outcome + fmt::format(". It was made by another build ({})", printable(replay.build));
}

bool is_link(const std::string& input) {
  if (holds_link(input)) return true;
  if (std::error_code ignored; !std::filesystem::is_regular_file(input, ignored)) return false;
  try {
    return kind_of_file(input) == FileKind::link;
  } catch (const InputError&) {
    return false;  // The reader of replays will say what it is not.
  }
}

/// A link is played once to see that it is true, and is from then on the replay that this gave.
Replay replay_of_link(const SessionOptions& options) {
  LinkPlayback playback(read_link(options.input), Threads(options.threads));
  playback.run_to_end();
  return playback.session().replay();
}

}  // namespace

int replay(const SessionOptions& options, bool watch) {
  const auto stored = std::make_shared<const Replay>(
      is_link(options.input) ? replay_of_link(options) : read_replay(options.input));
  ReplayPlayer player(stored, options.settings);
  const RunOutputs files(options.outputs, options.input);
  const auto session =
      std::make_shared<Session>(std::move(player), options.warmup, Threads(options.threads));
  const bool written = watch ? run_in_window(session, options, FileKind::replay, files)
                             : run_headless(*session, options.ticks.value_or(stored->ticks), files);
  if (session->player() == nullptr) return written ? 0 : 1;  // It has been taken over.
  tell(fmt::format("{}: {}", holds_link(options.input) ? "the link" : options.input,
                   outcome_of(*session->player())));
  return written && !session->player()->verification().diverged_at ? 0 : 1;
}

}  // namespace salvo
