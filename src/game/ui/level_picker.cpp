#include "game/ui/level_picker.hpp"

#include "game/ui/miniature.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

/// Pair it with ImGui::EndChild().
void begin_shelves() {
  ImGui::BeginChild("cards",
                    {0, std::clamp(ImGui::GetIO().DisplaySize.y - scaled(90), 1.0F, scaled(640))},
                    false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
}

/// With no `still`, it shows the scene as it starts.
bool draw_card(const Scene& scene, SDL_Texture* still, std::size_t index, std::string_view title,
               const BestResult& best, bool focused, float width) {
  const float picture_height = std::round(0.5F * width);
  const bool clicked = ImGui::InvisibleButton(
      Label("card {}", index).c_str(), {width, picture_height + scaled(scene.level ? 46 : 28)});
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

void draw_level_picker(std::span<const ShippedScene> levels, const Profile& profile,
                       std::size_t focus, bool scrolls_to_focus, Requests& requests) {
  // By Backdrop, since each world has its own.
  constexpr std::array worlds{"Foothills", "Dunes", "Harbour", "Foundry", "Space", "Highlands"};
  begin_dialog("levels", 1040, ImGui::GetIO().DisplaySize.x);
  int stars = 0;
  for (const ShippedScene& level : levels) stars += profile.best(level.id).stars;
  text("Levels", palette::text, Font::heading);
  ImGui::SameLine(0, scaled(16));
  text(Label("{} of {} stars", stars, 3 * levels.size()), palette::active, Font::heading);

  const float button_width = scaled(130);
  ImGui::SameLine(0, std::max(ImGui::GetContentRegionAvail().x - ImGui::GetItemRectMax().x +
                                  ImGui::GetCursorScreenPos().x - 2 * button_width - scaled(8),
                              0.0F));
  if (toggle_button("Playground", focus == levels.size(), palette::active, button_width))
    requests.emplace_back(OpenLevel{levels.size()});
  ImGui::SameLine();
  if (ImGui::Button("Close (Esc)", {button_width, 0})) requests.emplace_back(Navigation::back);

  begin_shelves();
  const float width = std::max(share_of_row(level_picker_columns), 1.0F);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Scene& level = levels[i].scene;
    if (i == 0 || level.shown_backdrop() != levels[i - 1].scene.shown_backdrop())
      text(worlds.at(static_cast<std::size_t>(level.shown_backdrop())), palette::muted);
    if (i % level_picker_columns != 0) ImGui::SameLine();
    if (draw_card(level, nullptr, i, Label("{}  {}", i + 1, level.name), profile.best(levels[i].id),
                  i == focus, width))
      requests.emplace_back(OpenLevel{i});
    if (i == focus && scrolls_to_focus) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
  ImGui::End();
}

void draw_gallery(std::span<const GalleryCard> cards, std::size_t focus, bool scrolls_to_focus,
                  Stills& stills, Requests& requests) {
  constexpr std::array headings{"Yours", "Scenes", "Benchmarks, for measuring"};
  begin_dialog("gallery", 940, ImGui::GetIO().DisplaySize.x);
  const float button_width = std::max(share_of_row(4), 1.0F);
  for (const auto& [label, action] :
       {std::pair<const char*, Request>{"Build a new one", FileAction::new_scene},
        {"Open a file", FileAction::open_scene},
        {"Copy link to this scene", PageAction::copy_link},
        {"Close (Esc)", Navigation::back}}) {
    if (is(action, PageAction::copy_link) && platform::page == nullptr) continue;
    if (ImGui::Button(label, {button_width, 0})) requests.emplace_back(action);
    ImGui::SameLine();
  }
  ImGui::NewLine();
  begin_shelves();
  const float width = std::max(share_of_row(gallery_columns), 1.0F);
  for (std::size_t i = 0, column = 0; i < cards.size(); ++i, ++column) {
    const GalleryCard& card = cards[i];
    if (i == 0 || card.shelf != cards[i - 1].shelf) {
      text(headings.at(static_cast<std::size_t>(card.shelf)), palette::text, Font::heading);
      column = 0;
    }
    if (column % gallery_columns != 0) ImGui::SameLine();
    SDL_Texture* const still = card.id.empty() ? nullptr : stills.of(card.id);
    if (draw_card(card.scene, still, i, card.scene.name, card.best, i == focus, width))
      requests.emplace_back(OpenFromGallery{i});
    if (i == focus && scrolls_to_focus) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace salvo
