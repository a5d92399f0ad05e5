#pragma once

#include <string>
#include <vector>

#include "lab/report/analysis.hpp"
#include "support/text_table.hpp"

namespace salvo {

/// One run set against another.
struct Difference {
  std::string sentence;
  TextTable table;  ///< A row for each of the two, and one for the change.
  /// What else differs between them, and may be the cause.
  std::vector<std::string> circumstances;
};

Difference difference_from(const Analysis& baseline, const Analysis& run);

}  // namespace salvo
