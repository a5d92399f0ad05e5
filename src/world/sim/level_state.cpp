#include "world/sim/level_state.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// After the last target, for the collapse to play out and be scored.
constexpr int ticks_before_win = 100;
/// With nothing left to fire, a level is lost once the world has been still this long,
constexpr int calm_ticks_before_loss = 50;
/// or after this long in any case, since a pendulum or a rolling ball may never be still.
constexpr int most_ticks_before_loss = 12 * ticks_per_second;
constexpr float calm_speed = 0.6F;

bool is_calm(const Projectiles& shots, std::span<const Prop> props) {
  bool calm = std::all_of(props.begin(), props.end(), [](const Prop& prop) {
    return prop.body->GetLinearVelocity().Length() < calm_speed;
  });
  shots.for_each([&](const Shot& shot) { calm = calm && shot.velocity.Length() < calm_speed; });
  return calm;
}

std::uint32_t bonus_for_ammo_left(const Cannon& cannon) {
  double share_left = 0;
  for (std::size_t i = 0; i < cannon.weapons().size(); ++i) {
    if (const auto left = cannon.rounds_left(i))
      share_left += static_cast<double>(*left) / *cannon.weapons()[i].ammo;
  }
  return 10 *
         static_cast<std::uint32_t>(std::lround(LevelState::full_ammo_bonus * share_left /
                                                static_cast<double>(10 * cannon.weapons().size())));
}

}  // namespace

LevelState::LevelState(const Scene& scene, const Kinds& kinds, std::span<const Prop> props)
    : scene_(scene), kinds_(kinds) {
  for (const Prop& prop : props) targets_ += prop.material->is_target ? 1 : 0;
  targets_left_ = targets_;
}

void LevelState::update(const Cannon& cannon, const Projectiles& shots, std::span<const Prop> props,
                        bool blast_pending, Events& events) {
  if (outcome_ != Outcome::playing) return;
  for (const Event& event : events) {
    score_ += event.points;
    if (event.type == Event::Type::broke && scene_.materials[event.material].is_target)
      --targets_left_;
  }
  if (targets_left_ == 0) {
    if (++ticks_since_cleared_ >= ticks_before_win) finish(Outcome::won, cannon, events);
    return;
  }
  if (cannon.rounds_fired() > 0 && def().time_s) ++ticks_on_clock_;
  if (out_of_time()) {
    finish(Outcome::lost, cannon, events);
  } else if (cannon.out_of_ammo()) {
    if (blast_pending || has_live_payload(shots)) {
      ticks_calm_ = ticks_out_of_ammo_ = 0;
      return;
    }
    ticks_calm_ = is_calm(shots, props) ? ticks_calm_ + 1 : 0;
    if (ticks_calm_ >= calm_ticks_before_loss || ++ticks_out_of_ammo_ >= most_ticks_before_loss)
      finish(Outcome::lost, cannon, events);
  }
}

int LevelState::stars() const {
  return outcome_ == Outcome::won ? stars_for(score_) : 0;
}

int LevelState::stars_for(std::uint32_t score) const {
  const int earned = def().stars_for(score);
  return was_rewound_ ? std::min(earned, most_stars_after_rewind) : earned;
}

std::uint32_t LevelState::assured_score(const Cannon& cannon) const {
  return score_ + (outcome_ == Outcome::won ? 0 : bonus_for_ammo_left(cannon));
}

std::optional<float> LevelState::seconds_left() const {
  if (!def().time_s) return std::nullopt;
  return std::max(*def().time_s - static_cast<float>(ticks_on_clock_) / ticks_per_second, 0.0F);
}

bool LevelState::has_live_payload(const Projectiles& shots) const {
  bool found = false;
  const auto look_for = [&](KindId kind) {
    const ProjectileDef& def = kinds_[kind];
    if (std::isinf(def.lifetime_s)) return;  // It may never go off.
    if (def.has_payload() || def.heat > 0)
      shots.for_each({.kind = kind}, [&](const Shot&) { found = true; });
  };
  for (const WeaponDef& weapon : kinds_.cannon().weapons) {
    look_for(weapon.projectile);
    if (const auto& burst = kinds_[weapon.projectile].burst) look_for(burst->projectile);
  }
  return found;
}

void LevelState::finish(Outcome outcome, const Cannon& cannon, Events& events) {
  outcome_ = outcome;
  events.push_back(
      {outcome == Outcome::won ? Event::Type::won : Event::Type::lost, cannon.position()});
  if (outcome != Outcome::won) return;
  ammo_bonus_ = bonus_for_ammo_left(cannon);
  score_ += ammo_bonus_;
}

void LevelState::add_state_to(Hasher& hasher) const {
  hasher.add(outcome_, score_, ticks_on_clock_, ticks_since_cleared_, ticks_out_of_ammo_,
             ticks_calm_);
  if (was_rewound_) hasher.add(was_rewound_);
}

}  // namespace salvo
