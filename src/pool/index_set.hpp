#pragma once

#include <cstdint>
#include <vector>

namespace salvo {

/// A set of integers below a fixed capacity that finds its lowest and highest member in one step
/// per level: a tree of 64-bit words, three levels deep for 262,144 members. It never allocates
/// after construction.
class IndexSet {
 public:
  explicit IndexSet(std::uint32_t capacity);

  /// Precondition: `index` is below the capacity.
  void insert(std::uint32_t index);
  void erase(std::uint32_t index);

  [[nodiscard]] bool empty() const { return levels_.back().front() == 0; }
  /// Precondition for both: the set is not empty.
  [[nodiscard]] std::uint32_t lowest() const;
  [[nodiscard]] std::uint32_t highest() const;

 private:
  /// Level 0 has a bit for each member; each later level has a bit for each non-zero word below.
  std::vector<std::vector<std::uint64_t>> levels_;
};

}  // namespace salvo
