#pragma once

#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <vector>

#include "world/scene/segment.hpp"
#include "world/sim/drives.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/links.hpp"
#include "world/sim/props.hpp"
#include "world/sim/rope_curve.hpp"

namespace salvo {

/// The scene's joints, in play. Each is a link, which `Machines` solves, and one of Box2D's, which
/// belongs to the world. That one wakes its bodies together, holds them for sand and water, and
/// keeps Box2D's own step near the truth.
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

  /// Precondition: it holds.
  void snap(std::size_t index, b2Vec2 place, Events& events);
  /// Ends every rope and spring that comes within `reach_m` of a path.
  void cut_along(const Segment& path, float reach_m, Events& events);
  /// For a prop whose centre of mass has moved by `shift`, in its own frame.
  void recentre(std::size_t prop, b2Vec2 shift);

  /// False once it has snapped, or either of its bodies has broken.
  [[nodiscard]] bool holds(std::size_t index) const;
  /// Where its two ends are, `alpha` of the way through the last tick.
  [[nodiscard]] std::array<b2Vec2, 2> anchors(std::size_t index, float alpha) const;
  /// The line of one that has two ends.
  [[nodiscard]] RopeCurve curve(std::size_t index, float alpha) const;
  [[nodiscard]] const Assemblies& assemblies() const { return assemblies_; }
  /// Null for the hand's joint.
  [[nodiscard]] mechanics::Link* link_of(b2Joint& joint) {
    const std::uintptr_t from_one = joint.GetUserData().pointer;
    return from_one == 0 ? nullptr : &links_[from_one - 1];
  }
  [[nodiscard]] const mechanics::Link& link(std::size_t index) const { return links_[index]; }
  /// The size of the mean force in a joint in the latest tick that it was awake for, in N.
  [[nodiscard]] double load_n(std::size_t index) const { return links_[index].load.length(); }
  /// That of a prop's whole machine.
  [[nodiscard]] float mass_joined_to(std::size_t prop) const;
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

  void create_in_world(std::size_t index);
  void regroup();
  void run_drive(std::size_t index, const Switches& switches);
  void gather_slashes(const Projectiles& shots);
  [[nodiscard]] std::optional<b2Vec2> find_cut(std::size_t index,
                                               std::span<const Slash> slashes) const;

  const Scene& scene_;
  const Props& props_;
  b2World& world_;
  b2Body* backdrop_ = nullptr;  ///< What joints to the world hold on to.
  std::vector<Made> made_;
  std::vector<mechanics::Link> links_;
  Assemblies assemblies_{props_};
  std::vector<const JointDef*> holding_;  ///< What the assemblies were last made from.
  std::vector<KindId> cutting_kinds_;     ///< None unless something can be cut.
  std::vector<Slash> slashes_;
};

}  // namespace salvo
