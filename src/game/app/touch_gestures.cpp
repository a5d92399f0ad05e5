#include "game/app/touch_gestures.hpp"

#include <algorithm>
#include <utility>

namespace salvo {

TouchGestures::Meaning TouchGestures::take(const SDL_TouchFingerEvent& event, b2Vec2 point,
                                           Camera& camera) {
  const auto is_for_it = [&](const std::optional<Finger>& known) {
    return event.type == SDL_FINGERDOWN ? !known : known && known->id == event.fingerId;
  };
  const std::size_t index = is_for_it(fingers_[0]) ? 0 : 1;
  if (!is_for_it(fingers_[index])) return Meaning::nothing;  // It is a third.
  const auto before = std::exchange(fingers_[index], Finger{event.fingerId, point});
  if (event.type == SDL_FINGERUP) {
    fingers_[index].reset();
    return std::exchange(is_pointing_, false) ? Meaning::lift : Meaning::nothing;
  }
  const auto& other = fingers_[1 - index];
  if (!before) {
    is_pointing_ = !other;
    return other ? Meaning::pinch : Meaning::press;
  }
  if (!other) return is_pointing_ ? Meaning::move : Meaning::nothing;

  constexpr float least_span = 12;  // In window units.
  camera.pan(0.5F * (point - before->point));
  camera.zoom(std::max(b2Distance(point, other->point), least_span) /
                  std::max(b2Distance(before->point, other->point), least_span),
              0.5F * (point + other->point));
  return Meaning::pinch;
}

}  // namespace salvo
