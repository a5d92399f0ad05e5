#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "flight/coasting/block_steps.hpp"
#include "flight/coasting/shot_rows.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// A row that needs more from a step than to be moved.
struct CoastOutcome {
  enum class Need : std::uint8_t {
    body,        ///< It may bounce or push. The row is as it was before the step.
    swept_test,  ///< It may have hit a static shape on its way from `from`.
    ending,      ///< It may have expired or left the bounds.
  };
  b2Vec2 from;
  std::uint16_t row_in_block;
  Need need;

  [[nodiscard]] bool leaves_row_unstepped() const { return need == Need::body; }
};

/// The pure half of a step of coasting shots. It moves the rows of one block, lists those that need
/// more in rising order, and changes nothing else, so blocks may be passed over in any order.
void pass_over_block(ShotRows& shots, std::size_t block, KindId kind, const ShotContext& context,
                     std::vector<CoastOutcome>& outcomes);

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
  [[nodiscard]] ShotRows& rows(KindId kind) { return rows_[kind]; }
  [[nodiscard]] const ShotRows& rows(KindId kind) const { return rows_[kind]; }

 private:
  void commit(KindId kind, std::size_t row, const CoastOutcome& outcome, const GiveBody& give_body);
  void rescue(KindId kind, std::size_t row);
  void end_on(Shot shot, const Sweep& sweep, const ObstacleTouch& contact);

  ShotContext& context_;
  std::vector<ShotRows> rows_;  ///< By kind.
  std::size_t size_ = 0;
  BlockSteps<CoastOutcome> steps_;
};

}  // namespace salvo
