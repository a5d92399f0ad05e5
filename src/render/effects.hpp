#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/canvas.hpp"
#include "render/trail.hpp"
#include "sim/simulation.hpp"
#include "support/random.hpp"

namespace salvo {

/// Sparks, smoke and flashes. They are made from the simulation's events and have no way to change
/// it. Their number is capped, so a storm of hits costs no more than a busy fight.
class Effects {
 public:
  Effects();

  /// Call after each tick.
  void observe(const Simulation& simulation);
  /// By game time, so that effects pause and slow down with the world.
  void update(float elapsed_s);
  void paint(Canvas& canvas, const Camera& camera) const;
  void clear();

  /// How far back the cannon's barrel is, 0 to 1.
  [[nodiscard]] float recoil() const { return recoil_; }

 private:
  enum class Form : std::uint8_t { spark, flash, smoke };
  struct Particle {
    Form form;
    b2Vec2 position;
    b2Vec2 velocity;
    float radius_m;
    float life_s;
    Colour colour;
    float age_s = 0;
  };
  /// The trail that a shot had when it bounced or ended, left to fade.
  struct Afterglow {
    Trail trail;
    float radius_m;
    Colour colour;
    float age_s = 0;
  };

  void show_launch(const Launch& launch);
  void show_hit(const Hit& hit, const Simulation& simulation);
  void add(const Particle& particle);
  /// A unit vector within `spread_rad` of `direction`.
  b2Vec2 scattered(b2Vec2 direction, float spread_rad);

  std::vector<Particle> particles_;
  std::vector<Afterglow> afterglows_;
  Random random_{1};
  b2Vec2 gravity_{0, 0};
  float recoil_ = 0;
};

}  // namespace salvo
