#include "game/ui/duel_hud.hpp"

#include <cmath>

#include "game/ui/duel_pool.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/theme.hpp"

namespace salvo {
namespace {

/// `share` of it is filled, from the left if that is above zero and else from the right.
void draw_gauge(ImDrawList& list, const Area& area, float share, Colour colour) {
  const float rounding = area.height() / 2;
  list.AddRectFilled(area.low, area.high, packed(palette::button), rounding);
  if (share == 0) return;
  const float width = std::max(std::abs(share) * area.width(), area.height());
  const float left = share > 0 ? area.low.x : area.high.x - width;
  list.AddRectFilled({left, area.low.y}, {left + width, area.high.y}, packed(colour), rounding);
}

float health_share(const Duel& duel, PlayerId player) {
  return static_cast<float>(duel.tank(player).health()) / static_cast<float>(duel.def().health);
}

void draw_health(const Duel& duel, const Match& match, PlayerId player, const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour colour = palette::players.at(player);
  const bool is_left = player == 0;
  text_at(list, {is_left ? area.low.x : area.high.x, area.low.y + scaled(3)}, is_left ? 0 : 1,
          shortened(match.name_of(player), area.width() - scaled(44), Font::body), colour,
          Font::body);
  text_at(list, {is_left ? area.high.x : area.low.x, area.low.y}, is_left ? 1 : 0,
          Label("{}", duel.tank(player).health()), palette::text, Font::heading);
  draw_gauge(list, {{area.low.x, area.high.y - scaled(9)}, area.high},
             (is_left ? 1.0F : -1.0F) * health_share(duel, player), colour);
}

/// An arrow from the middle, as long as the wind is strong.
void draw_wind(float share, const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 middle((area.low.x + area.high.x) / 2, area.high.y - scaled(6));
  text_at(list, {middle.x, area.low.y + scaled(4)}, 0.5F,
          share == 0 ? Label("No wind") : Label("Wind {:.0f}", 10 * std::abs(share)), palette::text,
          Font::small);
  list.AddLine({area.low.x, middle.y}, {area.high.x, middle.y}, packed(palette::button), scaled(3));
  list.AddCircleFilled(middle, scaled(3), packed(palette::muted));
  if (share == 0) return;
  const float head = std::copysign(scaled(10), share);
  const float neck = middle.x + share * (area.width() / 2 - std::abs(head));
  list.AddLine(middle, {neck, middle.y}, packed(palette::active), scaled(5));
  const float turn = std::copysign(scaled(7), share);  // So that its corners go clockwise.
  list.AddTriangleFilled({neck, middle.y - turn}, {neck + head, middle.y}, {neck, middle.y + turn},
                         packed(palette::active));
}

Label state_of_turn(const Simulation& simulation, const GameStatus& status) {
  const Duel& duel = *simulation.duel();
  const PlayerId player = duel.player();
  const std::string_view name = status.match.name_of(player);
  const bool is_you = !status.watching && status.match.is_alone_here(player);
  if (status.in_past) return Label("The winning shot, in slow motion");
  switch (duel.phase()) {
    case Duel::Phase::aiming: return is_you ? Label("Your turn") : Label("{}'s turn", name);
    case Duel::Phase::flying:
      return Label("{} fired: {}", is_you ? "You" : name,
                   simulation.cannon().weapons()[duel.turns().back().weapon].title);
    case Duel::Phase::fuses: return Label("A charge goes off");
    case Duel::Phase::flooding: return Label("The water is rising");
    default: return Label("A tank is destroyed");
  }
}

std::optional<Label> warning_for(const Simulation& simulation, const GameStatus& status) {
  const Duel& duel = *simulation.duel();
  if (duel.phase() != Duel::Phase::aiming || !status.match.is_here(duel.player()))
    return std::nullopt;
  if (const auto charge = charge_warning(simulation)) return charge;
  if (duel.tank(duel.player()).is_buried(simulation.earth()))
    return Label("Buried! Any shot blows a way out.");
  if (duel.is_drowning(duel.player()))
    return Label("Drowning costs {} after every turn. Drive out if you can.", Tank::drowning_harm);
  const std::size_t dry_turns = duel.def().dry_turns;
  if (duel.turn_number() + 1 >= dry_turns)
    return Label("The water rises to the dashed line after this turn.");
  if (duel.turn_number() + 4 >= dry_turns)
    return Label("The water starts to rise in {} turns.", dry_turns - duel.turn_number());
  return std::nullopt;
}

void draw_drive_button(const Duel& duel, int direction, Ui& ui) {
  toggle_button(direction < 0 ? "← A" : "D →", duel.driven_direction() == direction,
                palette::active, scaled(54));
  if (ImGui::IsItemActivated()) ui.requests.emplace_back(Command(Drive{KeyPair::a_d, direction}));
  if (ImGui::IsItemDeactivated()) ui.requests.emplace_back(Command(Drive{KeyPair::a_d, 0}));
  tooltip("Hold to drive. Each turn has fuel for six metres.");
  ImGui::SameLine(0, scaled(6));
}

}  // namespace

float draw_duel_scoreboard(const Simulation& simulation, const GameStatus& status, ImVec2 top) {
  const Duel& duel = *simulation.duel();
  const float width = scaled(duel_scoreboard_width);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
  begin_panel("duel", top, {0.5F, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, scaled(36)});
  const Area row = Area::of_last_item();
  const auto part = [&](float from, float to) {
    return Area{{row.low.x + from * row.width(), row.low.y},
                {row.low.x + to * row.width(), row.high.y}};
  };
  draw_health(duel, status.match, 0, part(0, 0.34F));
  draw_wind(duel.wind_share(), part(0.38F, 0.62F));
  draw_health(duel, status.match, 1, part(0.66F, 1));

  centred_text(state_of_turn(simulation, status), duel.finish() || status.in_past
                                                      ? palette::text
                                                      : palette::players.at(duel.player()));
  if (const auto warning = warning_for(simulation, status))
    centred_text(*warning, palette::flame, Font::small);
  if (const auto news = pool_news(simulation, status.match); news && !status.in_past)
    wrapped_text(*news, palette::active, Font::small);
  return end_panel();
}

void draw_tank_labels(const Simulation& simulation, const Match& match, const Camera& camera,
                      float alpha) {
  const Duel& duel = *simulation.duel();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const Cannon& cannon : simulation.cannons()) {
    const PlayerId player = cannon.player();
    if (duel.tank(player).health() == 0) continue;
    // Under the tracks, clear of the barrel and the aiming line.
    const b2Vec2 at =
        camera.to_screen(duel.tank(player).prop().pose_at(alpha).position - b2Vec2(0, 1.1F));
    const Colour colour = palette::players.at(player);
    const bool has_turn = duel.phase() == Duel::Phase::aiming && duel.player() == player;
    draw_gauge(list, {{at.x - scaled(24), at.y}, {at.x + scaled(24), at.y + scaled(5)}},
               health_share(duel, player), colour);
    const std::string_view name = match.name_of(player);
    const float half = text_width(name, Font::small) / 2 + scaled(6);
    list.AddRectFilled({at.x - half, at.y + scaled(8)}, {at.x + half, at.y + scaled(26)},
                       packed(has_turn ? colour : faded(palette::night, 0.55F)), scaled(5));
    text_at(list, {at.x, at.y + scaled(9)}, 0.5F, name, has_turn ? palette::night : colour,
            Font::small);
  }
}

float draw_driving_bar(const Simulation& simulation, bool can_act, float right, Ui& ui) {
  const Duel& duel = *simulation.duel();
  const Cannon& cannon = simulation.cannon();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(6), scaled(4)});
  begin_panel("driving", {scaled(20), ImGui::GetIO().DisplaySize.y - scaled(5)}, {0, 1});
  ImGui::PushFont(font(Font::small));
  ImGui::BeginDisabled(!can_act);
  draw_drive_button(duel, -1, ui);
  draw_drive_button(duel, 1, ui);
  ImGui::EndDisabled();

  ImGui::Dummy({scaled(290), ImGui::GetFrameHeight()});
  const Area area = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = area.low.y + ImGui::GetStyle().FramePadding.y;
  text_at(list, {area.low.x + scaled(2), y}, 0, "Fuel", palette::muted, Font::small);
  draw_gauge(
      list, {{area.low.x + scaled(34), y + scaled(5)}, {area.low.x + scaled(114), y + scaled(12)}},
      can_act ? static_cast<float>(duel.fuel_steps()) / Turn::fuel_steps : 0, palette::active);
  if (can_act) {
    const b2Vec2 direction = cannon.direction();
    text_at(
        list, {area.low.x + scaled(128), y}, 0,
        Label("Angle {:.0f}°   Power {:.0f}%",
              std::atan2(direction.y, std::abs(direction.x)) * 180 / b2_pi, 100 * cannon.power()),
        palette::text, Font::small);
  }
  ImGui::PopFont();
  const ImVec2 corner(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetWindowPos().y);
  ImGui::End();
  ImGui::PopStyleVar();

  constexpr auto hints = std::to_array<KeyHint>({{"Mouse", "aim; further is harder"},
                                                 {"Click", "fire"},
                                                 {"1-9", "weapon"},
                                                 {"Arrows", "fine aim"},
                                                 {"Enter", "fire"},
                                                 {"T", "fast-forward"},
                                                 {"Esc", "opponent"}});
  draw_hints(simulation, hints, corner.x, right);
  return corner.y;
}

}  // namespace salvo
