#pragma once

#include <cstdint>

namespace salvo {

/// What an acquire does when every body that the pool's size allows is in use.
enum class Overflow : std::uint8_t {
  grow,     ///< Make one more.
  drop,     ///< Refuse.
  recycle,  ///< Take the body of the oldest holder.
};

/// What becomes of a released body. The last two are here to be measured against: their bodies'
/// contacts end a step late, and a contact filter that ignores the bits lets them collide.
enum class Strategy : std::uint8_t {
  park,     ///< Disabled, so out of the broad-phase, and moved off-screen.
  none,     ///< Destroyed: the baseline, with no pooling at all.
  filter,   ///< Left enabled with its collision filter off, asleep on a grid.
  stacked,  ///< Left enabled with its filter off, awake, all on one spot.
};

constexpr bool stays_enabled(Strategy strategy) {
  return strategy == Strategy::filter || strategy == Strategy::stacked;
}

inline constexpr std::uint32_t max_pool_size = 200'000;
/// Stacked bodies all overlap, so Box2D's pair-finding is quadratic in their number.
inline constexpr std::uint32_t max_stacked_pool_size = 2'000;

constexpr std::uint32_t pool_size_limit(Strategy strategy) {
  return strategy == Strategy::stacked ? max_stacked_pool_size : max_pool_size;
}

}  // namespace salvo
