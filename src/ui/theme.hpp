#pragma once

#include <imgui.h>

#include <cstdint>

#include "render/palette.hpp"

namespace salvo {

enum class Font : std::uint8_t { body, small, heading, huge };

/// Sets the current ImGui context's style and fonts. The font texture must then be made again.
void apply_theme(float ui_scale, float pixel_ratio);

ImFont* font(Font which);

/// A length designed at UI scale 1, in window units.
float scaled(float length);

constexpr ImU32 packed(Colour colour) {
  return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

namespace palette {
inline constexpr Colour panel = rgb(0x12152B);
inline constexpr Colour well = rgb(0x1E2242);  ///< Behind graphs and fields.
inline constexpr Colour button = rgb(0x2C3260);
}  // namespace palette

}  // namespace salvo
