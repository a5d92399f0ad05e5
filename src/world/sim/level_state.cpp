#include "world/sim/level_state.hpp"

#include <algorithm>
#include <cmath>

#include "world/sim/blast.hpp"

namespace salvo {
namespace {

/// After the last target, for the collapse to play out and be scored.
constexpr int ticks_before_win = 100;
/// With nothing left to fire, a level is lost once all that is loose has been still this long.
constexpr int calm_ticks_before_loss = 50;
/// What has a joint may never be still. It gets the time of a long swing.
constexpr int swinging_ticks_before_loss = 3 * ticks_per_second;
/// Nor may a fountain, or a ball on a treadmill. This counts from the last thing that broke.
constexpr int most_ticks_before_loss = 12 * ticks_per_second;
constexpr int ticks_before_it_seems_lost = 4 * ticks_per_second;
constexpr float calm_speed = 0.6F;
/// Fewer or slower grains than this are a trickle or a ripple, which moves nothing.
constexpr std::size_t grains_in_a_flow = 60;
constexpr float flowing_speed = 2;

bool are_props_moving(std::span<const Prop> props, bool with_joints) {
  return std::ranges::any_of(props, [&](const Prop& prop) {
    return (prop.body->GetJointList() != nullptr) == with_joints &&
           prop.body->GetLinearVelocity().Length() >= calm_speed;
  });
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

LevelState::LevelState(const Scene& scene, const Kinds& kinds, const b2World& world,
                       const b2AABB& stage, std::span<const Prop> props)
    : scene_(scene),
      kinds_(kinds),
      world_(world),
      stage_(stage),
      tally_(scene, kinds.cannon().weapons, props) {
  for (std::size_t i = 0; i < goal_words_.size(); ++i)
    goal_words_.at(i) = in_words(def().goal(i), scene);
  for (const Prop& prop : props) {
    if (prop.def->material != no_material && !prop.is_meshed)
      stage_.Combine(prop.def->box_of(prop.copy));
  }
}

void LevelState::update(const Cannon& cannon, const Projectiles& shots, std::span<const Prop> props,
                        bool blast_pending, Events& events) {
  if (outcome_ != Outcome::playing) return;
  if (def().health && targets_left() > 0) take_blasts(cannon, events);
  const std::uint32_t targets_before = targets_left();
  tally_.take(events);
  const bool has_news = !cannon.out_of_ammo() || targets_left() < targets_before;
  ticks_waited_ = has_news && !seems_lost() ? 0 : ticks_waited_ + 1;
  for (const Event& event : events) score_ += event.points;
  if (targets_left() == 0) {
    if (++ticks_since_cleared_ >= ticks_before_win) finish(Outcome::won, cannon, events);
    return;
  }
  const bool has_shots_to_come = !cannon.out_of_ammo() || blast_pending || has_live_payload(shots);
  if (has_shots_to_come) ticks_calm_ = ticks_since_break_ = 0;
  if (out_of_time() || health() == 0U || (!has_shots_to_come && is_hopeless(shots, props, events)))
    finish(Outcome::lost, cannon, events);
}

/// Each blast that reaches the cannon, with nothing in between, costs it one of its health.
void LevelState::take_blasts(const Cannon& cannon, Events& events) const {
  const b2Vec2 pivot = cannon.position();
  const auto reaches = [&](const Event& event) {
    const float distance_m = b2Distance(event.position, pivot);
    return event.type == Event::Type::blast && distance_m < event.size &&
           (distance_m == 0 || !first_prop_along(world_, event.position, pivot));
  };
  events.insert(events.end(), static_cast<std::size_t>(std::ranges::count_if(events, reaches)),
                {.type = Event::Type::hurt, .position = pivot, .size = 1});
}

bool LevelState::is_hopeless(const Projectiles& shots, std::span<const Prop> props,
                             const Events& events) {
  const bool broke = std::ranges::any_of(events, [](const Event& event) {
    return event.type == Event::Type::broke || event.type == Event::Type::snapped;
  });
  ticks_since_break_ = broke ? 0 : ticks_since_break_ + 1;
  const bool stirs = broke || are_props_moving(props, false) || are_shots_moving(shots);
  ticks_calm_ = stirs ? 0 : ticks_calm_ + 1;
  return ticks_since_break_ >= most_ticks_before_loss ||
         ticks_calm_ >=
             (are_props_moving(props, true) ? swinging_ticks_before_loss : calm_ticks_before_loss);
}

bool LevelState::are_shots_moving(const Projectiles& shots) const {
  const auto flows = [](const Grain& grain) { return grain.velocity.Length() >= flowing_speed; };
  bool moving =
      static_cast<std::size_t>(std::ranges::count_if(shots.grains(), flows)) >= grains_in_a_flow;
  for (const WeaponDef& weapon : kinds_.cannon().weapons) {
    shots.for_each({.kind = weapon.projectile}, [&](const Shot& shot) {
      const float beyond_m =
          shot.position.x - std::clamp(shot.position.x, stage_.lowerBound.x, stage_.upperBound.x);
      const bool is_leaving = beyond_m * shot.velocity.x > 0;
      moving = moving || (shot.velocity.Length() >= calm_speed && !is_leaving);
    });
  }
  return moving;
}

bool LevelState::seems_lost() const {
  return outcome_ == Outcome::playing && targets_left() > 0 &&
         ticks_waited_ >= ticks_before_it_seems_lost;
}

int LevelState::stars() const {
  return outcome_ == Outcome::won ? stars_for(score_) : 0;
}

int LevelState::stars_for(std::uint32_t score) const {
  int earned = 1;
  for (std::size_t i = 0; i < LevelDef::goal_count; ++i)
    earned += tally_.meets(def().goal(i), score) ? 1 : 0;
  return was_rewound_ ? std::min(earned, most_stars_after_rewind) : earned;
}

std::uint32_t LevelState::assured_score(const Cannon& cannon) const {
  return score_ + (outcome_ == Outcome::won ? 0 : bonus_for_ammo_left(cannon));
}

std::optional<float> LevelState::seconds_left() const {
  if (!def().time_s) return std::nullopt;
  return std::max(*def().time_s - static_cast<float>(tally_.ticks()) / ticks_per_second, 0.0F);
}

std::optional<std::uint32_t> LevelState::health() const {
  if (!def().health) return std::nullopt;
  return *def().health - std::min(tally_.hits(), *def().health);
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
  hasher.add(outcome_, score_, tally_.ticks(), tally_.hits(), ticks_since_cleared_,
             ticks_since_break_, ticks_calm_, was_rewound_);
}

}  // namespace salvo
