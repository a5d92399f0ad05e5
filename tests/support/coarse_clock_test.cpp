#include "support/coarse_clock.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace salvo {
namespace {

TEST(CoarseClock, TimesFarShorterThanAStepAreFoundFromTheirRuns) {
  std::vector<double> read_ms(4000);
  for (std::size_t i = 0; i < read_ms.size(); ++i) {
    const double began_ms = 0.03 * static_cast<double>(i);
    read_ms[i] = std::floor(0.03 * static_cast<double>(i + 1)) - std::floor(began_ms);
  }
  EXPECT_THAT(fair_means(read_ms, 1),
              testing::AllOf(testing::SizeIs(testing::Ge(11U)),
                             testing::Each(testing::DoubleNear(0.03, 0.003))));
}

TEST(CoarseClock, AClockThatNeverMovedGivesABoundAndNotZero) {
  EXPECT_THAT(fair_means(std::vector<double>(50), 1), testing::ElementsAre(0.02));
}

}  // namespace
}  // namespace salvo
