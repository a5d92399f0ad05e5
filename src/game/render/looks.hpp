#pragma once

#include "game/render/palette.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

struct Look {
  Colour light;
  Colour dark;
  Colour edge;
};

inline constexpr Look rock_look{rgb(0x33345A), rgb(0x171934), rgb(0x8E86C4)};

inline Look look_of(const MaterialDef& material) {
  return {rgba(material.light_rgba), rgba(material.dark_rgba), rgba(material.edge_rgba)};
}

inline Look look_of(const BodyDef& body, const MaterialDef& material) {
  if (!body.colour) return body.is_terrain() ? rock_look : look_of(material);
  const Colour colour = rgb(*body.colour);
  return {colour, blend(colour, palette::night, 0.3F),
          body.is_terrain() ? blend(colour, palette::white, 0.4F)
                            : blend(colour, palette::night, 0.7F)};
}

inline Colour colour_of(const Scene& scene, KindId kind) {
  const auto chosen = scene.projectiles[kind].colour;
  return chosen ? rgb(*chosen) : palette::shot(kind);
}

}  // namespace salvo
