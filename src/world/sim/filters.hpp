#pragma once

#include <box2d/b2_fixture.h>

#include <cstdint>

#include "world/scene/scene.hpp"

namespace salvo {

/// Who collides with whom.
namespace category {
inline constexpr std::uint16_t terrain = 1U << 0U;  ///< Static, and of no material or earth.
inline constexpr std::uint16_t hard = 1U << 1U;
inline constexpr std::uint16_t pierceable = 1U << 2U;
inline constexpr std::uint16_t shot = 1U << 3U;
inline constexpr std::uint16_t solid_shot = 1U << 4U;  ///< Also collides with others like it.
inline constexpr std::uint16_t debris = 1U << 5U;
inline constexpr std::uint16_t grain = 1U << 6U;  ///< Sand, and whatever else piles up.
inline constexpr std::uint16_t liquid = 1U << 7U;
inline constexpr std::uint16_t any_prop = terrain | hard | pierceable;
inline constexpr std::uint16_t any_grain = grain | liquid;
inline constexpr std::uint16_t any_shot = shot | solid_shot | any_grain;
}  // namespace category

inline b2Filter make_filter(unsigned category_bits, unsigned mask_bits) {
  b2Filter filter;
  filter.categoryBits = static_cast<std::uint16_t>(category_bits);
  filter.maskBits = static_cast<std::uint16_t>(mask_bits);
  return filter;
}

inline b2Filter filter_for(const BodyDef& body, const MaterialDef& material) {
  if (material.pierceable) return make_filter(category::pierceable, 0xFFFF);
  const bool is_ground = body.is_terrain() || (body.kind == BodyKind::fixed && material.diggable);
  return make_filter(is_ground ? category::terrain : category::hard, 0xFFFF);
}

inline b2Filter filter_for(const ProjectileDef& kind, bool is_grain, bool hits_grains) {
  if (kind.gas) return make_filter(category::shot, category::terrain);
  if (is_grain)
    return make_filter(kind.liquid ? category::liquid : category::grain,
                       category::any_prop | category::any_shot);
  const unsigned grains = kind.passes_liquid ? category::grain : category::any_grain;
  if (kind.hits_projectiles)
    return make_filter(category::solid_shot, category::any_prop | category::solid_shot | grains);
  return make_filter(category::shot, category::any_prop | (hits_grains ? grains : 0));
}

inline bool are_props(const b2Fixture& a, const b2Fixture& b) {
  return ((a.GetFilterData().categoryBits | b.GetFilterData().categoryBits) &
          ~category::any_prop) == 0;
}

inline bool is_grain(const ShotKind& kind) {
  return (kind.filter.categoryBits & category::any_grain) != 0;
}

/// Debris lands on the ground but pushes nothing, so it cannot decide a level.
inline b2Filter debris_filter() {
  return make_filter(category::debris, category::terrain);
}

}  // namespace salvo
