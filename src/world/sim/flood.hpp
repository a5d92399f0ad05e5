#pragma once

#include <salvo/flight/projectiles.hpp>

#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"

namespace salvo {

/// The rising water that ends a long duel. It wells up wherever there is room below its level, in
/// caves too.
class Flood {
 public:
  /// Keeps the references.
  Flood(const DuelDef& def, Kinds& kinds, Projectiles& shots)
      : def_(def), kinds_(kinds), shots_(shots) {}

  /// By the duel's rise, over the next steps.
  void raise() { goal_m_ += def_.rise_m; }
  void step();

  [[nodiscard]] bool is_rising() const { return level_m_ < goal_m_; }
  /// It goes on past the top of its area, where there is no water, so that every duel ends.
  [[nodiscard]] float level_m() const { return level_m_; }
  [[nodiscard]] bool covers(b2Vec2 point) const {
    return level_m_ > def_.flood.lowerBound.y && point.y < level_m_;
  }

  void add_state_to(Hasher& hasher) const { hasher.add(level_m_, goal_m_, steps_); }

 private:
  const DuelDef& def_;
  Kinds& kinds_;
  Projectiles& shots_;
  float level_m_ = def_.flood.lowerBound.y;
  float goal_m_ = level_m_;
  int steps_ = 0;
};

}  // namespace salvo
