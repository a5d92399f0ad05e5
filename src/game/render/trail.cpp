#include "game/render/trail.hpp"

#include <algorithm>

#include "flight/box2d/free_flight.hpp"

namespace salvo {

Trail trail_of(const Shot& shot, float alpha, const Simulation& simulation) {
  const FreeFlight flight(simulation.shots().kind(shot.kind), simulation.world().GetGravity(),
                          simulation.shots().force_on(shot), tick_s);
  constexpr float length_ticks = 16;
  Trail trail;
  trail.fill(drawn_position(shot, alpha));
  const float head_ticks_ago = 1 - alpha;
  const float span_ticks =
      std::min(length_ticks, static_cast<float>(shot.free_ticks) - head_ticks_ago);
  b2Vec2 position = shot.position;
  b2Vec2 velocity = shot.velocity;
  int rewound_ticks = 0;
  for (std::size_t i = 1; i < trail.size() && span_ticks > 0; ++i) {
    const float ago = head_ticks_ago + span_ticks * static_cast<float>(i) / (trail.size() - 1);
    for (; rewound_ticks < static_cast<int>(ago); ++rewound_ticks)
      flight.rewind(position, velocity);
    trail.at(i) = position - (ago - static_cast<float>(rewound_ticks)) * flight.travel(velocity);
  }
  return trail;
}

void paint_trail(Canvas& canvas, const Camera& camera, const Trail& trail, float radius,
                 Colour colour) {
  std::array<RibbonPoint, std::tuple_size_v<Trail>> points{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float left = 1 - static_cast<float>(i) / (points.size() - 1);
    points.at(i) = {camera.to_screen(trail.at(i)), 1 + radius * (0.2F + 0.9F * left),
                    faded(colour, 0.7F * left * left)};
  }
  canvas.ribbon(points);
}

}  // namespace salvo
