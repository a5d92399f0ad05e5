#include "game/ui/weapon_bar.hpp"

#include "game/render/looks.hpp"
#include "game/ui/buttons.hpp"
#include "game/ui/targets.hpp"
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

constexpr float weapon_gap = 3;
/// At UI scale 1. A card has room for its weapon's name only at the second.
constexpr Range weapon_widths{43, 132};

bool draw_weapon_card(const Simulation& simulation, const Cannon& cannon, std::size_t index,
                      float width) {
  const WeaponDef& weapon = cannon.weapons()[index];
  const auto rounds = cannon.rounds_left(index);
  const bool selected = index == cannon.selected();
  const Colour colour =
      faded(colour_of(simulation.kinds(), weapon.projectile), rounds == 0U ? 0.3F : 1);
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = blank_button(weapon.title.c_str(), {width, bar_height()});
  ImGui::PopID();
  const Area card = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(card.low, card.high,
                     packed(selected || ImGui::IsItemHovered() ? palette::button : palette::panel),
                     scaled(8));
  if (selected)
    list.AddRect({card.low.x + 1, card.low.y + 1}, {card.high.x - 1, card.high.y - 1},
                 packed(colour), scaled(8), 0, scaled(2));
  const std::string_view key = std::string_view("1234567890-=").substr(index, 1);
  tooltip_above(Label("{} ({}). {}", weapon.title, key, weapon.about));
  if (surface().device == Device::mouse && !surface().fit.for_fingers)
    text_at(list, {card.low.x + scaled(5), card.low.y + scaled(2)}, 0, key,
            faded(palette::muted, 0.7F), Font::small);

  const Label count =
      rounds ? count_label(std::uint64_t{*rounds} * (weapon.automatic ? weapon.count : 1))
             : Label("");
  const Colour ink = rounds == 0U ? palette::alarm : palette::text;
  if (width < scaled(weapon_widths.high)) {
    const float middle = card.low.x + width / 2;
    draw_weapon_icon({middle, card.low.y + (rounds ? scaled(16) : bar_height() / 2)}, weapon.icon,
                     packed(colour));
    text_at(list, {middle, card.high.y - scaled(19)}, 0.5F, count, ink, Font::small);
    return clicked;
  }
  draw_weapon_icon({card.low.x + scaled(25), card.low.y + bar_height() / 2}, weapon.icon,
                   packed(colour));
  const float left = card.low.x + scaled(43);
  text_at(list, {left, card.low.y + (rounds ? scaled(5) : bar_height() / 2 - scaled(7))}, 0,
          shortened(weapon.title, width - scaled(45), Font::small),
          selected ? palette::text : palette::muted, Font::small);
  text_at(list, {left, card.high.y - scaled(26)}, 0, count, ink, Font::heading);
  return clicked;
}

std::size_t weapons_in_a_row(std::size_t count, float width) {
  const auto most = std::max<std::size_t>(
      static_cast<std::size_t>((width + scaled(weapon_gap)) /
                               (scaled(weapon_widths.low) + scaled(weapon_gap))),
      1);
  const std::size_t rows = (count + most - 1) / most;
  return (count + rows - 1) / rows;
}

}  // namespace

BottomBars dock_bottom_bars(std::size_t weapons, float drive_width, float least_rest, Dock& dock) {
  const float width = dock.room().width();
  const float drive_room = drive_width > 0 ? drive_width + dock_gap() : 0;
  const auto count = static_cast<float>(weapons);
  const auto row_of = [&](float card) {
    return count * (scaled(card) + scaled(weapon_gap)) - scaled(weapon_gap);
  };
  const float beside = width - drive_room - least_rest - dock_gap();
  const auto take_left = [](Area& row, float part) {
    const Area left{row.low, {row.low.x + part, row.high.y}};
    if (part > 0) row.low.x += part + dock_gap();
    return left;
  };

  BottomBars bars{.weapons = {}, .drive = {}, .rest = dock.take_bottom(bar_height())};
  if (drive_room + least_rest <= width) {
    bars.drive = take_left(bars.rest, drive_width);
  } else {
    Area row = dock.take_bottom(bar_height());
    bars.drive = take_left(row, drive_width);
  }
  if (weapons == 0) return bars;
  if (row_of(weapon_widths.low) <= beside) {
    const bool has_names = row_of(weapon_widths.high) <= beside;
    bars.weapons =
        take_left(bars.rest, has_names ? row_of(weapon_widths.high) : std::min(row_of(56), beside));
    return bars;
  }
  const float rows = std::ceil(count / static_cast<float>(weapons_in_a_row(weapons, width)));
  bars.weapons = dock.take_bottom(rows * (bar_height() + scaled(weapon_gap)) - scaled(weapon_gap));
  return bars;
}

void draw_weapon_bar(const Simulation& simulation, const Cannon& cannon, const Area& area,
                     Requests& requests) {
  const ImVec2 size(std::max(area.width(), 1.0F), area.height());
  ImGui::SetNextWindowSizeConstraints(size, size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(weapon_gap), scaled(weapon_gap)});
  begin_panel("weapons", area.low, {0, 0},
              ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  const std::size_t columns = weapons_in_a_row(cannon.weapons().size(), area.width());
  const float width = share_of_row(static_cast<int>(columns));
  for (std::size_t i = 0; i < cannon.weapons().size(); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    if (draw_weapon_card(simulation, cannon, i, width))
      requests.emplace_back(Command(SelectWeapon{static_cast<std::uint8_t>(i)}));
  }
  ImGui::End();
  ImGui::PopStyleVar(3);
}

}  // namespace salvo
