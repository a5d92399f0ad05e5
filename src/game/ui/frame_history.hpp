#pragma once

#include <algorithm>
#include <vector>

#include "lab/frames/frame_row.hpp"

namespace salvo {

/// The most recent frames, for the overlay's graphs.
class FrameHistory {
 public:
  static constexpr std::size_t capacity = 600;

  void add(const FrameRow& row) { rows_[added_++ % capacity] = row; }
  void clear() { added_ = 0; }
  [[nodiscard]] std::size_t size() const { return std::min(added_, capacity); }
  /// 0 is the latest. Precondition: `frames_ago` is below size().
  [[nodiscard]] const FrameRow& ago(std::size_t frames_ago) const {
    return rows_[(added_ - 1 - frames_ago) % capacity];
  }

 private:
  std::vector<FrameRow> rows_{capacity};
  std::size_t added_ = 0;
};

}  // namespace salvo
