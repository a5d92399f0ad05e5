#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <cstdint>
#include <salvo/pool/object_pool.hpp>
#include <vector>

namespace salvo {

/// What an acquire does when every body that the pool's size allows is in use.
enum class Overflow : std::uint8_t {
  grow,     ///< Make one more.
  drop,     ///< Refuse.
  recycle,  ///< Take the body of the oldest holder.
};

/// What becomes of a released body. The last two are here to be measured against: their bodies'
/// contacts end a step late, and a contact filter that ignores the bits lets them collide.
enum class Strategy : std::uint8_t {
  park,     ///< Disabled, so out of the broad-phase, and moved off-screen.
  none,     ///< Destroyed: the baseline, with no pooling at all.
  filter,   ///< Left enabled with its collision filter off, asleep on a grid.
  stacked,  ///< Left enabled with its filter off, awake, all on one spot.
};

constexpr bool stays_enabled(Strategy strategy) {
  return strategy == Strategy::filter || strategy == Strategy::stacked;
}

inline constexpr std::uint32_t max_pool_size = 200'000;
/// Stacked bodies all overlap, so Box2D's pair-finding is quadratic in their number.
inline constexpr std::uint32_t max_stacked_pool_size = 2'000;

constexpr std::uint32_t pool_size_limit(Strategy strategy) {
  return strategy == Strategy::stacked ? max_stacked_pool_size : max_pool_size;
}

/// Where reserved bodies wait: a square that grows right and down from `corner`, a place a slot.
struct ParkingLot {
  /// Wide enough that the fattened broad-phase boxes of neighbours do not overlap.
  static constexpr float spacing_m = 0.5F;
  static constexpr float body_radius_m = 0.1F;

  b2Vec2 corner{0, -1000};

  [[nodiscard]] b2Vec2 place(std::uint32_t slot, Strategy strategy) const;
};

/// Everything about a pooled body that its borrower chooses.
struct BodySpec {
  b2Vec2 position{0, 0};
  float angle_rad = 0;
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  /// For the body and for a circle's fixture. Zero leaves a factory's body with the factory's.
  std::uintptr_t user_data = 0;

  // The rest describe the pool's own circles. A factory's bodies keep what the factory gave them.
  float radius_m = 0.1F;
  float density = 1;  ///< kg/m².
  float friction = 0.2F;
  float restitution = 0;
  b2Filter filter{};
  /// Sweep against moving bodies too, not only against static ones.
  bool bullet = true;
  float linear_damping = 0;  ///< Per second.
  float gravity_scale = 1;
  float angular_damping = 0;  ///< Per second.
  /// A slower impact does not bounce. In m/s.
  float restitution_threshold = 1 * b2_lengthUnitsPerMeter;
  bool fixed_rotation = false;
};

/// Destroys a body and its joints. The world's destruction listener is not called.
struct BodyDeleter {
  void operator()(b2Body* body) const;
};
/// Must not outlive its world.
using OwnedBody = Unique<b2Body, BodyDeleter>;

class BodyIndex;
class BodySnapshot;

struct BodyPoolDef {
  std::uint32_t size = 256;  ///< Made at once, by the constructor.
  Overflow overflow = Overflow::grow;
  Strategy strategy = Strategy::park;
  ParkingLot lot{};
  /// How many bodies one after_step() may create, destroy or re-park. It is a count rather than a
  /// time so that a resize replays the same on any machine.
  std::uint32_t changes_per_step = 512;
  /// Makes one body with any fixtures, anywhere, and hands it over to the pool. Each acquire brings
  /// back the settings that it was made with. It must not call the pool. Without one, bodies are
  /// circles.
  Callback<b2Body*(b2World&)> factory = {};
  /// The pool's tables are reserved for this many bodies, and double when it outgrows them. By
  /// default they never have to, at the price of address space that stays untouched.
  std::uint32_t room = max_pool_size;
};

/// Totals since the pool was made. The bodies made by the constructor are not among `created`.
struct PoolCounters {
  std::uint64_t acquired = 0;
  std::uint64_t released = 0;
  std::uint64_t created = 0;
  std::uint64_t destroyed = 0;
  std::uint64_t misses = 0;  ///< Acquires that the reserve could not serve.
  std::uint64_t grown = 0;   ///< Overflows, by what was done about them.
  std::uint64_t refused = 0;
  std::uint64_t recycled = 0;
  std::uint64_t resizes = 0;
  std::uint32_t peak_active = 0;
  /// Time spent acquiring, releasing and resizing.
  double busy_ms = 0;
};

enum class ReleaseResult : std::uint8_t {
  released,
  deferred,  ///< It happens in after_step().
  stale,     ///< That loan had already ended. Nothing was changed.
};

/// Lends out bodies in one b2World. Call after_step() after every b2World::Step.
///
/// - Ownership: the pool owns every body, and destroys them with itself. A borrower may change any
///   setting, but must not destroy the body or change its fixtures' number or shapes. A release
///   destroys the body's joints. User data, the contact listener and the filter stay the caller's.
///   The pool never causes a call to the world's destruction listener: see on_return().
/// - Lifetime: the world and its listeners, which hear the bodies go, must outlive the pool.
///   A b2Body* is good until its loan ends.
/// - Cost: an acquire or release is one insertion or removal in Box2D's broad-phase. Box2D walks
///   reserved bodies too, in every step.
/// - Threading: as for the world, one thread at a time. Other worlds may use other threads.
class BodyPool {
 public:
  BodyPool(b2World& world, const BodyPoolDef& def);
  BodyPool(const BodyPool&) = delete;
  BodyPool& operator=(const BodyPool&) = delete;
  ~BodyPool();

  /// A body that behaves as a new one, or no handle if the overflow policy refuses.
  /// Precondition: not inside a Box2D callback.
  [[nodiscard]] Handle acquire(const BodySpec& spec);
  /// True if acquire() would succeed without taking anyone's body.
  [[nodiscard]] bool has_room() const;
  /// Takes any handle. During a step, or any pool's own work, it acts as release_later().
  /// Precondition: not inside an EndContact that the caller's own DestroyBody, DestroyFixture,
  /// SetEnabled or SetType has caused, which the pool cannot detect.
  ReleaseResult release(Handle handle);
  /// Releases in the next after_step(). Safe at any time, with any handle: use it in listeners.
  ReleaseResult release_later(Handle handle);
  /// Releases every body now on loan, each as release() would.
  void release_all();
  /// Carries out deferred releases, then the next instalment of a resize or change of strategy.
  void after_step();

  /// Whether a resize or a change of strategy has instalments to come.
  [[nodiscard]] bool is_changing() const;

  /// Sets the size to move toward, clamped to the strategy's limit. Bodies in use are never taken:
  /// those beyond the new size are destroyed as they come back.
  void resize(std::uint32_t size);
  void set_overflow(Overflow overflow) { def_.overflow = overflow; }
  void set_strategy(Strategy strategy);
  /// `notice` is called with a loan that the recycle policy is about to end.
  void on_recycle(Callback<void(Handle)> notice) { recycle_notice_ = std::move(notice); }
  /// `notice` is called just before any loan ends by release or recycling, while the body is still
  /// there: the place to let go of pointers to it. Neither notice may acquire.
  void on_return(Callback<void(Handle, b2Body&)> notice) { return_notice_ = std::move(notice); }

  /// Null for a stale handle.
  [[nodiscard]] b2Body* body(Handle handle) const {
    const OwnedBody* owned = bodies_.get(handle);
    return owned == nullptr ? nullptr : owned->get();
  }
  /// No handle for a reserved body, or for any other in the world.
  [[nodiscard]] Handle loan_of(const b2Body& body) const;
  [[nodiscard]] Handle loan_of(const b2Fixture& fixture) const {
    return loan_of(*fixture.GetBody());
  }
  /// Whether it is one of this pool's, on loan or in reserve.
  [[nodiscard]] bool owns(const b2Body& body) const;
  /// Counts, the active loans, and the state of each slot.
  [[nodiscard]] const ObjectPool<OwnedBody>& bodies() const { return bodies_; }
  [[nodiscard]] const PoolCounters& counters() const { return counters_; }
  /// The settings now in force. `size` is the one being moved toward.
  [[nodiscard]] const BodyPoolDef& def() const { return def_; }

 private:
  class Operation;

  [[nodiscard]] OwnedBody make_body(std::uint32_t slot, const BodySpec& spec, bool in_play);
  void dress(b2Body& body, std::uint32_t slot, const BodySpec& spec) const;
  void park(b2Body& body, std::uint32_t slot) const;
  [[nodiscard]] bool make_room();
  bool take_back(Handle handle);
  void approach_size();
  [[nodiscard]] std::uint32_t bodies_to_keep() const;

  b2World& world_;
  BodyPoolDef def_;
  Unique<BodyIndex> index_;
  std::vector<BodySnapshot> snapshots_;  ///< By slot, if there is a factory.
  PoolCounters counters_;
  std::vector<Handle> deferred_;
  Callback<void(Handle)> recycle_notice_;
  Callback<void(Handle, b2Body&)> return_notice_;
  /// Reserved bodies in slots below this one may still be parked by an earlier strategy.
  std::uint32_t repark_end_ = 0;
  bool operating_ = false;
  ObjectPool<OwnedBody> bodies_;
};

}  // namespace salvo
