#pragma once

#include <algorithm>

#include "game/render/palette.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

struct Look {
  Colour light;
  Colour dark;
  Colour edge;
};

inline constexpr Look rock_look{rgb(0x33345A), rgb(0x171934), rgb(0x8E86C4)};

inline constexpr Colour charcoal = rgb(0x1C1418);

inline Look look_of(const MaterialDef& material) {
  return {rgba(material.light_rgba), rgba(material.dark_rgba), rgba(material.edge_rgba)};
}

inline Look look_of(const BodyDef& body, const MaterialDef& material) {
  const Colour own = rgb(body.colour.value_or(0));
  const Colour shaded = blend(own, palette::night, 0.3F);
  if (!body.is_terrain())
    return body.colour ? Look{own, shaded, blend(own, palette::night, 0.7F)} : look_of(material);
  const Look ground =
      body.colour ? Look{own, shaded, blend(own, palette::white, 0.45F)} : rock_look;
  // The ground can be dark, but a peg or a tray in that colour would be lost against the hills.
  constexpr float thin_m = 0.6F;
  if (const b2Vec2 half = half_size_of(body.shape); std::min(half.x, half.y) > thin_m)
    return ground;
  return {blend(ground.light, ground.edge, 0.7F), blend(ground.dark, ground.edge, 0.45F),
          blend(ground.edge, palette::white, 0.4F)};
}

/// `charring` is as a prop's.
inline Look charred(const Look& look, float charring) {
  return {blend(look.light, charcoal, 0.85F * charring), blend(look.dark, charcoal, charring),
          blend(look.edge, charcoal, charring)};
}

inline Colour colour_of(std::span<const ProjectileDef> kinds, KindId kind) {
  const auto chosen = kinds[kind].colour;
  if (chosen) return rgb(*chosen);
  const auto is_plain_liquid = [](const ProjectileDef& def) { return def.liquid && !def.colour; };
  const bool is_water =
      kinds[kind].liquid && &*std::ranges::find_if(kinds, is_plain_liquid) == &kinds[kind];
  return is_water ? rgb(usual_liquid_colour) : palette::shot(kind);
}

}  // namespace salvo
