#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <stdexcept>
#include <string>

#include "game/ui/targets.hpp"
#include "helpers/game_rig.hpp"

namespace salvo::test {

/// The middle of a button, by the words on it. A key in brackets may be left out.
inline b2Vec2 place_of_button(GameRig& rig, std::string_view panel, std::string_view label) {
  rig.game.settle_input();
  rig.frames(4);
  for (const Target& target : surface().targets) {
    const std::string_view words = target.label;
    if (target.panel == panel && target.shown.height() > 0 &&
        (words == label || words.substr(0, words.rfind(" (")) == label))
      return middle_of(target.shown);
  }
  throw std::runtime_error(fmt::format("no button {} in {}", label, panel));
}

inline void click_button(GameRig& rig, const char* panel, const char* label) {
  rig.click(place_of_button(rig, panel, label));
  rig.frames(4);
}

/// Precondition: the list of files has been drawn.
inline b2Vec2 place_of_file_row(int row) {
  const ImGuiWindow* list = ImGui::FindWindowByName("your files")->DC.ChildWindows[0];
  return {list->Pos.x + 200, list->Pos.y + 14 + 28 * static_cast<float>(row)};
}

}  // namespace salvo::test
