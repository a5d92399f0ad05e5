#include "game/ui/name_field.hpp"

#include "game/ui/imgui_versions.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

bool NameField::draw(float width, std::string& typed, Requests& requests) const {
  // Not while the window is still being laid out unseen, when the request would be lost.
  const bool takes_focus = wants_focus_ && !ImGui::IsWindowAppearing();
  if (takes_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  typed = text_;
  text_field("##name", typed, ImGuiInputTextFlags_AutoSelectAll);
  if (takes_focus || typed != text_) requests.emplace_back(TypeFileName{typed});

  // While it has the keyboard, the game hears no Esc.
  if (ImGui::IsItemDeactivated() && imgui::escape_pressed())
    requests.emplace_back(Navigation::back);
  // Not the Enter that opened it.
  return (takes_focus || !wants_focus_) && imgui::enter_pressed();
}

void NameField::take(const TypeFileName& typed) {
  text_ = typed.text;
  wants_focus_ = false;
}

}  // namespace salvo
