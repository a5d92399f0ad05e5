#include "game/ui/lesson_panel.hpp"

#include <algorithm>
#include <optional>

#include "game/ui/imgui_versions.hpp"

namespace salvo {
namespace {

void lesson_buttons(const char* go_on, bool can_go_on, LessonAction action, const char* leave,
                    Ui& ui) {
  const float width = share_of_row(2);
  ImGui::BeginDisabled(!can_go_on);
  if (toggle_button(go_on, can_go_on, palette::active, width)) ui.requests.emplace_back(action);
  ImGui::EndDisabled();
  ui.areas.lesson_button = Area::of_last_item();
  if (leave == nullptr) return;
  ImGui::SameLine();
  if (button(leave, width)) ui.requests.emplace_back(LessonAction::leave);
  ui.areas.leave_lesson_button = Area::of_last_item();
}

std::optional<Area> area_of(LessonPage::Pointer pointer, bool shows_details,
                            const WidgetAreas& areas) {
  const auto under_more = [&](const auto& row, auto choice) {
    return shows_details ? row.at(static_cast<std::size_t>(choice)) : areas.details_button;
  };
  switch (pointer) {
    case LessonPage::Pointer::none: break;
    case LessonPage::Pointer::counts: return areas.counts;
    case LessonPage::Pointer::pool_size: return areas.pool_slider;
    case LessonPage::Pointer::drop: return under_more(areas.overflow_buttons, Overflow::drop);
    case LessonPage::Pointer::recycle: return under_more(areas.overflow_buttons, Overflow::recycle);
    case LessonPage::Pointer::grow: return under_more(areas.overflow_buttons, Overflow::grow);
    case LessonPage::Pointer::park: return under_more(areas.strategy_buttons, Strategy::park);
    case LessonPage::Pointer::stacked: return under_more(areas.strategy_buttons, Strategy::stacked);
    case LessonPage::Pointer::held: return under_more(areas.flight_buttons, Flight::held);
    case LessonPage::Pointer::coast: return under_more(areas.flight_buttons, Flight::coast);
    case LessonPage::Pointer::record: return areas.record_button;
    case LessonPage::Pointer::rewind: return areas.rewind_button;
    case LessonPage::Pointer::compare: return areas.compare_button;
  }
  return std::nullopt;
}

void point_at(const Area& area) {
  constexpr Colour marker = rgb(0x8CF5A8);
  const float gap = scaled(3);
  ImGui::GetForegroundDrawList()->AddRect({area.low.x - gap, area.low.y - gap},
                                          {area.high.x + gap, area.high.y + gap}, packed(marker),
                                          scaled(7), 0, scaled(2.5F));
}

}  // namespace

void draw_lesson(const LessonPage& page, bool overlay_open, bool shows_details, Ui& ui) {
  ui.dock.begin_banner("lesson", 620);
  const Label progress("{} of {}", page.step, page.steps);
  text(page.title, palette::active);
  ImGui::SameLine(imgui::content_right() - text_width(progress, Font::small));
  text(progress, palette::muted, Font::small);
  wrapped_text_in_lines(is_compact() ? 2 : 3, page.text, palette::text,
                        is_compact() ? Font::small : Font::body);
  if (!overlay_open) {
    if (button("Open the overlay to go on", -FLT_MIN))
      ui.requests.emplace_back(WorldAction::toggle_overlay);
  } else if (const auto area = area_of(page.points_at, shows_details, ui.areas)) {
    point_at(*area);
  }
  const bool is_last = page.is_done && page.step == page.steps;
  lesson_buttons(is_last ? "Finish" : "Next", page.is_done, LessonAction::next,
                 is_last ? nullptr : "Skip the lesson", ui);
  ui.dock.end();
}

float draw_lesson_offer(const Area& room, Ui& ui) {
  const float width = scaled(404);
  ImGui::PushFont(font(Font::small));
  begin_bar("offer", {{room.high.x - width, room.low.y}, {room.high.x, room.low.y + bar_height()}});
  ImGui::AlignTextToFramePadding();
  text("New? See how bodies are pooled.", palette::text, Font::small);
  ImGui::SameLine();
  lesson_buttons("Show me", true, LessonAction::start, "No thanks", ui);
  ImGui::End();
  ImGui::PopFont();
  return width;
}

}  // namespace salvo
