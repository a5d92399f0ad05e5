#pragma once

#include <map>
#include <optional>
#include <vector>

#include "support/random.hpp"
#include "world/sim/joints.hpp"
#include "world/sim/nearby_shots.hpp"

namespace salvo {

/// The bodies and ropes that burn. Once one has been warmed, its outline is a ring of patches. Each
/// gathers heat, catches, warms the next, gives off flames and burns away by itself. So a fire
/// creeps along a beam, and a raft burns only to the waterline.
///
/// It ends because a patch's fuel does, and nothing gives it more.
class Fires {
 public:
  /// Past this many patches, no more catch until some have burnt out.
  static constexpr std::size_t max_lit = 3000;

  struct Patch {
    b2Vec2 place;      ///< In its body's frame. For a rope, x is how far along it is, from 0 to 1.
    float warmth = 0;  ///< It catches at 1. Below zero it is wet.
    float burnt = 0;   ///< The share of its fuel that is gone.
    bool is_lit = false;
  };
  struct Fuel {
    BurnDef burns;  ///< For its thickness.
    float spacing_m;
    std::vector<Patch> patches;
    bool is_active = false;  ///< Some patch is lit, or has yet to cool or dry.
  };
  /// A prop's number, or a joint's.
  struct Owner {
    bool is_rope;
    std::size_t index;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with
    auto operator<=>(const Owner&) const = default;
  };

  /// What a round of burning asks for.
  struct Emissions {
    CallbackRef<void(b2Vec2 place)> flame;
    CallbackRef<void(b2Vec2 place)> steam;
  };

  /// Keeps the references.
  Fires(const Scene& scene, const Kinds& kinds, Props& props, Joints& joints, Events& events)
      : scene_(scene), kinds_(kinds), props_(props), joints_(joints), events_(events) {}

  /// Gives all that is within `reach_m` of a point as much heat as a flame would in `flame_s`.
  void warm(b2Vec2 point, float reach_m, float flame_s);
  /// The same, for one prop.
  void warm(std::size_t prop, b2Vec2 point, float reach_m, float flame_s);
  /// Call it before each round.
  void forget_broken();
  /// A box round the patches that are active, if there are any.
  [[nodiscard]] std::optional<b2AABB> active_region() const;
  /// `hot_region` holds the hot shots, if there are any. `nearby` has those, and all that is in
  /// active_region().
  void burn(NearbyShots& nearby, const std::optional<b2AABB>& hot_region, float elapsed_s,
            Random& random, const Emissions& emit);

  [[nodiscard]] std::size_t lit() const { return lit_; }
  [[nodiscard]] const std::map<Owner, Fuel>& fuels() const { return fuels_; }
  /// Calls `visit(patch number, place in the world)`, as things stand `alpha` of the way through
  /// the last tick. It visits none of something that has broken.
  void for_each_place(Owner owner, const Fuel& fuel, float alpha,
                      CallbackRef<void(std::size_t, b2Vec2)> visit) const;
  void add_state_to(Hasher& hasher) const;

 private:
  /// Calls `visit(owner, box)` for each thing that can burn, and may be in `region`.
  void for_each_combustible(const b2AABB& region,
                            CallbackRef<void(Owner, const b2AABB&)> visit) const;
  [[nodiscard]] bool exists(Owner owner) const;
  Fuel& fuel_of(Owner owner);
  void warm(Owner owner, b2Vec2 point, float reach_m, float flame_s);
  void feel(const Fuel& fuel, Patch& patch, b2Vec2 place, NearbyShots& nearby, float elapsed_s,
            const Emissions& emit) const;
  void advance(Owner owner, Fuel& fuel, float elapsed_s, Random& random, const Emissions& emit);
  void give_way(Owner owner, const Fuel& fuel);

  const Scene& scene_;
  const Kinds& kinds_;
  Props& props_;
  Joints& joints_;
  Events& events_;
  std::map<Owner, Fuel> fuels_;
  std::size_t lit_ = 0;
};

}  // namespace salvo
