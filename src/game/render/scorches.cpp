#include "game/render/scorches.hpp"

#include <box2d/b2_world_callbacks.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "world/sim/blast.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
void Scorches::add(b2Vec2 blast, float radius_m, const Simulation& simulation) {
  const float reach_m = 0.5F * radius_m;
  Mark mark{};
  for (std::size_t i = 0; i < Mark::points; ++i) {
    const b2Vec2 from =
        blast + b2Vec2(reach_m * (2 * static_cast<float>(i) / (Mark::points - 1) - 1), 0);
    auto ground = first_prop_along(
        simulation.world(), from, from - b2Vec2(0, reach_m), [](b2Fixture& fixture) {
          return fixture.GetFilterData().categoryBits == category::terrain;
        });
    // Earth shows its own marks, and a painted wall may be erased from under these.
    if (ground && simulation.props()[*Props::number_of(*ground->body)].is_meshed) ground.reset();
    mark.surface.at(i) = ground ? ground->point : from;
    const float share = b2Distance(blast, mark.surface.at(i)) / reach_m;
    mark.depth_m.at(i) =
        ground ? 0.35F * reach_m * std::sqrt(std::max(1 - share * share, 0.0F)) : -1;
  }
  if (std::ranges::max(mark.depth_m) > 0) marks_.at(added_++ % marks_.size()) = mark;
}

void Scorches::paint(Canvas& canvas, const Camera& camera) const {
  constexpr Colour soot = rgba(0x07060CE6);
  canvas.set_blend(Canvas::Blend::over);
  for (const Mark& mark : std::span(marks_).first(std::min(added_, marks_.size()))) {
    for (std::size_t i = 1; i < Mark::points; ++i) {
      const b2Vec2 left = mark.surface.at(i - 1);
      const b2Vec2 right = mark.surface.at(i);
      const bool is_one_surface = std::abs(right.y - left.y) < right.x - left.x;
      if (!is_one_surface || std::min(mark.depth_m.at(i - 1), mark.depth_m.at(i)) < 0) continue;
      canvas.quad({camera.to_screen(left), camera.to_screen(right),
                   camera.to_screen(right - b2Vec2(0, mark.depth_m.at(i))),
                   camera.to_screen(left - b2Vec2(0, mark.depth_m.at(i - 1)))},
                  soot, faded(soot, 0));
    }
  }
}

}  // namespace salvo
