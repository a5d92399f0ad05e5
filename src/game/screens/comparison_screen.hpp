#pragma once

#include "game/screens/screen.hpp"
#include "lab/bench/comparison.hpp"
#include "support/sliced_work.hpp"

namespace salvo {

/// The card that follows a second pass with another pool.
class ComparisonScreen : public Screen {
 public:
  explicit ComparisonScreen(const TwoPasses& passes);

  bool handle(const Request& request, GameState& game) override;
  void update(double /*elapsed_s*/, GameState& /*game*/) override { work_.advance(comparison_); }
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;
  [[nodiscard]] bool needs_processor() const override { return work_.running(); }

  /// Null until it has one.
  [[nodiscard]] const ComparisonResult* result() const {
    return work_.running() || !work_.error().empty() ? nullptr : &comparison_.result();
  }

 private:
  Comparison comparison_;
  SlicedWork work_;
};

}  // namespace salvo
