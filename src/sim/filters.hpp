#pragma once

#include <box2d/b2_fixture.h>

#include <cstdint>

namespace salvo {

/// Who collides with whom.
namespace category {
inline constexpr std::uint16_t prop = 1U << 0U;
inline constexpr std::uint16_t shot = 1U << 1U;
inline constexpr std::uint16_t solid_shot = 1U << 2U;  ///< Also collides with others like it.
}  // namespace category

inline b2Filter make_filter(std::uint16_t category_bits, std::uint16_t mask_bits) {
  b2Filter filter;
  filter.categoryBits = category_bits;
  filter.maskBits = mask_bits;
  return filter;
}

inline b2Filter shot_filter(bool hits_projectiles) {
  return hits_projectiles ? make_filter(category::solid_shot, category::prop | category::solid_shot)
                          : make_filter(category::shot, category::prop);
}

}  // namespace salvo
