#pragma once

#include "game/ui/ui.hpp"

namespace salvo {

/// A button for each of the editor's tools, with its icon.
void draw_tool_buttons(Tool chosen, Ui& ui);
/// How it is used, in a sentence or two.
const char* how_to_use(Tool tool);

}  // namespace salvo
