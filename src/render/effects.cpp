#include "render/effects.hpp"

#include <algorithm>
#include <cmath>

#include "render/shot_painter.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_particles = 1500;
constexpr std::size_t max_afterglows = 64;
constexpr std::size_t max_hits_shown = 16;  ///< In one tick.
constexpr float afterglow_s = 0.22F;
constexpr float gentle_hit_speed = 2.5F;
/// Shots smaller than this come in thousands, and get the least of everything.
constexpr float pellet_radius_m = 0.11F;

}  // namespace

Effects::Effects() {
  particles_.reserve(max_particles);
  afterglows_.reserve(max_afterglows);
}

void Effects::observe(const Simulation& simulation) {
  gravity_ = simulation.world().GetGravity();
  for (const Launch& launch : simulation.cannon().launches()) show_launch(launch);
  const auto hits = simulation.shots().hits();
  const std::size_t stride = hits.size() / max_hits_shown + 1;
  for (std::size_t i = 0; i < hits.size(); i += stride) show_hit(hits[i], simulation);
}

void Effects::show_launch(const Launch& launch) {
  const b2Vec2 direction = heading_of(launch.velocity);
  if (launch.refused) {
    add({Form::smoke, launch.position, direction, 0.35F, 0.5F, faded(palette::smoke, 0.5F)});
    return;
  }
  recoil_ = 1;
  add({Form::flash, launch.position + 0.4F * direction, 3 * direction, 2, 0.1F, palette::flame});
  for (int i = 0; i < 5; ++i) {
    add({Form::spark, launch.position, random_.between(8, 24) * scattered(direction, 0.35F), 0.1F,
         random_.between(0.1F, 0.25F), palette::flame});
  }
  for (int i = 0; i < 3; ++i) {
    add({Form::smoke, launch.position, random_.between(1, 7) * scattered(direction, 0.5F),
         random_.between(0.3F, 0.6F), random_.between(0.5F, 0.9F), faded(palette::smoke, 0.25F)});
  }
}

void Effects::show_hit(const Hit& hit, const Simulation& simulation) {
  const float speed = std::abs(b2Dot(hit.shot.velocity, hit.normal));
  if (speed < gentle_hit_speed) return;
  const float radius_m = simulation.shots().kind(hit.shot.kind).radius_m;
  const Colour colour = palette::shot(hit.shot.kind);
  const bool pellet = radius_m < pellet_radius_m;
  const float strength = std::min(speed / 25, 1.0F);

  for (int i = pellet ? 1 : 2 + static_cast<int>(9 * strength); i > 0; --i) {
    add({Form::spark, hit.point,
         random_.between(2, 4 + 12 * strength) * scattered(hit.normal, 1.3F), 0.09F,
         random_.between(0.15F, pellet ? 0.3F : 0.55F), blend(colour, palette::flame, 0.5F)});
  }
  if (pellet) return;
  add({Form::flash, hit.point, {0, 0}, radius_m * (2 + 4 * strength), 0.14F, colour});
  add({Form::smoke, hit.point, 1.5F * hit.normal, radius_m * (1 + strength), 0.7F,
       faded(palette::smoke, 0.3F * strength)});
  if (afterglows_.size() < max_afterglows) {
    afterglows_.push_back({trail_of(hit.shot, 1, gravity_, trail_ticks), radius_m, colour});
  }
}

void Effects::update(float elapsed_s) {
  const float drag = std::exp(-3 * elapsed_s);
  for (Particle& particle : particles_) {
    particle.age_s += elapsed_s;
    particle.velocity *= drag;
    particle.velocity += elapsed_s * (particle.form == Form::smoke ? -0.15F : 1.5F) * gravity_;
    particle.position += elapsed_s * particle.velocity;
  }
  std::erase_if(particles_,
                [](const Particle& particle) { return particle.age_s >= particle.life_s; });
  for (Afterglow& afterglow : afterglows_) afterglow.age_s += elapsed_s;
  std::erase_if(afterglows_,
                [](const Afterglow& afterglow) { return afterglow.age_s >= afterglow_s; });
  recoil_ *= std::exp(-12 * elapsed_s);
}

void Effects::paint(Canvas& canvas, const Camera& camera) const {
  canvas.set_blend(Canvas::Blend::over);
  for (const Particle& particle : particles_) {
    if (particle.form != Form::smoke) continue;
    const float aged = particle.age_s / particle.life_s;
    canvas.sprite(Sprite::puff, camera.to_screen(particle.position),
                  particle.radius_m * camera.scale() * (1 + 1.6F * aged),
                  faded(particle.colour, 1 - aged), b2Rot(40 * particle.life_s + aged).GetXAxis());
  }
  canvas.set_blend(Canvas::Blend::add);
  for (const Afterglow& afterglow : afterglows_) {
    paint_trail(canvas, camera, afterglow.trail, afterglow.radius_m * camera.scale(),
                faded(afterglow.colour, 1 - afterglow.age_s / afterglow_s));
  }
  for (const Particle& particle : particles_) {
    if (particle.form == Form::smoke) continue;
    const float aged = particle.age_s / particle.life_s;
    const b2Vec2 point = camera.to_screen(particle.position);
    const float radius = particle.radius_m * camera.scale();
    if (particle.form == Form::flash) {
      canvas.sprite(Sprite::glow, point, radius, faded(particle.colour, 1 - aged));
    } else {
      canvas.sprite(Sprite::disc, point, std::max(0.7F * radius, 0.8F),
                    faded(blend(particle.colour, palette::ember, aged), 1 - aged * aged),
                    heading_of(flipped(particle.velocity)),
                    1 + 0.4F * std::min(particle.velocity.Length(), 15.0F));
    }
  }
}

void Effects::clear() {
  particles_.clear();
  afterglows_.clear();
  recoil_ = 0;
}

void Effects::add(const Particle& particle) {
  if (particles_.size() < max_particles) particles_.push_back(particle);
}

b2Vec2 Effects::scattered(b2Vec2 direction, float spread_rad) {
  return b2Mul(b2Rot(random_.between(-spread_rad, spread_rad)), direction);
}

}  // namespace salvo
