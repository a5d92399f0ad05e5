#include "game/render/cannon_painter.hpp"

#include <algorithm>

#include "game/render/looks.hpp"
#include "game/render/trail.hpp"

namespace salvo {
namespace {

constexpr Colour steel_light = rgb(0xDCE1F2);
constexpr Colour steel_dark = rgb(0x6F7699);
constexpr Colour mount = rgb(0x3F4470);
constexpr float tallest_mount_m = 3;
/// Only the start, so that judging the rest is the player's skill.
constexpr std::size_t steps_shown_in_a_duel = 36;

/// A tripod if there is ground within reach, and otherwise a jet to hover on.
void paint_mount(Canvas& canvas, const Camera& camera, const Simulation& simulation) {
  const Cannon& cannon = simulation.cannon();
  if (cannon.carrier()) return;
  const b2Vec2 pivot = camera.to_screen(cannon.position());
  const auto at = [&](float x, float y) { return pivot + camera.scale() * b2Vec2(x, y); };
  const KindId kind = cannon.weapon().projectile;
  const auto ground = simulation.shots().cast(
      kind, cannon.position(), cannon.position() - b2Vec2(0, tallest_mount_m), {}, Through::liquid);
  if (!ground) {
    canvas.sprite(Sprite::glow, at(0, 1.4F), 0.8F * camera.scale(), palette::reserved, {0, 1}, 2);
    canvas.polygon(std::array{at(-0.3F, 0), at(0.3F, 0), at(0.5F, 1.1F), at(-0.5F, 1.1F)}, mount,
                   steel_dark);
    return;
  }
  const float drop = *ground * tallest_mount_m + simulation.shots().kind(kind).radius_m;
  canvas.polygon(std::array{at(-0.5F, 0), at(0.5F, 0), at(1.05F, drop), at(-1.05F, drop)},
                 steel_dark, mount);
  canvas.polygon(std::array{at(-1.25F, drop - 0.32F), at(1.25F, drop - 0.32F), at(1.4F, drop),
                            at(-1.4F, drop)},
                 steel_dark, mount);
}

void paint_path(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                const ShotDef& launch, float opacity, std::vector<b2Vec2>& path) {
  const float unit = std::max(camera.size().y / 720, 1.0F);
  const float dot_spacing = 15 * unit;
  constexpr int max_dots = 400;
  // A shot that is fired under water is not stopped by it at once.
  const Through through =
      simulation.shots().depth_at(launch.position) ? Through::liquid : Through::nothing;
  bool hits = simulation.shots().predict(launch, path, through);
  if (simulation.duel() != nullptr && path.size() > steps_shown_in_a_duel) {
    path.resize(steps_shown_in_a_duel);
    hits = false;
  }

  const float fading = hits || simulation.duel() != nullptr ? 0.55F : 1;
  canvas.set_blend(Canvas::Blend::over);
  float until_dot = dot_spacing;
  int dots = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const b2Vec2 from = camera.to_screen(path[i - 1]);
    b2Vec2 direction = camera.to_screen(path[i]) - from;
    const float length = direction.Normalize();
    const float fade = 1 - fading * static_cast<float>(i) / static_cast<float>(path.size());
    for (; until_dot < length && dots < max_dots; until_dot += dot_spacing, ++dots) {
      canvas.sprite(Sprite::disc, from + until_dot * direction, unit * (1.2F + 0.8F * fade),
                    faded(palette::text, 0.85F * fade * opacity));
    }
    until_dot -= length;
  }
  if (!hits) return;
  const float radius =
      std::max(simulation.shots().kind(launch.kind).radius_m * camera.scale(), 4.0F);
  canvas.sprite(Sprite::ring, camera.to_screen(path.back()), radius + 2,
                faded(palette::text, opacity));
}

/// Corner brackets round what a homing weapon would chase.
void paint_lock(Canvas& canvas, const Camera& camera, const b2Body& target, Colour colour) {
  b2AABB box{};
  target.GetFixtureList()->GetShape()->ComputeAABB(&box, target.GetTransform(), 0);
  const b2Vec2 centre = camera.to_screen(box.GetCenter());
  const b2Vec2 half = camera.scale() * box.GetExtents() + b2Vec2(6, 6);
  const float arm = std::min(0.6F * std::min(half.x, half.y), 9.0F);
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) {
      const b2Vec2 corner = centre + b2Vec2(x * half.x, y * half.y);
      canvas.line(corner, corner - b2Vec2(x * arm, 0), 2, colour);
      canvas.line(corner, corner - b2Vec2(0, y * arm), 2, colour);
    }
  }
}

}  // namespace

void paint_cannon(Canvas& canvas, const Camera& camera, const Simulation& simulation, float recoil,
                  float alpha) {
  const Cannon& cannon = simulation.cannon();
  const float scale = camera.scale();
  const b2Vec2 pivot = camera.to_screen(cannon.position_at(alpha));
  const b2Vec2 axis = flipped(cannon.direction());
  const auto tube = [&](float from, float to, float from_radius, float to_radius, Colour top,
                        Colour bottom) {
    const auto at = [&](float along, float across) {
      return pivot + scale * ((along - 0.45F * recoil) * axis + across * axis.Skew());
    };
    canvas.polygon(std::array{at(from, -from_radius), at(to, -to_radius), at(to, to_radius),
                              at(from, from_radius)},
                   top, bottom);
  };

  const Colour loaded = colour_of(simulation.kinds(), cannon.weapon().projectile);
  canvas.set_blend(Canvas::Blend::over);
  paint_mount(canvas, camera, simulation);
  constexpr float length = Cannon::barrel_length_m;
  tube(-0.9F, length, 0.5F, 0.38F, steel_light, steel_dark);
  tube(length - 0.3F, length + 0.05F, 0.48F, 0.48F, steel_light, steel_dark);
  tube(1.05F, 1.25F, 0.47F, 0.46F, loaded, blend(loaded, palette::night, 0.3F));
  canvas.sprite(Sprite::ball, pivot, 0.8F * scale, steel_light);
  canvas.sprite(Sprite::disc, pivot, 0.5F * scale, palette::night);
  // The hub fills as the power rises.
  canvas.sprite(Sprite::disc, pivot, (0.1F + 0.3F * cannon.power()) * scale, loaded);
}

void paint_lob_markers(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                       float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  const float size = camera.size().y / 80;
  for (const WeaponDef& weapon : simulation.cannon().weapons()) {
    if (weapon.count > 1 || weapon.automatic) continue;
    const Colour colour = colour_of(simulation.kinds(), weapon.projectile);
    simulation.shots().for_each({.kind = weapon.projectile}, [&](const Shot& shot) {
      const b2Vec2 point = camera.to_screen(drawn_position(shot, alpha));
      if (point.y > 0 || point.y < -3 * camera.size().y) return;
      canvas.polygon(
          std::array<b2Vec2, 3>{
              {{point.x, 3}, {point.x + size, 3 + 1.4F * size}, {point.x - size, 3 + 1.4F * size}}},
          colour, colour);
    });
  }
}

void paint_preview(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                   std::vector<b2Vec2>& path) {
  const ShotDef launch = simulation.cannon().launch(simulation.shots());
  const WeaponDef& weapon = simulation.cannon().weapon();
  paint_path(canvas, camera, simulation, launch, 1, path);
  if (const b2Body* target = simulation.shots().obstacles().body(launch.target))
    paint_lock(canvas, camera, *target, colour_of(simulation.kinds(), launch.kind));
  if (weapon.count == 1) return;
  for (const float side : {-0.5F, 0.5F}) {
    ShotDef edge = launch;
    edge.velocity = b2Mul(b2Rot(to_radians(side * weapon.spread_deg)), launch.velocity);
    paint_path(canvas, camera, simulation, edge, 0.35F, path);
  }
}

}  // namespace salvo
