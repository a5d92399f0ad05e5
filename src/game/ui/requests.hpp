#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "game/editor/editor.hpp"
#include "game/profile/profile.hpp"
#include "game/ui/timings_requests.hpp"
#include "support/overloaded.hpp"
#include "world/sim/command.hpp"

namespace salvo {

// The shortcuts, which keys and buttons both give. Each enum is carried out in one place.

/// For the game itself, whichever screen is in front.
enum class AppAction : std::uint8_t {
  quit,
  reset_view,
  toggle_menu,
  toggle_help,
  toggle_settings,
  toggle_fullscreen,
  toggle_recording,
  toggle_files,
  screenshot
};
/// For a world that is being played or watched.
enum class WorldAction : std::uint8_t {
  restart,
  toggle_pause,
  single_step,
  toggle_slow_motion,
  toggle_fast_forward,
  take_over,
  toggle_parking_view,
  toggle_overlay,
  toggle_details,
  toggle_mute,
  save_replay,
  toggle_bench
};
/// For one that is being played.
enum class PlayAction : std::uint8_t { toggle_sandbox, toggle_editing };
/// Where the player can go from anywhere.
enum class Place : std::uint8_t { levels, duel, sandbox, build, scenes, playground };
enum class LessonAction : std::uint8_t { start, next, leave };
enum class FileAction : std::uint8_t { new_scene, open_scene, save_scene, save_scene_as };
/// These need a browser's page.
enum class PageAction : std::uint8_t { pick_file, download_scene, copy_link };
enum class ResultAction : std::uint8_t { watch_again, set_stars, rewind, copy_link };

enum class DuelAction : std::uint8_t {
  play,  ///< The latest match that is under way, or else a new one.
  show_menu,
  paste_link,
  finish_here
};
/// Which of the player's files are listed.
enum class FileFilter : std::uint8_t { all, scenes, recordings, replays, others, deleted };
/// For the list of them. The first two are for the row that has the focus.
enum class FilesAction : std::uint8_t { rename, restore, export_all, import_all };
enum class EditAction : std::uint8_t {
  undo,
  redo,
  copy,
  paste,
  duplicate,
  mirror,
  group,
  erase,
  select_all
};
/// What these do depends on the screen.
enum class Navigation : std::uint8_t { back, confirm, left, right, up, down };

struct SetSpeed {
  double speed;
};
struct HoldRewind {
  bool held;
};
struct Seek {
  std::uint64_t tick;
};
/// Of the stretch to be played again with another pool.
struct SetStretchEnd {
  std::uint64_t tick;
};
/// One past the last level is the playground.
struct OpenLevel {
  std::size_t index;
};
struct OpenFromGallery {
  std::size_t index;
};
struct OpenFile {
  std::filesystem::path path;
};
struct DownloadFile {
  std::filesystem::path path;
};

/// One of the saved matches.
struct ResumeMatch {
  std::size_t index;
};

struct ForgetMatch {
  std::size_t index;
};

/// Puts the keyboard's focus on a row of a list.
struct FocusRow {
  std::size_t index;
};

/// Among a scene's pourable_names().
struct Substance {
  std::uint8_t index;

  bool operator==(const Substance&) const = default;
};
/// What a click does in a running world: fire, do something by hand, or pour.
using HandTool = std::optional<std::variant<HandAction, Substance>>;
struct ChooseBrushWidth {
  float width_m;
};
struct ChooseHandTool {
  HandTool tool;
};
/// From the editor's panels.
struct EditorChange {
  std::function<void(Editor&)> apply;
};

/// Which of a question's buttons was pressed.
struct Answer {
  std::size_t choice;
};
/// A field for a file's name has the keyboard, and holds this.
struct TypeFileName {
  std::string text;
};
/// A file or a folder, in the file dialog.
struct ChoosePath {
  std::filesystem::path path;
};
struct ShowError {
  std::string text;
};

/// Keys and buttons both end up here, in the order that they were pressed.
using Request =
    std::variant<AppAction, WorldAction, PlayAction, Place, LessonAction, FileAction, PageAction,
                 ResultAction, FileFilter, FilesAction, FocusRow, EditAction, Navigation, Command,
                 Pointer, Preferences, SetSpeed, HoldRewind, Seek, SetStretchEnd, OpenLevel,
                 OpenFromGallery, OpenFile, DownloadFile, ChooseHandTool, ChooseBrushWidth,
                 EditorChange, Answer, TypeFileName, ChoosePath, ShowError, TimingsRequest,
                 DuelAction, Opponent, ResumeMatch, ForgetMatch>;
using Requests = std::vector<Request>;

template <class Shortcut>
bool is(const Request& request, Shortcut shortcut) {
  const auto* held = std::get_if<Shortcut>(&request);
  return held != nullptr && *held == shortcut;
}

inline bool is_shortcut(const Request& request) {
  return std::visit([]<class Held>(const Held&) { return std::is_enum_v<Held>; }, request);
}

/// Gives `request` to whichever of `handlers` takes its type. False if none does.
template <class... Handlers>
bool dispatch(const Request& request, Handlers... handlers) {
  const Overloaded<Handlers...> handle{handlers...};
  return std::visit(
      [&]<class Held>(const Held& held) {
        constexpr bool taken = std::is_invocable_v<decltype(handle), const Held&>;
        if constexpr (taken) handle(held);
        return taken;
      },
      request);
}

}  // namespace salvo
