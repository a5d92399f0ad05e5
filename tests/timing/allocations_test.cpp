#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace salvo {
namespace {

TEST(Allocations, OfOverAlignedTypesAreCountedToo) {
  struct alignas(64) CacheLine {
    std::array<char, 64> bytes;
  };
  const std::uint64_t count_before = allocations_so_far();
  const std::int64_t bytes_before = heap_bytes_held();
  std::vector<CacheLine> lines(100);
  const std::uint64_t count = allocations_so_far() - count_before;
  const std::int64_t bytes = heap_bytes_held() - bytes_before;
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(lines.data()) % 64, 0U);
  EXPECT_EQ(count, 1U);
  EXPECT_GE(bytes, 6400);
}

}  // namespace
}  // namespace salvo
