#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <stdexcept>
#include <string>

#include "helpers/game_rig.hpp"

namespace salvo::test {

/// Finds a button as a user does, by moving the pointer over its panel. It looks from the bottom,
/// where most are, and the game does not move on meanwhile.
inline b2Vec2 place_of_button(GameRig& rig, const char* panel, const char* label) {
  rig.frames(3);
  ImGuiWindow* window = ImGui::FindWindowByName(panel);
  if (window == nullptr || !window->Active) throw std::runtime_error(std::string("no ") + panel);
  const ImGuiID wanted = ImHashStr(label, 0, window->ID);
  const ImRect box = window->Rect();
  for (int up = 22; static_cast<float>(up) < box.GetHeight(); up += 15) {
    for (int left = 40; static_cast<float>(left) < box.GetWidth(); left += 55) {
      const b2Vec2 at(box.Max.x - static_cast<float>(left), box.Max.y - static_cast<float>(up));
      rig.move(at);
      rig.game.draw_ui();
      if (ImGui::GetCurrentContext()->HoveredId == wanted) return at;
    }
  }
  throw std::runtime_error(std::string("no button ") + label);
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
