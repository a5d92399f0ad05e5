#pragma once

#include <memory>
#include <optional>

#include "game/screens/screen.hpp"
#include "lab/bench/bench.hpp"
#include "lab/session/session.hpp"
#include "support/sliced_work.hpp"

namespace salvo {

/// A benchmark of what was just played, and then its result. Closing it cancels the benchmark.
class BenchScreen : public Screen {
 public:
  explicit BenchScreen(const Session& played);

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;
  [[nodiscard]] bool needs_processor() const override { return work_.running(); }

  /// Null until it has one.
  [[nodiscard]] const BenchResult* result() const { return result_ ? &*result_ : nullptr; }

 private:
  [[nodiscard]] std::optional<std::uint32_t> offered_size(const GameState& game) const;

  std::optional<BenchResult> result_;
  std::unique_ptr<Bench> bench_;  ///< While it runs.
  SlicedWork work_;
  bool shows_figures_ = false;
};

}  // namespace salvo
