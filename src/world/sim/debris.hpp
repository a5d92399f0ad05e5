#pragma once

#include <salvo/flight/projectiles.hpp>
#include <salvo/pool/body_pool.hpp>

#include "support/random.hpp"
#include "world/sim/props.hpp"

namespace salvo {

/// What is left of broken things, on bodies from a pool of its own. When that runs out the oldest
/// pieces give way, so the cost of a collapse is bounded.
class Debris {
 public:
  static constexpr std::uint32_t pool_size = 160;

  struct Piece {
    MaterialId material = no_material;
    float radius_m = 0;
    int ticks_left = 0;
    Pose previous;
    float charring = 0;
  };

  /// `size` is at most `pool_size`; a scene in which nothing can break needs none.
  Debris(b2World& world, std::uint32_t size, ParkingLot lot);

  /// Grows to `pool_size`, within a few ticks.
  void grow() { pool_.resize(pool_size); }
  void scatter(const Prop& broken, Random& random);
  void before_step(const Projectiles& shots);

  /// Calls `visit(const Piece&, Pose now, std::uint32_t slot)` for each piece.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Handle handle : pool_.bodies().active())
      visit(pieces_.at(handle.slot), pose_of(*pool_.body(handle)), handle.slot);
  }
  [[nodiscard]] const BodyPool& pool() const { return pool_; }

 private:
  BodyPool pool_;
  std::array<Piece, pool_size> pieces_{};  ///< By slot.
};

}  // namespace salvo
