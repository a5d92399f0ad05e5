#pragma once

#include <cstdint>
#include <optional>

#include "game/ui/device.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// What a hint is shown for, until the player has used it.
enum class Control : std::uint8_t { fire, drive, weapon, rewind, view, help };

/// Its bit in Preferences::used_controls. Each device's is learnt by itself.
constexpr std::uint32_t bit_of(Control control, Device device) {
  return 1U << (8 * static_cast<unsigned>(device) + static_cast<unsigned>(control));
}

/// The one that gave this request, if any.
std::optional<Control> control_behind(const Request& request);

/// At the foot of the dock's room: a line on a weapon that has just been chosen, and hints of the
/// first few controls that are not among `used_controls`.
void draw_hints(const Simulation& simulation, const Cannon& cannon, std::uint32_t used_controls,
                Ui& ui);

}  // namespace salvo
