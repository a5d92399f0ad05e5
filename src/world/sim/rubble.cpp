#include "world/sim/rubble.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// In radii. Wide enough that no two overlap, and that the heap is smaller than the body was.
constexpr float rubble_spacing = 2.6F;
constexpr float rubble_speed = 1.5F;

bool is_inside(const b2Body& body, b2Vec2 place) {
  for (const b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
    if (part->TestPoint(place)) return true;
  }
  return false;
}

}  // namespace

void crumble(const Prop& broken, KindId kind, Random& random, Projectiles& shots) {
  const b2Vec2 half = half_size_of(broken.def->shape);
  constexpr auto most = static_cast<float>(most_rubble_per_body);
  const float step_m =
      std::max(rubble_spacing * shots.kind(kind).radius_m, 2 * std::sqrt(half.x * half.y / most));
  const auto columns = static_cast<std::size_t>(std::clamp(2 * half.x / step_m, 1.0F, most));
  const auto rows = static_cast<std::size_t>(std::clamp(2 * half.y / step_m, 1.0F, most));
  const auto middle_of = [](std::size_t cell, std::size_t cells) {
    return static_cast<float>(2 * cell + 1) / static_cast<float>(cells) - 1;
  };
  for (std::size_t i = 0; i < std::min(columns * rows, most_rubble_per_body); ++i) {
    const b2Vec2 place = broken.body->GetWorldPoint(
        {half.x * middle_of(i % columns, columns), half.y * middle_of(i / columns, rows)});
    if (!is_inside(*broken.body, place)) continue;
    const b2Rot heading(random.between(0, 2 * b2_pi));
    shots.fire({kind, place,
                0.5F * broken.body->GetLinearVelocityFromWorldPoint(place) +
                    rubble_speed * heading.GetXAxis()});
  }
}

}  // namespace salvo
