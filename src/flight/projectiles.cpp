// The public interface, which hands each call to the part that does the work.
#include <algorithm>
#include <salvo/flight/projectiles.hpp>

#include "flight/live/prediction.hpp"
#include "flight/live/soundings.hpp"
#include "flight/projectile_parts.hpp"

namespace salvo {

Grain Grains::Iterator::operator*() const {
  const GrainState& grain = store->all()[index];
  return {grain.id,       grain.kind,   grain.position(), grain.previous_position,
          grain.velocity, grain.density};
}

Projectiles::Projectiles(b2World& world, const ProjectilesDef& def)
    : parts_(new Parts(world, def)) {}

Projectiles::~Projectiles() = default;

KindId Projectiles::add_kind(const ShotKind& kind) {
  return parts_->add_kind(kind);
}

const ShotKind& Projectiles::kind(KindId id) const {
  return parts_->context.kinds[id];
}

void Projectiles::reserve_coasting(KindId kind, std::size_t shots) {
  parts_->reserve_entries(kind, shots);
  parts_->rows.reserve(kind, shots);
}

void Projectiles::reserve_bulk(KindId kind, std::size_t shots) {
  parts_->reserve_entries(kind, shots);
  if (parts_->context.kinds.piles(kind)) return parts_->grains.reserve(kind, shots);
  // Few are near a moving shape or a pile at once.
  parts_->grains.reserve(kind, std::min(shots, shots / 16 + 1024));
  parts_->loose.reserve(kind, shots);
}

void Projectiles::reserve_events(std::size_t each) {
  parts_->context.events.reserve(each);
}

Obstacles& Projectiles::obstacles() {
  return parts_->context.obstacles;
}

const Obstacles& Projectiles::obstacles() const {
  return parts_->context.obstacles;
}

std::size_t Projectiles::add_all_obstacles() {
  return parts_->check.add_all();
}

std::vector<ObstacleFault> Projectiles::check_obstacles() {
  return parts_->check.faults();
}

void Projectiles::before_step(std::optional<float> step_s) {
  parts_->before_step(step_s.value_or(parts_->context.def.step_s));
}

void Projectiles::after_step() {
  parts_->after_step();
}

std::span<const Hit> Projectiles::hits() const {
  return parts_->context.events.hits();
}

std::span<const Ending> Projectiles::endings() const {
  return parts_->context.events.endings();
}

void Projectiles::clear_events() {
  parts_->context.events.clear();
}

ShotHandle Projectiles::fire(const ShotDef& def) {
  return parts_->fire(def);
}

std::optional<Shot> Projectiles::find(ShotHandle shot) const {
  return parts_->live.find(shot);
}

std::optional<Shot> Projectiles::find(const b2Fixture& fixture) const {
  const ShotContext& context = parts_->context;
  if (const std::optional<Shot> shot = parts_->held.find(fixture))
    return context.with_user_data(*shot);
  const ShotHandle in_question = context.kinds.shot_in_question();
  if (context.kinds.stood_in_for(fixture) == in_question.kind) return find(in_question);
  return std::nullopt;
}

std::optional<KindId> Projectiles::kind_of(const b2Fixture& fixture) const {
  if (const auto kind = parts_->held.kind_of(fixture)) return kind;
  return parts_->context.kinds.stood_in_for(fixture);
}

bool Projectiles::set_velocity(ShotHandle shot, b2Vec2 velocity) {
  return parts_->launcher.accepts(velocity) && parts_->live.set_velocity(shot, velocity);
}

ShotHandle Projectiles::set_kind(ShotHandle shot, KindId kind) {
  return parts_->set_kind(shot, kind);
}

float Projectiles::seconds_left(const Shot& shot) const {
  const ShotContext& context = parts_->context;
  if (context.never_expires(shot.handle())) return INFINITY;
  const auto left = static_cast<std::int32_t>(shot.deadline - context.clock.now().time);
  return static_cast<float>(left) / ShotClock::time_per_usual_step * context.def.step_s;
}

ObstacleId Projectiles::target_of(ShotHandle shot) const {
  const ObstacleId target = find(shot) ? parts_->context.target_of(shot.entry) : ObstacleId();
  return obstacles().body(target) != nullptr ? target : ObstacleId();
}

bool Projectiles::set_target(ShotHandle shot, ObstacleId target) {
  if (!find(shot) || kind(shot.kind).homing_rad_s == 0) return false;
  parts_->context.registry.extras(shot.entry)->target = target;
  return true;
}

bool Projectiles::end(ShotHandle shot) {
  if (!parts_->is_stepping) return parts_->live.end(shot, EndReason::removed);
  end_later(shot);
  return find(shot).has_value();
}

void Projectiles::end_later(ShotHandle shot) {
  parts_->ending_later.push_back(shot);
}

void Projectiles::visit_within(const b2AABB& region, Visitor visit) {
  std::vector<ShotHandle>& chosen = parts_->chosen;
  const std::size_t first = chosen.size();
  parts_->search.for_each_within(region,
                                 [&](const Shot& shot) { chosen.push_back(shot.handle()); });
  const std::size_t last = chosen.size();
  for (std::size_t i = first; i < last; ++i) {
    if (const std::optional<Shot> shot = find(chosen[i])) visit(*shot);
  }
  chosen.resize(first);
}

std::size_t Projectiles::end_within(const b2AABB& region, Chooser chosen) {
  std::size_t count = 0;
  visit_within(region,
               [&](const Shot& shot) { count += chosen(shot) && end(shot.handle()) ? 1 : 0; });
  return count;
}

std::size_t Projectiles::end_all() {
  return parts_->live.end_if(
      {}, [](const Shot&) { return true; }, EndReason::removed, parts_->chosen);
}

std::size_t Projectiles::expire_if(KindId kind, Chooser chosen) {
  return parts_->live.end_if({.kind = kind}, chosen, EndReason::expired, parts_->chosen);
}

void Projectiles::kick(const b2AABB& region, CallbackRef<b2Vec2(const Shot&)> change) {
  parts_->search.for_each_within(region, [&](const Shot& shot) {
    if (const b2Vec2 added = change(shot); added != b2Vec2(0, 0))
      set_velocity(shot.handle(), shot.velocity + added);
  });
}

void Projectiles::for_each(const ShotQuery& query, Visitor visit) const {
  parts_->live.for_each(query, visit);
}

std::size_t Projectiles::count(const ShotQuery& query) const {
  return parts_->live.count(query);
}

void Projectiles::for_each_array(KindId kind, CallbackRef<void(const ShotArrays&)> visit) const {
  const ShotRows& rows = parts_->rows.rows(kind);
  for (std::size_t block = 0; block < rows.block_count(); ++block) visit(rows.view_of(block));
}

Grains Projectiles::grains() const {
  return {&parts_->grains.store(), parts_->grains.all().size()};
}

std::size_t Projectiles::live() const {
  return parts_->live.size();
}

std::size_t Projectiles::coasting() const {
  return live() - parts_->held.size();
}

std::size_t Projectiles::in_bulk() const {
  std::size_t count = grains().size();
  for (KindId kind = 0; kind < parts_->context.kinds.size(); ++kind) {
    if (flight_of(kind) == Flight::bulk) count += parts_->rows.rows(kind).size();
  }
  return count;
}

std::size_t Projectiles::grains_awake() const {
  return parts_->grains.awake();
}

std::uint64_t Projectiles::grain_work() const {
  return parts_->grains.work();
}

double Projectiles::grains_ms() const {
  return parts_->grains_ms;
}

const ShotCounters& Projectiles::counters() const {
  return parts_->context.events.counters();
}

std::uint64_t Projectiles::dropped_of(KindId kind) const {
  return parts_->dropped_by_kind[kind];
}

void Projectiles::count_dropped(KindId kind, std::uint64_t shots) {
  parts_->count_dropped(kind, shots);
}

void Projectiles::set_wind(b2Vec2 wind) {
  if (!parts_->context.forces.set_wind(wind)) parts_->context.events.count_invalid();
}

bool Projectiles::set_fields(const Fields& fields) {
  const bool is_set = parts_->context.forces.set_fields(fields);
  if (!is_set) parts_->context.events.count_invalid();
  return is_set;
}

const Forces& Projectiles::forces() const {
  return parts_->context.forces;
}

b2Vec2 Projectiles::force_on(const Shot& shot) const {
  return parts_->context.force_on(shot, parts_->context.def.step_s);
}

float Projectiles::top_speed_m_s() const {
  return parts_->launcher.top_speed_m_s();
}

bool Projectiles::predict(const ShotDef& def, std::vector<b2Vec2>& path, Through through) const {
  return Prediction(parts_->context, pool(), parts_->grains.lookup(), def, through).follow(path);
}

std::optional<float> Projectiles::cast(KindId kind, b2Vec2 from, b2Vec2 to, ObstacleId owner,
                                       Through through) const {
  return Prediction(parts_->context, pool(), parts_->grains.lookup(),
                    {.kind = kind, .owner = owner}, through)
      .cast(from, to, 0);
}

std::size_t Projectiles::fill(KindId kind, const b2AABB& area,
                              CallbackRef<bool(b2Vec2)> is_inside) {
  return parts_->fill(kind, area, is_inside);
}

std::size_t Projectiles::fill(KindId kind, const b2Shape& shape, b2Vec2 position, float angle_rad) {
  const b2Transform pose(position, b2Rot(angle_rad));
  b2AABB box{};
  shape.ComputeAABB(&box, pose, 0);
  return fill(kind, box, [&](b2Vec2 place) { return shape.TestPoint(pose, place); });
}

std::optional<Footing> Projectiles::footing_of(b2Body& body) const {
  return Soundings(parts_->context, parts_->grains.lookup()).footing_of(body);
}

std::optional<Immersion> Projectiles::immersion_of(const b2Body& body) const {
  return Soundings(parts_->context, parts_->grains.lookup()).immersion_of(body);
}

std::optional<Sounding> Projectiles::depth_at(b2Vec2 point) const {
  return Soundings(parts_->context, parts_->grains.lookup()).depth_at(point);
}

std::vector<std::uint8_t> Projectiles::save() {
  return parts_->save();
}

LoadFault Projectiles::load(std::span<const std::uint8_t> bytes) {
  return parts_->load(bytes);
}

void Projectiles::set_flight(Flight flight) {
  parts_->context.def.flight = flight;
  parts_->context.kinds.refresh_filters();
}

void Projectiles::set_flight(KindId kind, std::optional<Flight> flight) {
  parts_->context.kinds.set_flight(kind, flight);
  parts_->context.kinds.refresh_filters();
}

Flight Projectiles::flight() const {
  return parts_->context.def.flight;
}

Flight Projectiles::flight_of(KindId kind) const {
  return parts_->context.flight_of(kind);
}

BodyPool& Projectiles::pool() {
  return parts_->held.pool();
}

const BodyPool& Projectiles::pool() const {
  return parts_->held.pool();
}

void Projectiles::set_body_gate(Callback<bool(const Shot&)> gate) {
  parts_->held.set_gate(std::move(gate));
}

void Projectiles::take_bodies(std::size_t count) {
  parts_->held.starve(count);
}

}  // namespace salvo
