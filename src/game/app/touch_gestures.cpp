#include "game/app/touch_gestures.hpp"

#include <algorithm>
#include <utility>

namespace salvo {
namespace {

constexpr float hold_to_fire_s = 0.35F;
/// In window units. No finger is quite still.
constexpr float finger_wobble = 12;

}  // namespace

bool TouchGestures::is_held_still(b2Vec2 point, float elapsed_s) {
  if (!aim_) return false;
  aim_->held_s += elapsed_s;
  aim_->has_moved = aim_->has_moved || b2Distance(point, aim_->start) > finger_wobble;
  return !aim_->has_moved && aim_->held_s >= hold_to_fire_s;
}

bool TouchGestures::lift() {
  return std::exchange(aim_, std::nullopt).has_value();
}

bool TouchGestures::pinch(const SDL_TouchFingerEvent& event, Camera& camera) {
  const b2Vec2 point(event.x * camera.size().x, event.y * camera.size().y);
  const auto is_for_it = [&](const std::optional<Finger>& known) {
    return event.type == SDL_FINGERDOWN ? !known : known && known->id == event.fingerId;
  };
  const std::size_t index = is_for_it(fingers_[0]) ? 0 : 1;
  if (!is_for_it(fingers_[index])) return false;  // It is a third.
  const auto before = std::exchange(fingers_[index], Finger{event.fingerId, point});
  if (event.type == SDL_FINGERUP) fingers_[index].reset();
  if (!fingers_[0] || !fingers_[1]) return false;

  aim_.reset();
  if (!before) return true;
  const b2Vec2 other = fingers_[1 - index]->point;
  camera.pan(0.5F * (point - before->point));
  camera.zoom(std::max(b2Distance(point, other), finger_wobble) /
                  std::max(b2Distance(before->point, other), finger_wobble),
              0.5F * (point + other));
  return true;
}

}  // namespace salvo
