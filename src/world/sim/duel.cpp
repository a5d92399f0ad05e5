#include "world/sim/duel.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "support/overloaded.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t wind_stream = 5;
/// A phase ends once the world has been settled for this long,
constexpr std::uint32_t calm_steps_to_settle = 24;
/// or after this long in any case, since something may rock or burn for minutes.
constexpr std::uint32_t most_steps_in_a_phase = 14 * ticks_per_second;
/// After a tank is destroyed, in case the other is too.
constexpr std::uint32_t ending_steps = 100;
/// Sand, water and fire further from a tank than this are left to go on into the next turn.
constexpr float danger_m = 3.5F;

}  // namespace

Duel::Duel(const Parts& parts, std::uint64_t seed)
    : parts_(parts),
      random_(seed, wind_stream),
      tanks_{{{0, parts.cannons[0].position(), static_cast<int>(def().health), parts.world,
               parts.props, parts.shots, parts.events},
              {1, parts.cannons[1].position(), static_cast<int>(def().health), parts.world,
               parts.props, parts.shots, parts.events}}},
      player_(def().rival_starts ? 1 : 0) {
  for (Cannon& cannon : parts_.cannons) cannon.mount_on(tank(cannon.player()).prop_number());
  begin_turn();
}

// ---- The player's part ----

bool Duel::apply(const Command& command) {
  if (phase_ != Phase::aiming || player_of(command) != player_) return false;
  std::visit(Overloaded{[&](Aim aim) { cannon().aim(aim.target); },
                        [&](SelectWeapon weapon) {
                          if (weapon.index < cannon().weapons().size() &&
                              cannon().rounds_left(weapon.index) != 0U)
                            cannon().select(weapon.index);
                        },
                        [&](Drive drive) {
                          if (drive.keys != KeyPair::a_d) return;
                          held_ = drive.direction;
                          if (held_ != 0) tapped_ = held_;
                        },
                        [&](Trigger trigger) {
                          if (trigger.down) fire();
                        },
                        [](const auto&) {}},
             command);
  return phase_ != Phase::aiming;
}

void Duel::begin_turn() {
  enter(Phase::aiming);
  turn_ = {};
  fuel_steps_ = Turn::fuel_steps;
  steps_since_driving_ = 0;
  was_at_rest_ = false;
  weapon_at_work_.reset();
  for (Tank& tank : tanks_) tank.begin_turn();

  // It keeps something of the last, so that the last shot is still a guide. In tenths, as shown.
  const float gust = random_.between(-0.6F, 0.6F);
  wind_share_ = std::round(10 * std::clamp(0.6F * wind_share_ + gust, -1.0F, 1.0F)) / 10;
  parts_.shots.set_wind({wind_share_ * def().wind, 0});
  parts_.events.push_back(
      {.type = Event::Type::turn, .position = tank(player_).position(), .player = player_});
}

void Duel::steer() {
  const bool must_go_on = driven_ != 0 && turn_.presses.back().steps < Turn::least_press_steps;
  if (!must_go_on) {
    const int wanted = held_ != 0 ? held_ : tapped_;
    if (wanted != 0 && wanted != driven_ && fuel_steps_ > 0)
      turn_.presses.push_back({steps_in_phase_, wanted, 0});
    driven_ = wanted;
  }
  if (tapped_ == driven_ || !must_go_on) tapped_ = 0;
  if (fuel_steps_ == 0) driven_ = 0;
  if (driven_ == 0) return;
  --fuel_steps_;
  ++turn_.presses.back().steps;
  steps_since_driving_ = 0;
}

void Duel::fire() {
  // To the centimetre, so that a link holds it exactly in a few digits.
  constexpr float farthest_cm = Turn::farthest_aim_cm;
  b2Vec2 aim_cm = 100 * (cannon().target() - cannon().position());
  if (aim_cm.Length() > farthest_cm + 1) aim_cm *= farthest_cm / aim_cm.Length();
  aim_cm = b2Clamp(aim_cm, {-farthest_cm, -farthest_cm}, {farthest_cm, farthest_cm});
  turn_.aim_cm = {static_cast<std::int32_t>(std::lround(aim_cm.x)),
                  static_cast<std::int32_t>(std::lround(aim_cm.y))};
  turn_.fired_at = steps_in_phase_;
  turn_.weapon = static_cast<std::uint8_t>(cannon().selected());
  turns_.push_back(turn_);

  cannon().aim(cannon().position() + turn_.aim_m());
  cannon().set_trigger(true);
  cannon().set_trigger(false);
  cannon().select(0);  // Or a hasty click in the next turn would spend what is scarce.
  marks_.at(player_) =
      Mark{turn_.aim_m(), cannon().position(), tank(rival_of(player_)).position(), {}};
  dropped_before_ = parts_.shots.counters().dropped;
  weapon_at_work_ = turn_.weapon;
  enter(Phase::flying);
}

/// A buried tank shoots its way out, and not itself.
void Duel::clear_muzzle() {
  constexpr float shaft_m = 6;
  const b2Vec2 pivot = cannon().position();
  const b2Vec2 above = tank(player_).hatch() + b2Vec2(0, 0.4F);
  for (const earth::Capsule& hole :
       {earth::Capsule{{pivot, pivot + shaft_m * cannon().direction()}, 1},
        earth::Capsule{{above, above + b2Vec2(0, 0.5F * shaft_m)}, 1.4F}}) {
    parts_.digging.dig_by_hand(hole, 0);
    parts_.shots.end_within(hole.box(), [&](const Shot& shot) {
      return hole(shot.position) &&
             parts_.kinds[shot.kind].grain_appearance() == Appearance::sand &&
             parts_.kinds[shot.kind].is_substance();
    });
  }
}

bool Duel::may_have_body(const Shot& shot) const {
  const auto& weapons = parts_.kinds.cannon().weapons;
  return parts_.shots.pool().has_room() ||
         std::ranges::count(weapons, shot.kind, &WeaponDef::projectile) > 0;
}

bool Duel::is_waiting() const {
  const bool drives = driven_ != 0 || (fuel_steps_ > 0 && (held_ != 0 || tapped_ != 0));
  return phase_ == Phase::aiming && !drives && steps_since_driving_ >= Turn::coasting_steps &&
         (was_at_rest_ || steps_in_phase_ >= Turn::patience_steps);
}

// ---- A step ----

void Duel::before_step() {
  if (phase_ == Phase::aiming) steer();
  if (phase_ == Phase::flying && steps_in_phase_ == 0 && tank(player_).is_buried(parts_.earth))
    clear_muzzle();
  for (const PlayerId player : {player_, rival_of(player_)})
    tanks_.at(player).drive(player == player_ ? driven_ : 0);
  flood_.step();
}

void Duel::after_step(const Impacts& impacts) {
  if (phase_ == Phase::flying) watch_round();
  traps_.update(turn_number_);
  if (phase_ == Phase::over) return;
  for (Tank& tank : tanks_) {
    tank.feel_blows(impacts);
    tank.feel_heat(parts_.kinds);
  }
  credit(traps_.trip(tanks_, turn_number_));
  if (phase_ == Phase::fuses && steps_in_phase_ == 0) credit(traps_.run_out(turn_number_));
  if (phase_ != Phase::flying) return;

  // A shell that bursts in the air does so at the top of its flight, since a turn has one click.
  const KindId shell = cannon().weapons()[turn_.weapon].projectile;
  if (const auto& burst = parts_.kinds[shell].burst; burst && !burst->on_hit) {
    parts_.shots.expire_if(
        shell, [](const Shot& shot) { return shot.velocity.y < 0 && shot.age_ticks > 30; });
  }
}

void Duel::watch_round() {
  Mark& mark = *marks_.at(player_);
  const auto note_landing = [&](const Shot& shot) {
    if (parts_.kinds[shot.kind].is_substance() || !parts_.kinds.is_the_cannons(shot.kind) ||
        shot.free_ticks < shot.age_ticks || shot.age_ticks > steps_in_phase_ + 1)
      return;
    const b2Vec2 before = mark.landing.value_or(shot.position);
    mark.landing = before + 1 / static_cast<float>(++mark.landed) * (shot.position - before);
  };
  for (const Hit& hit : parts_.shots.hits()) note_landing(hit.shot);
  for (const auto& [shot, reason] : parts_.shots.endings()) {
    if (reason == EndReason::left_bounds) note_landing(shot);
    if (reason == EndReason::recycled && parts_.kinds[shot.kind].trap)
      mark.recycled.add(shot, parts_.kinds[shot.kind]);
  }
  mark.starved = static_cast<std::uint32_t>(parts_.shots.counters().dropped - dropped_before_);
}

void Duel::credit(std::optional<KindId> trap) {
  const auto& weapons = cannon().weapons();
  const auto weapon = std::ranges::find(weapons, trap, &WeaponDef::projectile);
  if (weapon != weapons.end())
    weapon_at_work_ = static_cast<std::uint8_t>(weapon - weapons.begin());
}

void Duel::end_step(bool has_pending_blast) {
  if (phase_ == Phase::over) return;
  // By index and by value, since being hurt adds an event.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0, count = parts_.events.size(); i < count; ++i) {
    const Event event = parts_.events[i];
    if (event.type != Event::Type::blast) continue;
    for (Tank& tank : tanks_) tank.feel_blast(event);
    traps_.feel_blast(event);
  }
  for (Tank& tank : tanks_) {
    if (!contains(parts_.scene.bounds, tank.position())) tank.hurt(tank.health(), Harm::fall);
  }

  ++steps_in_phase_;
  if (driven_ == 0) ++steps_since_driving_;
  check_for_a_loss();
  if (phase_ == Phase::aiming) {
    was_at_rest_ = !has_pending_blast && is_at_rest();
  } else if (phase_ == Phase::ending) {
    if (steps_in_phase_ < ending_steps) return;
    enter(Phase::over);
    parts_.events.push_back({Event::Type::won, tank(player_).position()});
  } else {
    calm_steps_ = !has_pending_blast && is_settled() ? calm_steps_ + 1 : 0;
    if (calm_steps_ >= calm_steps_to_settle || steps_in_phase_ >= most_steps_in_a_phase)
      advance_phase();
  }
}

// ---- Phases ----

void Duel::enter(Phase phase) {
  phase_ = phase;
  steps_in_phase_ = calm_steps_ = 0;
  held_ = tapped_ = driven_ = 0;
}

void Duel::check_for_a_loss() {
  for (const Tank& tank : tanks_) {
    if (finish_ || tank.health() > 0) continue;
    finish_ = {*tank.last_harm(), weapon_at_work_};
    // A tank that drives to its end has had a turn too, which a link must be able to show.
    if (phase_ == Phase::aiming) {
      turn_.fired_at = steps_in_phase_;
      turn_.weapon = Turn::no_shot;
      turns_.push_back(turn_);
    }
    enter(Phase::ending);
  }
}

void Duel::advance_phase() {
  const auto is_due = [&](const Traps::Trap& trap) {
    return traps_.turns_left(trap, turn_number_) == 0U;
  };
  if (phase_ == Phase::flying && std::ranges::any_of(traps_.all(), is_due))
    return enter(Phase::fuses);
  if (phase_ != Phase::flooding && turn_number_ + 1 >= def().dry_turns) {
    flood_.raise();
    return enter(Phase::flooding);
  }

  take_toll();
  if (finish_) return;
  player_ = rival_of(player_);
  ++turn_number_;
  begin_turn();
}

/// The weaker tank pays first, so that the flood leaves a winner unless the two are level.
void Duel::take_toll() {
  const PlayerId weaker = tanks_[1].health() < tanks_[0].health() ? 1 : 0;
  const bool are_level = tanks_[0].health() == tanks_[1].health();
  for (const PlayerId player : {weaker, rival_of(weaker)}) {
    Tank& tank = tanks_.at(player);
    if (finish_ && !are_level) break;
    if (tank.is_buried(parts_.earth)) tank.hurt(Tank::burial_harm, Harm::burial);
    check_for_a_loss();
    if (!is_drowning(player)) continue;
    tank.hurt(Tank::drowning_harm, Harm::drowning);
    if (tank.health() == 0 && flood_.covers(tank.hatch())) weapon_at_work_.reset();
    check_for_a_loss();
  }
}

bool Duel::is_drowning(PlayerId player) const {
  return flood_.covers(tank(player).hatch()) || tank(player).is_submerged();
}

std::optional<PlayerId> Duel::winner() const {
  if (phase_ != Phase::over || tanks_[0].health() == tanks_[1].health()) return std::nullopt;
  return tanks_[0].health() > 0 ? 0 : 1;
}

// ---- Whether anything can still happen ----

bool Duel::has_round_in_flight() const {
  for (KindId kind = 0; kind < parts_.kinds.size(); ++kind) {
    const ProjectileDef& def = parts_.kinds[kind];
    if (!def.trap && !def.is_substance() && parts_.kinds.is_the_cannons(kind) &&
        parts_.shots.count({.kind = kind}) > 0)
      return true;
  }
  return false;
}

bool Duel::is_settled() const {
  if (has_round_in_flight() || traps_.is_busy() || flood_.is_rising()) return false;
  for (const Tank& tank : tanks_) {
    const b2AABB near = inflated({tank.position(), tank.position()}, danger_m);
    const auto may_fall_on_it = [&](const Prop& prop) {
      const float speed = prop.broken ? 0 : prop.body->GetLinearVelocity().Length();
      return speed > 1 && b2Distance(prop.body->GetPosition(), tank.position()) <
                              danger_m + prop.reach_m + speed;
    };
    if (tank.is_moving() || std::ranges::any_of(parts_.props.all(), may_fall_on_it)) return false;

    // A few stray grains bury and drown nobody.
    constexpr int grains_that_matter = 25;
    int grains_moving = 0;
    bool is_hot = false;
    parts_.shots.for_each({.region = near}, [&](const Shot& shot) {
      is_hot = is_hot || (parts_.kinds[shot.kind].heat > 0 && tank.distance_to(shot.position) < 1);
      grains_moving += shot.velocity.Length() > 2 ? 1 : 0;
    });
    if (is_hot || (grains_moving > grains_that_matter && !flood_.covers(tank.position())))
      return false;
  }
  return true;
}

bool Duel::is_at_rest() const {
  const Projectiles& shots = parts_.shots;
  const auto is_moving = [](const Prop& prop) {
    return !prop.broken && prop.body->GetLinearVelocity().Length() > 0.05F;
  };
  return shots.grains_awake() == 0 && shots.count({.storage = Storage::row}) == 0 &&
         !traps_.is_busy() && std::ranges::none_of(parts_.props.all(), is_moving);
}

void Duel::add_state_to(Hasher& hasher) const {
  hasher.add(random_, phase_, player_, turn_number_, steps_in_phase_, calm_steps_, driven_,
             fuel_steps_);
  for (const Tank& tank : tanks_) tank.add_state_to(hasher);
  traps_.add_state_to(hasher);
  flood_.add_state_to(hasher);
}

}  // namespace salvo
