#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

/// All that a player decides in one turn of a duel. Times are in steps since the turn began, which
/// leave out the ticks in which the world waited for the player.
struct Turn {
  /// How long a tank may drive in a turn, and the least that one press of a key takes of that.
  /// Together they bound the size of a turn in a link.
  static constexpr std::uint32_t fuel_steps = 120;
  static constexpr std::uint32_t least_press_steps = 15;
  /// The longest that the world goes on by itself, and then for after each press.
  static constexpr std::uint32_t patience_steps = 30 * ticks_per_second;
  static constexpr std::uint32_t coasting_steps = 90;
  static constexpr std::uint32_t most_steps =
      patience_steps + fuel_steps + fuel_steps / least_press_steps * coasting_steps;
  static constexpr std::int32_t farthest_aim_cm = 9999;
  /// As `weapon`, in a last turn in which a tank was destroyed before the shot.
  static constexpr std::uint8_t no_shot = 255;

  struct Press {
    std::uint32_t at = 0;
    int direction = 0;
    std::uint32_t steps = 0;

    bool operator==(const Press&) const = default;
  };

  std::vector<Press> presses;
  std::uint32_t fired_at = 0;
  std::uint8_t weapon = 0;
  std::array<std::int32_t, 2> aim_cm{};  ///< From the cannon.
  std::uint32_t check = 0;               ///< Part of the state hash, as the trigger is pulled.

  /// With no shot, and ending as its last press does. Precondition: there is one.
  static Turn of_drive(const std::vector<Press>& presses) {
    return {.presses = presses,
            .fired_at = presses.back().at + presses.back().steps,
            .weapon = no_shot};
  }

  [[nodiscard]] b2Vec2 aim_m() const {
    return 0.01F * b2Vec2(static_cast<float>(aim_cm[0]), static_cast<float>(aim_cm[1]));
  }

  bool operator==(const Turn&) const = default;
};

}  // namespace salvo
