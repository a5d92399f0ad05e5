#include "game/screens/page_traffic.hpp"

#include <string>
#include <utility>

#include "game/screens/game_state.hpp"
#include "game/screens/link_screen.hpp"
#include "lab/report/log_reader.hpp"
#include "platform/page.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "timing/recording_file.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

void open_linked_scene(const std::string& text, GameState& game) {
  try {
    const Scene scene = parse_scene(text, "The link's scene");
    game.documents.when_saved_or_discarded(
        [&game, scene] { game.documents.open_without_file(scene); });
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

}  // namespace

void perform_page_action(PageAction action, GameState& game) {
  if (platform::page == nullptr) return;
  const Scene& scene = game.simulation().scene();
  // What is being watched, or else the document, which has edits that are not played yet.
  const Scene& shown = game.world.is_replay() ? scene : game.documents.scene();
  switch (action) {
    case PageAction::pick_file: platform::page->pick_file(); break;
    case PageAction::download_scene:
      platform::page->download(new_user_file("scenes", shown.name, "toml").filename().string(),
                               text_of(shown));
      break;
    case PageAction::copy_link: platform::page->copy_link_to(text_of(shown)); break;
  }
}

void download_file(const std::filesystem::path& path, GameState& game) {
  if (platform::page == nullptr) return;
  try {
    for (const std::filesystem::path& file : {path, metadata_path(path)}) {
      if (std::error_code ignored; file != path && !std::filesystem::exists(file, ignored))
        continue;
      platform::page->download(file.filename().string(),
                               read_file(file, max_log_file_bytes, "download"));
    }
    game.notices.show("Downloaded " + path.filename().string());
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

void take_page_events(GameState& game, Requests& requests) {
  if (platform::page == nullptr) return;
  while (const auto event = platform::page->take_event()) {
    using enum platform::PageEvent::Type;
    Preferences preferences = game.profile.preferences();
    switch (event->type) {
      case file: requests.emplace_back(OpenFile{event->text}); break;
      case linked_scene: game.linked_scene = event->text; break;
      case link: open_link(event->text, game); break;
      case storage: game.notices.set_warning(event->text); break;
      case notice: game.notices.show(event->text); break;
      case error: game.notices.show(event->text, true); break;
      case left_fullscreen:
        preferences.fullscreen = false;
        game.profile.set_preferences(preferences);
        break;
    }
  }
  // Opening it would put away a question, such as the one about unsaved work from before.
  if (game.linked_scene && !game.documents.is_asking())
    open_linked_scene(*std::exchange(game.linked_scene, std::nullopt), game);
}

}  // namespace salvo
