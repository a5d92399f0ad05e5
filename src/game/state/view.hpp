#pragma once

#include <box2d/b2_math.h>

#include <optional>

#include "game/profile/profile.hpp"
#include "game/render/camera.hpp"
#include "game/ui/device.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The size of what is being drawn on.
struct Viewport {
  b2Vec2 size{1280, 720};  ///< In window units.
  float pixel_ratio = 1;   ///< Pixels for each window unit.

  static Viewport of(int width, int height, int width_px);
};

/// Where the player is looking, and through what window.
struct View {
  Viewport viewport;
  /// In place of the one from the window's size and the settings.
  std::optional<float> fixed_ui_scale = {};
  Camera camera = {};
  bool overlay_open = true;
  bool shows_parking_lot = false;

  Device device = Device::mouse;  ///< The one that was used last.
  bool has_finger_down = false;   ///< On the world.
  /// For this many more frames the panels are finding their sizes, and the camera follows at once.
  int settling_frames = 0;

  [[nodiscard]] Fit fit(const Preferences& preferences) const;
  /// Call after a change of scene or of window.
  void settle() { settling_frames = 4; }
  /// Call once a frame with what the panels leave free, in window units.
  void take_room(b2Vec2 top_left, b2Vec2 bottom_right, const Preferences& preferences);
  /// Moves the camera to the parking lot, or else back to the stage.
  void show_parking_lot(bool show, const Simulation& simulation, const Preferences& preferences);
};

}  // namespace salvo
