#include "game/app/keyboard_aim.hpp"

#include <algorithm>

namespace salvo {
namespace {

const std::array<std::pair<SDL_Keycode, b2Vec2>, 4> arrows{
    {{SDLK_LEFT, {-1, 0}}, {SDLK_RIGHT, {1, 0}}, {SDLK_DOWN, {0, -1}}, {SDLK_UP, {0, 1}}}};
constexpr float degrees_per_notch = 1;
constexpr float power_per_notch = 0.015F;
constexpr float notches_per_second = 32;
constexpr float sweep_delay_s = 0.18F;
constexpr float fine_share = 0.2F;
/// At none the target would be the cannon itself, and the direction lost.
constexpr float least_power = 0.03F;

}  // namespace

void KeyboardAim::handle(const SDL_KeyboardEvent& key) {
  fine_ = (key.keysym.mod & KMOD_SHIFT) != 0;
  for (std::size_t i = 0; i < arrows.size(); ++i) {
    if (key.keysym.sym != arrows.at(i).first || key.repeat != 0) continue;
    held_.at(i) = key.type == SDL_KEYDOWN;
    if (held_.at(i)) tapped_ += (fine_ ? fine_share : 1) * arrows.at(i).second;
  }
}

std::optional<b2Vec2> KeyboardAim::steer(const Cannon& cannon, b2Vec2 more, float elapsed_s) {
  b2Vec2 sweep(0, 0);
  for (std::size_t i = 0; i < arrows.size(); ++i)
    sweep += (held_.at(i) ? 1.0F : 0.0F) * arrows.at(i).second;
  held_s_ = sweep == b2Vec2(0, 0) ? 0 : held_s_ + elapsed_s;
  b2Vec2 notches = more + std::exchange(tapped_, b2Vec2(0, 0));
  if (held_s_ > sweep_delay_s)
    notches += notches_per_second * std::min(elapsed_s, 0.1F) * (fine_ ? fine_share : 1) * sweep;
  if (notches == b2Vec2(0, 0)) return std::nullopt;

  const float raising = cannon.player() == 0 ? 1 : -1;  // The second faces left.
  const float power = std::clamp(cannon.power() + power_per_notch * notches.x, least_power, 1.0F);
  return cannon.position() +
         power * cannon.full_power_m() *
             b2Mul(b2Rot(to_radians(degrees_per_notch * raising * notches.y)), cannon.direction());
}

}  // namespace salvo
