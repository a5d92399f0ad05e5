#pragma once

#include <utility>

#include "game/app/game.hpp"
#include "game/ui/pool_summary.hpp"
#include "helpers/scenes.hpp"

namespace salvo::test {

inline b2Vec2 middle_of(const Area& area) {
  return {std::round((area.low.x + area.high.x) / 2), std::round((area.low.y + area.high.y) / 2)};
}

inline Session session_of(const std::string& scene_name) {
  const Scene scene = load_scene(scene_name);
  return {scene, default_settings(scene)};
}

/// The real game on a renderer in memory, with events and elapsed time supplied by the test.
struct GameRig {
  explicit GameRig(const Viewport& viewport = {}) : GameRig(session_of(dry_playground), viewport) {}
  explicit GameRig(Session played, const Viewport& viewport = {}, const GameDef& def = {})
      : surface(own(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(1280 * viewport.pixel_ratio),
                                                   static_cast<int>(900 * viewport.pixel_ratio), 32,
                                                   SDL_PIXELFORMAT_RGB888),
                    "a surface")),
        renderer(own(SDL_CreateSoftwareRenderer(surface.get()), "a renderer")),
        session(std::move(played)),
        game(session, *renderer, viewport, def) {
    frames(2);
  }

  /// Leaves out drawing the world, which is slow in software and which no input depends on.
  void frames(int count, double elapsed_s = 1.0001 / 60) {
    for (int i = 0; i < count; ++i) {
      game.advance(elapsed_s);
      game.draw_ui();
      game.end_frame(
          {.time_s = std::exchange(time_s, time_s + elapsed_s), .frame_ms = 1000 * elapsed_s});
    }
  }
  void move(b2Vec2 to) {
    SDL_Event event{};
    event.motion = {.type = SDL_MOUSEMOTION,
                    .timestamp = 0,
                    .windowID = 0,
                    .which = 0,
                    .state = 0,
                    .x = static_cast<int>(to.x),
                    .y = static_cast<int>(to.y),
                    .xrel = 0,
                    .yrel = 0};
    game.handle(event);
  }
  void button(b2Vec2 at, bool down, Uint8 which = SDL_BUTTON_LEFT, Uint8 clicks = 1) {
    SDL_Event event{};
    event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.button = which;
    event.button.clicks = clicks;
    event.button.x = static_cast<int>(at.x);
    event.button.y = static_cast<int>(at.y);
    game.handle(event);
  }
  void click(b2Vec2 at) {
    move(at);
    button(at, true);
    button(at, false);
  }
  /// With `gap` frames between the two.
  void double_click(b2Vec2 at, int gap) {
    click(at);
    frames(gap);
    for (const bool down : {true, false}) button(at, down, SDL_BUTTON_LEFT, 2);
    frames(6);
  }

  void finger(Uint32 type, b2Vec2 at, SDL_FingerID id = 0) {
    SDL_Event event{};
    event.type = type;
    event.tfinger.fingerId = id;
    event.tfinger.x = at.x / camera().size().x;
    event.tfinger.y = at.y / camera().size().y;
    game.handle(event);
  }

  void touch(b2Vec2 at) {
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) finger(type, at);
    frames(5);
  }

  void key(SDL_Keycode code, bool down, SDL_Scancode scancode = SDL_SCANCODE_UNKNOWN,
           Uint16 modifiers = 0) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.sym = code;
    event.key.keysym.scancode = scancode;
    event.key.keysym.mod = modifiers;
    game.handle(event);
  }

  void tap(SDL_Keycode code, SDL_Scancode scancode = SDL_SCANCODE_UNKNOWN) {
    for (const bool down : {true, false}) key(code, down, scancode);
  }

  void tap_with_ctrl(SDL_Keycode code) {
    key(code, true, SDL_SCANCODE_UNKNOWN, KMOD_LCTRL);
    key(code, false);
  }

  void type(const std::string& words) {
    SDL_Event event{};
    event.type = SDL_TEXTINPUT;
    words.copy(event.text.text, sizeof event.text.text - 1);
    game.handle(event);
  }
  void window_event(SDL_WindowEventID change) {
    SDL_Event event{};
    event.type = SDL_WINDOWEVENT;
    event.window.event = change;
    game.handle(event);
  }
  /// With More open.
  b2Vec2 pool_field() {
    if (!game.state().profile.preferences().shows_details)
      game.request(WorldAction::toggle_details);
    frames(3);
    return middle_of(game.widget_areas().pool_field);
  }

  /// Precondition: the editor is open.
  void draw_a_box() {
    game.request(EditorChange{[](Editor& editor) { editor.choose(Tool::box); }});
    game.request(Pointer{Pointer::Phase::press, {0, 30}});
    game.request(Pointer{Pointer::Phase::release, {2, 32}});
    frames(1);
  }

  /// The overlay's.
  [[nodiscard]] std::string sentence() const {
    return pool_summary(game.state().simulation(), game.state().status()).c_str();
  }
  [[nodiscard]] const Camera& camera() const { return game.state().view.camera; }
  [[nodiscard]] const std::string& notice() const { return game.state().notices.current().text; }
  [[nodiscard]] const Simulation& simulation() const { return session.simulation(); }
  [[nodiscard]] std::uint64_t fired() const { return simulation().shots().counters().fired; }

  SdlOwned<SDL_Surface> surface;
  SdlOwned<SDL_Renderer> renderer;
  Session session;
  Game game;
  double time_s = 0;
};

}  // namespace salvo::test
