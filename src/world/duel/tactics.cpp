#include "world/duel/tactics.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "world/scene/segment.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

constexpr std::array skills{Skill{12, 0.87F, 5.2F, 0.6F, 12, false, false, false},
                            Skill{9, 0.78F, 2.8F, 0.3F, 6, true, false, false},
                            Skill{7, 0.62F, 1.2F, 0.1F, 4, true, true, true}};

/// A pit this deep holds water over a tank's hatch.
constexpr float drowning_pit_m = 1.9F;

float miss_this_turn(const Duel& duel, const Skill& skill) {
  float excess_m = skill.first_miss_m - skill.least_miss_m;
  for (std::size_t turn = 0; turn < duel.turn_number() / 2; ++turn) excess_m *= skill.kept;
  if (const auto& mark = duel.mark(duel.player())) {
    const b2Vec2 range =
        duel.tank(rival_of(duel.player())).position() - duel.tank(duel.player()).position();
    const float change_m = std::abs(range.x - (mark->target.x - mark->from.x));
    excess_m += 0.25F * std::min(change_m, 8.0F);
  }
  return skill.least_miss_m + excess_m;
}

}  // namespace

const Skill& skill_of(Seat seat) {
  return skills.at(static_cast<std::size_t>(seat) - 1);
}

Tactics::Tactics(const Simulation& simulation, const Skill& skill)
    : simulation_(simulation),
      duel_(*simulation.duel()),
      skill_(skill),
      own_(duel_.tank(duel_.player())),
      rival_(duel_.tank(rival_of(duel_.player()))),
      miss_m_(miss_this_turn(duel_, skill)),
      rivals_pit_m_(skill.schemes ? pit_depth_m(rival_of(duel_.player())) : 0) {}

// ---- Shots ----

b2Vec2 Tactics::target_for(const WeaponDef& weapon) const {
  const auto& tunnel = simulation_.kinds()[weapon.projectile].tunnel;
  if (!tunnel || !skill_.schemes) return rival_.position();
  // Short of the hull, which would stop it, so that it ends under the tracks.
  const float short_m = Tank::half_width_m + 0.2F * tunnel->length_m;
  return rival_.position() +
         b2Vec2(std::copysign(short_m, own_.position().x - rival_.position().x), -0.6F);
}

float Tactics::worth_of_shot(const WeaponDef& weapon, const Landing& landing) const {
  constexpr float scatter_of_a_round_m = 2;
  const auto& kinds = simulation_.kinds();
  const ProjectileDef& kind = kinds[weapon.projectile];
  const PoolForecast pool = forecast_pool(weapon, kinds, simulation_.shots());
  const b2Vec2 place = landing.point;

  float worth = worth_of_recycling(pool.recycled);
  if (kind.trap) return worth + worth_of_trap(kind, weapon.count, place);
  if (kind.blast) {
    const float bored_m = kind.tunnel ? kind.tunnel->length_m : 0;
    worth += static_cast<float>(weapon.count) *
             worth_of_blast(*kind.blast, place + bored_m * landing.direction,
                            weapon.count > 1 ? scatter_of_a_round_m : 0);
    // The fall hurts, and the pit is there to be flooded or burnt.
    if (kind.tunnel && skill_.schemes && rivals_pit_m_ < drowning_pit_m)
      worth += 13 * chance_near(place + bored_m * landing.direction, 3);
  }
  if (kind.mound_radius_m > 0 && !rival_.is_buried(simulation_.earth()))
    worth += Tank::burial_harm * chance_near(place, 0.4F * kind.mound_radius_m);
  if (!kind.burst) return worth;

  const ProjectileDef& fragment = kinds[kind.burst->projectile];
  if (!fragment.blast) return worth + worth_of_spill(fragment, place);
  return worth + static_cast<float>(pool.fragments - pool.starved) *
                     worth_of_blast(*fragment.blast, place, scatter_of_a_round_m);
}

float Tactics::worth_of_blast(const BlastDef& blast, b2Vec2 centre, float scatter_m) const {
  constexpr std::array shares{-1.3F, -0.6F, 0.0F, 0.6F, 1.3F};
  float sum = 0;
  for (const float share : shares) {
    const b2Vec2 place = centre + b2Vec2(share * (miss_m_ + scatter_m), 0);
    sum += blast_harm(blast, rival_.distance_to(place)) -
           1.5F * blast_harm(blast, own_.distance_to(place));
  }
  return sum / shares.size();
}

float Tactics::worth_of_trap(const ProjectileDef& kind, std::uint32_t count, b2Vec2 place) const {
  const float harm = static_cast<float>(count) * worth_of_blast(*kind.blast, place, 1);
  if (kind.trap->turns == 0) {
    // The rival has to move, or be moved. Meanwhile each holds a body that a bomblet will lack.
    constexpr float worth_of_a_body = 1.5F;
    const float starving = bursts_left(rival_of(duel_.player())) - bursts_left(duel_.player());
    return 0.5F * harm +
           (skill_.schemes ? worth_of_a_body * static_cast<float>(count) * starving : 0);
  }

  const bool is_pinned = rivals_pit_m_ > 1.2F ||
                         std::ranges::any_of(duel_.traps().all(), [&](const Traps::Trap& trap) {
                           return rival_.distance_to(trap.shot.position) <
                                  simulation_.kinds()[trap.shot.kind].trap->trip_m;
                         });
  return (skill_.schemes && is_pinned ? 0.9F : 0.45F) * harm;
}

float Tactics::worth_of_spill(const ProjectileDef& spilt, b2Vec2 place) const {
  const bool is_wet = duel_.is_drowning(rival_of(duel_.player()));
  if (is_wet) return 0;
  if (spilt.heat > 0) {
    const bool is_trapped =
        rivals_pit_m_ > 0.8F || (skill_.schemes && has_fuel_near(rival_.position()));
    return is_trapped ? 30 * chance_near(place, 3.5F) : 17 * chance_near(place, 1.8F);
  }
  // It drowns at the end of this turn and of the rival's, at least.
  return rivals_pit_m_ > drowning_pit_m ? 2.5F * Tank::drowning_harm * chance_near(place, 3) : 0;
}

float Tactics::worth_of_recycling(std::uint32_t count) const {
  float worth = 0;
  for (const Traps::Trap& trap : duel_.traps().oldest(count)) {
    const ProjectileDef& kind = simulation_.kinds()[trap.shot.kind];
    const float chance = kind.trap->turns > 0 ? 1 : 0.4F;
    worth += chance * (blast_harm(*kind.blast, own_.distance_to(trap.shot.position)) -
                       blast_harm(*kind.blast, rival_.distance_to(trap.shot.position)));
  }
  return worth;
}

float Tactics::bursts_left(PlayerId player) const {
  const Cannon& cannon = simulation_.cannons()[player];
  std::uint32_t rounds = 0;
  for (std::size_t i = 0; i < cannon.weapons().size(); ++i) {
    if (forecast_pool(cannon.weapons()[i], simulation_.kinds(), simulation_.shots()).fragments > 0)
      rounds += cannon.rounds_left(i).value_or(2);
  }
  return static_cast<float>(rounds);
}

float Tactics::chance_near(b2Vec2 place, float reach_m) const {
  const float room_m = Tank::half_width_m + reach_m - std::max(rival_.distance_to(place), 0.0F);
  return std::clamp(room_m / (2 * miss_m_), 0.0F, 1.0F);
}

float Tactics::pit_depth_m(PlayerId player) const {
  const b2Vec2 centre = duel_.tank(player).position();
  float lower_rim_y = b2_maxFloat;
  for (const float side : {-1.0F, 1.0F}) {
    float rim_y = -b2_maxFloat;
    for (const float distance_m : {2.5F, 3.5F, 5.0F, 6.5F})
      rim_y = std::max(rim_y,
                       ground_below(simulation_, centre + b2Vec2(side * distance_m, 10), player));
    lower_rim_y = std::min(lower_rim_y, rim_y);
  }
  return lower_rim_y - (centre.y - Tank::height_m / 2);
}

bool Tactics::has_fuel_near(b2Vec2 place) const {
  constexpr float reach_m = 3.5F;
  const auto oil = kind_called(simulation_.scene(), "oil");
  const bool has_oil = oil && simulation_.shots().count(
                                  {.kind = oil, .region = inflated({place, place}, reach_m)}) > 10;
  return has_oil || std::ranges::any_of(simulation_.props(), [&](const Prop& prop) {
           return !prop.broken && prop.material->burns &&
                  b2Distance(prop.body->GetPosition(), place) < reach_m;
         });
}

// ---- Driving ----

std::optional<float> Tactics::worth_of_drive(float distance_m) const {
  const b2Vec2 start = own_.position();
  const PlayerId player = duel_.player();
  const int strides = static_cast<int>(std::abs(distance_m));
  const float ahead_m = std::copysign(1.0F, distance_m);
  float ground_y = ground_below(simulation_, start, player);
  for (int stride = 1; stride <= strides; ++stride) {
    const float x = start.x + ahead_m * static_cast<float>(stride + 1);
    if (simulation_.earth().landscape().earth.is_solid_at({x, ground_y + 2})) return std::nullopt;
    const float y = ground_below(simulation_, {x, ground_y + 4}, player);
    if (y - ground_y > (stride == 1 ? 2.0F : 1.1F) || ground_y - y > 2.2F) return std::nullopt;
    ground_y = y;
  }
  const b2Vec2 end =
      strides == 0 ? start : b2Vec2(start.x + distance_m, ground_y + Tank::height_m / 2);

  float worth = -0.5F * std::abs(distance_m);  // It loses its own range.
  for (const Traps::Trap& trap : duel_.traps().all()) {
    const ProjectileDef& kind = simulation_.kinds()[trap.shot.kind];
    const b2Vec2 at = trap.shot.position;
    const float passes_m = Segment{start, end}.distance_to(at) - Tank::half_width_m;
    if (strides > 0 && passes_m < kind.trap->trip_m + 0.3F && kind.trap->trip_m > 0)
      worth -= blast_harm(*kind.blast, kind.trap->trip_m / 2);
    if (kind.trap->turns > 0)
      worth -= blast_harm(*kind.blast, b2Distance(end, at) - Tank::half_width_m);
  }

  const auto sounding = simulation_.shots().depth_at(end + b2Vec2(0, 1.1F));
  if (sounding && simulation_.kinds()[sounding->kind].liquid) worth -= 2 * Tank::drowning_harm;
  if (duel_.turn_number() + 2 >= duel_.def().dry_turns) worth += 5 * (end.y - start.y);
  if (const auto& mark = duel_.mark(rival_of(player));
      skill_.dodges && mark && mark->landing && own_.distance_to(*mark->landing) < 3)
    worth += 0.8F * std::abs(distance_m) + 2 * (end.y - start.y);
  return worth;
}

}  // namespace salvo
