#pragma once

#include <string_view>

#include "game/editor/editor.hpp"
#include "game/ui/ui.hpp"

namespace salvo {

/// Edit mode's tools on the left and inspector on the right.
void draw_editor_panels(const Editor& editor, std::string_view title, bool shows_inspector, Ui& ui);

}  // namespace salvo
