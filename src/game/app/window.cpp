#include "game/app/window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "platform/page.hpp"
#include "platform/process.hpp"

namespace salvo {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] != '\0';
}

}  // namespace

SDL_Rect fitted_into(const SDL_Rect& room, SDL_Rect window, bool may_shrink) {
  if (may_shrink) {
    window.w = std::min(window.w, room.w);
    window.h = std::min(window.h, room.h);
  }
  window.x = std::max(std::min(window.x, room.x + room.w - window.w), room.x);
  window.y = std::max(std::min(window.y, room.y + room.h - window.h), room.y);
  return window;
}

Window::VideoSystem::VideoSystem() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");     // Or choosing a renderer by hint turns it off.
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");  // Each finger is followed by itself.
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // By name, since it is newer than SDL 2.0.18.
  const bool chosen = is_set("SDL_VIDEODRIVER");
  // Left to search for a display that is not there, SDL's drivers print errors of their own.
  const bool no_display = !chosen && !platform::has_display();
  SDL_SetHint(SDL_HINT_VIDEODRIVER, no_display ? "offscreen,dummy" : nullptr);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    throw IoError(
        fmt::format("cannot open a display: {}. `salvo run` needs none.", SDL_GetError()));
  }
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  off_screen = driver == "offscreen" || driver == "dummy";
  fell_back = off_screen && !chosen;
  if (!off_screen) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // The game can do without.
}

Window::VideoSystem::~VideoSystem() {
  SDL_Quit();
}

Window::Window(const WindowDef& def)
    : window_(
          own(SDL_CreateWindow("Salvo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, def.width,
                               def.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
              "a window")),
      // With no real display SDL would imitate vsync by sleeping, and that would count as
      // presenting.
      vsync_(def.vsync && refresh_hz() > 0),
      renderer_(own(SDL_CreateRenderer(window_.get(), -1, vsync_ ? SDL_RENDERER_PRESENTVSYNC : 0),
                    "a renderer")) {
  if (platform::page == nullptr) SDL_SetWindowMinimumSize(window_.get(), 480, 320);
  if (platform::page == nullptr && !video_.off_screen) keep_on_display(def.may_shrink);
  SDL_StopTextInput();  // SDL starts with it on.
}

void Window::keep_on_display(bool may_shrink) {
  SDL_Window* const window = window_.get();
  SDL_Rect usable{};
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &usable) != 0) return;
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;
  SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
  SDL_Rect now{};
  SDL_GetWindowPosition(window, &now.x, &now.y);
  SDL_GetWindowSize(window, &now.w, &now.h);

  const SDL_Rect room{usable.x + left, usable.y + top, usable.w - left - right,
                      usable.h - top - bottom};
  const SDL_Rect fit = fitted_into(room, now, may_shrink);
  if (SDL_RectEquals(&fit, &now) == SDL_TRUE) return;
  SDL_SetWindowSize(window, fit.w, fit.h);
  SDL_SetWindowPosition(window, fit.x, fit.y);
}

void Window::set_fullscreen(bool fullscreen) {
  if (video_.off_screen || fullscreen == std::exchange(fullscreen_, fullscreen)) return;
  if (platform::page != nullptr) return platform::page->set_fullscreen(fullscreen);
  SDL_SetWindowFullscreen(window_.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

Viewport Window::viewport() const {
  int width = 0;
  int height = 0;
  int pixel_width = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  SDL_GetRendererOutputSize(renderer_.get(), &pixel_width, nullptr);
  return Viewport::of(width, height, pixel_width);
}

double Window::frame_period_s() const {
  // A little faster than the display, so that the limiter acts only where vsync does not.
  const int display_hz = refresh_hz();
  return 1.0 / (display_hz > 0 ? display_hz + 1 : 60);
}

std::string Window::describe() const {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer_.get(), &info);
  const Viewport view = viewport();
  const char* own_pacing = vsync_ ? "vsync" : "no vsync";
  const char* pacing = platform::page != nullptr ? "paced by the display" : own_pacing;
  return fmt::format("{}, {}, {:.0f}x{:.0f}, {}", SDL_GetCurrentVideoDriver(), info.name,
                     view.size.x * view.pixel_ratio, view.size.y * view.pixel_ratio, pacing);
}

int Window::refresh_hz() const {
  SDL_DisplayMode mode{};
  if (video_.off_screen ||
      SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode) != 0)
    return 0;
  return mode.refresh_rate;
}

}  // namespace salvo
