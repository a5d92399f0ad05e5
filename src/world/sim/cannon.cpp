#include "world/sim/cannon.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"
#include "world/sim/homing.hpp"

namespace salvo {
namespace {

/// Longer than any click, so that a click is always one round.
constexpr double ticks_before_rapid_fire = 15;

double ticks_between_rounds(const WeaponDef& weapon) {
  return ticks_per_second / std::max(weapon.per_second, 1e-9);
}

}  // namespace

Cannon::Cannon(const Kinds& kinds, PlayerId player, b2Vec2 position, float full_power_m,
               std::uint64_t seed)
    : kinds_(kinds),
      player_(player),
      full_power_m_(full_power_m),
      seed_(seed + player),
      origin_(position),
      target_(position + full_power_m * b2Vec2(player == 0 ? 0.45F : -0.45F, 0.25F)) {
  clicks_.reserve(16);
  shells_.reserve(16);
}

void Cannon::set_trigger(bool down) {
  if (down == std::exchange(trigger_down_, down)) return;
  repeating_ = down;
  if (!down) return;
  clicks_.push_back({target_, selected_});
  ticks_until_repeat_ =
      std::max(weapon().automatic ? 0 : ticks_before_rapid_fire, ticks_between_rounds(weapon()));
}

void Cannon::select(std::size_t weapon) {
  if (weapon >= weapons().size() || weapon == selected_) return;
  selected_ = weapon;
  ticks_until_repeat_ = std::min(ticks_until_repeat_, ticks_before_rapid_fire);
}

void Cannon::tick(Projectiles& shots, Events& events) {
  for (const Click& click : clicks_) {
    if (burst_shells(shots)) continue;
    fire(click, shots, events);
    // A second click in the same tick would burst the shell in the barrel.
    if (kinds_[weapons()[click.weapon].projectile].burst) break;
  }
  clicks_.clear();
  if (repeating_ && ticks_until_repeat_ <= 0) {
    fire({target_, selected_}, shots, events);
    ticks_until_repeat_ += ticks_between_rounds(weapon());
  }
  if (repeating_) --ticks_until_repeat_;
  switch_weapon_if_empty();
}

void Cannon::ride(std::span<const Prop> props) {
  if (!carrier_prop_) return;
  const Prop& carrier = props[*carrier_prop_];
  carrier_ = carrier.broken ? ObstacleId() : carrier.obstacle;
  previous_position_ = std::exchange(position_, carrier.carry(origin_, carrier.pose()));
  velocity_ =
      carrier.broken ? b2Vec2(0, 0) : carrier.body->GetLinearVelocityFromWorldPoint(position_);
  target_ += position_ - previous_position_;
}

void Cannon::cancel_firing() {
  clicks_.clear();
  repeating_ = false;
}

void Cannon::forget_ended(std::span<const Ending> endings) {
  if (shells_.empty()) return;
  for (const Ending& ending : endings) {
    const auto shell = std::lower_bound(shells_.begin(), shells_.end(), ending.shot.id);
    if (shell != shells_.end() && *shell == ending.shot.id) shells_.erase(shell);
  }
}

std::optional<std::uint32_t> Cannon::rounds_left(std::size_t weapon) const {
  const auto ammo = weapons()[weapon].ammo;
  return ammo ? std::optional(*ammo - rounds_used_.at(weapon)) : std::nullopt;
}

bool Cannon::out_of_ammo() const {
  for (std::size_t i = 0; i < weapons().size(); ++i) {
    if (rounds_left(i) != 0U) return false;
  }
  return true;
}

ShotDef Cannon::launch_toward(b2Vec2 target, const WeaponDef& weapon,
                              const Projectiles& shots) const {
  const b2Vec2 heading = direction_to(target);
  // A barrel that pokes through something must not put the shot on its far side.
  const float clear_share =
      shots
          .cast(weapon.projectile, position(), position() + barrel_length_m * heading, carrier_,
                Through::sand_and_liquid)
          .value_or(1);
  return {.kind = weapon.projectile,
          .position = position() + clear_share * barrel_length_m * heading,
          .velocity = std::lerp(weapon.speed.low, weapon.speed.high, power_for(target)) * heading +
                      velocity_,
          .user_data = user_data_for(player_),
          .owner = carrier_,
          .target = homing_target(shots, weapon.projectile, target)};
}

b2Vec2 Cannon::direction_to(b2Vec2 target) const {
  b2Vec2 heading = target - position();
  return heading.Normalize() > 0 ? heading : b2Vec2(1, 0);
}

float Cannon::power_for(b2Vec2 target) const {
  return std::min(b2Distance(target, position()) / full_power_m_, 1.0F);
}

bool Cannon::burst_shells(Projectiles& shots) {
  forget_ended(shots.endings());
  if (shells_.empty()) return false;
  const auto is_own = [this](const Shot& shot) {
    return std::binary_search(shells_.begin(), shells_.end(), shot.id);
  };
  for (const WeaponDef& one : weapons()) {
    if (kinds_[one.projectile].burst) shots.expire_if(one.projectile, is_own);
  }
  shells_.clear();
  repeating_ = false;
  return true;
}

void Cannon::fire(const Click& click, Projectiles& shots, Events& events) {
  const WeaponDef& fired = weapons()[click.weapon];
  const ShotDef aimed = launch_toward(click.target, fired, shots);
  Random random(seed_ + 1, rounds_fired_);
  float momentum = 0;
  bool any = false;
  for (std::uint32_t i = 0; i < fired.count && rounds_left(click.weapon) != 0U; ++i) {
    // Each shot has its own slice of the fan, so that a round never bunches up by chance.
    const float slice =
        (static_cast<float>(i) + random.between(0, 1)) / static_cast<float>(fired.count);
    ShotDef shot = aimed;
    shot.velocity = (fired.count > 1 ? random.between(1 - fired.speed_spread, 1) : 1) *
                        b2Mul(b2Rot(to_radians(fired.spread_deg * (slice - 0.5F))),
                              aimed.velocity - velocity_) +
                    velocity_;
    const ShotHandle handle = shots.fire(shot);
    if (!handle) continue;
    if (kinds_[aimed.kind].burst)
      shells_.insert(std::upper_bound(shells_.begin(), shells_.end(), handle.id), handle.id);
    any = true;
    latest_shot_ = handle;
    momentum += kinds_[aimed.kind].mass_kg() * b2Distance(shot.velocity, velocity_);
  }
  const bool wants_body =
      rounds_left(click.weapon) != 0U && shots.flight_of(aimed.kind) == Flight::held;
  const Event::Type failure =
      wants_body && !shots.pool().has_room() ? Event::Type::pool_empty : Event::Type::refused;
  events.push_back({any ? Event::Type::fired : failure, aimed.position, direction_to(click.target),
                    momentum, aimed.kind, static_cast<std::uint8_t>(click.weapon)});
  if (!any) return;
  ++rounds_used_.at(click.weapon);
  ++rounds_fired_;
}

void Cannon::switch_weapon_if_empty() {
  if (rounds_left(selected_) != 0U) return;
  repeating_ = false;  // Or a held trigger would spend the next weapon's rounds too.
  if (out_of_ammo()) return;
  while (rounds_left(selected_) == 0U) selected_ = (selected_ + 1) % weapons().size();
}

void Cannon::add_state_to(Hasher& hasher) const {
  hasher.add(position_, target_, selected_, rounds_fired_, trigger_down_, repeating_,
             ticks_until_repeat_, shells_.size());
  for (const std::uint32_t used : rounds_used_) hasher.add(used);
  for (const Click& click : clicks_) hasher.add(click.target, click.weapon);
}

}  // namespace salvo
