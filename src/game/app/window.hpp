#pragma once

#include <string>

#include "game/render/sdl_handles.hpp"
#include "game/state/view.hpp"

namespace salvo {

struct WindowDef {
  int width = 1280;
  int height = 720;
  bool vsync = true;
  bool may_shrink = true;  ///< To fit the display. Not so if the user has chosen the size.
};

/// `window` moved into `room`. If it stays too large, its top left corner is what shows.
SDL_Rect fitted_into(const SDL_Rect& room, SDL_Rect window, bool may_shrink);

/// SDL's video system, one window and its renderer. Throws IoError if any cannot be had.
class Window {
 public:
  explicit Window(const WindowDef& def);

  void set_fullscreen(bool fullscreen);

  [[nodiscard]] SDL_Renderer& renderer() const { return *renderer_; }
  [[nodiscard]] Viewport viewport() const;
  [[nodiscard]] bool off_screen() const { return video_.off_screen; }
  /// True if SDL found no display and fell back to drawing off-screen without being asked to.
  [[nodiscard]] bool lacks_display() const { return video_.fell_back; }
  /// The shortest that a frame should last.
  [[nodiscard]] double frame_period_s() const;
  /// Such as "x11, opengl, 1280x720, vsync".
  [[nodiscard]] std::string describe() const;

 private:
  struct VideoSystem {
    VideoSystem();
    VideoSystem(const VideoSystem&) = delete;
    VideoSystem& operator=(const VideoSystem&) = delete;
    ~VideoSystem();
    bool off_screen = false;
    bool fell_back = false;
  };

  /// SDL centres a window on the whole display, which can put its title bar out of reach.
  void keep_on_display(bool may_shrink);
  /// Zero if unknown.
  [[nodiscard]] int refresh_hz() const;

  VideoSystem video_;
  SdlOwned<SDL_Window> window_;
  bool fullscreen_ = false;
  bool vsync_;
  SdlOwned<SDL_Renderer> renderer_;
};

}  // namespace salvo
