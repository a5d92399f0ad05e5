#include "game/render/particles.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

constexpr std::size_t max_smoke = 56;
constexpr std::size_t max_fire = 40;
constexpr std::size_t max_flashes = 28;
constexpr std::size_t max_sparks = 500;

/// `weight` is how strongly gravity pulls them; smoke's is negative.
void move(std::vector<Particle>& particles, float elapsed_s, b2Vec2 gravity, float weight) {
  const float drag = std::exp(-3 * elapsed_s);
  for (Particle& particle : particles) {
    particle.age_s += elapsed_s;
    particle.velocity = drag * particle.velocity + weight * elapsed_s * gravity;
    particle.position += elapsed_s * particle.velocity;
  }
  std::erase_if(particles,
                [](const Particle& particle) { return particle.age_s >= particle.life_s; });
}

/// White heat, then flame, then soot that thins away.
Colour colour_of_fire(float aged) {
  constexpr std::array stages{rgb(0xFFF6D0),    rgb(0xFFC24A),    rgb(0xF2682B),
                              rgba(0x8A2F26E6), rgba(0x2E2430B3), rgba(0x2E243000)};
  const float along = std::min(std::pow(aged, 0.8F), 0.999F) * (stages.size() - 1);
  const auto stage = static_cast<std::size_t>(along);
  return blend(stages.at(stage), stages.at(stage + 1), along - static_cast<float>(stage));
}

}  // namespace

Particles::Particles() {
  smoke_.reserve(max_smoke);
  fire_.reserve(max_fire);
  flashes_.reserve(max_flashes);
  sparks_.reserve(max_sparks);
}

void Particles::add(const Particle& particle) {
  using enum Particle::Form;
  auto& light = particle.form == spark ? sparks_ : flashes_;
  auto& cloud = particle.form == fire ? fire_ : smoke_;
  auto& group = particle.form == fire || particle.form == smoke ? cloud : light;
  if (group.size() < group.capacity()) group.push_back(particle);
}

void Particles::update(float elapsed_s, b2Vec2 gravity) {
  move(smoke_, elapsed_s, gravity, -0.25F);
  move(fire_, elapsed_s, gravity, -0.7F);
  move(flashes_, elapsed_s, gravity, 0);
  move(sparks_, elapsed_s, gravity, 1.5F);
}

void Particles::paint(Canvas& canvas, const Camera& camera) const {
  const float scale = camera.scale();
  canvas.set_blend(Canvas::Blend::over);
  for (const Particle& puff : smoke_) {
    const float aged = puff.age_s / puff.life_s;
    canvas.sprite(Sprite::puff, camera.to_screen(puff.position), puff.radius_m * scale * (1 + aged),
                  faded(puff.colour, 1 - aged), b2Rot(40 * puff.life_s + aged).GetXAxis());
  }
  for (const Particle& flame : fire_) {
    const float aged = flame.age_s / flame.life_s;
    const float swell = 0.6F + 0.9F * std::sqrt(aged);
    canvas.sprite(Sprite::puff, camera.to_screen(flame.position), flame.radius_m * scale * swell,
                  colour_of_fire(aged), b2Rot(40 * flame.life_s + aged).GetXAxis());
  }
  canvas.set_blend(Canvas::Blend::add);
  for (const Particle& flash : flashes_) {
    const float left = 1 - flash.age_s / flash.life_s;
    const b2Vec2 centre = camera.to_screen(flash.position);
    if (flash.form == Particle::Form::flash) {
      canvas.sprite(Sprite::glow, centre, flash.radius_m * scale, faded(flash.colour, left));
    } else {
      canvas.circle(centre, flash.radius_m * scale * (1 - left * left * left),
                    1 + 0.3F * scale * left, faded(flash.colour, left));
    }
  }
  for (const Particle& spark : sparks_) {
    const float aged = spark.age_s / spark.life_s;
    canvas.sprite(Sprite::disc, camera.to_screen(spark.position),
                  std::max(spark.radius_m * scale, 0.8F), faded(spark.colour, 1 - aged * aged),
                  heading_of(flipped(spark.velocity)),
                  1 + 0.4F * std::min(spark.velocity.Length(), 15.0F));
  }
}

}  // namespace salvo
