#include "game/ui/question_panel.hpp"

#include <algorithm>

#include "game/ui/buttons.hpp"
#include "game/ui/miniature.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

std::optional<std::size_t> draw_question(std::string_view question, const Scene* picture,
                                         std::span<const char* const> choices, std::size_t focus) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_dialog("question", 460);
  if (picture != nullptr) {
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, std::min(0.5F * width, 0.4F * screen.y)});
    draw_miniature(*picture, Area::of_last_item());
  }
  wrapped_text(question);
  ImGui::Spacing();

  std::optional<std::size_t> chosen;
  const int columns = fitting_in_row(125, static_cast<int>(choices.size()));
  const float width = share_of_row(columns);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    if (toggle_button(choices[i], i == focus, palette::active, width)) chosen = i;
  }
  ImGui::End();
  return chosen;
}

}  // namespace salvo
