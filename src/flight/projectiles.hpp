#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "bulk/loose_flight.hpp"
#include "handover.hpp"
#include "launcher.hpp"
#include "live_shots.hpp"
#include "obstacle.hpp"
#include "obstacle_check.hpp"
#include "piercing_shots.hpp"
#include "shot_def.hpp"
#include "shot_search.hpp"

namespace salvo {

/// Shots in the caller's b2World. Add to obstacles() every body that they can touch.
/// Each step goes:
///
///     fire(...) any number of times; before_step(s); world.Step(s, ...); after_step();
///     read hits() and endings(); clear_events();
///
/// - Ownership: the shots' bodies are this object's, so do not destroy or keep one; a coasting shot
///   has none. The world's contact listener and filter stay the caller's, and may be changed
///   between steps. A contact that the listener disables as it begins is no hit. A filter is also
///   asked about a disabled stand-in that has only a shot's radius, filter bits and user data.
/// - Lifetime: the world and its listeners must outlive this, and its origin must not be shifted.
///   Spans of events last until clear_events(), and do not grow with the events that follow.
/// - Cost: a coasting shot takes 48 bytes and a few nanoseconds a step; a held one costs what any
///   Box2D bullet does. A grain takes about 390 bytes, and a quarter of a microsecond while awake.
///   A shot with its own user data, owner or target takes 48 bytes more. Events pile up until they
///   are cleared.
/// - Threading: as for the world, one thread at a time. It starts none, but shares work on
///   shots without bodies through the `scheduler` that it is given.
///
/// From before_step() to after_step(), and inside any Box2D callback, use only end_later() and
/// const members.
class Projectiles {
 public:
  using Chooser = std::function<bool(const Shot&)>;

  Projectiles(b2World& world, const ProjectilesDef& def);

  // ---- Kinds and memory ----

  KindId add_kind(const ShotKind& kind);
  [[nodiscard]] const ShotKind& kind(KindId id) const { return context_.kinds[id]; }

  /// Makes room now, so that steps need not allocate: for shots of a kind that coast at once, and
  /// for hits and endings between two calls of clear_events().
  void reserve_coasting(KindId kind, std::size_t shots);
  /// For shots of a kind that are in bulk at once. Call it once for a kind, after adding them all.
  void reserve_bulk(KindId kind, std::size_t shots);
  void reserve_events(std::size_t each) { context_.events.reserve(each); }

  // ---- One shot. Any handle is safe: for a stale one, these give false or nothing. ----

  /// No handle if the pool refuses a body or too many shots are live, which counts as dropped; or
  /// if a number is not finite or the position is over 16,000 m out, which counts as invalid.
  ShotHandle fire(const ShotDef& def);
  /// The shot's `id` is `counters().fired` as it was before the call.
  bool fire(KindId kind, b2Vec2 position, b2Vec2 velocity);
  /// Counts shots that the caller gave up on, as when the one before them was dropped.
  void count_dropped(KindId kind, std::uint64_t shots) {
    dropped_by_kind_[kind] += shots;
    context_.events.count_dropped(shots);
  }
  /// Box2D's limit, at the usual step. A faster shot is slowed to it, and counted as `too_fast`.
  [[nodiscard]] float top_speed_m_s() const { return launcher_.top_speed_m_s(); }

  [[nodiscard]] std::optional<Shot> find(ShotHandle shot) const { return live_.find(shot); }
  /// The shot that a fixture belongs to, or that a stand-in is standing in for in a contact filter.
  [[nodiscard]] std::optional<Shot> find(const b2Fixture& fixture) const;
  /// Nothing if the fixture is not a shot's, or a stand-in for one.
  [[nodiscard]] std::optional<KindId> kind_of(const b2Fixture& fixture) const;
  /// Also false, and counted as invalid, if the velocity is not finite.
  bool set_velocity(ShotHandle shot, b2Vec2 velocity);
  /// Names nothing once the shot has no body left to chase.
  [[nodiscard]] ObstacleId target_of(ShotHandle shot) const;
  /// Also false if its kind does not home.
  bool set_target(ShotHandle shot, ObstacleId target);
  /// Ends it as `removed`, in constant time.
  bool end(ShotHandle shot);
  /// Ends it in the coming before_step() or after_step(), unless it has ended by then.
  void end_later(ShotHandle shot) { ending_later_.push_back(shot); }

  // ---- Many shots. A region has those whose centres are in it; see ShotSearch for the cost. ----

  /// `visit` may fire, change and end shots. Those that it fires are not visited.
  void visit_within(const b2AABB& region, const std::function<void(const Shot&)>& visit);
  /// Each of these four gives the number that it ended. The first two end them as `removed`.
  std::size_t end_within(const b2AABB& region, const Chooser& chosen = {});
  /// Every body goes back to the pool.
  std::size_t end_all();
  /// Ends every shot of a kind as if its time had run out.
  std::size_t expire_all(KindId kind);
  std::size_t expire_if(KindId kind, const Chooser& chosen);
  /// Adds what `change` gives for each shot in `region` to its velocity, unless that is not finite.
  void kick(const b2AABB& region, const std::function<b2Vec2(const Shot&)>& change);

  /// `gate` is asked before any shot gets a body, and may refuse as the pool may. It must use only
  /// const members.
  void set_body_gate(Chooser gate) { held_.set_gate(std::move(gate)); }
  /// Ends up to `count` shots that have bodies, as starved.
  void take_bodies(std::size_t count) { held_.starve(count); }

  // ---- Forces. A change wakes sleeping shots. One that is not finite is counted as invalid. ----
  // Precondition: the world clears forces after each step, as it does by default.

  /// A force on every shot, in newtons for each metre of its width.
  void set_wind(b2Vec2 wind);
  [[nodiscard]] b2Vec2 wind() const { return context_.forces.wind(); }
  /// Replaces all wells and wind zones. False, with nothing changed, if one is unsound.
  bool set_fields(const Fields& fields);
  [[nodiscard]] const Forces& forces() const { return context_.forces; }
  /// Of a kind in free flight, from gravity and the wind that blows everywhere.
  [[nodiscard]] b2Vec2 acceleration(KindId kind) const {
    return 1 / context_.def.step_s * free_flight(kind).velocity_change();
  }
  /// How a kind flies under those two, in a step of the usual length.
  [[nodiscard]] FreeFlight free_flight(KindId kind) const {
    return context_.free_flight(kind, context_.def.step_s);
  }
  /// How one shot flies where it is now, under fields and homing too.
  [[nodiscard]] FreeFlight free_flight(const Shot& shot) const {
    return free_flight(shot.kind).under(context_.force_on(shot, context_.def.step_s));
  }

  // ---- Stepping ----

  /// `step_s` is what b2World::Step is about to be given.
  void before_step(float step_s);
  void before_step() { before_step(context_.def.step_s); }
  /// Straight after the step: a body moved in between is taken to have swept the way there.
  void after_step();

  /// No shot is lost by a switch. Those that the pool has no room for go on as they were.
  void set_flight(Flight flight) { context_.def.flight = flight; }
  /// Changes a kind's own `flight`.
  void set_flight(KindId kind, std::optional<Flight> flight) {
    context_.kinds.set_flight(kind, flight);
  }
  [[nodiscard]] Flight flight_of(KindId kind) const { return context_.flight_of(kind); }
  [[nodiscard]] Flight flight() const { return context_.def.flight; }

  [[nodiscard]] std::span<const Hit> hits() const { return context_.events.hits(); }
  [[nodiscard]] std::span<const Ending> endings() const { return context_.events.endings(); }
  void clear_events() { context_.events.clear(); }

  // ---- Aiming ----

  /// The positions, a step apart, that a shot fired now would pass through, up to its end or the
  /// first thing that would stop or turn it if nothing else moved, for at most 1,200 steps. True if
  /// it ends by touching something.
  bool predict(const ShotDef& def, std::vector<b2Vec2>& path) const;
  bool predict(KindId kind, b2Vec2 position, b2Vec2 velocity, std::vector<b2Vec2>& path) const {
    return predict({kind, position, velocity}, path);
  }
  /// How far along a straight line, 0 to 1, a shot would be stopped by anything but another shot.
  [[nodiscard]] std::optional<float> cast(KindId kind, b2Vec2 from, b2Vec2 to,
                                          ObstacleId owner = {}) const;

  // ---- Reading. Each for_each calls `visit(const Shot&)`, which must not fire or end any. ----

  /// In no particular order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    live_.for_each_held(visit);
    live_.for_each_without_body(visit);
  }
  template <class Visit>
  void for_each_of(KindId kind, const Visit& visit) const {
    live_.for_each_of(kind, visit);
  }
  template <class Visit>
  void for_each_held(const Visit& visit) const {
    live_.for_each_held(visit);
  }
  template <class Visit>
  void for_each_coasting(KindId kind, const Visit& visit) const {
    live_.for_each_row(kind, visit);
  }
  template <class Visit>
  void for_each_coasting_within(KindId kind, const b2AABB& box, const Visit& visit) const {
    coasting_of(kind).for_each_within(box, [&](std::size_t row) { visit(live_.read(kind, row)); });
  }
  /// The packed rows themselves, for callers that have too many shots to take one at a time.
  [[nodiscard]] const CoastingShots& coasting_of(KindId kind) const { return coasting_.rows(kind); }
  /// The bulk shots that meet other shots, or are near a moving shape. The other bulk shots are in
  /// the same rows as coasting ones. The order changes from step to step.
  [[nodiscard]] std::span<const Grain> grains() const { return grains_.all(); }
  [[nodiscard]] Shot read(const Grain& grain) const { return live_.read(grain); }

  [[nodiscard]] std::size_t live() const { return held_.size() + coasting(); }
  /// The shots that have no body, in bulk or not.
  [[nodiscard]] std::size_t coasting() const { return coasting_.size() + grains().size(); }
  /// Those among them that are in bulk, and the grains among those that the latest step moved.
  [[nodiscard]] std::size_t in_bulk() const;
  [[nodiscard]] std::size_t grains_awake() const { return grains_.awake(); }
  [[nodiscard]] std::size_t grains_of(KindId kind) const { return grains_.live(kind); }
  /// The time that the latest step spent on grains.
  [[nodiscard]] std::chrono::nanoseconds grain_time() const { return grain_time_; }
  /// A kind's part of `counters().dropped`.
  [[nodiscard]] std::uint64_t dropped_of(KindId kind) const { return dropped_by_kind_[kind]; }
  [[nodiscard]] const ShotCounters& counters() const { return context_.events.counters(); }
  /// For resizing and changing policy. Its bodies are not the caller's to acquire or release.
  [[nodiscard]] BodyPool& pool() { return held_.pool(); }
  [[nodiscard]] const BodyPool& pool() const { return held_.pool(); }

  // ---- What shots can hit ----

  [[nodiscard]] Obstacles& obstacles() { return context_.obstacles; }
  [[nodiscard]] const Obstacles& obstacles() const { return context_.obstacles; }
  /// Adds every enabled body of the world that is not an obstacle yet, and gives their number.
  std::size_t add_all_obstacles() { return check_.add_all(); }
  /// Names each body that was not added, or was changed or destroyed behind the obstacles' back.
  [[nodiscard]] std::vector<ObstacleFault> check_obstacles() { return check_.faults(); }

 private:
  ShotHandle launch(const ShotDef& def);
  void reserve_entries();
  /// Ends those that have been put in `chosen_` from `first` on.
  std::size_t end_chosen(std::size_t first, EndReason reason);
  void end_those_put_off();
  template <class Work>
  void time_on_grains(const Work& work);

  ShotContext context_;
  CoastingFlight coasting_{context_};
  HeldShots held_{context_};
  GrainFlight grains_{context_, coasting_, held_};
  LooseFlight loose_{context_, coasting_, grains_};
  Handover handover_{context_, held_, coasting_, grains_};
  LiveShots live_{context_, held_, coasting_, grains_};
  ShotSearch search_{context_, held_, coasting_, grains_, live_};
  PiercingShots piercing_{context_, live_};
  Launcher launcher_{context_};
  ObstacleCheck check_;
  std::vector<ShotHandle> chosen_;  ///< A stack, since a visitor may start a search of its own.
  std::vector<ShotHandle> ending_later_;
  std::vector<std::size_t> reserved_by_kind_;
  std::vector<std::uint64_t> dropped_by_kind_;
  std::chrono::nanoseconds grain_time_{0};
  bool is_stepping_ = false;
};

}  // namespace salvo
