#pragma once

#include <box2d/b2_world.h>

#include <span>
#include <vector>

#include "flight/obstacles.hpp"
#include "scene/scene.hpp"

namespace salvo {

struct Pose {
  b2Vec2 position{0, 0};
  float angle_rad = 0;
};

inline Pose between(const Pose& from, const Pose& to, float share) {
  return {from.position + share * (to.position - from.position),
          from.angle_rad + share * (to.angle_rad - from.angle_rad)};
}

/// One of the scene's bodies, in play.
struct Prop {
  const BodyDef* def = nullptr;
  b2Body* body = nullptr;
  Pose previous;  ///< Before the last tick, for drawing between ticks.

  [[nodiscard]] Pose pose() const { return {body->GetPosition(), body->GetAngle()}; }
};

/// The scene's bodies. They belong to the world, and last as long as it does.
class Props {
 public:
  /// Keeps pointers into `scene`.
  Props(const Scene& scene, b2World& world);

  void register_with(Obstacles& obstacles);
  void before_step();
  [[nodiscard]] std::span<const Prop> all() const { return props_; }

 private:
  std::vector<Prop> props_;
};

}  // namespace salvo
