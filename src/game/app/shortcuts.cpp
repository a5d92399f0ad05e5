#include "game/app/shortcuts.hpp"

#include "game/ui/shortcut_key.hpp"

namespace salvo {
namespace {

/// Browsers keep Ctrl+N, F11 and F12 for themselves.
std::optional<Request> shortcut_with_alt(SDL_Keycode symbol) {
  switch (symbol) {
    case SDLK_n: return FileAction::new_scene;
    case SDLK_RETURN: return AppAction::toggle_fullscreen;
    case SDLK_p: return AppAction::screenshot;
    case SDLK_l: return PageAction::copy_link;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Request> shortcut_for(const SDL_KeyboardEvent& key) {
  const SDL_Keycode symbol = shortcut_key(key.keysym);
  switch (symbol) {  // These repeat.
    case SDLK_PERIOD: return WorldAction::single_step;
    case SDLK_LEFT: return Navigation::left;
    case SDLK_RIGHT: return Navigation::right;
    case SDLK_UP: return Navigation::up;
    case SDLK_DOWN: return Navigation::down;
    default: break;
  }
  // The right Alt types letters, and Windows reports it with Ctrl.
  if (key.repeat != 0 || (key.keysym.mod & KMOD_RALT) != 0) return std::nullopt;
  if ((key.keysym.mod & KMOD_LALT) != 0) return shortcut_with_alt(symbol);
  if ((key.keysym.mod & KMOD_CTRL) != 0) {
    const bool shift = (key.keysym.mod & KMOD_SHIFT) != 0;
    switch (symbol) {
      case SDLK_q: return AppAction::quit;
      case SDLK_n: return FileAction::new_scene;
      case SDLK_o: return FileAction::open_scene;
      case SDLK_s: return shift ? FileAction::save_scene_as : FileAction::save_scene;
      case SDLK_z: return shift ? EditAction::redo : EditAction::undo;
      case SDLK_y: return EditAction::redo;
      case SDLK_c: return EditAction::copy;
      case SDLK_v: return EditAction::paste;
      case SDLK_m: return EditAction::mirror;
      case SDLK_g: return EditAction::group;
      case SDLK_d: return EditAction::duplicate;
      case SDLK_a: return EditAction::select_all;
      default: return std::nullopt;
    }
  }
  switch (symbol) {
    case SDLK_r: return WorldAction::restart;
    case SDLK_SPACE:
    case SDLK_p: return WorldAction::toggle_pause;
    case SDLK_s: return WorldAction::toggle_slow_motion;
    case SDLK_t: return WorldAction::toggle_fast_forward;
    case SDLK_c: return WorldAction::take_over;
    case SDLK_HOME: return AppAction::reset_view;
    case SDLK_l: return WorldAction::toggle_parking_view;
    case SDLK_TAB: return WorldAction::toggle_overlay;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Navigation::confirm;
    case SDLK_ESCAPE: return Navigation::back;
    case SDLK_F1:
    case SDLK_h: return AppAction::toggle_help;
    case SDLK_o: return AppAction::toggle_settings;
    case SDLK_e: return PlayAction::toggle_editing;
    case SDLK_g: return PlayAction::toggle_sandbox;
    case SDLK_u: return DuelAction::play;
    case SDLK_BACKSPACE:
    case SDLK_DELETE: return EditAction::erase;
    case SDLK_m: return WorldAction::toggle_mute;
    case SDLK_F11: return AppAction::toggle_fullscreen;
    case SDLK_F12: return AppAction::screenshot;
    case SDLK_w: return ResultAction::watch_again;
    case SDLK_F2: return FilesAction::rename;
    case SDLK_F3: return AppAction::toggle_files;
    case SDLK_b: return WorldAction::toggle_bench;
    case SDLK_F10: return WorldAction::save_replay;
    case SDLK_F9: return AppAction::toggle_recording;
    default: return std::nullopt;
  }
}

bool works_while_typing(const SDL_KeyboardEvent& key) {
  const auto action = shortcut_for(key);
  return action &&
         (is(*action, AppAction::quit) || is(*action, AppAction::toggle_fullscreen) ||
          is(*action, AppAction::screenshot) || is(*action, AppAction::toggle_recording) ||
          is(*action, WorldAction::save_replay));
}

bool ends_typing(const SDL_KeyboardEvent& key) {
  const auto action = shortcut_for(key);
  return action && (std::holds_alternative<FileAction>(*action) || is(*action, AppAction::quit));
}

}  // namespace salvo
