#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lab/report/log_layout.hpp"

namespace salvo {

/// Gathers the columns that a program has named for itself, as phases and counters. They may hold
/// anything, so none of them is ever a reason to refuse a log.
class OwnColumnReader {
 public:
  explicit OwnColumnReader(const LogLayout& layout);

  /// Call for each row that is kept.
  void read(const Cells& cells);
  /// `order` gives, for each of the run's rows, which of those read it is.
  void move_into(RunLog& run, std::span<const std::size_t> order);

 private:
  struct Source {
    std::size_t index;
    double ms_per_unit;  ///< Zero for a counter.
    OwnColumn column;
    std::size_t numbers = 0;
    std::size_t words = 0;
  };

  DecimalMark mark_;
  std::vector<Source> sources_;
  std::size_t left_out_ = 0;
};

}  // namespace salvo
