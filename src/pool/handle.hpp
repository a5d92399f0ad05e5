#pragma once

#include <cstdint>

namespace salvo {

/// Names one loan of one pooled object. It goes stale when that loan ends, even if the slot is lent
/// again. A default-constructed handle names nothing.
struct Handle {
  std::uint32_t slot = 0;
  /// Counts the pool's loans from 1. At 64 bits it cannot wrap round to an old loan's value.
  std::uint64_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  bool operator==(const Handle&) const = default;
};

}  // namespace salvo
