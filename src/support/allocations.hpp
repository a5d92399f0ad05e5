#pragma once

#include <cstddef>
#include <cstdint>

// The game's own: this header is not installed, and nothing of it is in salvo::timing.
namespace salvo {

struct AllocationCounts {
  std::uint64_t allocations = 0;
  std::int64_t bytes_held = 0;
};
/// For each thread, so that the recorder's own work is not charged to a tick.
inline thread_local AllocationCounts allocation_counts;

/// How many heap allocations this thread has made through operator new or Box2D. Always zero in a
/// program that does not link allocation_hooks.cpp.
inline std::uint64_t allocations_so_far() {
  return allocation_counts.allocations;
}

/// The bytes that this thread has allocated, less those that it has freed.
inline std::int64_t heap_bytes_held() {
  return allocation_counts.bytes_held;
}

inline void count_allocation(std::size_t bytes) {
  ++allocation_counts.allocations;
  allocation_counts.bytes_held += static_cast<std::int64_t>(bytes);
}

inline void count_release(std::size_t bytes) {
  allocation_counts.bytes_held -= static_cast<std::int64_t>(bytes);
}

/// For what other threads have allocated on behalf of this one.
inline void count_allocations_of_others(std::uint64_t count, std::int64_t bytes) {
  allocation_counts.allocations += count;
  allocation_counts.bytes_held += bytes;
}

}  // namespace salvo
