#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/shape_contact.hpp"

namespace salvo {

/// Real water seeps under a crate that stands on the floor, and lifts it. Particles are too large
/// to, and would press it down instead. So while a flat underside is too near static ground for
/// them to flow, with liquid beside it, this makes their force up to that of Archimedes, ρ g A for
/// a submerged area A.
class Seepage {
 public:
  void reserve(std::size_t contacts);
  void clear();
  /// For each contact with a moving shape, once it is attached.
  void note(const GrainStep& step, const ShapeContact& contact);
  /// Once all are noted.
  void find_gaps(const GrainStep& step);
  /// One substep, after the contacts'.
  void solve(const GrainStep& step, BodyCopies& bodies) const;

 private:
  struct WetContact {
    std::uint64_t order;  ///< By part, and then as noted.
    const ShapeContact* contact;
  };
  struct Gap {
    std::span<const WetContact> contacts;  ///< All of one part.
    b2Vec2 arm;                            ///< From its body's centre to the gap's.
    float buoyancy_n;
  };

  void find_gap(const GrainStep& step, std::span<const WetContact> contacts);

  std::vector<WetContact> wet_;
  std::vector<Gap> gaps_;
  b2Vec2 up_{0, 0};
};

}  // namespace salvo
