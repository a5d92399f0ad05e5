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

void Camera::set_viewport(b2Vec2 size, float covered_right, float covered_left,
                          float covered_bottom) {
  size = b2Max(size, b2Vec2(1, 1));
  if (size != size_) gliding_ = is_following_ = false;
  size_ = size;
  covered_right_ = std::min(covered_right, 0.5F * size.x);
  covered_left_ = std::min(covered_left, 0.3F * size.x);
  covered_bottom_ = std::min(covered_bottom, 0.3F * size.y);
  if (!gliding_) approach_frame(1);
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

void Camera::approach_frame(float share) {
  if (!framed_) return;
  const b2Vec2 extent = b2Max(framed_->upperBound - framed_->lowerBound, b2Vec2(0.01F, 0.01F));
  const float height = size_.y - covered_bottom_;
  const float scale =
      std::clamp(std::min((size_.x - covered_right_ - covered_left_) / extent.x, height / extent.y),
                 min_scale, max_scale);
  const b2Vec2 shift(
      0.5F * (covered_right_ - covered_left_) / scale,
      (0.5F - spare_below) * (height / scale - extent.y) - 0.5F * covered_bottom_ / scale);
  centre_ = (1 - share) * centre_ + share * (framed_->GetCenter() + shift);
  scale_ = 1 / std::lerp(1 / scale_, 1 / scale, share);
}

}  // namespace salvo
