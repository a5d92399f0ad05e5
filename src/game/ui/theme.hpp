#pragma once

#include <box2d/b2_math.h>
#include <imgui.h>

#include "game/render/palette.hpp"
#include "game/ui/device.hpp"
#include "game/ui/fonts.hpp"

namespace salvo {

/// Sets the current ImGui context's style.
void apply_theme(const Fit& fit);

/// What suits a window of this size. `wanted` is the player's own factor, which is held to what
/// leaves room for every panel.
Fit fit_for(b2Vec2 window_size, Device device, float wanted);

/// Whether the window is too small for the bars to show everything at once.
bool is_compact();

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
