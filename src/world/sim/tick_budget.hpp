#pragma once

#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <array>
#include <cstdint>
#include <optional>
#include <salvo/flight/projectiles.hpp>
#include <string>

#include "flight/box2d/world_access.hpp"
#include "world/scene/names.hpp"

namespace salvo {

/// The kinds of work that can grow much faster than the number of shots.
enum class Overload : std::uint8_t { overlaps, impacts, payloads, machines, grains };
template <>
inline constexpr auto names<Overload> =
    std::to_array<std::string_view>({"overlaps", "impacts", "payloads", "machines", "grains"});

/// A sentence or two for the user: the cause, how the game gives way, and the remedy.
std::string describe(Overload cause);

/// How many ticks went over the budget, for each Overload.
using OverloadCounts = std::array<std::uint64_t, names<Overload>.size()>;

/// Limits the work of one tick. Everything is counted and nothing timed, so that replays hold.
/// A tick within the limits is exactly what it would be without them.
class TickBudget final : private b2ContactListener, private b2ContactFilter {
 public:
  /// Pairs of bodies that Box2D's broad-phase finds in a step, with contacts weighted.
  static constexpr std::uint64_t max_pairs = 5'000'000;
  /// Pairs that the shots given a body in one tick may add, likewise weighted.
  static constexpr std::uint64_t max_new_pairs = 1'000'000;
  /// Box2D goes through all contacts for each impact that it sweeps. This limits those visits.
  static constexpr std::uint64_t max_contact_visits = 16'000'000;
  /// Rays of blasts, shots that they scatter, and fragments of bursts.
  static constexpr std::uint64_t max_payload_work = 1'000'000;

  /// Blocks and contacts that `Machines` works through, over all its iterations.
  static constexpr std::uint64_t max_machine_work = 1'000'000;

  /// See Projectiles::grain_work().
  static constexpr std::uint64_t max_grain_work = 24'000'000;
  /// That emitters add in one tick. A grain takes far more memory and time than a row.
  static constexpr std::uint64_t max_new_grains = 20'000;

  /// Samples of earth that cuts and mounds look at. The rest wait for later ticks.
  static constexpr std::uint64_t max_digging_work = 40'000;

  /// What the latest tick has spent, in the units of the limits above.
  struct Spent {
    std::uint64_t pairs = 0;
    std::uint64_t new_pairs = 0;
    std::uint64_t contact_visits = 0;
    std::uint64_t payload_work = 0;
    std::uint64_t machine_work = 0;
    std::uint64_t new_grains = 0;
    std::uint64_t digging_work = 0;
  };

  explicit TickBudget(b2World& world) : world_(world) {}

  void begin_tick();
  /// Whether a shot may have a body. If so, it is charged for.
  [[nodiscard]] bool admit(const Shot& shot, const Projectiles& shots);
  /// How many of the shots that are due from an emitter it may fire. Those are charged for.
  [[nodiscard]] std::uint64_t admit_emitted(KindId kind, std::uint64_t due,
                                            const Projectiles& shots);
  /// Whether a blast or burst may go off. If so, it is charged for.
  [[nodiscard]] bool spend_on_payload(std::uint64_t work);
  /// For work that is known only once it is done.
  void charge_payload(std::uint64_t work) { spent_.payload_work += work; }
  [[nodiscard]] bool may_dig() const { return spent_.digging_work < max_digging_work; }
  void charge_digging(std::uint64_t work) { spent_.digging_work += work; }
  /// For a crater that could not even wait.
  void note_fizzle() { note(Overload::payloads); }
  void charge_machines(std::uint64_t work);
  void charge_grains(std::uint64_t work);
  /// Steps the world, and cuts the step short where it goes over.
  void step_world();
  /// Ends some shots if those that have bodies have crowded together far past the limit.
  void cull_crowded_shots(Projectiles& shots) const;

  /// Whether the latest step went over, so that emitters and bursts should add no more to it.
  [[nodiscard]] bool holds_fire() const { return holds_fire_; }
  /// Likewise, for those that would become grains.
  [[nodiscard]] bool holds_grains() const { return holds_grains_; }
  [[nodiscard]] const Spent& spent() const { return spent_; }
  [[nodiscard]] const OverloadCounts& ticks_over() const { return ticks_over_; }
  /// A cause that the latest tick was the first to meet, and that the user should now be told of.
  [[nodiscard]] std::optional<Overload> first_time_overload() const;

 private:
  void note(Overload cause);
  void enable_contacts(bool enabled);

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  void BeginContact(b2Contact* contact) override { listener_->BeginContact(contact); }
  void EndContact(b2Contact* contact) override { listener_->EndContact(contact); }
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

  b2World& world_;
  b2ContactListener* listener_ = nullptr;  ///< The world's own, during a step.
  b2ContactFilter* filter_ = nullptr;      ///< Likewise. It keeps a shot from its owner.
  StepStage stage_;
  Spent spent_;
  std::uint64_t admitted_ = 0;
  std::uint64_t new_contacts_ = 0;
  bool holds_fire_ = false;
  bool holds_grains_ = false;
  std::array<bool, names<Overload>.size()> over_{};  ///< In the latest tick.
  OverloadCounts ticks_over_{};
};

}  // namespace salvo
