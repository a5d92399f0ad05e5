#include "game/app/drive_keys.hpp"

#include <utility>

#include "game/ui/shortcut_key.hpp"

namespace salvo {

void DriveKeys::handle(const SDL_KeyboardEvent& key, Requests& requests) {
  const bool is_down = key.type == SDL_KEYDOWN;
  if (is_down && (key.keysym.mod & (KMOD_CTRL | KMOD_ALT)) != 0) return;
  const SDL_Keycode letter = shortcut_key(key.keysym);
  for (std::size_t pair = 0; pair < held_.size(); ++pair) {
    std::array<bool, 2> held = held_.at(pair);
    if (letter == names<KeyPair>.at(pair).front()) held[0] = is_down;
    if (letter == names<KeyPair>.at(pair).back()) held[1] = is_down;
    set(pair, held, requests);
  }
}

void DriveKeys::release_all(Requests& requests) {
  for (std::size_t pair = 0; pair < held_.size(); ++pair) set(pair, {}, requests);
}

void DriveKeys::set(std::size_t pair, std::array<bool, 2> held, Requests& requests) {
  if (std::exchange(held_.at(pair), held) == held) return;
  requests.emplace_back(Command(drive_of(pair)));
}

void DriveKeys::remind(const Switches& switches, Requests& requests) const {
  for (std::size_t pair = 0; pair < held_.size(); ++pair) {
    if (const Drive drive = drive_of(pair); drive.direction != 0 && switches.held(drive.keys) == 0)
      requests.emplace_back(Command(drive));
  }
}

Drive DriveKeys::drive_of(std::size_t pair) const {
  const auto [first, second] = held_.at(pair);
  return {static_cast<KeyPair>(pair), (second ? 1 : 0) - (first ? 1 : 0)};
}

}  // namespace salvo
