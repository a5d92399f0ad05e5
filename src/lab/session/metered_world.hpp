#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lab/frames/frame_row.hpp"
#include "lab/session/demand_meter.hpp"
#include "support/arena.hpp"
#include "world/history/snapshots.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A simulation and the meter of its demand, in an arena, so that snapshots can take both back to
/// any moment. Box2D cannot save its state in any other way. All that changes them goes through
/// here, which keeps the arena's rules.
class MeteredWorld {
 public:
  MeteredWorld(const SharedScene& scene, const Settings& settings, const Threads& threads);
  MeteredWorld(const MeteredWorld&) = delete;
  MeteredWorld& operator=(const MeteredWorld&) = delete;
  ~MeteredWorld();

  void apply(const Command& command);
  /// As Simulation::replace_pool(). The meter starts afresh.
  void replace_pool(const Settings& settings);
  /// Adds the tick's times and counts to `row`, and gives its time in milliseconds.
  double tick(FrameRow& row);

  /// Makes an object that snapshots hold too, and that lasts as long as the world. Preconditions:
  /// none has been taken, and the object allocates only in its constructor.
  template <class T>
  T& add_companion() {
    const Arena::Scope scope(&arena_);
    const auto companion = std::make_shared<T>();
    state_->companions.push_back(companion);
    return *companion;
  }

  [[nodiscard]] Snapshots& snapshots() { return snapshots_; }
  /// These two stay at one address, whatever is restored.
  [[nodiscard]] const Simulation& simulation() const { return state_->simulation; }
  [[nodiscard]] const DemandMeter& demand() const { return state_->demand; }
  /// Up to this moment, which is its place in a replay's list of them.
  [[nodiscard]] std::size_t commands_given() const { return state_->commands_given; }

 private:
  struct State {
    State(const SharedScene& scene, const Settings& settings, const Threads& threads)
        : simulation(scene, settings, chosen_instructions(), threads) {}

    Simulation simulation;
    DemandMeter demand{simulation};
    std::size_t commands_given = 0;
    std::vector<std::shared_ptr<void>> companions;
  };

  /// Held here too, so that no last owner is in the arena.
  SharedScene scene_;
  Threads threads_;
  Arena arena_;
  Snapshots snapshots_{arena_};
  std::unique_ptr<State> state_;
};

}  // namespace salvo
