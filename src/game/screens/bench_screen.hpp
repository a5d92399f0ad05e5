#pragma once

#include <optional>

#include "game/screens/screen.hpp"
#include "lab/bench/bench_result.hpp"
#include "lab/session/session.hpp"
#include "support/background_work.hpp"

namespace salvo {

/// A benchmark of what was just played, and then its result. Closing it cancels the benchmark.
class BenchScreen : public Screen {
 public:
  explicit BenchScreen(const Session& played);

  bool handle(const Request& request, GameState& game) override;
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;
  [[nodiscard]] bool needs_processor() const override { return bench_.running(); }

  /// Null until it has one.
  [[nodiscard]] const BenchResult* result() const {
    return bench_.running() || !result_ ? nullptr : &*result_;
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> offered_size(const GameState& game) const;

  std::optional<BenchResult> result_;
  BackgroundWork bench_;
  bool shows_figures_ = false;
};

}  // namespace salvo
