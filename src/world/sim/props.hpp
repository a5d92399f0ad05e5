#pragma once

#include <box2d/b2_world.h>

#include <deque>
#include <salvo/flight/forces.hpp>
#include <salvo/flight/obstacles.hpp>
#include <span>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

struct Pose {
  b2Vec2 position{0, 0};
  float angle_rad = 0;
};

inline Pose pose_of(const b2Body& body) {
  return {body.GetPosition(), body.GetAngle()};
}

inline Pose between(const Pose& from, const Pose& to, float share) {
  return {from.position + share * (to.position - from.position),
          from.angle_rad + share * (to.angle_rad - from.angle_rad)};
}

/// One of the scene's bodies, in play.
struct Prop {
  const BodyDef* def = nullptr;
  const MaterialDef* material = nullptr;
  b2Body* body = nullptr;
  b2Vec2 origin{0, 0};  ///< Where it started.
  Pose previous;        ///< Before the last tick, for drawing between ticks.
  ObstacleId obstacle;
  float toughness = 0;  ///< The damage that breaks it, in N·s; zero if none does.
  float damage = 0;
  bool broken = false;  ///< Its body is then disabled, where it broke.

  [[nodiscard]] Pose pose() const { return pose_of(*body); }
  /// `alpha` of the way through the last tick.
  [[nodiscard]] Pose pose_at(float alpha) const { return between(previous, pose(), alpha); }
  /// Where a point that was fixed to it at the start has got to, if it is in `pose`.
  [[nodiscard]] b2Vec2 carry(b2Vec2 start_point, const Pose& pose) const {
    return pose.position +
           b2Mul(b2Rot(pose.angle_rad - to_radians(def->angle_deg)), start_point - origin);
  }
  /// 0 when whole, and 1 or more when it should break.
  [[nodiscard]] float wear() const { return toughness > 0 ? damage / toughness : 0; }
};

/// The scene's bodies. They belong to the world, and last as long as it does.
class Props {
 public:
  /// Keeps pointers into `scene`.
  Props(const Scene& scene, b2World& world);

  void register_with(Obstacles& obstacles);
  /// Adds a body in mid-play, unless that would pass the limit for a scene.
  void drop(const BodyDef& def, b2World& world, Obstacles& obstacles);
  void before_step(const Forces& forces);
  /// Takes a prop out of play, with its joints.
  static void remove(Prop& prop, Obstacles& obstacles);

  /// Null for a body that is not a prop's.
  [[nodiscard]] Prop* find(b2Body& body);
  [[nodiscard]] std::span<Prop> all() { return props_; }
  [[nodiscard]] std::span<const Prop> all() const { return props_; }

 private:
  Prop& add(const BodyDef& def, std::size_t copy, b2World& world);

  const Materials& materials_;
  std::deque<BodyDef> dropped_;
  std::vector<Prop> props_;
};

}  // namespace salvo
