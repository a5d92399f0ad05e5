#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <deque>
#include <optional>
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

/// Tells a body that is slow because it is at rest from one that has only begun to fall, as it does
/// far from a well. Box2D would put both to sleep.
class Drift {
 public:
  /// Once a tick, while the body is awake.
  void update(const b2Body& body);
  /// Whether it has gained velocity steadily for most of the time that sleep takes to come.
  [[nodiscard]] bool is_accelerating() const { return steady_ticks_ >= 20; }

 private:
  b2Vec3 velocity_{0, 0, 0};    ///< With the spin.
  b2Vec3 first_gain_{0, 0, 0};  ///< In the tick in which that began.
  std::uint8_t steady_ticks_ = 0;
};

/// One of the scene's bodies, in play.
struct Prop {
  const BodyDef* def = nullptr;
  std::size_t copy = 0;  ///< Of its definition's grid.
  const MaterialDef* material = nullptr;
  b2Body* body = nullptr;
  b2Vec2 origin{0, 0};  ///< Where it started.
  Pose previous;        ///< Before the last tick, for drawing between ticks.
  ObstacleId obstacle;
  float toughness = 0;  ///< The damage that breaks it, in N·s; zero if none does.
  float damage = 0;
  float charring = 0;  ///< The wear that fire has caused.
  /// If it goes further in a tick, it might pass through another moving body.
  float safe_travel_m = 0;
  float reach_m = 0;  ///< How far turning one radian can move its outline.
  Drift drift;
  /// It is earth or a wall, whose fixtures and look come from `Earth`, and not from its shape.
  bool is_meshed = false;
  bool broken = false;  ///< Its body is then disabled, where it broke.

  [[nodiscard]] Pose pose() const { return pose_of(*body); }
  /// `alpha` of the way through the last tick.
  [[nodiscard]] Pose pose_at(float alpha) const { return between(previous, pose(), alpha); }
  /// Reset the mass only after the last: one small piece far from the origin has an inertia that
  /// rounds to nothing.
  void add_fixture(b2Body& holder, const b2Shape& shape) const;
  /// Tells it the size that its shape now has.
  void measure(float area_m2, b2Vec2 half_size_m);
  /// Where a point that was fixed to it at the start has got to, if it is in `pose`.
  [[nodiscard]] b2Vec2 carry(b2Vec2 start_point, const Pose& pose) const {
    return pose.position +
           b2Mul(b2Rot(pose.angle_rad - to_radians(def->angle_deg)), start_point - origin);
  }
  /// 0 when whole, and 1 or more when it should break.
  [[nodiscard]] float wear() const { return charring + (toughness > 0 ? damage / toughness : 0); }
};

/// The scene's bodies. They belong to the world, and last as long as it does.
class Props {
 public:
  /// Keeps pointers into `scene`.
  Props(const Scene& scene, b2World& world);

  void register_with(Obstacles& obstacles);
  /// Adds a body in mid-play, unless that would pass the limit for a scene.
  void drop(const BodyDef& def, b2World& world, Obstacles& obstacles);
  /// Adds one whatever the limit, and gives its number. One that is meshed has no fixtures yet.
  std::size_t add_live(const BodyDef& def, b2World& world, Obstacles& obstacles, bool is_meshed);
  [[nodiscard]] bool is_full() const { return props_.size() >= max_scene_bodies; }
  void before_step(const Forces& forces);
  /// Takes a prop out of play, with its joints.
  static void remove(Prop& prop, Obstacles& obstacles);

  [[nodiscard]] bool has_dynamic() const { return has_dynamic_; }
  /// Its place in all(), if it is a prop's.
  [[nodiscard]] static std::optional<std::size_t> number_of(b2Body& body) {
    const std::uintptr_t from_one = body.GetUserData().pointer;
    return from_one == 0 ? std::nullopt : std::optional<std::size_t>(from_one - 1);
  }
  /// Null for a body that is not a prop's.
  [[nodiscard]] Prop* find(b2Body& body);
  [[nodiscard]] std::span<Prop> all() { return props_; }
  [[nodiscard]] std::span<const Prop> all() const { return props_; }

 private:
  Prop& add(const BodyDef& def, std::size_t copy, b2World& world, bool is_meshed);

  const Materials& materials_;
  std::deque<BodyDef> dropped_;
  std::vector<Prop> props_;
  bool has_dynamic_ = false;
};

/// Below zero inside it.
float distance_to(const b2Fixture& fixture, b2Vec2 point);

/// Whether `place` is inside a prop, or within `distance_m` of one. Only those that are `counted`
/// count.
bool is_near_prop(
    const b2World& world, b2Vec2 place, float distance_m,
    CallbackRef<bool(b2Body&)> counted = [](b2Body&) { return true; });

}  // namespace salvo
