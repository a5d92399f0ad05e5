#include "game/ui/duel_pool.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/theme.hpp"
#include "game/ui/weapon_bar.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr std::size_t most_bodies_shown = 12;

/// That of the weapon that fires a kind, or bursts into it.
const WeaponDef* weapon_behind(const Simulation& simulation, KindId kind) {
  for (const WeaponDef& weapon : simulation.cannon().weapons()) {
    const auto& burst = simulation.kinds()[weapon.projectile].burst;
    if (weapon.projectile == kind || (burst && burst->projectile == kind)) return &weapon;
  }
  return nullptr;
}

void draw_body(const Simulation& simulation, const Shot* shot, bool is_doomed, const Area& area) {
  const ImVec2 centre((area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.low, area.high, packed(palette::well), scaled(6));
  if (shot == nullptr) {
    list.AddCircleFilled(centre, scaled(5), packed(palette::reserved));
    return;
  }
  const Colour colour = palette::players.at(player_of(*shot));
  const WeaponDef* weapon = weapon_behind(simulation, shot->kind);
  list.AddRect(area.low, area.high, packed(colour), scaled(6), 0, scaled(2));
  draw_weapon_icon(centre, weapon != nullptr ? weapon->icon : WeaponIcon::ball, packed(colour));
  if (!is_doomed) return;
  list.AddLine(area.low, area.high, packed(palette::white), scaled(2));
  list.AddLine({area.low.x, area.high.y}, {area.high.x, area.low.y}, packed(palette::white),
               scaled(2));
}

/// The rounds that it has left of weapons that take the whole pool, or UINT32_MAX for no end of
/// them.
std::uint32_t clearing_rounds(const Simulation& simulation, PlayerId player) {
  const Cannon& cannon = simulation.cannons()[player];
  std::uint32_t rounds = 0;
  for (std::size_t i = 0; i < cannon.weapons().size(); ++i) {
    const PoolForecast forecast =
        forecast_pool(cannon.weapons()[i], simulation.kinds(), simulation.shots());
    if (forecast.wanted == 0 || forecast.wanted < simulation.pool().def().size) continue;
    const auto left = cannon.rounds_left(i);
    if (!left) return UINT32_MAX;
    rounds += *left;
  }
  return rounds;
}

/// Such as "2 mines of yours and 1 charge of Easy's". Precondition: there is one.
Label in_words(const TrapTally& tally, const Match& match) {
  const auto share = [&](PlayerId player) {
    const std::uint32_t mines = tally.mines.at(player);
    const std::uint32_t charges = tally.charges.at(player);
    const Label owner =
        match.is_alone_here(player) ? Label("yours") : Label("{}'s", match.name_of(player));
    return Label("{}{}{} of {}", mines > 0 ? counted(mines, "mine") : "",
                 mines > 0 && charges > 0 ? " and " : "",
                 charges > 0 ? counted(charges, "charge") : "", owner.c_str());
  };
  const auto has_any = [&](PlayerId player) {
    return tally.mines.at(player) + tally.charges.at(player) > 0;
  };
  if (!has_any(0) || !has_any(1)) return share(has_any(0) ? 0 : 1);
  return Label("{}, and {}", share(0).c_str(), share(1).c_str());
}

/// Whether laying a trap is worth it turns on this.
Label rivals_answer(const Simulation& simulation, const Match& match) {
  const PlayerId rival = rival_of(simulation.duel()->player());
  const std::uint32_t rounds = clearing_rounds(simulation, rival);
  if (rounds == 0) return Label("{} has no volley left to clear this with.", match.name_of(rival));
  if (rounds == UINT32_MAX) return Label("{} can clear this with a volley.", match.name_of(rival));
  return Label("{} can clear this with a volley, and has {} left.", match.name_of(rival), rounds);
}

std::optional<Label> pool_forecast(const Simulation& simulation, const Match& match) {
  const WeaponDef& weapon = simulation.cannon().weapon();
  const PoolForecast forecast = forecast_pool(weapon, simulation.kinds(), simulation.shots());
  if (forecast.starved > 0) {
    return Label(
        "The pool has bodies for only {} of its {} bomblets. Mines and charges hold the rest.",
        forecast.fragments - forecast.starved, forecast.fragments);
  }
  TrapTally recycled;
  for (const Traps::Trap& trap : simulation.duel()->traps().oldest(forecast.recycled))
    recycled.add(trap.shot, simulation.kinds()[trap.shot.kind]);
  if (recycled != TrapTally())
    return Label("Too few bodies are spare, so this clears {}.", in_words(recycled, match).c_str());
  if (simulation.kinds()[weapon.projectile].trap) return rivals_answer(simulation, match);
  return std::nullopt;
}

}  // namespace

void draw_pool_owners(const Simulation& simulation, const Area& area) {
  std::array<Shot, most_bodies_shown> oldest{};
  std::size_t held = 0;
  simulation.shots().for_each({.storage = Storage::body}, [&](const Shot& shot) {
    if (held == oldest.size() && shot.id > oldest.back().id) return;
    held = std::min(held + 1, oldest.size());
    oldest.at(held - 1) = shot;
    std::ranges::sort(std::span(oldest).first(held), {}, &Shot::id);
  });
  const bool is_aiming = simulation.duel()->phase() == Duel::Phase::aiming;
  const std::size_t doomed = is_aiming ? forecast_pool(simulation.cannon().weapon(),
                                                       simulation.kinds(), simulation.shots())
                                             .recycled
                                       : 0;

  tooltip(
      "One pool for both sides, with the oldest shot on the left. A shot that finds no body spare "
      "takes that one's.");
  const std::size_t count =
      std::clamp<std::size_t>(simulation.pool().def().size, 1, most_bodies_shown);
  const float pitch = area.width() / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const float left = std::round(area.low.x + pitch * static_cast<float>(i));
    draw_body(simulation, i < held ? &oldest.at(i) : nullptr, i < doomed,
              {{left, area.low.y}, {left + std::floor(pitch) - scaled(3), area.high.y}});
  }
}

std::optional<Label> pool_news(const Simulation& simulation, const Match& match) {
  const Duel& duel = *simulation.duel();
  const bool is_aiming = duel.phase() == Duel::Phase::aiming;
  if (const auto forecast = is_aiming && match.is_here(duel.player())
                                ? pool_forecast(simulation, match)
                                : std::nullopt)
    return forecast;

  // It stays up through the next player's aiming, since a shot is soon over.
  const auto& mark = duel.mark(is_aiming ? rival_of(duel.player()) : duel.player());
  if (!mark || duel.finish()) return std::nullopt;
  const std::string weapon =
      lower_case(simulation.cannon().weapons()[duel.turns().back().weapon].title);
  if (mark->starved > 0)
    return Label("The pool ran out, so that {} lost {} of its bomblets.", weapon, mark->starved);
  if (mark->recycled == TrapTally()) return std::nullopt;
  return Label("That {} cleared {}.", weapon, in_words(mark->recycled, match).c_str());
}

std::optional<Label> charge_warning(const Simulation& simulation) {
  const Duel& duel = *simulation.duel();
  const Tank& tank = duel.tank(duel.player());
  const bool can_clear = clearing_rounds(simulation, duel.player()) > 0;
  for (const Traps::Trap& trap : duel.traps().all()) {
    const ProjectileDef& kind = simulation.kinds()[trap.shot.kind];
    const float distance_m = tank.distance_to(trap.shot.position);
    if (duel.traps().turns_left(trap, duel.turn_number()) != 0U ||
        distance_m >= kind.blast->radius_m)
      continue;
    const bool rides =
        distance_m < 1.5F * kind.radius_m && trap.shot.position.y > tank.position().y;
    if (rides)
      return Label("The charge on your tank goes off after this turn.{}",
                   can_clear ? " Fire a volley." : "");
    return Label("A charge goes off after this turn. Drive away{}.",
                 can_clear ? ", or fire a volley" : "");
  }
  return std::nullopt;
}

}  // namespace salvo
