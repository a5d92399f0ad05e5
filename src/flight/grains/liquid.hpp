// A liquid is weakly compressible smoothed-particle hydrodynamics (Monaghan, "Simulating Free
// Surface Flows with SPH", 1994). For particles i of area A, mass density ρ and kernel W:
//
//     density      d_i = Σ_j A_j W_ij                    which is 1 at rest
//     pressure     p_i = k max(d_i - 1, 0)               with k = ρ c², for a speed of sound c
//     acceleration a_i = -Σ_j A_j (p_i + p_j) ∇W_ij / ρ_i
//
// The sum of pressures makes each pair's forces equal and opposite. Viscosity damps the part of a
// pair's relative velocity that lies along the line between them, as Monaghan's does.
#pragma once

#include <algorithm>

#include "flight/grains/grain_rules.hpp"

namespace salvo {

/// A polynomial in closeness, which is 1 - (distance / reach)², so that it needs no square root.
///
/// With as few neighbours as these, the usual kernels either let particles collapse in pairs, or
/// lock them into a crystal that holds up a stone. This one does neither, since its Fourier
/// transform is nearly zero from a wavenumber of 9 / reach on: the coefficients minimise the square
/// of that tail, weighted by the cube of the wavenumber, for an integral of π × reach².
struct LiquidKernel {
  static constexpr float second = 0.6761F;
  static constexpr float third = 1.3069F;
  static constexpr float fourth = -0.6639F;
  static constexpr float fifth = 3.4843F;

  template <class Real>
  [[gnu::always_inline]] static constexpr Real at(const Real& closeness) {
    const Real& c = closeness;
    return c * c * (second + c * (third + c * (fourth + c * fifth)));
  }
  /// Its derivative by closeness.
  template <class Real>
  [[gnu::always_inline]] static Real slope_at(const Real& closeness) {
    const Real& c = closeness;
    return c * (2 * second + c * (3 * third + c * (4 * fourth + c * (5 * fifth))));
  }
};

/// What a particle adds to its own density.
inline constexpr float self_density = LiquidKernel::at(1.0F) / (4 * liquid_reach * liquid_reach);

/// A particle stands this many radii from a shape, which is half the gap between two rows.
inline constexpr float liquid_wall_radii = 0.825F;

/// A shape stands in for the liquid that would be behind it. This follows the kernel's integral
/// over a half-plane, where particles can be.
struct WallDensity {
  WallDensity(float distance_m, float radius_m) {
    constexpr float at_the_wall = 0.56F;
    const float inverse_reach = 1 / (1.9F * liquid_reach * radius_m);
    const float closeness = std::clamp(1 - distance_m * inverse_reach, 0.0F, 1.0F);
    density = at_the_wall * closeness * closeness * closeness;
    fall_per_m = 3 * at_the_wall * closeness * closeness * inverse_reach;
  }

  float density;
  float fall_per_m;
};

}  // namespace salvo
