#pragma once

#include "game/render/camera.hpp"
#include "game/render/parking_traffic.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The least height that the inset needs, and the most that it takes, at UI scale 1.
inline constexpr float least_inset_height = 120;
inline constexpr float most_inset_height = 210;

/// A view of the parking lot that fills `area`, with bodies on their way between it and the world.
void draw_parking_inset(const BodyPool& pool, const ParkingTraffic& traffic, const Camera& camera,
                        const GameStatus& status, const Area& area, Ui& ui);

/// Names the real lots, for when the camera has gone there.
void label_parking_lots(const Simulation& simulation, const Camera& camera);

}  // namespace salvo
