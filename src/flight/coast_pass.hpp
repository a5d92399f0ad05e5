#pragma once

#include <cstdint>
#include <vector>

#include "coasting.hpp"
#include "shot_context.hpp"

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
void pass_over_block(CoastingShots& shots, std::size_t block, KindId kind,
                     const ShotContext& context, std::vector<CoastOutcome>& outcomes);

}  // namespace salvo
