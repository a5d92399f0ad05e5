#pragma once

#include <imgui.h>

#include <cstdint>
#include <string_view>

#include "game/ui/device.hpp"

namespace salvo {

enum class Font : std::uint8_t { body, small, heading, huge };

/// Makes the current ImGui context's fonts. Their texture must then be made again.
void load_fonts(const Fit& fit, float pixel_ratio);
/// The size that CSS would give it, which is less than the height of a line.
float em_size(Font which);

ImFont* font(Font which);

/// Asks for the letters of a user's text, which can then be drawn from the next frame on. The whole
/// typeface would take several times as long to load, and at a large scale would not fit a texture.
void want_letters(std::string_view words);
/// Whether letters have been asked for since the fonts were made.
bool fonts_lack_letters();

}  // namespace salvo
