#include "world/duel/computer.hpp"

#include <cmath>

namespace salvo {
namespace {

constexpr std::array drives_m{0.0F, -2.0F, 2.0F, -4.0F, 4.0F, -5.8F, 5.8F};
constexpr std::array flights_s{0.9F, 1.5F, 2.0F, 2.4F, 2.8F, 3.2F, 3.7F, 4.3F, 5.0F};
/// Each is one prediction, which is the costly part.
constexpr std::size_t arcs_in_a_tick = 2;
/// These two are for the eye of whoever is watching.
constexpr std::size_t scouting_ticks = 30;
constexpr std::size_t swinging_ticks = 40;
constexpr std::size_t halting_ticks = 30;
/// What a scarce weapon must gain over one that never runs out, until the end is near.
constexpr float worth_of_a_spare_round = 4;

}  // namespace

Computer::Computer(const Simulation& simulation, const Skill& skill)
    : skill_(&skill),
      turn_number_(simulation.duel()->turn_number()),
      random_(simulation.settings().seed, 100 + turn_number_) {}

void Computer::enter(Stage stage) {
  stage_ = stage;
  ticks_in_stage_ = 0;
}

void Computer::play(const Simulation& simulation, std::vector<Command>& commands) {
  const Duel& duel = *simulation.duel();
  const Cannon& cannon = simulation.cannon();
  const PlayerId player = duel.player();
  const std::size_t tick = ticks_in_stage_++;
  switch (stage_) {
    case Stage::scouting:
      if (skill_->drives && tick < drives_m.size()) scout(simulation);
      if (tick < scouting_ticks) break;
      if (direction_ != 0) commands.emplace_back(Drive{KeyPair::a_d, direction_, player});
      enter(direction_ != 0 ? Stage::driving : Stage::ranging);
      break;
    case Stage::driving:
      if (steering(duel) != 0) break;
      commands.emplace_back(Drive{KeyPair::a_d, 0, player});
      enter(Stage::halting);
      break;
    case Stage::halting:
      if (tick >= halting_ticks && (!duel.tank(player).is_moving() || simulation.is_waiting()))
        enter(Stage::ranging);
      break;
    case Stage::ranging: {
      const std::size_t tries = cannon.weapons().size() * flights_s.size();
      for (std::size_t i = tick * arcs_in_a_tick; i < std::min((tick + 1) * arcs_in_a_tick, tries);
           ++i)
        try_arc(simulation, i / flights_s.size(), i % flights_s.size());
      if ((tick + 1) * arcs_in_a_tick < tries) break;
      swing_from_ = cannon.target() - cannon.position();
      swing_to_ = final_aim(simulation);
      commands.emplace_back(SelectWeapon{best_ ? best_->weapon : std::uint8_t{0}, player});
      enter(Stage::swinging);
      break;
    }
    case Stage::swinging: {
      const float left = 1 - std::min(static_cast<float>(tick) / (0.7F * swinging_ticks), 1.0F);
      commands.emplace_back(
          Aim{cannon.position() + swing_to_ + left * left * (swing_from_ - swing_to_), player});
      if (tick >= swinging_ticks) commands.emplace_back(Trigger{true, player});
      break;
    }
  }
}

void Computer::scout(const Simulation& simulation) {
  const Duel& duel = *simulation.duel();
  const float distance_m = drives_m.at(ticks_in_stage_ - 1);
  const auto worth = Tactics(simulation, *skill_).worth_of_drive(distance_m);
  const float whim = random_.between(0, 0.3F * skill_->whim);
  if (!worth || *worth + whim <= best_drive_worth_) return;
  best_drive_worth_ = *worth + whim;
  goal_x_ = duel.tank(duel.player()).position().x + distance_m;
  direction_ = (distance_m > 0 ? 1 : 0) - (distance_m < 0 ? 1 : 0);
}

int Computer::steering(const Duel& duel) const {
  const float left_m =
      static_cast<float>(direction_) * (goal_x_ - duel.tank(duel.player()).position().x);
  return left_m > 0.2F && duel.fuel_steps() > 0 ? direction_ : 0;
}

void Computer::try_arc(const Simulation& simulation, std::size_t weapon, std::size_t arc) {
  const Duel& duel = *simulation.duel();
  const WeaponDef& def = simulation.cannon().weapons()[weapon];
  if (arc == 0) whim_ = random_.between(0, skill_->whim);
  if (simulation.cannon().rounds_left(weapon) == 0U) return;

  const Tactics tactics(simulation, *skill_);
  const float flight_s = flights_s.at(arc);
  const b2Vec2 target = tactics.target_for(def);
  const auto aim_m =
      aim_to_reach(simulation, def, target, flight_s, simulation.shots().forces().wind().x);
  if (!aim_m) return;
  // Firing clears a shaft out of a mound, so a steep arc gets through.
  const bool is_buried = duel.tank(duel.player()).is_buried(simulation.earth());
  if (is_buried && flight_s < 3.5F) return;
  const auto landing =
      is_buried ? Landing{target, {0, -1}} : predict_landing(simulation, def, *aim_m, path_);
  if (!landing) return;

  const bool saves_it =
      def.ammo && duel.turn_number() < duel.def().dry_turns &&
      2 * duel.tank(rival_of(duel.player())).health() > static_cast<int>(duel.def().health);
  // A flat shot that is a little off flies far past, and the wind has longer to work on a lob.
  const float awkwardness = 0.4F * std::abs(flight_s - 3.2F);
  const float worth = tactics.worth_of_shot(def, *landing) + whim_ - awkwardness -
                      (saves_it ? worth_of_a_spare_round : 0) -
                      0.1F * b2Distance(landing->point, target);
  if (!best_ || worth > best_->worth) best_ = {worth, static_cast<std::uint8_t>(weapon), flight_s};
}

b2Vec2 Computer::final_aim(const Simulation& simulation) {
  const Cannon& cannon = simulation.cannon();
  const Tactics tactics(simulation, *skill_);
  const WeaponDef& weapon = cannon.weapons()[best_ ? best_->weapon : 0];

  // The sum of two, so that small misses are the commonest.
  float miss = random_.between(-1, 1);
  miss += random_.between(-1, 1);
  // Its first shot only finds the range, and is never a lucky hit.
  if (turn_number_ < 2) miss = std::copysign(0.45F + 0.5F * std::abs(miss), miss);
  const b2Vec2 target = tactics.target_for(weapon) + b2Vec2(miss * tactics.expected_miss_m(), 0);
  const float wind = simulation.shots().forces().wind().x *
                     (1 + random_.between(-skill_->wind_misjudged, skill_->wind_misjudged));
  b2Vec2 aim_m =
      cannon.full_power_m() * b2Vec2(std::copysign(0.4F, target.x - cannon.position().x), 0.7F);
  // Anyone can see whether the start of the line clears what is near, and aims higher if not.
  for (const float longer_s : {0.0F, 0.5F, 1.0F}) {
    const auto aim =
        best_ ? aim_to_reach(simulation, weapon, target, best_->flight_s + longer_s, wind)
              : std::nullopt;
    if (!aim) continue;
    aim_m = *aim;
    const auto landing = predict_landing(simulation, weapon, aim_m, path_);
    if (!landing || b2Distance(landing->point, cannon.position()) >
                        0.4F * b2Distance(target, cannon.position()))
      break;
  }
  return aim_m;
}

std::span<const Command> Computers::commands(const Simulation& simulation) {
  commands_.clear();
  const Duel* duel = simulation.duel();
  if (duel == nullptr || duel->phase() != Duel::Phase::aiming ||
      seats_.at(duel->player()) == Seat::human)
    return {};
  if (!at_work_ || at_work_->turn_number() != duel->turn_number())
    at_work_.emplace(simulation, skill_of(seats_.at(duel->player())));
  at_work_->play(simulation, commands_);
  return commands_;
}

}  // namespace salvo
