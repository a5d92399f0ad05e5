#include "game/ui/weapon_bar.hpp"

#include "game/render/looks.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

void draw_weapon_icon(ImVec2 centre, WeaponIcon icon, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float unit = scaled(10) / 10;
  const auto at = [&](float x, float y) {
    return ImVec2(centre.x + unit * x, centre.y + unit * y);
  };
  const auto dot = [&](float x, float y, float radius) {
    list.AddCircleFilled(at(x, y), unit * radius, colour);
  };
  const auto fan = [&](int dots, float radius) {
    for (int i = 0; i < dots; ++i) {
      const float along = static_cast<float>(i + 1) / static_cast<float>(dots);
      dot(24 * along - 13, 9 * along * std::sin(2.4F * static_cast<float>(i)), radius);
    }
  };
  switch (icon) {
    case WeaponIcon::ball: dot(0, 0, 8.5F); break;
    case WeaponIcon::bullets:
      for (const float x : {-13.0F, -3.0F, 7.0F})
        list.AddRectFilled(at(x, -2), at(x + 7, 2), colour, 2 * unit);
      break;
    case WeaponIcon::pellets: fan(7, 2.2F); break;
    case WeaponIcon::spray: fan(22, 1.1F); break;
    case WeaponIcon::bomb:
      dot(-1, 2, 7);
      list.AddLine(at(2, -3), at(7, -8), colour, 2 * unit);
      list.AddCircleFilled(at(8, -9), 2 * unit, packed(palette::flame));
      break;
    case WeaponIcon::cluster:
      dot(0, 0, 3.5F);
      for (int i = 0; i < 8; ++i)
        dot(8.5F * std::cos(static_cast<float>(i) * b2_pi / 4),
            8.5F * std::sin(static_cast<float>(i) * b2_pi / 4), 1.8F);
      break;
    case WeaponIcon::arrow:
      list.AddLine(at(-13, 0), at(6, 0), colour, 2.5F * unit);
      list.AddTriangleFilled(at(5, -5), at(14, 0), at(5, 5), colour);
      break;
    case WeaponIcon::flame:
      dot(0, 4, 6);
      list.AddTriangleFilled(at(2, -11), at(6, 3), at(-5, 1), colour);
      list.AddTriangleFilled(at(-6, -5), at(0, 2), at(-6, 4), colour);
      list.AddCircleFilled(at(0, 5), 2.8F * unit, packed(palette::flame));
      break;
    case WeaponIcon::drill:
      list.AddRectFilled(at(-12, -3), at(-6, 3), colour);
      list.AddTriangleFilled(at(-6, -8), at(14, 0), at(-6, 8), colour);
      for (const float x : {-3.0F, 2.0F})
        list.AddLine(at(x, -7), at(x + 3, 7), packed(palette::panel), 1.4F * unit);
      break;
    case WeaponIcon::mound:
      list.PathArcTo(at(0, 8), 11 * unit, b2_pi, 2 * b2_pi);
      list.PathFillConvex(colour);
      for (const float x : {-7.0F, 0.0F, 7.0F}) dot(x, 0.3F * std::abs(x) - 8, 1.6F);
      break;
    case WeaponIcon::mine:
      dot(0, 0, 6);
      for (int i = 0; i < 4; ++i) {
        const b2Vec2 spike = 9.5F * b2Rot(static_cast<float>(i) * b2_pi / 4).GetXAxis();
        list.AddLine(at(spike.x, spike.y), at(-spike.x, -spike.y), colour, 1.8F * unit);
      }
      break;
    case WeaponIcon::charge:
      for (const float x : {-9.0F, -2.7F, 3.6F})
        list.AddRectFilled(at(x, -7), at(x + 5.4F, 9), colour, 1.5F * unit);
      list.AddLine(at(-9, 1), at(9, 1), packed(palette::panel), 2 * unit);
      list.AddLine(at(0, -7), at(3, -11), packed(palette::flame), 1.5F * unit);
      break;
    case WeaponIcon::drop:
      dot(0, 3, 6.5F);
      list.AddTriangleFilled(at(0, -10), at(5.7F, 0), at(-5.7F, 0), colour);
      break;
    case WeaponIcon::missile:
      list.AddBezierQuadratic(at(-13, 8), at(-11, -4), at(-3, -4), colour, 1.2F * unit);
      list.AddRectFilled(at(0, -6.5F), at(13, -1.5F), colour, 2.5F * unit);
      list.AddTriangleFilled(at(-2, -10), at(6, -4), at(-2, 2), colour);
      break;
  }
}

namespace {

bool draw_card(const Simulation& simulation, const Cannon& cannon, std::size_t index, float width) {
  const WeaponDef& weapon = cannon.weapons()[index];
  const auto rounds = cannon.rounds_left(index);
  const bool selected = index == cannon.selected();
  const Colour colour =
      faded(colour_of(simulation.kinds(), weapon.projectile), rounds == 0U ? 0.3F : 1);

  ImGui::PushID(static_cast<int>(index));
  const bool clicked = ImGui::InvisibleButton("card", {width, scaled(52)});
  ImGui::PopID();
  const Area card = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(card.low, card.high,
                     packed(selected || ImGui::IsItemHovered() ? palette::button : palette::panel),
                     scaled(8));
  if (selected) list.AddRect(card.low, card.high, packed(colour), scaled(8), 0, scaled(2));
  if (!selected && !weapon.about.empty()) tooltip(weapon.about);

  const float middle = card.low.x + width / 2;
  draw_weapon_icon({middle, card.low.y + scaled(18)}, weapon.icon, packed(colour));
  text_at(list, {card.low.x + scaled(8), card.low.y + scaled(4)}, 0,
          std::string_view("1234567890-=").substr(index, 1), palette::muted, Font::small);
  if (width > scaled(50)) {
    text_at(list, {middle, card.low.y + scaled(33)}, 0.5F,
            shortened(weapon.title, width - scaled(4), Font::small),
            selected ? palette::text : palette::muted, Font::small);
  }
  if (rounds) {
    const std::uint64_t shots = std::uint64_t{*rounds} * (weapon.automatic ? weapon.count : 1);
    text_at(list, {card.high.x - scaled(8), card.low.y + scaled(7)}, 1, count_label(shots),
            *rounds == 0 ? palette::alarm : palette::text,
            shots < 100 ? Font::heading : Font::small);
  }
  return clicked;
}

constexpr float card_gap = 5;

float card_width(const Cannon& cannon, float free_width) {
  const float share = (free_width - scaled(16)) / static_cast<float>(cannon.weapons().size());
  const bool counts_rounds = std::ranges::any_of(
      cannon.weapons(), [](const WeaponDef& weapon) { return weapon.ammo.has_value(); });
  return std::clamp(std::floor(share) - scaled(card_gap), 1.0F, scaled(counts_rounds ? 124 : 96));
}

}  // namespace

float weapon_bar_right(const Cannon& cannon, float free_width) {
  const float cards = static_cast<float>(cannon.weapons().size()) *
                      (card_width(cannon, free_width) + scaled(card_gap));
  return scaled(20) + std::max(cards, text_width(cannon.weapon().about, Font::small));
}

void draw_weapon_bar(const Simulation& simulation, const Cannon& cannon, float free_width,
                     float bottom, Requests& requests) {
  const float width = card_width(cannon, free_width);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(2), scaled(2)});
  begin_panel("weapons", {scaled(18), bottom}, {0, 1}, ImGuiWindowFlags_NoBackground);
  for (std::size_t i = 0; i < cannon.weapons().size(); ++i) {
    if (i > 0) ImGui::SameLine(0, scaled(card_gap));
    if (draw_card(simulation, cannon, i, width))
      requests.emplace_back(Command(SelectWeapon{static_cast<std::uint8_t>(i)}));
  }
  const ImVec2 above(ImGui::GetWindowPos().x + scaled(2), ImGui::GetWindowPos().y - scaled(19));
  ImGui::End();
  ImGui::PopStyleVar();

  const bool in_flight = cannon.has_shells_in_flight() && simulation.duel() == nullptr;
  const std::string_view caption =
      in_flight ? std::string_view("Click again to burst it!") : cannon.weapon().about;
  if (caption.empty()) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({above.x - scaled(5), above.y - scaled(2)},
                     {above.x + text_width(caption, Font::small) + scaled(5), above.y + scaled(17)},
                     packed(faded(palette::panel, caption_background_alpha(simulation))),
                     scaled(5));
  text_at(list, above, 0, caption, in_flight ? palette::active : palette::text, Font::small);
}

}  // namespace salvo
