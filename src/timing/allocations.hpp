#pragma once

#include <cstdint>

namespace salvo {

/// How many heap allocations this thread has made through operator new or Box2D. Always zero in a
/// program that does not link allocation_hooks.cpp.
std::uint64_t allocations_so_far();
void count_allocation();

}  // namespace salvo
