#include "world/sim/machines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "flight/box2d/contact_rules.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

constexpr int usual_substeps = 4;
constexpr int substeps_for_heap = 2;
/// A step that was too violent is taken again with this many times the substeps.
constexpr int refinement = 4;
constexpr int most_attempts = 4;
/// Box2D's iterations can hold a body on one that is lighter by less than this.
constexpr float crushing_mass_ratio = 20;
constexpr int ticks_to_sleep = static_cast<int>(b2_timeToSleep * ticks_per_second);

bool is_slow(const b2Body& body) {
  return body.GetLinearVelocity().Length() < b2_linearSleepTolerance &&
         std::abs(body.GetAngularVelocity()) < b2_angularSleepTolerance;
}

bool by_address(const IslandBuilder::Fixtures& a, const IslandBuilder::Fixtures& b) {
  return std::ranges::lexicographical_compare(a, b, std::less());
}

/// Box2D would put to sleep whatever turns at under 2 degrees a second. A stalled drive may sleep.
bool is_making_way(const mechanics::Restraint& restraint) {
  constexpr double stalled_speed = 1e-4;
  const double going = restraint.value > 0 ? restraint.rate : -restraint.rate;
  return restraint.law == mechanics::Law::driven && restraint.value != 0 &&
         going > std::min(stalled_speed, std::abs(restraint.value) / 2);
}

}  // namespace

Machines::Machines(b2World& world, const Props& props, Joints& joints, Projectiles& shots,
                   Impacts& impacts, TickBudget& budget)
    : world_(world),
      props_(props),
      joints_(joints),
      shots_(shots),
      impacts_(impacts),
      budget_(budget),
      starts_(props, shots.pool()) {
  for (auto* bodies : {&outweighed_, &sleepers_}) bodies->reserve(8 * mechanics::usual_most_bodies);
  for (auto* contacts : {&remembered_, &to_remember_})
    contacts->reserve(2 * mechanics::usual_most_bodies);
}

void Machines::before_step(const Kinds& kinds) {
  outweighed_.clear();
  is_needed_ =
      props_.has_dynamic() || std::ranges::any_of(kinds.all(), &ProjectileDef::hits_projectiles);
  if (is_needed_) starts_.save();
}

void Machines::forget(b2Body& body) {
  std::erase_if(remembered_, [&](const Remembered& contact) {
    return contact.fixtures[0]->GetBody() == &body || contact.fixtures[1]->GetBody() == &body;
  });
  if (const auto prop = Props::number_of(body)) starts_.forget(*prop);
}

void Machines::note_solved(b2Contact& contact) {
  b2Body* light = contact.GetFixtureA()->GetBody();
  b2Body* heavy = contact.GetFixtureB()->GetBody();
  if (light->GetType() != b2_dynamicBody || heavy->GetType() != b2_dynamicBody) return;
  if (heavy->GetMass() < light->GetMass()) std::swap(light, heavy);
  for (b2Body* body : {light, heavy}) starts_.find(*body)->met_moving_body = true;
  if (heavy->GetMass() >= crushing_mass_ratio * light->GetMass()) outweighed_.push_back(light);
}

void Machines::after_step() {
  if (!is_needed_) return;
  solver_.allow_work(TickBudget::max_machine_work);
  for (b2Joint* joint = world_.GetJointList(); joint != nullptr; joint = joint->GetNext()) {
    b2Body& body =
        joint->GetBodyB()->GetType() == b2_dynamicBody ? *joint->GetBodyB() : *joint->GetBodyA();
    if (joint->GetType() != e_mouseJoint && body.IsAwake() && !starts_.find(body)->is_solved)
      solve_round(body);
  }
  for (b2Body* light : outweighed_) {
    if (!solver_.is_over_limit() && is_being_crushed(*light)) solve_round(*light);
  }
  budget_.charge_machines(solver_.work());
  std::ranges::sort(to_remember_, by_address, &Remembered::fixtures);
  std::swap(remembered_, to_remember_);
  to_remember_.clear();
}

/// That is when Box2D has left it sunk into one thing while another presses on it.
bool Machines::is_being_crushed(b2Body& light) {
  const StepStart& start = *starts_.find(light);
  if (start.is_solved) return false;
  if (start.continues && start.is_pinched) return true;
  const auto shot = shots_.kind_of(*light.GetFixtureList());
  if (shot && shots_.kind(*shot).on_hit == OnHit::release) return false;
  const float radius_m = shot ? shots_.kind(*shot).radius_m : b2_maxFloat;
  const double allowed_m = std::min(4 * b2_linearSlop, std::max(0.5F * radius_m, b2_linearSlop));
  int touching = 0;
  bool is_sunk = false;
  for (b2ContactEdge* edge = light.GetContactList(); edge != nullptr; edge = edge->next) {
    if (!edge->contact->IsEnabled()) continue;
    const double gap_m = least_distance_m(shape_now(*edge->contact->GetFixtureA()),
                                          shape_now(*edge->contact->GetFixtureB()));
    touching += edge->contact->IsTouching() || gap_m < 0 ? 1 : 0;
    is_sunk |= gap_m < -allowed_m;
  }
  return is_sunk && touching >= 2;
}

void Machines::solve_round(b2Body& seed) {
  builder_.build(seed, island_);

  int substeps = island_.is_heap() ? substeps_for_heap : usual_substeps;
  bool is_refined = false;
  for (int attempt = 1;; ++attempt) {
    recall_contacts();
    const bool is_close = solver_.step(island_, tick_s, substeps);
    if (attempt == most_attempts || solver_.is_over_limit()) break;
    const bool needs_substeps = !is_close && !std::exchange(is_refined, true);
    if (!widen_search() && !needs_substeps) break;
    if (needs_substeps) substeps *= refinement;
    builder_.build(seed, wider_);
    if (!needs_substeps && builder_.is_as_before()) break;
    std::swap(island_, wider_);
  }
  hand_back();
  note_contacts();
  settle();
  builder_.dissolve();
}

void Machines::recall_contacts() {
  const float gain_m_s = tick_s * world_.GetGravity().Length();
  for (std::size_t i = 0; i < island_.pairs.size(); ++i) {
    mechanics::ShapePair& pair = island_.pairs[i];
    const IslandBuilder::Fixtures& fixtures = builder_.fixtures()[i];
    if (pair.restitution > 0) pair.bounce_threshold_m_s = bounce_threshold(fixtures, gain_m_s);
    // A shot's fixture may have been another's in the last step.
    const bool continues = std::ranges::all_of(pair.colliders, [&](const mechanics::Collider& one) {
      return one.body == mechanics::ground || builder_.members()[one.body].start->continues;
    });
    const auto found =
        std::ranges::lower_bound(remembered_, fixtures, by_address, &Remembered::fixtures);
    if (continues && found != remembered_.end() && found->fixtures == fixtures)
      pair.memory = found->memory;
  }
}

float Machines::bounce_threshold(const IslandBuilder::Fixtures& fixtures, float gain_m_s) const {
  BounceThreshold threshold(gain_m_s, tick_s);
  for (const b2Fixture* fixture : fixtures) {
    if (const auto kind = shots_.kind_of(*fixture)) threshold.heed(shots_.kind(*kind));
  }
  return threshold.speed_m_s();
}

bool Machines::widen_search() {
  bool any = false;
  for (mechanics::Index index = 1; index < island_.bodies.size(); ++index) {
    const auto [body, start] = builder_.members()[index];
    const mechanics::RigidBody& solved = island_.bodies[index];
    const mechanics::Placement from = start->placement(*body);
    const mechanics::Vec2 shift =
        solved.place.centre - from.centre - tick_s * mechanics::Vec2::of(start->velocity);
    const auto stray_m = static_cast<float>(solved.sweep_of(
        {shift.x, shift.y, solved.place.angle_rad - from.angle_rad - tick_s * start->spin_rad_s}));
    if (stray_m <= start->stray_m) continue;
    start->stray_m = 1.5F * stray_m;
    any = true;
  }
  return any;
}

void Machines::hand_back() {
  for (mechanics::Index index = 1; index < island_.bodies.size(); ++index) {
    const auto [body, start] = builder_.members()[index];
    const mechanics::RigidBody& solved = island_.bodies[index];
    if (!start->continues) start->still_ticks = 0;
    start->is_solved = true;
    start->is_pinched = false;
    start->exact = solved.place;
    start->pose = {solved.place.to_world(-mechanics::Vec2::of(body->GetLocalCenter())).rounded(),
                   static_cast<float>(solved.place.angle_rad)};
    body->SetTransform(start->pose.position, start->pose.angle_rad);
    // Box2D's own limits.
    const double excess =
        std::max(1.0, solved.velocity.linear().length() * tick_s / b2_maxTranslation);
    body->SetLinearVelocity((1 / excess * solved.velocity.linear()).rounded());
    body->SetAngularVelocity(b2Clamp(static_cast<float>(solved.velocity.angular),
                                     -b2_maxRotation / tick_s, b2_maxRotation / tick_s));
    body->SetAwake(true);
  }
  for (std::size_t i = 0; i < island_.links.size(); ++i) {
    if (mechanics::Link* kept = builder_.links()[i]) *kept = island_.links[i];
  }
}

void Machines::note_contacts() {
  const auto is_here = [&](b2Fixture* fixture) {
    const StepStart* start = starts_.find(*fixture->GetBody());
    return start == nullptr || start->member != mechanics::ground;
  };
  impacts_.forget_if(
      [&](const Impact& impact) { return std::ranges::all_of(impact.fixtures, is_here); });
  for (std::size_t i = 0; i < island_.pairs.size(); ++i) {
    const mechanics::ShapePair& pair = island_.pairs[i];
    const IslandBuilder::Fixtures& fixtures = builder_.fixtures()[i];
    if (pair.memory.count > 0) to_remember_.push_back({fixtures, pair.memory});
    if (pair.blow_speed_m_s >= harmless_speed) note_blow(fixtures, pair);
    for (const mechanics::Collider& one : pair.colliders) {
      // It bears far more than it would take to hold it up, or to throw it.
      const mechanics::RigidBody& body = island_.bodies[one.body];
      const double own_n_s =
          tick_s * body.force.linear().length() + body.mass_kg * body.velocity.linear().length();
      if (one.body != mechanics::ground && pair.impulse > 0.25 * crushing_mass_ratio * own_n_s)
        builder_.members()[one.body].start->is_pinched = true;
    }
  }
}

void Machines::note_blow(const IslandBuilder::Fixtures& fixtures,
                         const mechanics::ShapePair& pair) {
  const auto impulse = static_cast<float>(pair.blow);
  if (are_props(*fixtures[0], *fixtures[1]))
    return impacts_.add({fixtures, pair.blow_point.rounded(), impulse});
  for (std::size_t side = 0; side < 2; ++side) {
    const b2Fixture& target = *fixtures.at(1 - side);
    const std::optional<Shot> shot = shots_.find(*fixtures.at(side));
    if (shot && target.GetBody()->GetJointList() != nullptr)
      impacts_.revise_hit(*shot, target, impulse);
  }
}

/// Box2D cannot tell when these have come to rest, since in its own step they sag.
void Machines::settle() {
  const auto members = builder_.members().subspan(1);
  bool is_still = std::ranges::none_of(island_.links, [](const mechanics::Link& link) {
    return std::ranges::any_of(link.restraints(), is_making_way);
  });
  for (const auto& [body, start] : members) {
    const auto prop = Props::number_of(*body);
    is_still &= is_slow(*body) && !(prop && props_.all()[*prop].drift.is_accelerating());
  }
  int least_ticks = ticks_to_sleep;
  for (const auto& [body, start] : members) {
    start->still_ticks = is_still ? std::min(start->still_ticks + 1, ticks_to_sleep) : 0;
    least_ticks = std::min(least_ticks, start->still_ticks);
  }
  if (least_ticks == ticks_to_sleep) put_to_sleep();
}

void Machines::put_to_sleep() {
  // Any that is left awake would wake all that it touches.
  sleepers_.clear();
  const auto include = [&](b2Body& body) {
    StepStart* start = starts_.find(body);
    if (start != nullptr && !std::exchange(start->is_marked, true)) sleepers_.push_back(&body);
  };
  for (const auto& member : builder_.members().subspan(1)) include(*member.body);
  bool all_are_slow = true;
  for (std::size_t i = 0; i < sleepers_.size() && all_are_slow; ++i) {
    b2Body& body = *sleepers_[i];
    all_are_slow = is_slow(body);
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
      if (edge->contact->IsTouching() && edge->contact->IsEnabled()) include(*edge->other);
    }
    for (b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next)
      include(*edge->other);
  }
  for (b2Body* body : sleepers_) {
    StepStart& start = *starts_.find(*body);
    start.is_marked = false;
    if (!all_are_slow) continue;
    start.still_ticks = 0;
    body->SetAwake(false);
  }
}

}  // namespace salvo
