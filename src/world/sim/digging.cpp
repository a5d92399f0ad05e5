#include "world/sim/digging.hpp"

#include <algorithm>
#include <cmath>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "world/sim/blast.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

// A crater's size goes as the energy that made it, as it does in ground that its strength holds
// together (Holsapple, "The Scaling of Impact Processes", 1993). The two rates suit the game.
/// The area of the disc that a blast empties, for each N·s of its power.
constexpr float crater_m2_per_power = 0.05F;
/// The same for each joule of a blow. A cannonball at full speed has about 2,000.
constexpr float dent_m2_per_joule = 1.0F / 900;
constexpr float least_dent_m = 0.3F;
/// A body gains less than this in falling into its own dent, so that it cannot dig itself down.
constexpr float least_denting_m_s = 8;

constexpr float boring_m_s = 9;

/// A disc with a rough edge.
struct Blot {
  std::array<b2Vec2, 24> corners;

  [[nodiscard]] b2AABB box() const { return box_round(corners); }
  bool operator()(b2Vec2 point) const { return encloses(corners, point); }
};

}  // namespace

Digging::Digging(const b2World& world, const Props& props, Earth& earth, Soil& soil,
                 TickBudget& budget, Events& events, std::uint64_t seed)
    : world_(world),
      props_(props),
      earth_(earth),
      soil_(soil),
      budget_(budget),
      events_(events),
      random_(seed, 3) {
  waiting_.reserve(max_waiting);
  bores_.reserve(max_bores);
}

void Digging::note_hit(const Hit& hit, const ProjectileDef& kind) {
  if (hit.target == nullptr || !earth_.owns(*hit.target)) return;
  if (kind.tunnel && kind.on_hit == OnHit::release && bores_.size() < max_bores &&
      !is_boring(hit.shot)) {
    b2Vec2 direction = hit.shot.velocity;
    if (direction.Normalize() == 0) direction = -hit.normal;
    bores_.push_back({hit.shot.id, hit.shot.kind, hit.point, direction, *kind.tunnel, kind.blast});
  } else if (hit.closing_speed_m_s >= least_denting_m_s && !kind.has_payload()) {
    note_dent(hit.point,
              0.5F * kind.damage * kind.mass_kg() * hit.closing_speed_m_s * hit.closing_speed_m_s,
              2.5F * kind.radius_m);
  }
}

void Digging::note_blow(const Impact& impact) {
  const bool is_first_earth = earth_.owns(*impact.fixtures[0]);
  if (is_first_earth == earth_.owns(*impact.fixtures[1])) return;
  b2Body& body = *impact.fixtures.at(is_first_earth ? 1 : 0)->GetBody();
  const auto prop = Props::number_of(body);
  if (!prop || body.GetMass() == 0 || impact.impulse < least_denting_m_s * body.GetMass()) return;
  note_dent(impact.point, 0.5F * impact.impulse * impact.impulse / body.GetMass(),
            0.6F * std::sqrt(area_of(props_.all()[*prop].def->shape)));
}

void Digging::note_dent(b2Vec2 point, float energy_j, float most_radius_m) {
  const float radius_m =
      std::min({std::sqrt(dent_m2_per_joule * energy_j / b2_pi), most_radius_m, largest_crater_m});
  if (radius_m >= least_dent_m) put_off({Job::Type::dent, point, radius_m});
}

void Digging::blow_crater(b2Vec2 centre, const BlastDef& blast) {
  const float radius_m = std::min({std::sqrt(crater_m2_per_power * blast.power / b2_pi),
                                   0.75F * blast.radius_m, largest_crater_m});
  if (radius_m < earth::cell_m / 2 || !earth_.has_any_in(inflated({centre, centre}, radius_m)))
    return;
  const Job job{Job::Type::crater, centre, radius_m};
  budget_.may_dig() ? carry_out(job) : put_off(job);
}

void Digging::raise_mound(b2Vec2 centre, float radius_m) {
  put_off({Job::Type::mound, centre, radius_m});
}

void Digging::put_off(const Job& job) {
  waiting_.size() < max_waiting ? waiting_.push_back(job) : budget_.note_fizzle();
}

void Digging::dig_by_hand(const earth::Capsule& stroke, float share_thrown) {
  if (!earth_.has_any_in(stroke.box())) return;
  const Earth::Spoil& spoil = earth_.dig(stencil_of(stroke), earth::Crust::bare);
  if (spoil.places.empty()) return;
  add_if_few({.type = Event::Type::dug, .position = stroke.axis.to, .size = stroke.radius_m},
             events_);
  soil_.throw_up(spoil, share_thrown, [&](b2Vec2, Random& random) {
    const float aside = random.between(-4, 4);
    return aside * up_in(world_).Skew() + random.between(2, 7) * up_in(world_);
  });
}

void Digging::advance(CallbackRef<void(b2Vec2, const BlastDef&)> explode) {
  std::erase_if(bores_, [&](Bore& bore) {
    if (!budget_.may_dig() || bore_on(bore)) return false;
    if (bore.blast) explode(bore.position, *bore.blast);
    return true;
  });
  auto job = waiting_.begin();
  for (; job != waiting_.end() && budget_.may_dig(); ++job) carry_out(*job);
  waiting_.erase(waiting_.begin(), job);
}

void Digging::carry_out(const Job& job) {
  const bool adds = job.type == Job::Type::mound;
  Blot blot{};
  for (std::size_t i = 0; i < blot.corners.size(); ++i) {
    const b2Vec2 spoke =
        b2Rot(2 * b2_pi * static_cast<float>(i) / static_cast<float>(blot.corners.size()))
            .GetXAxis();
    const float length_m = random_.between(0.96F, 1.04F) * job.radius_m;
    blot.corners.at(i) =
        job.centre + (adds ? length_m : reach_along(job.centre, spoke, length_m)) * spoke;
  }
  if (job.type != Job::Type::crater)
    add_if_few({.type = adds ? Event::Type::heaped : Event::Type::dug,
                .position = job.centre,
                .size = job.radius_m},
               events_);
  if (adds) {
    earth_.add_earth(earth::stencil_of(blot), earth::Crust::bare, true);
    return budget_.charge_digging(earth_.work());
  }

  const Earth::Spoil& spoil =
      earth_.dig(earth::stencil_of(blot),
                 job.type == Job::Type::crater ? earth::Crust::scorched : earth::Crust::bare);
  budget_.charge_digging(earth_.work());
  // Under a roof, all that was thrown would fall back.
  const bool is_open =
      !earth_.landscape().earth.is_solid_at(job.centre + 1.15F * job.radius_m * up_in(world_));
  const float gravity = std::max(world_.GetGravity().Length(), 1.0F);
  soil_.throw_up(spoil, is_open ? 0.9F : 0.15F, [&](b2Vec2 place, Random& random) {
    // It leaves as a cone, 15° to 40° from upright, and fast enough to clear the rim.
    const float side = b2Dot(place - job.centre, up_in(world_).Skew()) / job.radius_m;
    const float lean_rad =
        std::copysign(random.between(0.25F, 0.7F), side) * (1 - 0.4F * std::abs(side));
    return std::sqrt(gravity * (job.radius_m + 0.5F) * random.between(2, 4.5F)) *
           b2Mul(b2Rot(lean_rad), up_in(world_));
  });
}

bool Digging::bore_on(Bore& bore) {
  const float radius_m = bore.left.radius_m;
  const float step_m = boring_m_s * tick_s;
  const b2Vec2 from = bore.position;
  const b2Vec2 nose = from + (radius_m + 2 * step_m) * bore.direction;
  const auto is_earth = [&](b2Body& body) { return earth_.owns(*body.GetFixtureList()); };
  if (bore.left.length_m <= 0 || reach_along(from, bore.direction, 2 * step_m) < 2 * step_m)
    return false;
  const bool has_earth_ahead = is_near_prop(world_, nose, radius_m, is_earth);
  bore.position += step_m * bore.direction;
  bore.left.length_m -= step_m;
  const Earth::Spoil& spoil =
      earth_.dig(stencil_of(earth::Capsule{{from, bore.position}, radius_m}), earth::Crust::bare);
  budget_.charge_digging(earth_.work());
  add_if_few({.type = Event::Type::dug,
              .position = bore.position,
              .direction = -bore.direction,
              .size = radius_m},
             events_);
  soil_.throw_up(spoil, 0.25F, [&](b2Vec2, Random& random) {
    const b2Rot turn(random.between(-0.15F, 0.15F));
    return random.between(-19, -13) * b2Mul(turn, bore.direction);
  });
  return has_earth_ahead;
}

float Digging::reach_along(b2Vec2 from, b2Vec2 direction, float length_m) const {
  const auto hit =
      first_prop_along(world_, from, from + length_m * direction, [&](b2Fixture& fixture) {
        return fixture.GetFilterData().categoryBits != category::pierceable &&
               !earth_.owns(fixture);
      });
  return hit ? hit->fraction * length_m : length_m;
}

bool Digging::is_boring(const Shot& shot) const {
  return std::ranges::count(bores_, shot.id, &Bore::shot_id) > 0;
}

void Digging::add_state_to(Hasher& hasher) const {
  hasher.add(random_);
  for (const Job& job : waiting_) hasher.add(job.type, job.centre, job.radius_m);
  for (const Bore& bore : bores_) hasher.add(bore.position, bore.direction, bore.left.length_m);
}

}  // namespace salvo
