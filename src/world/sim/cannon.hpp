#pragma once

#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "world/sim/events.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/props.hpp"

namespace salvo {

/// A shot's user data names who fired it. The first player's need none, which costs less.
inline std::optional<std::uintptr_t> user_data_for(PlayerId player) {
  return player == 0 ? std::nullopt : std::optional<std::uintptr_t>(player);
}
inline PlayerId player_of(const Shot& shot) {
  return static_cast<PlayerId>(shot.user_data);
}

/// A player's gun. It has no body, so nothing can hit it.
class Cannon {
 public:
  static constexpr float barrel_length_m = 2;

  /// Keeps a reference to `kinds`. `full_power_m` is how far from the
  /// cannon the target must be for top speed.
  Cannon(const Kinds& kinds, PlayerId player, b2Vec2 position, float full_power_m,
         std::uint64_t seed);

  /// Puts it on a prop, in place of any that the scene names.
  void mount_on(std::size_t prop) { carrier_prop_ = prop; }

  void aim(b2Vec2 target) { target_ = target; }
  void set_trigger(bool down);
  /// Does nothing if there is no such weapon.
  void select(std::size_t weapon);
  void tick(Projectiles& shots, Events& events);
  /// Call at the start, and after each step. It goes along with the body that it rides on, as does
  /// its aim, and stays behind if that breaks.
  void ride(std::span<const Prop> props);
  /// Call with each tick's endings.
  void forget_ended(std::span<const Ending> endings);
  /// Forgets the trigger and any clicks that are waiting.
  void cancel_firing();

  /// What firing now would do, before any spread. The preview and the real shot both come from
  /// here.
  [[nodiscard]] ShotDef launch(const Projectiles& shots) const {
    return launch_toward(target_, weapon(), shots);
  }
  /// The same for any target and weapon.
  [[nodiscard]] ShotDef launch_toward(b2Vec2 target, const WeaponDef& weapon,
                                      const Projectiles& shots) const;
  [[nodiscard]] PlayerId player() const { return player_; }
  [[nodiscard]] b2Vec2 direction() const { return direction_to(target_); }
  /// 0 to 1.
  [[nodiscard]] float power() const { return power_for(target_); }
  /// Whether the next click will burst its own shells in the air, and not fire.
  [[nodiscard]] bool has_shells_in_flight() const { return !shells_.empty(); }

  [[nodiscard]] const CannonDef& def() const { return kinds_.cannon(); }
  [[nodiscard]] b2Vec2 position() const { return position_; }
  /// `alpha` of the way through the last tick.
  [[nodiscard]] b2Vec2 position_at(float alpha) const {
    return previous_position_ + alpha * (position_ - previous_position_);
  }
  /// Names nothing unless it is riding on a body.
  [[nodiscard]] ObstacleId carrier() const { return carrier_; }
  [[nodiscard]] ShotHandle latest_shot() const { return latest_shot_; }
  [[nodiscard]] b2Vec2 target() const { return target_; }
  [[nodiscard]] float full_power_m() const { return full_power_m_; }
  [[nodiscard]] const std::vector<WeaponDef>& weapons() const { return def().weapons; }
  [[nodiscard]] std::size_t selected() const { return selected_; }
  [[nodiscard]] const WeaponDef& weapon() const { return weapons()[selected_]; }
  /// Nothing if they never run out.
  [[nodiscard]] std::optional<std::uint32_t> rounds_left(std::size_t weapon) const;
  [[nodiscard]] bool is_trigger_down() const { return trigger_down_; }
  [[nodiscard]] bool out_of_ammo() const;
  [[nodiscard]] std::uint64_t rounds_fired() const { return rounds_fired_; }
  void add_state_to(Hasher& hasher) const;

 private:
  struct Click {
    b2Vec2 target;
    std::size_t weapon;
  };

  [[nodiscard]] b2Vec2 direction_to(b2Vec2 target) const;
  [[nodiscard]] float power_for(b2Vec2 target) const;
  bool burst_shells(Projectiles& shots);
  void fire(const Click& click, Projectiles& shots, Events& events);
  void switch_weapon_if_empty();

  const Kinds& kinds_;
  PlayerId player_;
  float full_power_m_;
  std::uint64_t seed_;
  b2Vec2 origin_;
  std::optional<std::size_t> carrier_prop_ = def().carrier;
  b2Vec2 position_ = origin_;
  b2Vec2 previous_position_ = position_;
  ObstacleId carrier_;
  b2Vec2 velocity_{0, 0};  ///< Of its pivot, which its shots take with them.
  ShotHandle latest_shot_;
  b2Vec2 target_;
  std::size_t selected_ = 0;
  std::array<std::uint32_t, max_weapons> rounds_used_{};
  std::uint64_t rounds_fired_ = 0;
  bool trigger_down_ = false;
  bool repeating_ = false;  ///< The trigger is down, and this press may still fire again.
  double ticks_until_repeat_ = 0;
  std::vector<Click> clicks_;  ///< Since the last tick.
  std::vector<std::uint32_t>
      shells_;  ///< The ids of its live shots that can burst, in rising order.
};

}  // namespace salvo
