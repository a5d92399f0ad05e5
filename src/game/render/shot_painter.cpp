#include "game/render/shot_painter.hpp"

#include <algorithm>

#include "game/render/looks.hpp"
#include "game/render/trail.hpp"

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
/// A shorter one hardly shows, and without any the crowd is drawn in bulk, several times faster.
constexpr std::size_t shortest_streak = 3;
/// With more large shots than this in view, they go to the crowd layer too.
constexpr std::size_t max_balls = 4000;
/// The pixels that they may take there in all. Past that they are drawn smaller than they are.
constexpr float disc_budget = 600'000;
/// Lets in a trail whose shot has just left the screen. In window units.
constexpr float trail_margin = 200;

/// The grains that are neither sand nor liquid. It does not search a desert that has none.
template <class Visit>
void for_each_lone_grain(const Simulation& simulation, std::size_t grains_painted,
                         const Visit& visit) {
  const Projectiles& shots = simulation.shots();
  if (shots.grains().size() == grains_painted) return;
  for (std::size_t index = 0; index < simulation.kinds().size(); ++index) {
    const auto kind = static_cast<KindId>(index);
    if (simulation.appearance_of(kind) == Appearance::balls)
      shots.for_each({kind, Storage::grain}, visit);
  }
}

/// Counts every held shot, since those are few.
std::size_t large_in_view(const Simulation& simulation, const Camera& camera,
                          std::size_t grains_painted) {
  const Projectiles& shots = simulation.shots();
  std::size_t count = shots.live() - shots.coasting();
  for (std::size_t index = 0; index < simulation.kinds().size(); ++index) {
    const auto kind = static_cast<KindId>(index);
    if (shots.kind(kind).radius_m * camera.scale() >= crowd_radius)
      count += shots.count({kind, Storage::row, camera.visible()});
  }
  for_each_lone_grain(simulation, grains_painted, [&](const Shot& grain) {
    if (shots.kind(grain.kind).radius_m * camera.scale() >= crowd_radius &&
        contains(camera.visible(), grain.position))
      ++count;
  });
  return count;
}

}  // namespace

ShotPainter::ShotPainter() {
  styles_.reserve(32);
  detailed_.reserve(max_detailed);
}

void ShotPainter::paint(Canvas& canvas, CrowdLayer& crowd, const Camera& camera,
                        const Simulation& simulation, float alpha, std::size_t grains_painted) {
  choose_styles(simulation, camera, grains_painted);
  detailed_.clear();
  canvas.set_blend(Canvas::Blend::over);
  const Projectiles& shots = simulation.shots();
  const auto paint_one = [&](const Shot& shot) { paint_plain(canvas, crowd, camera, shot, alpha); };
  shots.for_each({.storage = Storage::body}, paint_one);
  for_each_lone_grain(simulation, grains_painted, paint_one);
  for (std::size_t index = 0; index < styles_.size(); ++index) {
    const auto kind = static_cast<KindId>(index);
    const Style& style = styles_[kind];
    if (simulation.kinds()[kind].gas) continue;
    if (style.form == Form::dot && streak_ == 0) {
      shots.for_each_array(kind, [&](const ShotArrays& rows) {
        crowd.add_all(rows, (1 - alpha) * tick_s, camera, style.head_light);
      });
    } else {
      const float margin_m = b2_maxTranslation + (style.radius + trail_margin) / camera.scale();
      shots.for_each({kind, Storage::row, inflated(camera.visible(), margin_m)}, paint_one);
    }
  }
  paint_detailed(canvas, camera, simulation, alpha);
}

/// Or keeps it for paint_detailed(), if there is room.
void ShotPainter::paint_plain(Canvas& canvas, CrowdLayer& crowd, const Camera& camera,
                              const Shot& shot, float alpha) {
  const Style& style = styles_[shot.kind];
  b2Vec2 point = camera.to_screen(drawn_position(shot, alpha));
  if (style.form == Form::dot) {
    crowd.add(point, style.head_light);
    if (streak_ == 0 || shot.free_ticks < 2) return;
    const b2Vec2 step = tick_s * camera.scale() * flipped(shot.velocity);
    const b2Vec2 back = std::min(1 / (step.Length() + 1e-6F), 0.25F) * step;
    for (std::size_t i = 0; i < streak_; ++i) {
      point -= back;
      crowd.add(point, style.tail_light);
    }
    return;
  }
  const b2AABB shows = inflated({{0, 0}, camera.size()}, style.radius);
  if (style.form == Form::ball && detailed_.size() < max_detailed) {
    if (contains(inflated(shows, trail_margin), point)) detailed_.push_back(shot);
  } else if (contains(shows, point)) {
    if (style.form == Form::disc) {
      crowd.add_disc(point, style.radius, style.head_light);
    } else {
      canvas.sprite(Sprite::ball, point, style.radius, style.colour);
    }
  }
}

void ShotPainter::choose_styles(const Simulation& simulation, const Camera& camera,
                                std::size_t grains_painted) {
  const Projectiles& shots = simulation.shots();
  const std::size_t live = std::max<std::size_t>(shots.live() - grains_painted, 1);
  streak_ = std::min(streak_budget / live, longest_streak);
  if (streak_ < shortest_streak) streak_ = 0;
  const std::size_t large =
      live > max_balls ? large_in_view(simulation, camera, grains_painted) : live;
  const float largest_disc = std::sqrt(disc_budget / b2_pi / static_cast<float>(large + 1));

  styles_.clear();
  for (const ProjectileDef& kind : simulation.kinds()) {
    const auto id = static_cast<KindId>(styles_.size());
    float radius = kind.radius_m * camera.scale();
    Form form = Form::ball;
    if (radius < crowd_radius) {
      if (live > max_detailed || kind.flight == Flight::coast) form = Form::dot;
    } else if (large > max_balls && kind.flight != Flight::held) {
      radius = std::min(radius, largest_disc);
      form = radius < 1.5F ? Form::dot : Form::disc;
    }
    // Dimmer in a dense crowd, so that its shape shows and it does not burn out to white.
    const float spacing = camera.scale() / std::sqrt(static_cast<float>(live));
    const float brightness =
        std::clamp(24 * spacing / (form == Form::disc ? radius * radius : 1), 0.1F, 1.0F);
    const Colour colour = colour_of(simulation.kinds(), id);
    styles_.push_back({colour, form, form == Form::ball ? std::max(radius, min_radius) : radius,
                       CrowdLayer::light(colour, brightness),
                       CrowdLayer::light(colour, 0.3F * brightness)});
  }
}

void ShotPainter::paint_detailed(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                                 float alpha) const {
  // With more shots than get detail, which of them do changes from frame to frame and would
  // flicker.
  const bool adorned = detailed_.size() < max_detailed;
  if (adorned) {
    canvas.set_blend(Canvas::Blend::add);
    for (const Shot& shot : detailed_) {
      const Style& style = styles_[shot.kind];
      if (shot.free_ticks > 0)
        paint_trail(canvas, camera, trail_of(shot, alpha, simulation), style.radius, style.colour);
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

}  // namespace salvo
