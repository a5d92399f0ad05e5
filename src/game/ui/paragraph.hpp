#pragma once

#include <string_view>

#include "game/ui/theme.hpp"

namespace salvo {

/// As wrapped_text(), for words with figures in them: ImGui would end a line inside "0.215".
void paragraph(std::string_view words, Colour colour = palette::text, Font which = Font::body);

}  // namespace salvo
