#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include "game/editor/autosave.hpp"

namespace salvo {

struct GameState;

/// What is made in the sandbox is in no scene, and only a replay can keep it. This offers to save
/// one before the world ends, and autosaves one against a crash or a reload.
class SandboxKeeper {
 public:
  /// Offers the newest sandbox that a crashed run has left, as soon as nothing else is being asked.
  void offer_recovery() { owes_an_offer_ = true; }
  /// Once a frame.
  void update(double elapsed_s, GameState& game);
  /// Keeps unsaved work for the next start, and otherwise removes the autosave. Gives the reason
  /// if it could not.
  std::optional<std::string> autosave(const GameState& game);
  /// A replay of the world that is being played has been written to `path`.
  void note_saved(const std::filesystem::path& path, GameState& game);

 private:
  std::shared_ptr<Autosave> autosave_ = std::make_shared<Autosave>(Autosave::Kind::replay);
  double effort_kept_s_ = 0;
  double since_check_s_ = 0;
  bool has_failed_ = false;
  bool owes_an_offer_ = false;
};

/// Does `proceed` now if there is no unsaved work in the sandbox, and otherwise once the player has
/// dealt with it. Work that is discarded stays protected until its world does end, since a further
/// question may yet be cancelled.
void when_world_may_end(GameState& game, const std::function<void()>& proceed);

}  // namespace salvo
