#pragma once

#include <vector>

#include "world/sim/simulation.hpp"

namespace salvo {

/// Follows a simulation's need for bodies, to tell whether its peak so far is the peak to plan for.
class DemandHistory {
 public:
  /// Call after each tick.
  void note_tick(const Simulation& simulation);

  /// False while demand is still rising; docs/measuring.md gives the rule.
  [[nodiscard]] bool settled() const;

 private:
  // For each tick.
  std::vector<double> bodies_;
  std::vector<double> live_shots_;

  std::vector<bool> has_ended_;  ///< By KindId: whether any such shot has.
  bool emitter_only_adds_ = false;
};

}  // namespace salvo
