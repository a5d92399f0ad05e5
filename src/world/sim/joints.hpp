#pragma once

#include <box2d/b2_world.h>

#include <vector>

#include "world/scene/segment.hpp"
#include "world/sim/drives.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/props.hpp"

namespace salvo {

/// The scene's joints, in play. Box2D's own belong to the world.
class Joints {
 public:
  /// Keeps the references.
  Joints(const Scene& scene, const Props& props, b2World& world)
      : scene_(scene), props_(props), world_(world) {}

  void create(const Kinds& kinds);
  void before_step(const Switches& switches, Events& events);
  /// Ends those that were overloaded in the step, or that a shot of one of the cannon's kinds has
  /// cut.
  void after_step(const Projectiles& shots, Events& events);

  /// False once it has snapped, or either of its bodies has broken.
  [[nodiscard]] bool holds(std::size_t index) const;
  /// Where its two ends are, `alpha` of the way through the last tick.
  [[nodiscard]] std::array<b2Vec2, 2> anchors(std::size_t index, float alpha) const;
  void add_state_to(Hasher& hasher) const;

 private:
  struct Made {
    b2Joint* joint;  ///< Dangles unless it holds().
    JointDrive drive = {};
    bool has_snapped = false;
  };

  /// The last step of a shot that can cut.
  struct Slash {
    Segment path;
    float reach_m;
  };

  void gather_slashes(const Projectiles& shots);
  [[nodiscard]] std::optional<b2Vec2> find_cut(std::size_t index) const;
  void snap(std::size_t index, b2Vec2 place, Events& events);

  const Scene& scene_;
  const Props& props_;
  b2World& world_;
  std::vector<Made> made_;
  std::vector<KindId> cutting_kinds_;  ///< None unless something can be cut.
  std::vector<Slash> slashes_;
};

}  // namespace salvo
