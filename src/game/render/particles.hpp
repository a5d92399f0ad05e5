#pragma once

#include <vector>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"

namespace salvo {

struct Particle {
  enum class Form : std::uint8_t { spark, flash, starburst, shockwave, smoke, fire, plume, ember };

  Form form;
  b2Vec2 position;
  b2Vec2 velocity;
  float radius_m;
  float life_s;
  Colour colour;
  float age_s = 0;
};

/// Moves and draws short-lived specks. Their number is capped, and that of the large ones more
/// tightly, so a storm of hits costs no more than a busy fight.
class Particles {
 public:
  Particles();

  void add(const Particle& particle);
  void update(float elapsed_s, b2Vec2 gravity, b2Vec2 wind);
  /// The smoke of fires, which goes behind what is burning.
  void paint_plumes(Canvas& canvas, const Camera& camera) const;
  void paint(Canvas& canvas, const Camera& camera) const;

 private:
  std::vector<Particle>& group_of(Particle::Form form);

  std::vector<Particle> smoke_;
  std::vector<Particle> fire_;
  std::vector<Particle> flashes_;
  std::vector<Particle> sparks_;
  std::vector<Particle> plumes_;
  std::vector<Particle> embers_;
};

}  // namespace salvo
