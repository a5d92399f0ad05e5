#include "game/ui/duel_hud.hpp"

#include <cmath>

#include "game/ui/drive_panel.hpp"
#include "game/ui/duel_pool.hpp"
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

}  // namespace

Range duel_scoreboard_widths() {
  return {scaled(264), scaled(440)};
}

void draw_duel_scoreboard(const Simulation& simulation, const Match& match, const Area& area) {
  const Duel& duel = *simulation.duel();
  begin_bar("duel", area, ImGuiWindowFlags_NoInputs);
  const float left = area.low.x + scaled(10);
  const float width = area.width() - scaled(20);
  const auto part = [&](float from, float to) {
    return Area{{left + from * width, area.low.y + scaled(4)},
                {left + to * width, area.high.y - scaled(7)}};
  };
  draw_health(duel, match, 0, part(0, 0.36F));
  draw_wind(duel.wind_share(), part(0.39F, 0.61F));
  draw_health(duel, match, 1, part(0.64F, 1));
  ImGui::End();
}

void draw_duel_caption(const Simulation& simulation, const GameStatus& status) {
  const Duel& duel = *simulation.duel();
  text(state_of_turn(simulation, status),
       duel.finish() || status.in_past ? palette::text : palette::players.at(duel.player()),
       is_compact() ? Font::body : Font::heading);
  if (const auto warning = warning_for(simulation, status))
    text(*warning, palette::flame, Font::small);
  if (const auto news = pool_news(simulation, status.match); news && !status.in_past) {
    text(*news, palette::active, Font::small);
  } else if (duel.turns().empty()) {
    text(
        "Both sides' shots share the pool at the top, and mines and charges keep their places in "
        "it.",
        palette::text, Font::small);
  }
  if (is_upright() && duel.turns().size() < 2)
    text("Turn the screen sideways for a closer view.", palette::text, Font::small);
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

float driving_bar_width() {
  return key_pair_width() + scaled(190);
}

void draw_driving_bar(const Simulation& simulation, bool can_act, const Area& area, Ui& ui) {
  const Duel& duel = *simulation.duel();
  ImGui::PushFont(font(Font::small));
  begin_bar("driving", area);
  ImGui::BeginDisabled(!can_act);
  draw_key_pair(KeyPair::a_d, duel.driven_direction(), false,
                "Hold to drive. Each turn has fuel for six metres.", ui);
  ImGui::EndDisabled();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner(ImGui::GetItemRectMax().x + scaled(8), area.low.y + scaled(7));
  text_at(list, corner, 0, "Fuel", palette::muted, Font::small);
  draw_gauge(list,
             {{corner.x + scaled(36), corner.y + scaled(4)},
              {area.high.x - scaled(12), corner.y + scaled(11)}},
             can_act ? static_cast<float>(duel.fuel_steps()) / Turn::fuel_steps : 0,
             palette::active);
  if (can_act) {
    const Cannon& cannon = simulation.cannon();
    const b2Vec2 direction = cannon.direction();
    text_at(
        list, {corner.x, corner.y + scaled(18)}, 0,
        Label("Angle {:.0f}°  Power {:.0f}%",
              std::atan2(direction.y, std::abs(direction.x)) * 180 / b2_pi, 100 * cannon.power()),
        palette::text, Font::small);
  }
  ImGui::End();
  ImGui::PopFont();
}

}  // namespace salvo
