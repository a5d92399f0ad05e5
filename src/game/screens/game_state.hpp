#pragma once

#include <filesystem>
#include <optional>

#include "game/profile/profile.hpp"
#include "game/profile/store.hpp"
#include "game/screens/sandbox_keeper.hpp"
#include "game/screens/screen_stack.hpp"
#include "game/state/campaign.hpp"
#include "game/state/document_controller.hpp"
#include "game/state/live_world.hpp"
#include "game/state/notices.hpp"
#include "game/state/recording.hpp"
#include "game/state/view.hpp"
#include "game/ui/frame_history.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/result_card.hpp"
#include "support/output.hpp"
#include "support/random.hpp"

namespace salvo {

/// What the screens share. What only one of them needs is that screen's own.
struct GameState {
  /// `scene_file` is empty unless the session's scene is from a file of the user's.
  GameState(Session& session, const LiveWorldDef& world_def, const View& first_view,
            const std::filesystem::path& scene_file, Profile user_profile);
  GameState(const GameState&) = delete;
  GameState& operator=(const GameState&) = delete;

  /// Plays the document's scene. A `revised` version of the one in play keeps the view and the
  /// settings.
  void play_document(bool revised);
  /// Opens the screen for playing the scene that has just been started.
  void open_play_screen();
  /// Back from a replay to the game as it was left. If the game began with that replay, it plays
  /// the replay's scene. Does nothing unless one is being watched.
  void stop_watching();
  /// The replay that is being watched becomes the game, from this moment. If its scene is another,
  /// unsaved edits are asked about first.
  void take_over_replay();
  /// Sets the campaign, the screens and the view for a scene that has just been started.
  void enter_scene();
  /// Writes a file, named after the scene, in a folder of the user's data, and says how that went.
  /// Gives its path if it was written.
  std::optional<std::filesystem::path> save_user_file(const char* folder, const char* extension,
                                                      OutputKind kind, const TextSource& produce);
  /// Of the one that is being played, or watched. False if it could not.
  bool save_replay(const Session& session);

  [[nodiscard]] const Simulation& simulation() const { return world.simulation(); }
  [[nodiscard]] GameStatus status() const;

  Profile profile;
  Store store;
  Notices notices;
  Campaign campaign;
  LiveWorld world;
  DocumentController documents;
  SandboxKeeper sandbox;
  View view;
  std::optional<View> view_of_play;  ///< While that waits behind a replay.
  std::optional<std::string>
      linked_scene;  ///< Its text, while it waits for a question to be answered.
  Match match;       ///< While the scene in play is a duel.
  Random match_seeds{1};
  bool has_match_under_way = false;
  std::optional<Challenge> challenge;
  FrameHistory history;
  Recording recording;
  ScreenStack screens;
};

}  // namespace salvo
