#include "game/screens/opening.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <cctype>

#include "game/editor/stamps.hpp"
#include "game/screens/edit_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/screens/link_screen.hpp"
#include "game/screens/timings_screen.hpp"
#include "game/screens/transfer_screens.hpp"
#include "game/screens/watch_screen.hpp"
#include "game/state/file_kind.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {

namespace {

std::string file_url(const std::filesystem::path& path) {
  const std::string place = std::filesystem::absolute(path).generic_string();
  std::string url =
      place.starts_with('/') ? "file://" : "file:///";  // A drive has no slash before it.
  for (const unsigned char byte : place) {
    const bool plain = byte < 0x80 && (std::isalnum(byte) != 0 ||
                                       std::string_view("/:._-").find(static_cast<char>(byte)) !=
                                           std::string_view::npos);
    url += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return url;
}

}  // namespace

void show_on_desktop(const std::filesystem::path& path) {
  SDL_OpenURL(file_url(path).c_str());
}

void open_file(const std::filesystem::path& path, GameState& game) {
  try {
    switch (kind_of_file(path)) {
      case FileKind::scene: game.documents.open(path); return;
      case FileKind::replay: start_watching(read_replay(path), game); break;
      case FileKind::timing_log: game.screens.open<TimingsScreen>(path); break;
      case FileKind::link: open_link(text_of_link_file(path), game); break;
      case FileKind::backup: start_import(path, game); break;
    }
    game.documents.dismiss();  // A prompt would hide it.
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

void perform_file_action(FileAction action, GameState& game) {
  switch (action) {
    case FileAction::new_scene:
      game.documents.when_saved_or_discarded([&game] {
        game.stop_watching();
        game.documents.open_without_file(blank_scene());
        start_editing(game);
      });
      break;
    case FileAction::open_scene: game.documents.choose_file_to_open(); break;
    case FileAction::save_scene:
    case FileAction::save_scene_as:
      // The document is not what a replay shows.
      if (!game.world.is_replay()) game.documents.save(action == FileAction::save_scene_as);
      break;
  }
}

}  // namespace salvo
