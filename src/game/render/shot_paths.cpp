#include "game/render/shot_paths.hpp"

#include <algorithm>
#include <utility>

namespace salvo {
namespace {

/// Rapid fire would otherwise push out every earlier path in seconds.
constexpr std::uint64_t ticks_between_paths = 12;
/// Enough to see which way it bounced.
constexpr std::size_t ticks_after_touch = 90;

void extend_path(ShotPath& path, const Simulation& simulation) {
  const bool is_up_to_date = path.fired_at + path.length == simulation.ticks();
  if (!is_up_to_date || path.length == ShotPath::most_ticks ||
      (path.first_touch && path.length > *path.first_touch + ticks_after_touch))
    return;
  std::optional<Shot> shot = simulation.shots().find(path.shot);
  for (const Ending& ending : shot ? std::span<const Ending>() : simulation.shots().endings()) {
    if (ending.shot.id == path.shot.id) shot = ending.shot;
  }
  if (!shot) return;
  if (!path.first_touch && shot->free_ticks < shot->age_ticks) path.first_touch = path.length;
  path.points.at(path.length++) = shot->position;
}

}  // namespace

void ShotPaths::observe(const Simulation& simulation) {
  for (const Event& event : simulation.events()) {
    if (event.type == Event::Type::fired) begin_path(simulation, event.position);
  }
  for (ShotPath& path : paths_) extend_path(path, simulation);
}

void ShotPaths::begin_path(const Simulation& simulation, b2Vec2 muzzle) {
  const std::uint64_t fired_at = simulation.ticks() - 1;
  if (!paths_.empty() && fired_at < paths_.back().fired_at + ticks_between_paths) return;
  if (std::exchange(ghost_has_had_a_shot_, true)) ghost_.reset();
  if (paths_.size() == most_paths) paths_.erase(paths_.begin());
  paths_.push_back({.fired_at = fired_at,
                    .shot = simulation.cannon().latest_shot(),
                    .aimed_at = simulation.cannon().target(),
                    .points = {muzzle},
                    .length = 1});
}

void ShotPaths::forget_after(std::uint64_t tick) {
  if (const ShotPath* ghost = ghost_at(tick); ghost != nullptr && ghost->fired_at >= tick) {
    ghost_ = *ghost;
    ghost_has_had_a_shot_ = false;
  }
  std::erase_if(paths_, [tick](const ShotPath& path) { return path.fired_at >= tick; });
  for (ShotPath& path : paths_) {
    path.length = std::min<std::size_t>(path.length, tick - path.fired_at + 1);
    if (path.first_touch >= path.length) path.first_touch.reset();
  }
}

void ShotPaths::clear() {
  paths_.clear();
  ghost_.reset();
}

const ShotPath* ShotPaths::ghost_at(std::uint64_t tick) const {
  for (const ShotPath& path : paths_) {
    if (path.fired_at >= tick) return &path;
  }
  return paths_.empty() ? kept_ghost() : &paths_.back();
}

void paint_ghost(Canvas& canvas, const Camera& camera, const ShotPath& path) {
  const float unit = std::max(camera.size().y / 720, 1.0F);
  const std::size_t touch = path.first_touch.value_or(path.length - 1);
  canvas.set_blend(Canvas::Blend::over);
  for (std::size_t i = 1; i < path.length; ++i) {
    const float after = i > touch ? static_cast<float>(i - touch) / ticks_after_touch : 0;
    canvas.line(camera.to_screen(path.points.at(i - 1)), camera.to_screen(path.points.at(i)),
                2 * unit, faded(palette::past, 0.6F * (1 - after)));
  }
  canvas.circle(camera.to_screen(path.points.at(touch)), 6 * unit, 1.5F * unit, palette::past);

  // Where the pointer was, which gives the power as well as the direction.
  const b2Vec2 aim = camera.to_screen(path.aimed_at);
  for (const b2Vec2 arm : {b2Vec2(1, 0), b2Vec2(0, 1), b2Vec2(-1, 0), b2Vec2(0, -1)})
    canvas.line(aim + 3 * unit * arm, aim + 9 * unit * arm, 1.5F * unit, palette::past);
}

}  // namespace salvo
