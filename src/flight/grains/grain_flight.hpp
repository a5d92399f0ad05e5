#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flight/coasting/coasting_flight.hpp"
#include "flight/grains/grain_store.hpp"
#include "flight/held/held_shots.hpp"
#include "flight/obstacles/obstacle_set.hpp"

namespace salvo {

/// The held shots that grains can touch, kept as obstacles of their own.
class HeldObstacles {
 public:
  /// Null if there are none. Call it before each step in which there are grains.
  const ObstacleSet* refresh(const ShotContext& context, const HeldShots& held);
  /// Call it after those steps.
  [[nodiscard]] std::optional<b2AABB> after_step() {
    return listed_.empty() ? std::nullopt : obstacles_->after_step();
  }
  [[nodiscard]] std::optional<std::span<const b2AABB>> take_changed_region() {
    return obstacles_ ? obstacles_->take_changed_region() : std::nullopt;
  }

 private:
  struct Listed {
    Handle loan;
    ObstacleId id;
  };

  std::optional<ObstacleSet> obstacles_;  ///< Made when first needed, since its grid is large.
  std::vector<Listed> listed_;
  std::vector<bool> is_listed_;  ///< By pool slot.
};

/// The bulk shots that the contact solver moves. This wakes them, commits each step's results, and
/// corrects for bodies that Box2D then moved otherwise than the solver expected.
class GrainFlight {
 public:
  GrainFlight(ShotContext& context, CoastingFlight& rows, HeldShots& held);
  GrainFlight(const GrainFlight&) = delete;
  GrainFlight& operator=(const GrainFlight&) = delete;
  ~GrainFlight();

  void add_kind() { store_.add_kind(); }
  /// For this many more than it has room for already.
  void reserve(KindId kind, std::size_t shots);
  void add(const Shot& shot);
  /// Takes away, with no event, the shots for which `taken` is true.
  void remove_if(const std::function<bool(const Shot&)>& taken);
  /// With no event. The last grain takes its slot.
  void remove(std::size_t slot);
  void set_velocity(std::size_t slot, b2Vec2 velocity);

  void before_step();
  /// `swept` is the box of the obstacles that outran their forecast, if any did.
  void keep_out_of_bodies(const std::optional<b2AABB>& swept);
  /// Ends the shots that are due to, and gives back to the rows those that need the solver no more.
  void finish_step();

  [[nodiscard]] std::span<const GrainState> all() const { return store_.all(); }
  [[nodiscard]] std::size_t live(KindId kind) const { return store_.live_by_kind()[kind]; }
  /// How many took part in the latest step.
  [[nodiscard]] std::size_t awake() const { return awake_; }

 private:
  /// What only a world with grains needs. It is large, and is made with the first of them.
  struct Parts;

  Parts& parts();
  void wake_for_changes();
  void wake_for_bodies(const ObstacleSet& obstacles);
  void commit();
  void note_hit(const Hit& hit);

  ShotContext& context_;
  CoastingFlight& rows_;
  HeldShots& held_;
  GrainStore store_;
  std::unique_ptr<Parts> parts_;
  std::size_t reserved_ = 0;
  std::size_t awake_ = 0;
};

}  // namespace salvo
