#include "world/links/match_script.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace salvo {
namespace {

[[noreturn]] void refuse_turn(std::size_t index, std::string_view why) {
  throw InputError(fmt::format("The link breaks the rules: turn {} {}.", index + 1, why));
}

}  // namespace

MatchScript::MatchScript(const MatchLink& match, const Simulation& duel)
    : turns_(match.turns),
      is_verified_(match.physics == physics_number),
      ends_in_a_drive_(!match.begun.empty()) {
  if (ends_in_a_drive_) turns_.push_back(Turn::of_drive(match.begun));
  if (is_verified_) {
    check_weapons(duel.cannon().weapons());
  } else {
    // A tank that drove to its end may now survive.
    ends_in_a_drive_ = !turns_.empty() && turns_.back().weapon == Turn::no_shot;
  }
}

void MatchScript::check_weapons(std::span<const WeaponDef> weapons) const {
  std::array<std::array<std::uint32_t, max_weapons>, 2> used{};
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    const std::uint8_t weapon = turns_[i].weapon;
    if (weapon == Turn::no_shot && i + 1 == turns_.size()) continue;
    if (weapon >= weapons.size()) refuse_turn(i, "fires a weapon that does not exist");
    if (++used.at(i % 2).at(weapon) > weapons[weapon].ammo.value_or(UINT32_MAX))
      refuse_turn(i, fmt::format("fires a {} that has been used up", weapons[weapon].title));
  }
}

std::span<const Command> MatchScript::commands(const Simulation& simulation) {
  commands_.clear();
  const Duel& duel = *simulation.duel();
  if (is_done() || duel.phase() != Duel::Phase::aiming) return {};

  const Turn& turn = turns_[checked_];
  const PlayerId player = duel.player();
  const std::uint32_t now = ticks_in_turn_++;
  for (const Turn::Press& press : turn.presses) {
    if (now == press.at) commands_.emplace_back(Drive{KeyPair::a_d, press.direction, player});
    if (now == press.at + press.steps) commands_.emplace_back(Drive{KeyPair::a_d, 0, player});
  }
  if (now == turn.fired_at && turn.weapon != Turn::no_shot) {
    commands_.emplace_back(SelectWeapon{turn.weapon, player});
    commands_.emplace_back(Aim{simulation.cannon().position() + turn.aim_m(), player});
    commands_.emplace_back(Trigger{true, player});
  }
  if (now > Turn::most_steps || (is_verified_ && commands_.empty() && duel.is_waiting()))
    refuse_turn(checked_, "waits for longer than the world does");
  return commands_;
}

void MatchScript::check(const Simulation& simulation) {
  const Duel& duel = *simulation.duel();
  if (!is_done() && duel.turns().size() > checked_) {
    if (is_verified_) check_turn(duel.turns()[checked_]);
    ++checked_;
    ticks_in_turn_ = 0;
  }
  if (ends_in_a_drive_ && turns_left() == 1 && duel.phase() == Duel::Phase::aiming &&
      ticks_in_turn_ > turns_.back().fired_at)
    ++checked_;
  if (is_done() || !duel.finish()) return;
  if (is_verified_) refuse_turn(checked_, "comes after the end of the match");
  checked_ = turns_.size();
}

void MatchScript::check_turn(Turn taken) const {
  const Turn& told = turns_[checked_];
  const bool is_same_world = std::exchange(taken.check, told.check) == told.check;
  if (taken != told) refuse_turn(checked_, "could not have been played so");
  if (!is_same_world) {
    throw InputError(
        fmt::format("The link does not play out here as it says, by turn {}. It has been "
                    "altered, or was made by another build.",
                    checked_ + 1));
  }
}

}  // namespace salvo
