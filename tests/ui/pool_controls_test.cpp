#include "ui/pool_controls.hpp"

#include <gtest/gtest.h>

namespace salvo {
namespace {

TEST(TypedPoolSize, IsReadAsPeopleWriteItAndClamped) {
  const std::vector<std::pair<const char*, std::optional<std::uint32_t>>> cases{
      {"12,000", 12'000},
      {" 2.5k", 2500},
      {"-5", 0},
      {"−5", 0},
      {"2000000000", 200'000},
      {"99999999999999999999999", 200'000},
      {"", {}},
      {"nan", {}},
      {"12 bodies", {}}};
  for (const auto& [typed, size] : cases) EXPECT_EQ(parse_pool_size(typed, 200'000), size) << typed;
}

}  // namespace
}  // namespace salvo
