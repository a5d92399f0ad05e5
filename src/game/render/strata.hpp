#pragma once

#include <vector>

#include "game/render/looks.hpp"

namespace salvo {

/// A picture of a cut through earth, with its beds, grit and pebbles. It tiles in both directions.
struct Strata {
  static constexpr float side_m = 32;
  static constexpr int side_px = 640;

  /// In rows from the bottom up.
  static std::vector<Colour> paint(const Look& look);
};

}  // namespace salvo
