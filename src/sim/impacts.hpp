#pragma once

#include <box2d/b2_world_callbacks.h>

#include <span>
#include <vector>

#include "flight/shot.hpp"

namespace salvo {

/// Slower than this, things meet without harm. Box2D's own settling stays well below it.
inline constexpr float harmless_speed = 2;

struct Impact {
  std::array<b2Fixture*, 2> fixtures;
  b2Vec2 point;
  float impulse;  ///< N·s.
};

/// Collects the blows of one step: the impulses with which Box2D stopped things that met at speed.
/// The steady impulse of bearing a load is no blow, or towers would crumble as they stood.
class ImpactListener final : public b2ContactListener {
 public:
  ImpactListener();

  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

  [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }
  void clear();

 private:
  /// Contacts that have met and are yet to be solved, with where.
  std::vector<std::pair<const b2Contact*, b2Vec2>> unsolved_;
  std::vector<Impact> impacts_;
};

}  // namespace salvo
