#pragma once

#include <cstdint>
#include <vector>

namespace salvo {

/// A list, stored as the changes that make it from another. That is small for what an editor does
/// to a list: changing items in place, or removing some, or putting some back.
template <class Item>
class ListDelta {
 public:
  ListDelta(const std::vector<Item>& base, const std::vector<Item>& list) {
    for (std::size_t from = 0, to = 0; from < base.size() || to < list.size();) {
      const std::size_t base_left = base.size() - from;
      const std::size_t list_left = list.size() - to;
      if (base_left > 0 && list_left > 0 && base[from] == list[to]) {
        ++from;
        ++to;
        continue;
      }
      if (changes_.empty() || changes_.back().first + changes_.back().removed != from)
        changes_.push_back({static_cast<std::uint32_t>(from)});
      if (base_left >= list_left) {
        ++changes_.back().removed;
        ++from;
      }
      if (list_left >= base_left) {
        ++changes_.back().added;
        added_.push_back(list[to++]);
      }
    }
    added_.shrink_to_fit();
  }

  /// Precondition: `base` is the one that it was made from.
  [[nodiscard]] std::vector<Item> applied_to(const std::vector<Item>& base) const {
    std::vector<Item> list;
    list.reserve(base.size() + added_.size());
    auto kept = base.begin();
    auto added = added_.begin();
    for (const Change& change : changes_) {
      list.insert(list.end(), kept, base.begin() + change.first);
      list.insert(list.end(), added, added + change.added);
      kept = base.begin() + change.first + change.removed;
      added += change.added;
    }
    list.insert(list.end(), kept, base.end());
    return list;
  }

  [[nodiscard]] std::size_t memory_bytes() const {
    return changes_.capacity() * sizeof(Change) + added_.capacity() * sizeof(Item);
  }

 private:
  struct Change {
    std::uint32_t first = 0;  ///< In the base.
    std::uint32_t removed = 0;
    std::uint32_t added = 0;
  };

  std::vector<Change> changes_;
  std::vector<Item> added_;
};

}  // namespace salvo
