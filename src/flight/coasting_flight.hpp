#pragma once

#include <functional>
#include <vector>

#include "block_steps.hpp"
#include "coast_pass.hpp"
#include "coasting.hpp"
#include "shot_context.hpp"

namespace salvo {

/// Keeps shots as rows for each kind, and steps those of the kinds that are not in bulk.
class CoastingFlight {
 public:
  /// Gives a shot a body, or returns false.
  using GiveBody = std::function<bool(const Shot&)>;

  explicit CoastingFlight(ShotContext& context) : context_(context) {}

  /// Call it for each kind that is added to the context.
  void add_kind() { rows_.emplace_back(); }
  void reserve(KindId kind, std::size_t shots);
  void add(const Shot& shot);
  /// With no event. The kind's last row takes its place.
  void remove(KindId kind, std::size_t row);

  /// Takes every row through the coming step. Those that may bounce or push leave by `give_body`.
  void step(const GiveBody& give_body);
  /// A shape that outran its forecast may have swept over shots that had no body to be hit with.
  void rescue_overrun(const b2AABB& swept);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] CoastingShots& rows(KindId kind) { return rows_[kind]; }
  [[nodiscard]] const CoastingShots& rows(KindId kind) const { return rows_[kind]; }

 private:
  void commit(KindId kind, std::size_t row, const CoastOutcome& outcome, const GiveBody& give_body);
  void rescue(KindId kind, std::size_t row);
  void end_on(Shot shot, const Sweep& sweep, const ObstacleTouch& contact);

  ShotContext& context_;
  std::vector<CoastingShots> rows_;  ///< By kind.
  std::size_t size_ = 0;
  BlockSteps<CoastOutcome> steps_;
};

}  // namespace salvo
