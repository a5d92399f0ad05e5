#pragma once

#include <box2d/b2_world_callbacks.h>

#include <optional>
#include <salvo/flight/shot.hpp>
#include <span>
#include <vector>

namespace salvo {

/// Slower than this, things meet without harm. Box2D's own settling stays well below it.
inline constexpr float harmless_speed = 2;

struct Impact {
  std::array<b2Fixture*, 2> fixtures;
  b2Vec2 point;
  float impulse;  ///< N·s.
};

/// Collects the blows between props in one step: the impulses with which Box2D stopped those that
/// met at speed. Shots' blows are in their hits. The steady impulse of bearing a load is no blow,
/// or towers would crumble as they stood.
class ImpactListener final : public b2ContactListener {
 public:
  ImpactListener();

  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

  [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }
  void clear();

 private:
  struct FastContact {
    const b2Contact* contact;
    b2Vec2 point;
    bool is_solved = false;
  };

  /// Nearly all meet before any is solved. Those are sorted; the few swept ones follow.
  std::vector<FastContact> fast_contacts_;
  std::optional<std::ptrdiff_t> sorted_;
  std::vector<Impact> impacts_;
};

}  // namespace salvo
