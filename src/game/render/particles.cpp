#include "game/render/particles.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/random.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_smoke = 56;
constexpr std::size_t max_fire = 64;
constexpr std::size_t max_flashes = 28;
constexpr std::size_t max_sparks = 500;
constexpr std::size_t max_plumes = 150;
constexpr std::size_t max_embers = 200;

void move(std::vector<Particle>& particles, float elapsed_s, b2Vec2 acceleration) {
  const float drag = std::exp(-3 * elapsed_s);
  for (Particle& particle : particles) {
    particle.age_s += elapsed_s;
    particle.velocity = drag * particle.velocity + elapsed_s * acceleration;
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

/// A lumpy patch that fades from its middle. Plumes cover the sky several times over, and this
/// fills half the pixels that a sprite's square would, with no texture to sample.
void paint_haze(Canvas& canvas, b2Vec2 centre, float radius, Colour colour, float turn_rad) {
  constexpr std::array reaches{0.92F, 0.86F, 0.76F, 0.9F, 0.82F, 0.74F, 0.94F, 0.8F, 0.78F};
  std::array<SDL_Vertex, reaches.size() + 2> fan{{{{centre.x, centre.y}, colour, {}}}};
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const b2Rot spoke(turn_rad + 2 * b2_pi * static_cast<float>(i) / reaches.size());
    const b2Vec2 rim = centre + radius * reaches.at(i) * spoke.GetXAxis();
    fan.at(i + 1) = {{rim.x, rim.y}, faded(colour, 0), {}};
  }
  fan.back() = fan[1];
  canvas.fan(fan, nullptr);
}

/// Spikes that leave the middle, and thin as they go.
void paint_starburst(Canvas& canvas, const Camera& camera, const Particle& burst) {
  constexpr int spikes = 11;
  const float aged = burst.age_s / burst.life_s;
  const b2Vec2 centre = camera.to_screen(burst.position);
  Random random(static_cast<std::uint64_t>(std::abs(100 * burst.position.x)));
  for (int spike = 0; spike < spikes; ++spike) {
    const float turn = (static_cast<float>(spike) + random.between(0, 0.6F)) / spikes;
    const b2Vec2 tip = random.between(0.55F, 1) * burst.radius_m * camera.scale() *
                       (0.5F + 0.5F * aged) * b2Rot(2 * b2_pi * turn).GetXAxis();
    const b2Vec2 waist = centre + (0.25F + 0.6F * aged) * tip;
    const b2Vec2 side = 0.1F * (1 - aged) * tip.Skew();
    canvas.polygon(std::array{centre + 0.8F * aged * tip, waist + side, centre + tip, waist - side},
                   burst.colour, burst.colour);
  }
}

}  // namespace

Particles::Particles() {
  smoke_.reserve(max_smoke);
  fire_.reserve(max_fire);
  flashes_.reserve(max_flashes);
  sparks_.reserve(max_sparks);
  plumes_.reserve(max_plumes);
  embers_.reserve(max_embers);
}

std::vector<Particle>& Particles::group_of(Particle::Form form) {
  switch (form) {
    case Particle::Form::spark: return sparks_;
    case Particle::Form::smoke: return smoke_;
    case Particle::Form::fire: return fire_;
    case Particle::Form::plume: return plumes_;
    case Particle::Form::ember: return embers_;
    default: return flashes_;
  }
}

void Particles::add(const Particle& particle) {
  if (auto& group = group_of(particle.form); group.size() < group.capacity())
    group.push_back(particle);
}

void Particles::update(float elapsed_s, b2Vec2 gravity, b2Vec2 wind) {
  move(smoke_, elapsed_s, -0.25F * gravity);
  move(fire_, elapsed_s, -0.7F * gravity);
  move(flashes_, elapsed_s, {0, 0});
  move(sparks_, elapsed_s, 1.5F * gravity);
  move(plumes_, elapsed_s, 3 * wind - 0.75F * gravity);
  // Each is tossed about by eddies of its own.
  for (Particle& ember : embers_)
    ember.velocity += 12 * elapsed_s * b2Rot(200 * ember.life_s + 5 * ember.age_s).GetXAxis();
  move(embers_, elapsed_s, 3.5F * wind - 0.9F * gravity);
}

void Particles::paint_plumes(Canvas& canvas, const Camera& camera) const {
  canvas.set_blend(Canvas::Blend::over);
  for (const Particle& puff : plumes_) {
    const float aged = puff.age_s / puff.life_s;
    // It is lit from below by its fire at first, and pales as it thins.
    const Colour colour =
        blend(rgb(0x8A3F22), blend(puff.colour, rgb(0x8A8092), 1.3F * aged), 4 * aged);
    paint_haze(
        canvas, camera.to_screen(puff.position), puff.radius_m * camera.scale() * (1 + 2.4F * aged),
        faded(colour, 0.85F * std::min(8 * aged, 1.0F) * (1 - aged)), 40 * puff.life_s + aged);
  }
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
    // A billow has a sharp edge, and ends by shrinking. Its heart is hotter than its skin.
    const float radius =
        flame.radius_m * scale * (0.4F + 0.75F * std::sqrt(aged)) * (1 - aged * aged * aged);
    const b2Vec2 centre = camera.to_screen(flame.position);
    canvas.disc(centre, radius, colour_of_fire(0.12F + 0.7F * aged),
                colour_of_fire(0.3F + 0.55F * aged));
    canvas.disc(centre - b2Vec2(0.12F * radius, 0.15F * radius), 0.68F * (1 - aged) * radius,
                colour_of_fire(0.5F * aged), colour_of_fire(0.1F + 0.6F * aged));
  }
  for (const Particle& flash : flashes_) {
    if (flash.form == Particle::Form::starburst) paint_starburst(canvas, camera, flash);
  }
  canvas.set_blend(Canvas::Blend::add);
  for (const Particle& flash : flashes_) {
    const float left = 1 - flash.age_s / flash.life_s;
    const b2Vec2 centre = camera.to_screen(flash.position);
    if (flash.form == Particle::Form::flash) {
      canvas.sprite(Sprite::glow, centre, flash.radius_m * scale, faded(flash.colour, left));
    } else if (flash.form == Particle::Form::shockwave) {
      canvas.circle(centre, flash.radius_m * scale * (1 - left * left * left),
                    1 + 0.3F * scale * left, faded(flash.colour, left));
    }
  }
  for (const Particle& ember : embers_) {
    const float aged = ember.age_s / ember.life_s;
    const float twinkle = 0.75F + 0.25F * std::sin(90 * ember.life_s + 25 * ember.age_s);
    canvas.sprite(Sprite::disc, camera.to_screen(ember.position),
                  std::max(ember.radius_m * scale, 0.9F),
                  faded(blend(palette::flame, ember.colour, 2 * aged), twinkle * (1 - aged * aged)),
                  heading_of(flipped(ember.velocity)), 1.8F);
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
