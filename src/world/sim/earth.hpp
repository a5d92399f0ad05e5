#pragma once

#include <list>
#include <map>
#include <vector>

#include "world/earth/landscape.hpp"
#include "world/earth/loose_parts.hpp"
#include "world/sim/cannon.hpp"
#include "world/sim/refitter.hpp"

namespace salvo {

/// The earth and the walls in play. It changes their shape, keeps Box2D's fixtures in step, and
/// lets go of what a change has cut free. Do not call it during a step.
///
/// Each tile of ground is a static body, and all of them go by the number of one prop.
class Earth {
 public:
  /// A part that is smaller than this crumbles as it is cut free. So does any past `max_clods`.
  static constexpr double least_clod_m2 = 0.75;
  static constexpr std::size_t max_clods = 48;

  /// Earth that is a dynamic prop.
  struct Clod {
    earth::Field field;
    std::size_t prop;
    b2Vec2 origin;  ///< Of its body, in its field.
  };

  /// What a cut has taken away.
  struct Spoil {
    double area_m2 = 0;
    std::vector<b2Vec2> places;  ///< A cell apart, where it was.
  };

  /// Keeps the references.
  Earth(const Scene& scene, b2World& world, Props& props, Projectiles& shots, const Cannon& cannon,
        Joints& joints, Refitter& refitter, Events& events);
  /// Once the joints have been made. One that is set in earth lets go when that is dug away.
  void grip_joints();

  /// The spoil lasts until the next change.
  const Spoil& dig(const earth::Stencil& stencil, earth::Crust crust);
  /// These two leave room for the cannon, except in a duel, and for bodies that move, and end the
  /// shots that they cover. With `may_fall`, new earth that touches no ground is a clod.
  void add_earth(const earth::Stencil& stencil, earth::Crust crust, bool may_fall);
  void add_wall(const earth::Stencil& stencil);
  void cut_wall(const earth::Stencil& stencil);
  // These two are for many small changes. Call finish_layers() after the last, for the area added.
  void scorch(const earth::Stencil& stencil) {
    landscape_.earth.set_crust(stencil, earth::Crust::scorched);
  }
  void add_layer(const earth::Stencil& stencil) {
    landscape_.earth.add(stencil, earth::Crust::bare);
  }
  double finish_layers();
  /// Call it when props may have left the bounds.
  void forget_lost_clods();

  /// Whether a fixture is earth, in the ground or not.
  [[nodiscard]] bool owns(b2Fixture& fixture) const;
  [[nodiscard]] bool has_any_in(const b2AABB& box) const;
  [[nodiscard]] const earth::Landscape& landscape() const { return landscape_; }
  [[nodiscard]] const std::list<Clod>& clods() const { return clods_; }
  /// Null unless a static body of earth has been cut free, all that was left of it.
  [[nodiscard]] const Prop* clod_made_of(std::size_t prop) const;
  /// Of the ground and the clods.
  [[nodiscard]] double area_m2() const;
  /// Of the clods that have left the bounds.
  [[nodiscard]] double lost_m2() const { return lost_m2_; }
  /// The samples that the latest change looked at.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  void add_state_to(Hasher& hasher) const;

 private:
  /// The bodies of the earth's tiles, or of the walls'.
  struct Tiling {
    std::optional<std::size_t> prop;
    std::map<earth::Index, b2Body*> bodies;
  };
  /// A static body of earth that the scene names.
  struct Remnant {
    std::size_t prop;
    earth::Index witness;  ///< A sample of it that is still there.
    std::optional<std::size_t> clod = {};
  };
  /// An end of a joint that is set in earth.
  struct Grip {
    std::size_t joint;
    std::size_t end;
  };

  void start_with(std::size_t prop);
  void dig_clod(Clod& clod, const earth::Stencil& stencil, earth::Crust crust);
  void fill(earth::Field& field, const earth::Stencil& stencil, earth::Crust crust);
  [[nodiscard]] bool rests_on_rock(std::span<const earth::Index> part) const;
  /// `parent` is the clod that it was part of, if any.
  void set_free(earth::Field& field, std::span<const earth::Index> part, const Clod* parent);
  void check_remnants();
  void check_grips();
  [[nodiscard]] bool holds(const Grip& grip) const;

  // Box2D's side:
  std::size_t prop_of(Tiling& tiling, MaterialId material);
  /// The scene's body of earth that was at a place, or else the ground's own prop.
  [[nodiscard]] const Prop& prop_at(b2Vec2 place) const;
  void refit_ground();
  void refit_tile(const earth::Tile& tile, Tiling& tiling, MaterialId material);
  void refit_clod(Clod& clod);

  const Scene& scene_;
  b2World& world_;
  Props& props_;
  Projectiles& shots_;
  const Cannon& cannon_;
  Joints& joints_;
  Refitter& refitter_;
  Events& events_;

  earth::Mesher mesher_;
  earth::LooseParts loose_parts_;
  earth::Landscape landscape_;
  std::int32_t floor_row_;
  Tiling earth_tiles_;
  Tiling wall_tiles_;
  std::list<Clod> clods_;
  std::vector<Remnant> remnants_;
  std::vector<Grip> grips_;
  double lost_m2_ = 0;
  std::uint64_t work_ = 0;

  Spoil spoil_;
  std::vector<earth::Index> changed_;
};

}  // namespace salvo
