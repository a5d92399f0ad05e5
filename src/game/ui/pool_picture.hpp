#pragma once

#include "game/render/camera.hpp"
#include "game/render/parking_traffic.hpp"
#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Every slot of the pool in the area of the last item, amber if active and blue if reserved.
void slot_map(const BodyPool& pool, const Area& area);
/// Bodies on their way between that picture and the world.
void draw_pool_traffic(const BodyPool& pool, const ParkingTraffic& traffic, const Camera& camera,
                       const Area& picture);
/// Names the real parking lots, for when the camera has gone there.
void label_parking_lots(const Simulation& simulation, const Camera& camera);

}  // namespace salvo
