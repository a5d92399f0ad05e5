#include "game/render/parking_painter.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"

namespace salvo {

b2AABB parking_region(const BodyPool& pool) {
  const float places_across = std::ceil(std::sqrt(static_cast<float>(pool.bodies().slot_end())));
  const float side_m = std::max(places_across - 1, 0.0F) * ParkingLot::spacing_m;
  const b2Vec2 corner = pool.def().lot.corner;
  return inflated({corner - b2Vec2(0, side_m), corner + b2Vec2(side_m, 0)}, ParkingLot::spacing_m);
}

void paint_parking_lot(Canvas& canvas, CrowdLayer& crowd, const Camera& camera,
                       const BodyPool& pool) {
  const b2AABB region = parking_region(pool);
  const b2AABB visible = inflated(camera.visible(), 1);
  if (pool.bodies().size() == 0 || !b2TestOverlap(region, visible)) return;
  canvas.set_blend(Canvas::Blend::over);
  canvas.rectangle(camera.to_screen({region.lowerBound.x, region.upperBound.y}),
                   camera.to_screen({region.upperBound.x, region.lowerBound.y}), rgb(0x1B2040),
                   rgb(0x151934));

  const float radius = 0.36F * ParkingLot::spacing_m * camera.scale();
  const auto& bodies = pool.bodies();
  for (std::uint32_t slot = 0; slot < bodies.slot_end(); ++slot) {
    const SlotState state = bodies.state(slot);
    if (state == SlotState::vacant) continue;
    const bool parked = state == SlotState::reserved;
    const b2Vec2 place =
        parked ? (*bodies.peek(slot))->GetPosition() : pool.def().lot.place(slot, Strategy::park);
    if (!contains(visible, place)) continue;
    const Colour colour = parked ? palette::reserved : palette::active;
    if (radius < 2) {
      crowd.add(camera.to_screen(place), CrowdLayer::light(colour, 0.8F));
    } else {
      canvas.sprite(parked ? Sprite::ball : Sprite::ring, camera.to_screen(place), radius, colour);
    }
  }
}

}  // namespace salvo
