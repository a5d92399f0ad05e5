#include "flight/projectiles.hpp"

#include <algorithm>
#include <cassert>

#include "flight/prediction.hpp"

namespace salvo {
namespace {

/// Of those that a call chooses, or that have traits of their own.
constexpr std::size_t usual_most_shots = 256;

}  // namespace

Projectiles::Projectiles(b2World& world, const ProjectilesDef& def)
    : context_(world, def), check_(world, context_.obstacles, [this](const b2Body& body) {
        const b2Fixture* fixture = body.GetFixtureList();
        return pool().owns(body) || (fixture != nullptr && context_.kinds.stood_in_for(*fixture));
      }) {
  chosen_.reserve(usual_most_shots);
  ending_later_.reserve(usual_most_shots);
  reserve_entries();
}

KindId Projectiles::add_kind(const ShotKind& kind) {
  coasting_.add_kind();
  grains_.add_kind();
  reserved_by_kind_.push_back(0);
  dropped_by_kind_.push_back(0);
  return context_.kinds.add(kind);
}

void Projectiles::reserve_entries() {
  std::size_t plain = std::max<std::size_t>(context_.def.pool.size, usual_most_shots);
  std::size_t with_traits = usual_most_shots;
  for (std::size_t id = 0; id < reserved_by_kind_.size(); ++id)
    (always_has_traits(kind(static_cast<KindId>(id))) ? with_traits : plain) +=
        reserved_by_kind_[id];
  context_.registry.reserve(plain);
  context_.registry.reserve_with_traits(with_traits);
}

void Projectiles::reserve_coasting(KindId kind, std::size_t shots) {
  reserved_by_kind_[kind] = std::max(reserved_by_kind_[kind], shots);
  reserve_entries();
  coasting_.reserve(kind, shots);
}

void Projectiles::reserve_bulk(KindId kind, std::size_t shots) {
  reserved_by_kind_[kind] = std::max(reserved_by_kind_[kind], shots);
  reserve_entries();
  if (context_.kinds.meets_shots(kind)) return grains_.reserve(kind, shots);
  // Few are near a moving shape at once.
  grains_.reserve(kind, std::min(shots, shots / 16 + 1024));
  coasting_.rows(kind).keep_origins(context_.clock.now());
  coasting_.rows(kind).reserve(shots);
  loose_.reserve();
}

[[gnu::flatten]] ShotHandle Projectiles::fire(const ShotDef& def) {
  live_.start_keeping_places();  // Now, so that no use of a handle has to.
  return launch(def);
}

[[gnu::flatten]] bool Projectiles::fire(KindId kind, b2Vec2 position, b2Vec2 velocity) {
  return static_cast<bool>(launch({kind, position, velocity}));
}

ShotHandle Projectiles::launch(const ShotDef& def) {
  assert(def.kind < context_.kinds.size() && !context_.world.IsLocked());
  const std::optional<Shot> shot = launcher_.make(def);
  if (!shot) return {};
  const bool needs_body = flight_of(def.kind) == Flight::held;
  if (live() >= context_.def.max_live || (needs_body && !held_.add(*shot))) {
    context_.registry.close(shot->entry);
    count_dropped(def.kind, 1);
    return {};
  }
  if (!needs_body) {
    handover_.add_without_body(*shot);
    search_.note_fired(*shot);
  }
  if (kind(def.kind).pierce_count > 0) piercing_.note_fired(*shot);
  context_.events.count_fired();
  return shot->handle();
}

std::optional<Shot> Projectiles::find(const b2Fixture& fixture) const {
  if (const std::optional<Shot> shot = held_.find(fixture)) return context_.whole(*shot);
  const ShotHandle in_question = context_.kinds.shot_in_question();
  if (context_.kinds.stood_in_for(fixture) == in_question.kind) return find(in_question);
  return std::nullopt;
}

std::optional<KindId> Projectiles::kind_of(const b2Fixture& fixture) const {
  if (const auto kind = held_.kind_of(fixture)) return kind;
  return context_.kinds.stood_in_for(fixture);
}

bool Projectiles::set_velocity(ShotHandle shot, b2Vec2 velocity) {
  return launcher_.accepts(velocity) && live_.set_velocity(shot, velocity);
}

ObstacleId Projectiles::target_of(ShotHandle shot) const {
  const ObstacleId target = find(shot) ? context_.target_of(shot.entry) : ObstacleId();
  return context_.obstacles.body(target) != nullptr ? target : ObstacleId();
}

bool Projectiles::set_target(ShotHandle shot, ObstacleId target) {
  if (!find(shot) || kind(shot.kind).homing_rad_s == 0) return false;
  context_.registry.traits(shot.entry)->target = target;
  return true;
}

bool Projectiles::end(ShotHandle shot) {
  if (!is_stepping_) return live_.end(shot, EndReason::removed);
  end_later(shot);
  return find(shot).has_value();
}

void Projectiles::end_those_put_off() {
  // Ending one calls the world's EndContact listener, which may ask for more.
  for (std::size_t done = 0; done != ending_later_.size();)
    live_.end(ending_later_[done++], EndReason::removed);
  ending_later_.clear();
}

void Projectiles::visit_within(const b2AABB& region,
                               const std::function<void(const Shot&)>& visit) {
  const std::size_t first = chosen_.size();
  search_.for_each_within(region, [this](const Shot& shot) { chosen_.push_back(shot.handle()); });
  const std::size_t last = chosen_.size();
  for (std::size_t i = first; i < last; ++i) {
    if (const std::optional<Shot> shot = find(chosen_[i])) visit(*shot);
  }
  chosen_.resize(first);
}

std::size_t Projectiles::end_chosen(std::size_t first, EndReason reason) {
  const std::size_t count = live_.end_each(std::span(chosen_).subspan(first), reason);
  chosen_.resize(first);
  return count;
}

std::size_t Projectiles::end_within(const b2AABB& region, const Chooser& chosen) {
  std::size_t count = 0;
  const auto end_if_chosen = [&](const Shot& shot) {
    if ((!chosen || chosen(shot)) && end(shot.handle())) ++count;
  };
  visit_within(region, std::cref(end_if_chosen));
  return count;
}

std::size_t Projectiles::end_all() {
  const std::size_t first = chosen_.size();
  for_each([this](const Shot& shot) { chosen_.push_back(shot.handle()); });
  return end_chosen(first, EndReason::removed);
}

std::size_t Projectiles::expire_all(KindId kind) {
  return expire_if(kind, [](const Shot&) { return true; });
}

std::size_t Projectiles::expire_if(KindId kind, const Chooser& chosen) {
  const std::size_t first = chosen_.size();
  for_each_of(kind, [&](const Shot& shot) {
    if (chosen(shot)) chosen_.push_back(shot.handle());
  });
  return end_chosen(first, EndReason::expired);
}

void Projectiles::kick(const b2AABB& region, const std::function<b2Vec2(const Shot&)>& change) {
  search_.for_each_within(region, [this, &change](const Shot& shot) {
    if (const b2Vec2 added = change(shot); added != b2Vec2(0, 0))
      set_velocity(shot.handle(), shot.velocity + added);
  });
}

void Projectiles::set_wind(b2Vec2 wind) {
  if (!context_.forces.set_wind(wind)) context_.events.count_invalid();
}

bool Projectiles::set_fields(const Fields& fields) {
  const bool is_set = context_.forces.set_fields(fields);
  if (!is_set) context_.events.count_invalid();
  return is_set;
}

template <class Work>
void Projectiles::time_on_grains(const Work& work) {
  if (grains().empty()) return work();  // A world without any does not pay for the clock.
  const auto start = std::chrono::steady_clock::now();
  work();
  grain_time_ += std::chrono::steady_clock::now() - start;
}

void Projectiles::before_step(float step_s) {
  assert(step_s >= 0);
  end_those_put_off();
  is_stepping_ = true;
  context_.clock.begin_step(step_s, context_.def.step_s);
  context_.events.begin_step();
  context_.kinds.refresh_filters();
  check_.guard(pool().bodies().size() + context_.kinds.stand_in_count());
  handover_.follow_switches();
  handover_.hand_out_bodies();
  context_.obstacles.before_step(context_.world.GetGravity(), step_s);
  handover_.return_idle_bodies();
  coasting_.step([this](const Shot& shot) { return held_.add(shot); });
  if (step_s > 0) loose_.step();
  grain_time_ = {};
  time_on_grains([&] { grains_.before_step(); });
  held_.before_step();
  search_.forget();
}

void Projectiles::after_step() {
  held_.stop_listening();
  context_.clock.end_step();
  const std::optional<b2AABB> swept = context_.obstacles.after_step();
  time_on_grains([&] { grains_.keep_out_of_bodies(swept); });
  held_.finish_step();
  if (swept) coasting_.rescue_overrun(*swept);
  time_on_grains([&] { grains_.finish_step(); });
  piercing_.finish_step(swept.has_value());
  end_those_put_off();
  is_stepping_ = false;
  search_.forget();
  held_.pool().after_step();
}

bool Projectiles::predict(const ShotDef& def, std::vector<b2Vec2>& path) const {
  return Prediction(context_, pool(), def).follow(path);
}

std::optional<float> Projectiles::cast(KindId kind, b2Vec2 from, b2Vec2 to,
                                       ObstacleId owner) const {
  return Prediction(context_, pool(), {.kind = kind, .owner = owner}).cast(from, to);
}

std::size_t Projectiles::in_bulk() const {
  std::size_t count = grains().size();
  for (KindId kind = 0; kind < context_.kinds.size(); ++kind) {
    if (flight_of(kind) == Flight::bulk) count += coasting_.rows(kind).size();
  }
  return count;
}

}  // namespace salvo
