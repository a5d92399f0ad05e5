#include "render/shot_painter.hpp"

#include <algorithm>

#include "render/looks.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_detailed = 700;
/// Shots smaller than this go to the crowd layer once they crowd, or if their kind is meant to.
constexpr float crowd_radius = 2;
/// Shots are drawn no smaller than this, or the player would lose them.
constexpr float min_radius = 1.4F;
/// The pixels that streaks may take in all.
constexpr std::size_t streak_budget = 150'000;
constexpr std::size_t longest_streak = 7;

}  // namespace

ShotPainter::ShotPainter() {
  detailed_.reserve(max_detailed);
}

void ShotPainter::paint(Canvas& canvas, CrowdLayer& crowd, const Camera& camera,
                        const Simulation& simulation, float alpha) {
  choose_styles(simulation, camera.scale());
  const std::size_t live = std::max<std::size_t>(simulation.shots().live(), 1);
  const std::size_t streak = std::min(streak_budget / live, longest_streak);
  const b2AABB screen{{0, 0}, camera.size()};

  detailed_.clear();
  canvas.set_blend(Canvas::Blend::over);
  simulation.shots().for_each([&](const Shot& shot) {
    const Style& style = styles_[shot.kind];
    b2Vec2 point = camera.to_screen(drawn_position(shot, alpha));
    if (style.in_crowd) {
      crowd.add(point, style.head_light);
      if (streak == 0 || shot.free_ticks < 2) return;
      const b2Vec2 step = tick_s * camera.scale() * flipped(shot.velocity);
      const b2Vec2 back = std::min(1 / (step.Length() + 1e-6F), 0.25F) * step;
      for (std::size_t i = 0; i < streak; ++i) {
        point -= back;
        crowd.add(point, style.tail_light);
      }
      return;
    }
    // The margin lets in a trail whose shot has just left the screen.
    if (!contains(inflated(screen, style.radius + 200), point)) return;
    if (detailed_.size() < max_detailed) {
      detailed_.push_back(shot);
    } else {
      canvas.sprite(Sprite::ball, point, style.radius, style.colour);
    }
  });
  paint_detailed(canvas, camera, alpha);
}

void ShotPainter::choose_styles(const Simulation& simulation, float scale) {
  const std::size_t live = simulation.shots().live();
  // Dimmer in a dense crowd, so that its shape shows and it does not burn out to white.
  const float brightness =
      std::clamp(24 * scale / std::sqrt(static_cast<float>(live) + 1), 0.1F, 1.0F);
  styles_.clear();
  for (const ProjectileDef& kind : simulation.scene().projectiles) {
    const Colour colour = colour_of(simulation.scene(), static_cast<KindId>(styles_.size()));
    const float radius = kind.radius_m * scale;
    styles_.push_back(
        {colour, std::max(radius, min_radius),
         (live > max_detailed || kind.flight == Flight::coast) && radius < crowd_radius,
         CrowdLayer::light(colour, brightness), CrowdLayer::light(colour, 0.3F * brightness),
         simulation.shots().acceleration(static_cast<KindId>(styles_.size()))});
  }
}

void ShotPainter::paint_detailed(Canvas& canvas, const Camera& camera, float alpha) const {
  // With more shots than get detail, which of them do changes from frame to frame and would
  // flicker.
  const bool adorned = detailed_.size() < max_detailed;
  if (adorned) {
    canvas.set_blend(Canvas::Blend::add);
    for (const Shot& shot : detailed_) {
      const Style& style = styles_[shot.kind];
      if (shot.free_ticks > 0)
        paint_trail(canvas, camera, trail_of(shot, alpha, style.acceleration, trail_ticks),
                    style.radius, style.colour);
    }
    for (const Shot& shot : detailed_) {
      const Style& style = styles_[shot.kind];
      canvas.sprite(Sprite::glow, camera.to_screen(drawn_position(shot, alpha)),
                    2.6F * style.radius + 4, faded(style.colour, 0.5F));
    }
  }
  canvas.set_blend(Canvas::Blend::over);
  for (const Shot& shot : detailed_) {
    const Style& style = styles_[shot.kind];
    canvas.sprite(style.radius > 2.5F ? Sprite::ball : Sprite::disc,
                  camera.to_screen(drawn_position(shot, alpha)), style.radius,
                  blend(style.colour, palette::white, 0.25F));
  }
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
