#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lab/frames/demand.hpp"
#include "lab/report/run_log.hpp"

namespace salvo {

/// The pool size that a run's demand calls for.
struct PoolAdvice : SizeAdvice {
  /// What a full pool did instead of serving demand.
  std::uint64_t dropped = 0;  ///< Dropped or starved.
  std::uint64_t recycled = 0;
  std::string reason = {};
  std::vector<std::string> warnings = {};  ///< In sentences.

  [[nodiscard]] bool cut_off() const { return dropped + recycled > 0; }
  /// Such as "Recommended pool size: 1,100 or more".
  [[nodiscard]] std::string headline() const;
};

/// A recording of several scenes gets advice on the last that wanted a body.
/// Nothing if no column tells how many bodies were in use.
std::optional<PoolAdvice> advise_on_pool(const RunLog& run);

}  // namespace salvo
