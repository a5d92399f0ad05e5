#include "game/ui/level_picker.hpp"

#include <algorithm>

#include "game/ui/buttons.hpp"
#include "game/ui/imgui_versions.hpp"
#include "game/ui/miniature.hpp"
#include "game/ui/navigation.hpp"
#include "game/ui/targets.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

/// It takes the rest of the dialog. Pair it with ImGui::EndChild().
void begin_shelves() {
  const float rest = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorPosY() -
                     ImGui::GetStyle().WindowPadding.y - scaled(14);
  imgui::begin_flat_child("cards", {0, std::clamp(std::floor(rest), 1.0F, scaled(640))});
}

/// With no `still`, it shows the scene as it starts.
bool draw_card(const Scene& scene, SDL_Texture* still, std::size_t index, std::string_view title,
               const BestResult& best, bool focused, float width) {
  const float picture_height = std::round(0.5F * width);
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = blank_button(
      Label("{}", title).c_str(), {width, picture_height + scaled(scene.level ? 46 : 28)}, focused);
  ImGui::PopID();
  if (surface().device == Device::gamepad) focused = ImGui::IsItemFocused();
  const Area card = Area::of_last_item();
  const bool lit = focused || ImGui::IsItemHovered();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(card.low, card.high, packed(lit ? palette::button : palette::well), scaled(4));
  const Area picture{card.low, {card.high.x, card.low.y + picture_height}};
  if (still != nullptr) {
    list.AddImage(reinterpret_cast<ImTextureID>(still), picture.low, picture.high);
  } else if (ImGui::IsItemVisible()) {
    draw_miniature(scene, picture);
  }
  if (lit)
    list.AddRect(card.low, card.high, packed(focused ? palette::active : palette::text), scaled(4),
                 0, scaled(2));

  const ImVec2 foot(card.low.x + scaled(9), card.low.y + picture_height + scaled(5));
  const Font size = width > scaled(180) ? Font::body : Font::small;
  text_at(list, foot, 0, shortened(title, width - scaled(14), size), palette::text, size);
  if (!scene.about.empty()) tooltip(scene.about);
  if (!scene.level) return clicked;
  for (int star = 0; star < 3; ++star) {
    draw_star({foot.x + scaled(7) + scaled(17) * static_cast<float>(star), foot.y + scaled(28)},
              scaled(8), star < best.stars ? palette::active : rgb(0x464D80));
  }
  const ImVec2 right(card.high.x - scaled(9), foot.y + scaled(21));
  if (best.stars > 0) {
    text_at(list, right, 1, count_label(best.score), palette::muted, Font::small);
  } else if (scene.level->fixed_pool && width > scaled(140)) {
    text_at(list, right, 1, "pool puzzle", palette::reserved, Font::small);
  }
  return clicked;
}

}  // namespace

int card_columns() {
  const float width = ImGui::GetIO().DisplaySize.x;
  if (width >= scaled(820)) return 6;
  return width >= scaled(460) ? 3 : 2;
}

std::span<const ShippedScene> first_world_of(std::span<const ShippedScene> levels) {
  const auto end = std::ranges::find_if(levels, [&](const ShippedScene& level) {
    return level.scene.shown_backdrop() != levels.front().scene.shown_backdrop();
  });
  return {levels.begin(), end};
}

const char* name_of_world(const Scene& level) {
  constexpr std::array worlds{"Foothills", "Dunes", "Harbour", "Foundry", "Space", "Highlands"};
  return worlds.at(static_cast<std::size_t>(level.shown_backdrop()));
}

WorldRecord record_of(std::span<const ShippedScene> levels, const Profile& profile) {
  WorldRecord record;
  for (const ShippedScene& level : levels) {
    const int stars = profile.best(level.id).stars;
    record.stars += stars;
    record.won += stars > 0 ? 1 : 0;
  }
  return record;
}

void draw_level_picker(std::span<const ShippedScene> levels, const Profile& profile,
                       std::size_t focus, bool scrolls_to_focus, Requests& requests) {
  begin_dialog("levels", 1040);
  draw_places_head(Place::levels, requests);
  begin_shelves();
  const auto columns = static_cast<std::size_t>(card_columns());
  const float width = std::max(share_of_row(card_columns()), 1.0F);
  for (std::size_t i = 0; i < levels.size();) {
    const auto world = first_world_of(levels.subspan(i));
    text(name_of_world(world.front().scene), palette::text, Font::heading);
    ImGui::SameLine(0, scaled(12));
    text(Label("{} of {} stars", record_of(world, profile).stars, 3 * world.size()),
         palette::active, Font::heading);
    for (std::size_t column = 0; column < world.size(); ++column, ++i) {
      if (column % columns != 0) ImGui::SameLine();
      if (draw_card(levels[i].scene, nullptr, i, Label("{}  {}", i + 1, levels[i].scene.name),
                    profile.best(levels[i].id), i == focus, width))
        requests.emplace_back(OpenLevel{i});
      if (i == focus && scrolls_to_focus) ImGui::SetScrollHereY();
    }
  }
  if (toggle_button("Playground", focus == levels.size(), palette::active, -FLT_MIN))
    requests.emplace_back(Place::playground);
  if (focus == levels.size() && scrolls_to_focus) ImGui::SetScrollHereY();
  ImGui::EndChild();
  ImGui::End();
}

void draw_gallery(std::span<const GalleryCard> cards, std::size_t focus, bool scrolls_to_focus,
                  Stills& stills, Requests& requests) {
  constexpr std::array headings{"Yours", "Scenes", "Benchmarks, for measuring"};
  begin_dialog("gallery", 1040);
  draw_places_head(Place::scenes, requests);
  begin_shelves();
  ImGui::PushFont(font(Font::small));
  button_rows({{"New scene", FileAction::new_scene},
               {"Open a file", FileAction::open_scene},
               {"Copy link", PageAction::copy_link, "An address that holds the scene in play.",
                false, platform::page != nullptr}},
              requests);
  ImGui::PopFont();
  const auto columns = static_cast<std::size_t>(card_columns());
  const float width = std::max(share_of_row(card_columns()), 1.0F);
  for (std::size_t i = 0, column = 0; i < cards.size(); ++i, ++column) {
    const GalleryCard& card = cards[i];
    if (i == 0 || card.shelf != cards[i - 1].shelf) {
      text(headings.at(static_cast<std::size_t>(card.shelf)), palette::text, Font::heading);
      column = 0;
    }
    if (column % columns != 0) ImGui::SameLine();
    SDL_Texture* const still = card.id.empty() ? nullptr : stills.of(card.id);
    if (draw_card(card.scene, still, i, card.scene.name, card.best, i == focus, width))
      requests.emplace_back(OpenFromGallery{i});
    if (i == focus && scrolls_to_focus) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace salvo
