#pragma once

#include <box2d/b2_collision.h>

#include <optional>

namespace salvo {

/// Maps the world (metres, y up) to the screen (window units, y down). Window units are what mouse
/// events use; on a high-density display each covers several pixels.
class Camera {
 public:
  void set_viewport(b2Vec2 size);
  /// How far panels reach in from the top left corner and from the bottom right. What they cover is
  /// no place to frame things.
  void set_margins(b2Vec2 top_left, b2Vec2 bottom_right, bool glides);

  /// Frames a region, and keeps it framed as the window changes, until the user pans or zooms.
  void frame(const b2AABB& region);
  /// `lag_s` is the time that it takes to go most of the way.
  void glide_to(const b2AABB& region, float lag_s = 0.09F) {
    framed_ = region;
    lag_s_ = lag_s;
    gliding_ = true;
    is_following_ = false;
  }
  /// A glide that the game makes by itself, which the player did not ask for.
  void follow(const b2AABB& region, float lag_s) {
    glide_to(region, lag_s);
    is_following_ = true;
  }
  void update(float elapsed_s);

  void pan(b2Vec2 screen_offset);
  /// Keeps what is under `screen_point` there.
  void zoom(float factor, b2Vec2 screen_point);

  [[nodiscard]] b2Vec2 to_screen(b2Vec2 world) const {
    return {0.5F * size_.x + (world.x - centre_.x) * scale_,
            0.5F * size_.y - (world.y - centre_.y) * scale_};
  }
  [[nodiscard]] b2Vec2 to_world(b2Vec2 screen) const {
    return {centre_.x + (screen.x - 0.5F * size_.x) / scale_,
            centre_.y - (screen.y - 0.5F * size_.y) / scale_};
  }
  /// Whether its last move was by follow().
  [[nodiscard]] bool is_following() const { return is_following_; }
  /// Nothing once the user has panned or zoomed.
  [[nodiscard]] const std::optional<b2AABB>& framed() const { return framed_; }
  [[nodiscard]] b2AABB visible() const { return {to_world({0, size_.y}), to_world({size_.x, 0})}; }
  /// Window units for each metre.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] b2Vec2 size() const { return size_; }

  /// The scale at which it would frame a region.
  [[nodiscard]] float scale_for(const b2AABB& region) const;

 private:
  /// What the margins leave, which is never less than a tenth of the window.
  [[nodiscard]] b2AABB room() const;
  /// Moves `share` of the way to showing the framed region.
  void approach_frame(float share);

  b2Vec2 size_{1280, 720};
  b2Vec2 top_left_{0, 0};
  b2Vec2 bottom_right_{0, 0};
  b2Vec2 centre_{0, 0};
  float scale_ = 16;
  std::optional<b2AABB> framed_;
  bool gliding_ = false;
  bool is_following_ = false;
  float lag_s_ = 1;
};

/// A direction in the world as it points on screen.
inline b2Vec2 flipped(b2Vec2 direction) {
  return {direction.x, -direction.y};
}

}  // namespace salvo
