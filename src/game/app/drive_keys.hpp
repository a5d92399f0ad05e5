#pragma once

#include <SDL_events.h>

#include <array>

#include "game/ui/requests.hpp"
#include "world/sim/switches.hpp"

namespace salvo {

/// Turns the keys that machines are on into commands. Of a pair that are both held, neither counts.
class DriveKeys {
 public:
  void handle(const SDL_KeyboardEvent& key, Requests& requests);
  void release_all(Requests& requests);
  /// Once a frame. A world that was restarted, or was behind a menu, has missed keys that are held.
  void remind(const Switches& switches, Requests& requests) const;

 private:
  [[nodiscard]] Drive drive_of(std::size_t pair) const;
  void set(std::size_t pair, std::array<bool, 2> held, Requests& requests);

  std::array<std::array<bool, 2>, names<KeyPair>.size()> held_{};
};

}  // namespace salvo
