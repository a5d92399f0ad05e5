#pragma once

#include <span>
#include <vector>

#include "game/render/parking_traffic.hpp"
#include "game/render/particles.hpp"
#include "game/render/scorches.hpp"
#include "game/render/trail.hpp"
#include "support/random.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Points rising from where they were scored, or health from where it was lost.
struct ScorePopup {
  static constexpr float life_s = 1.3F;

  b2Vec2 position;
  std::uint32_t points;
  float age_s = 0;
  std::optional<Harm> harm = {};
};

/// What the simulation's events look and feel like. It is given a const view, so it has no way to
/// change the outcome. It allocates only in its constructor.
class Effects {
 public:
  Effects();

  /// Call after each tick.
  void observe(const Simulation& simulation);
  /// By game time, so that effects pause and slow down with the world.
  void update(float elapsed_s);
  /// The first goes behind the bodies, and the second in front of all.
  void paint_smoke(Canvas& canvas, const Camera& camera) const {
    particles_.paint_plumes(canvas, camera);
  }
  void paint(Canvas& canvas, const Camera& camera) const;
  /// No shaking and no flashes.
  void set_reduced_motion(bool reduced) { reduced_motion_ = reduced; }

  /// How far back the cannon's barrel is, 0 to 1.
  [[nodiscard]] float recoil() const { return recoil_; }
  /// How far to jolt the view, as a share of its height.
  [[nodiscard]] b2Vec2 shake() const;
  [[nodiscard]] std::span<const ScorePopup> popups() const { return popups_; }
  [[nodiscard]] const ParkingTraffic& traffic() const { return traffic_; }
  /// 1 when an empty pool has just refused a click, and falling to 0.
  [[nodiscard]] float refusal() const { return refusal_; }

 private:
  /// The trail that a shot had when it bounced or ended, left to fade.
  struct Afterglow {
    Trail trail;
    float radius_m;
    Colour colour;
    float age_s = 0;
  };

  void show(const Event& event, const Simulation& simulation);
  void show_fired(const Event& event, Colour colour);
  void show_broken(const Event& event, const MaterialDef& material);
  void show_blast(const Event& event);
  void show_hit(const Hit& hit, const Simulation& simulation);
  void show_fires(const Simulation& simulation);
  void embers(int count, b2Vec2 from, float speed);
  void show_hurt(const Event& event);
  void show_tanks(const Duel& duel);
  void show_points(const Event& event);

  void sparks(int count, b2Vec2 from, b2Vec2 direction, float spread_rad, float speed,
              Colour colour);
  void smoke(int count, b2Vec2 from, b2Vec2 velocity, float radius_m, Colour colour);
  void flash(b2Vec2 at, float radius_m, float life_s, Colour colour);
  void shockwave(b2Vec2 at, float radius_m, Colour colour);
  void jolt(float strength) { jolt_ = std::max(jolt_, strength); }

  Particles particles_;
  Scorches scorches_;
  std::vector<Afterglow> afterglows_;
  std::vector<ScorePopup> popups_;
  ParkingTraffic traffic_;
  Random random_{1};
  b2Vec2 gravity_{0, 0};
  b2Vec2 wind_{0, 0};
  std::array<bool, 2> is_wrecked_{};
  float recoil_ = 0;
  float refusal_ = 0;
  float jolt_ = 0;  ///< 0 to 1.
  float jolt_phase_s_ = 0;
  bool reduced_motion_ = false;
};

}  // namespace salvo
