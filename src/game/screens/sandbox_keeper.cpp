#include "game/screens/sandbox_keeper.hpp"

#include <fmt/core.h>
#include <stdexcept>
#include <utility>
#include "game/screens/game_state.hpp"
#include "game/screens/watch_screen.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

/// A long replay takes some milliseconds to write.
constexpr double autosave_interval_s = 3;

bool has_unsaved_work(const GameState& game) {
  // Any less is quicker to make again than to be asked about.
  return game.world.sandbox_effort_s() >= 5;
}

/// It becomes a saved replay first, since playing to its end takes a while and can be given up.
void recover(const std::shared_ptr<Autosave>& orphan, GameState& game) {
  try {
    Replay replay = read_replay(orphan->path());
    const std::filesystem::path path =
        add_file(new_user_file("replays", replay.scene.name, "replay"), to_text(replay)).path;
    game.store.when_durable({path}, [orphan] { orphan->discard(); });
    play_on_from(std::move(replay), game);
  } catch (const std::runtime_error& error) {
    game.notices.show(error.what(), true);
  }
}

void offer_newest_orphan(GameState& game) {
  const auto orphans = Autosave::claim_orphans(Autosave::Kind::replay);
  if (orphans.empty()) return;
  const std::shared_ptr<Autosave>& orphan = orphans.front();
  game.documents.ask(
      {fmt::format("Salvo ended with unsaved work in the sandbox, last changed on {}.",
                   orphan->last_changed()),
       {{"Recover it", [&game, orphan] { recover(orphan, game); }},
        {"Discard it", [orphan] { orphan->discard(); }},
        {"Later", {}}}});
}

}  // namespace

void SandboxKeeper::update(double elapsed_s, GameState& game) {
  if (!game.documents.is_asking() && std::exchange(owes_an_offer_, false))
    offer_newest_orphan(game);
  since_check_s_ += elapsed_s;
  if (!has_unsaved_work(game)) {
    autosave(game);
    return;
  }
  // Writing would show as a stutter in a stroke, and as a slow frame in a recording.
  const bool is_busy = game.simulation().paintbrush().is_down() || game.recording.is_writing();
  if (is_busy || since_check_s_ < autosave_interval_s ||
      game.world.sandbox_effort_s() == effort_kept_s_)
    return;
  since_check_s_ = 0;
  const auto failure = autosave(game);
  if (!std::exchange(has_failed_, failure.has_value()) && failure)
    game.notices.show(*failure, true);
}

std::optional<std::string> SandboxKeeper::autosave(const GameState& game) {
  if (!has_unsaved_work(game)) {
    autosave_->discard();
    effort_kept_s_ = 0;
    return std::nullopt;
  }
  try {
    autosave_->keep(to_text(game.world.played().replay()));
    effort_kept_s_ = game.world.sandbox_effort_s();
    return std::nullopt;
  } catch (const IoError& error) {
    return std::string("Your sandbox is not autosaved: ") + error.what() + ".";
  }
}

void SandboxKeeper::note_saved(const std::filesystem::path& path, GameState& game) {
  game.world.forget_sandbox_effort();
  // The autosave is the only lasting copy until the file is one, so it goes last.
  game.store.when_durable(
      {path},
      [backing = std::exchange(autosave_, std::make_shared<Autosave>(Autosave::Kind::replay))] {
        backing->discard();
      });
}

void when_world_may_end(GameState& game, const std::function<void()>& proceed) {
  if (!has_unsaved_work(game)) return proceed();
  const auto save_first = [&game, proceed] {
    if (game.save_replay(game.world.played())) proceed();
  };
  game.documents.ask(
      {"What you made in the sandbox will be gone. A replay keeps it, and you can play on from "
       "one.",
       {{"Save replay", save_first}, {"Discard", proceed}, {"Cancel", {}}}});
}

}  // namespace salvo
