#pragma once

#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

/// The kinds of shot in play, and how they become the library's. They are the scene's, then a
/// cannonball if it has no cannon, and then whatever has been poured, dug up or made.
class Kinds {
 public:
  /// Keeps a reference to `scene`. `stage` places the cannon, if it has none.
  Kinds(const Scene& scene, const b2AABB& stage);

  [[nodiscard]] const std::vector<ProjectileDef>& all() const { return defs_; }
  [[nodiscard]] const ProjectileDef& operator[](std::size_t kind) const { return defs_[kind]; }
  [[nodiscard]] KindId size() const { return static_cast<KindId>(defs_.size()); }
  /// Any scene can be fired into.
  [[nodiscard]] const CannonDef& cannon() const { return cannon_; }
  /// Whether one of its weapons fires this kind, or bursts into it.
  [[nodiscard]] bool is_the_cannons(KindId kind) const;

  /// Call it once. Shots hit the kinds that are grains in the flight now in force.
  void add_all_to(Projectiles& shots) const;
  /// The shipped kind of that name, which is added if it is not in play at this size yet. Nothing
  /// if there is no such kind. Adding one ends all references to the others.
  std::optional<KindId> shipped(std::string_view name, std::optional<float> radius_m,
                                Projectiles& shots);
  /// The same, unless the scene has a substance of that name. A catapult's "stone" is none.
  std::optional<KindId> called(std::string_view name, std::optional<float> radius_m,
                               Projectiles& shots);
  /// Puts the pool in `flight`, and each kind in the mode that follows from that. The kinds of
  /// fills that are too large to have bodies stay in bulk.
  void set_flight(Flight flight, Projectiles& shots) const;

 private:
  [[nodiscard]] bool hits_grains(KindId kind) const;
  [[nodiscard]] ShotKind physics_of(KindId kind, Flight pool_flight) const;

  const Scene& scene_;
  std::vector<ProjectileDef> defs_;
  CannonDef cannon_;
};

}  // namespace salvo
