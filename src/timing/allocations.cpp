#include "timing/allocations.hpp"

namespace salvo {
namespace {

/// For each thread, so that the recorder's own work is not charged to a tick.
thread_local std::uint64_t allocations = 0;

}  // namespace

std::uint64_t allocations_so_far() {
  return allocations;
}

void count_allocation() {
  ++allocations;
}

}  // namespace salvo
