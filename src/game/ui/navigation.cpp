#include "game/ui/navigation.hpp"

#include <array>

#include "game/ui/buttons.hpp"
#include "game/ui/dock.hpp"
#include "game/ui/targets.hpp"

namespace salvo {
namespace {

struct PlaceFace {
  Place place;
  const char* name;
  const char* tip;
};

constexpr auto place_faces = std::to_array<PlaceFace>({
    {Place::levels, "Levels", "The campaign, in five worlds (Esc)."},
    {Place::duel, "Duel", "Two tanks take turns, against the computer or a friend (U)."},
    {Place::sandbox, "Sandbox", "Pour, paint, dig, burn and drop things (G)."},
    {Place::build, "Build", "Edit this scene, or make your own (E)."},
    {Place::scenes, "Scenes", "Dams, volcanoes, machines, and the scenes that you have made."},
});

/// Scenes is in the menu, and on the bar only if there is room.
std::span<const PlaceFace> faces_on_bar() {
  return std::span(place_faces).first(place_faces.size() - (is_compact() ? 1 : 0));
}

float snug_width(const char* name) {
  return std::max(text_width(name, Font::small) + scaled(is_compact() ? 12 : 22), target_size());
}

float snug_row_width(const char* last) {
  float width = snug_width(last);
  for (const PlaceFace& face : faces_on_bar()) width += snug_width(face.name) + scaled(3);
  return width;
}

/// Ends with a button of the caller's, and shares `width` among them all.
bool draw_places(std::optional<Place> here, bool suggests_levels, const char* last, float width,
                 Requests& requests) {
  const float extra =
      std::floor((width - snug_row_width(last)) / static_cast<float>(faces_on_bar().size() + 1));
  for (const PlaceFace& face : faces_on_bar()) {
    const bool is_suggested = suggests_levels && face.place == Place::levels;
    if (toggle_button(face.name, face.place == here || is_suggested,
                      is_suggested ? palette::active : palette::text,
                      snug_width(face.name) + extra))
      requests.emplace_back(face.place);
    tooltip(face.tip);
    ImGui::SameLine(0, scaled(3));
  }
  return button(last, snug_width(last) + extra);
}

}  // namespace

float places_bar_width() {
  return snug_row_width("Menu") + scaled(surface().fit.for_fingers ? 8 : 16);
}

void draw_places_bar(const Area& area, std::optional<Place> here, bool suggests_levels,
                     Requests& requests) {
  ImGui::PushFont(font(Font::small));
  const float taller = surface().fit.for_fingers ? 0 : scaled(4);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y + taller});
  begin_bar("places", area);
  if (draw_places(here, suggests_levels, "Menu", ImGui::GetContentRegionAvail().x, requests))
    requests.emplace_back(AppAction::toggle_menu);
  tooltip("Help, settings, your files and the playground.");
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

void draw_places_head(Place here, Requests& requests) {
  ImGui::PushFont(font(Font::small));
  if (draw_places(here, false, "Close", ImGui::GetContentRegionAvail().x, requests))
    requests.emplace_back(Navigation::back);
  ImGui::PopFont();
}

void draw_main_menu(const GameStatus& status, Requests& requests) {
  begin_dialog("menu", 440);
  button_rows(
      {{"Go on (Esc)", Navigation::back, nullptr, true}, {"Restart (R)", WorldAction::restart}},
      requests);
  ImGui::Separator();
  button_rows({{"Levels", Place::levels},
               {status.has_match_under_way ? "Resume duel" : "Duel", Place::duel},
               {"Playground", Place::playground},
               {"Scenes", Place::scenes},
               {"Sandbox", Place::sandbox},
               {"Build", Place::build}},
              requests);
  ImGui::Separator();
  button_rows({{"Help (F1)", AppAction::toggle_help},
               {"Settings (O)", AppAction::toggle_settings},
               {"Your files (F3)", AppAction::toggle_files},
               {"The pool's lesson", LessonAction::start}},
              requests);
  ImGui::End();
}

}  // namespace salvo
