#include "game/render/camera.hpp"

#include <algorithm>
#include <cmath>

#include "world/scene/scene.hpp"

namespace salvo {
namespace {

constexpr float min_scale = 0.02F;
constexpr float max_scale = 400;
/// Of the height that a region leaves spare, the share that goes below it: more sky than ground.
constexpr float spare_below = 0.25F;

b2Vec2 within_world(b2Vec2 point) {
  const b2Vec2 limit(1.2F * max_coordinate_m, 1.2F * max_coordinate_m);
  return b2Clamp(point, -limit, limit);
}

}  // namespace

void Camera::set_viewport(b2Vec2 size) {
  size = b2Max(size, b2Vec2(1, 1));
  if (size != size_) gliding_ = is_following_ = false;
  size_ = size;
  if (!gliding_) approach_frame(1);
}

void Camera::set_margins(b2Vec2 top_left, b2Vec2 bottom_right, bool glides) {
  if (top_left == top_left_ && bottom_right == bottom_right_) return;
  top_left_ = top_left;
  bottom_right_ = bottom_right;
  if (framed_ && glides) {
    follow(*framed_, 0.12F);
  } else {
    approach_frame(1);
  }
}

void Camera::frame(const b2AABB& region) {
  framed_ = region;
  gliding_ = is_following_ = false;
  approach_frame(1);
}

void Camera::update(float elapsed_s) {
  if (gliding_) approach_frame(1 - std::exp(-elapsed_s / lag_s_));
}

void Camera::pan(b2Vec2 screen_offset) {
  framed_.reset();
  is_following_ = false;
  centre_ = within_world(centre_ - (1 / scale_) * flipped(screen_offset));
}

void Camera::zoom(float factor, b2Vec2 screen_point) {
  const b2Vec2 anchor = to_world(screen_point);
  scale_ = std::clamp(scale_ * factor, min_scale, max_scale);
  pan(screen_point - to_screen(anchor));
}

b2AABB Camera::room() const {
  const b2Vec2 low = b2Min(top_left_, 0.9F * size_);
  return {low, b2Max(size_ - bottom_right_, low + 0.1F * size_)};
}

float Camera::scale_for(const b2AABB& region) const {
  const b2Vec2 half = b2Max(region.GetExtents(), b2Vec2(0.005F, 0.005F));
  const b2Vec2 half_room = room().GetExtents();
  return std::clamp(std::min(half_room.x / half.x, half_room.y / half.y), min_scale, max_scale);
}

void Camera::approach_frame(float share) {
  if (!framed_) return;
  const float scale = scale_for(*framed_);
  const float spare_m = 2 * (room().GetExtents().y / scale - framed_->GetExtents().y);
  const b2Vec2 shift = 1 / scale * flipped(0.5F * size_ - room().GetCenter()) +
                       b2Vec2(0, (0.5F - spare_below) * spare_m);
  centre_ = (1 - share) * centre_ + share * (framed_->GetCenter() + shift);
  scale_ = 1 / std::lerp(1 / scale_, 1 / scale, share);
}

}  // namespace salvo
