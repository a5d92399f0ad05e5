#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <salvo/flight/forces.hpp>
#include <salvo/flight/obstacles.hpp>
#include <salvo/flight/shot.hpp>
#include <salvo/flight/surroundings.hpp>
#include <salvo/pool/body_pool.hpp>
#include <span>
#include <vector>

namespace salvo {

/// How many rows the hot loops take at a time: four, in the processor's ordinary vector
/// instructions, or eight with AVX2. The results are the same, to the bit.
enum class Instructions : std::uint8_t { portable, avx2 };

/// The fastest that this processor has.
inline Instructions best_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::portable;
}

/// Does one numbered part of some work. It refers to its caller's data, and is cheap to copy.
using Task = CallbackRef<void(std::size_t part)>;

/// The caller's threads. It must call `task(part)` once for each part below `parts`, on any threads
/// and in any order, and return when all are done. No result depends on how it does so.
///
/// A step calls it some dozens of times, for parts that take tens of microseconds each, so workers
/// should not go to sleep at once.
using Scheduler = Callback<void(std::size_t parts, Task task)>;

inline constexpr std::size_t max_live_shots = 2'000'000;

struct ProjectilesDef {
  /// A shot whose centre is outside after a step ends. Within 16,000 m of the origin.
  b2AABB bounds{{-1000, -1000}, {1000, 1000}};
  float step_s = 1.0F / 60;  ///< The usual step. Lifetimes are rounded to a whole number of these.
  Flight flight = Flight::held;
  BodyPoolDef pool = BodyPoolDef();  ///< Shots are circles, so it takes no factory.
  /// Lets a swept test end a shot where no body is needed to push anything: on a static shape, or
  /// one that has overrun it, unless Obstacles::require_contacts() exempts that. That is several
  /// times faster where many coasting shots do. The hit is in hits() as ever, but the world's
  /// contact listener never hears of it, and the ending is where the shot touched, not where the
  /// step would have left it.
  bool hits_without_bodies = false;
  std::size_t max_live = max_live_shots;
  Instructions instructions = best_instructions();
  /// Without one, all work is done on the calling thread.
  Scheduler scheduler = {};
};

/// Where a live shot is kept.
enum class Storage : std::uint8_t {
  body,   ///< In a pooled body.
  row,    ///< As a few numbers: it is coasting, or is in bulk and meets only static shapes.
  grain,  ///< In the solver for sand and water.
};

/// Chooses the live shots that pass every test that is set.
struct ShotQuery {
  std::optional<KindId> kind = {};
  std::optional<Storage> storage = {};
  std::optional<b2AABB> region = {};  ///< That their centres are in.
};

/// Why saved shots were refused.
enum class LoadFault : std::uint8_t {
  none,
  not_a_save,
  damaged,
  newer_format,
  other_kinds,
  too_many_shots
};

/// A sentence for the user.
const char* describe(LoadFault fault);

class GrainStore;

/// A range of `Grain` values. It lasts until a shot is fired, ended or stepped.
class Grains {
 public:
  struct Iterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using iterator_category = std::input_iterator_tag;
    using difference_type = std::ptrdiff_t;
    using value_type = Grain;
    using reference = Grain;
    using pointer = void;
    // NOLINTEND(readability-identifier-naming)

    Grain operator*() const;
    Iterator& operator++() {
      ++index;
      return *this;
    }
    Iterator operator++(int) { return {store, index++}; }
    bool operator==(const Iterator&) const = default;

    const GrainStore* store = nullptr;
    std::size_t index = 0;
  };

  [[nodiscard]] Grain operator[](std::size_t index) const { return *Iterator{store_, index}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Iterator begin() const { return {store_, 0}; }
  [[nodiscard]] Iterator end() const { return {store_, size_}; }

 private:
  friend class Projectiles;
  Grains(const GrainStore* store, std::size_t size) : store_(store), size_(size) {}

  const GrainStore* store_;
  std::size_t size_;
};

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
/// - Cost: a shot with no body takes a few nanoseconds a step in open air, and a held one costs
///   what any Box2D bullet does. docs/performance.md gives times and sizes. Events pile up until
///   they are cleared.
/// - Threading: as for the world, one thread at a time. It starts none, but shares work on
///   shots without bodies through the `scheduler` that it is given.
///
/// From before_step() to after_step(), and inside any Box2D callback, use only end_later() and
/// const members.
class Projectiles {
 public:
  using Visitor = CallbackRef<void(const Shot&)>;
  using Chooser = CallbackRef<bool(const Shot&)>;

  Projectiles(b2World& world, const ProjectilesDef& def);
  Projectiles(const Projectiles&) = delete;
  Projectiles& operator=(const Projectiles&) = delete;
  ~Projectiles();

  // ---- Kinds and memory ----

  KindId add_kind(const ShotKind& kind);
  [[nodiscard]] const ShotKind& kind(KindId id) const;
  /// Makes room now for shots of a kind that coast at once, so that steps need not allocate.
  void reserve_coasting(KindId kind, std::size_t shots);
  /// The same for shots in bulk. Call it once for a kind, after adding all the kinds.
  void reserve_bulk(KindId kind, std::size_t shots);
  /// The same for the hits, and the endings, between two calls of clear_events().
  void reserve_events(std::size_t each);

  // ---- What shots can hit ----

  [[nodiscard]] Obstacles& obstacles();
  [[nodiscard]] const Obstacles& obstacles() const;
  /// Adds every enabled body of the world that is not an obstacle yet, and gives their number.
  std::size_t add_all_obstacles();
  /// Names each body that was not added, or was changed or destroyed without telling obstacles().
  [[nodiscard]] std::vector<ObstacleFault> check_obstacles();

  // ---- Stepping ----

  /// `step_s` is what b2World::Step is about to be given. Without it, that is the usual step.
  void before_step(std::optional<float> step_s = {});
  /// Straight after the step: a body moved in between is taken to have swept the way there.
  void after_step();
  [[nodiscard]] std::span<const Hit> hits() const;
  [[nodiscard]] std::span<const Ending> endings() const;
  void clear_events();

  // ---- One shot. Any handle is safe: for a stale one, these give false or nothing. The first use
  // of a handle looks through all the shots, and later ones take constant time. ----

  /// No handle if the pool refuses a body or too many shots are live, which counts as dropped; or
  /// if a number is not finite or the position is over 16,000 m out, which counts as invalid.
  ShotHandle fire(const ShotDef& def);
  [[nodiscard]] std::optional<Shot> find(ShotHandle shot) const;
  /// The shot that a fixture belongs to, or that a stand-in is standing in for in a contact filter.
  [[nodiscard]] std::optional<Shot> find(const b2Fixture& fixture) const;
  /// Nothing if the fixture is not a shot's, or a stand-in for one.
  [[nodiscard]] std::optional<KindId> kind_of(const b2Fixture& fixture) const;
  /// Also false, and counted as invalid, if the velocity is not finite.
  bool set_velocity(ShotHandle shot, b2Vec2 velocity);
  /// Gives its new handle. It keeps its id, its motion and what is its own, and starts a new
  /// lifetime.
  ShotHandle set_kind(ShotHandle shot, KindId kind);
  /// Until it expires. Infinity if it never does. Precondition: it is live.
  [[nodiscard]] float seconds_left(const Shot& shot) const;
  /// Names nothing once the shot has no body left to chase.
  [[nodiscard]] ObstacleId target_of(ShotHandle shot) const;
  /// Also false if its kind does not home.
  bool set_target(ShotHandle shot, ObstacleId target);
  /// Ends it as `removed`.
  bool end(ShotHandle shot);
  /// Ends it in the coming before_step() or after_step(), unless it has ended by then.
  void end_later(ShotHandle shot);

  // ---- Many shots. A region has those whose centres are in it. ----

  /// `visit` may fire, change and end shots. Those that it fires are not visited.
  void visit_within(const b2AABB& region, Visitor visit);
  /// These three give the number of shots that they ended. The first two end them as `removed`.
  std::size_t end_within(
      const b2AABB& region, Chooser chosen = [](const Shot&) { return true; });
  std::size_t end_all();
  /// Ends the chosen shots of a kind as if their time had run out.
  std::size_t expire_if(KindId kind, Chooser chosen);
  /// Adds what `change` gives for each shot in `region` to its velocity, unless that is not finite.
  void kick(const b2AABB& region, CallbackRef<b2Vec2(const Shot&)> change);

  /// Packs a box, or the part of it for which `is_inside` is true, with shots that lie at rest
  /// under a gravity that points down. It leaves room for obstacles, for the ground under a chain,
  /// and for the grains that are there. Gives how many it fired: none, if the box has room for more
  /// than `max_live_shots`.
  std::size_t fill(
      KindId kind, const b2AABB& area,
      CallbackRef<bool(b2Vec2)> is_inside = [](b2Vec2) { return true; });
  /// The same for a polygon or a circle.
  std::size_t fill(KindId kind, const b2Shape& shape, b2Vec2 position = {0, 0},
                   float angle_rad = 0);

  // ---- Saving ----

  /// All the shots and the counters, in bytes that are the same on every platform. The grains then
  /// go on as a loaded copy will, which is not to the bit as they would have unsaved.
  [[nodiscard]] std::vector<std::uint8_t> save();
  /// Replaces all the shots, the counters and the events, or changes nothing if it gives a fault.
  /// Add the same kinds and obstacles first, in the same order. Handles from before go stale.
  [[nodiscard]] LoadFault load(std::span<const std::uint8_t> bytes);

  // ---- Reading, in no particular order. A visitor must not fire or end a shot. ----

  void for_each(Visitor visit) const { for_each({}, visit); }
  void for_each(const ShotQuery& query, Visitor visit) const;
  /// It takes constant time for rows and grains, unless the query has a region.
  [[nodiscard]] std::size_t count(const ShotQuery& query) const;
  /// The rows of a kind, for callers that have too many shots to take one at a time.
  void for_each_array(KindId kind, CallbackRef<void(const ShotArrays&)> visit) const;
  /// The order changes from step to step.
  [[nodiscard]] Grains grains() const;

  // ---- Counts ----

  [[nodiscard]] std::size_t live() const;
  /// The shots that have no body, in bulk or not.
  [[nodiscard]] std::size_t coasting() const;
  [[nodiscard]] std::size_t in_bulk() const;
  /// The grains that the latest step moved, and the time that it spent on them.
  [[nodiscard]] std::size_t grains_awake() const;
  [[nodiscard]] double grains_ms() const;
  /// That cost as a count, for a budget that replays can rely on: grains and their contacts, times
  /// the substeps. A million take a few milliseconds.
  [[nodiscard]] std::uint64_t grain_work() const;
  [[nodiscard]] const ShotCounters& counters() const;
  /// A kind's part of `counters().dropped`.
  [[nodiscard]] std::uint64_t dropped_of(KindId kind) const;
  /// Counts shots that the caller gave up on, as when the one before them was dropped.
  void count_dropped(KindId kind, std::uint64_t shots);

  // ---- Forces. A change wakes sleeping shots. One that is not finite is counted as invalid. ----
  // Precondition: the world clears forces after each step, as it does by default.

  /// A force on every shot, in newtons for each metre of its width.
  void set_wind(b2Vec2 wind);
  /// Replaces all wells and wind zones. False, with nothing changed, if one is unsound.
  bool set_fields(const Fields& fields);
  [[nodiscard]] const Forces& forces() const;
  /// Of wind, fields and homing on a shot where it is now, in newtons.
  [[nodiscard]] b2Vec2 force_on(const Shot& shot) const;

  // ---- Aiming ----

  /// Box2D's limit, at the usual step. A faster shot is slowed to it, and counted as `too_fast`.
  [[nodiscard]] float top_speed_m_s() const;
  /// The positions, a step apart, that a shot fired now would pass through, up to its end or the
  /// first thing that would stop or turn it if nothing else moved, for at most 1,200 steps. True if
  /// it ends by touching something. Sand and liquid count, unless they are flying or pouring.
  bool predict(const ShotDef& def, std::vector<b2Vec2>& path,
               Through through = Through::nothing) const;
  /// How far along a straight line, 0 to 1, a shot would first hit an obstacle, sand or liquid,
  /// even something that it could pierce.
  [[nodiscard]] std::optional<float> cast(KindId kind, b2Vec2 from, b2Vec2 to,
                                          ObstacleId owner = {},
                                          Through through = Through::nothing) const;

  // ---- Sand and liquid round a body or a point. The body need not be an obstacle. ----

  /// Nothing if it has neither sand nor a fixture under it. Of several, it is the flattest.
  [[nodiscard]] std::optional<Footing> footing_of(b2Body& body) const;
  /// Its sensors do not count: for a head or a mouth, ask depth_at().
  [[nodiscard]] std::optional<Immersion> immersion_of(const b2Body& body) const;
  /// Nothing in the air, or inside a body.
  [[nodiscard]] std::optional<Sounding> depth_at(b2Vec2 point) const;

  // ---- Flight modes and bodies ----

  /// No shot is lost by a switch. Those that the pool has no room for go on as they were.
  void set_flight(Flight flight);
  /// Changes a kind's own `flight`.
  void set_flight(KindId kind, std::optional<Flight> flight);
  [[nodiscard]] Flight flight() const;
  [[nodiscard]] Flight flight_of(KindId kind) const;
  /// For resizing and changing policy. Its bodies are not the caller's to acquire or release.
  [[nodiscard]] BodyPool& pool();
  [[nodiscard]] const BodyPool& pool() const;
  /// `gate` is asked before any shot gets a body, and may refuse as the pool may. It must use only
  /// const members.
  void set_body_gate(Callback<bool(const Shot&)> gate);
  /// Ends up to `count` shots that have bodies, as starved.
  void take_bodies(std::size_t count);

 private:
  struct Parts;
  Unique<Parts> parts_;
};

}  // namespace salvo
