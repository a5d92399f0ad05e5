#include <gtest/gtest.h>

#include <salvo/timing/statistics.hpp>

namespace salvo {
namespace {

TEST(FrameStatistics, TenSlowFramesInAThousandMissP99ButMakeTheOnePercentLow) {
  std::vector<double> frame_ms(1000, 10);
  std::fill_n(frame_ms.begin(), 10, 50);
  const FrameStatistics statistics = frame_statistics(frame_ms);
  EXPECT_EQ(statistics.frame_ms.p99, 10);
  EXPECT_EQ(statistics.frame_ms.max, 50);
  EXPECT_EQ(statistics.low_1pct_fps, 20);
  EXPECT_DOUBLE_EQ(statistics.fps_mean, 1000 / 10.4);
}

TEST(FrameStatistics, FramesOfNoLengthGiveNoInfiniteRate) {
  std::vector<double> frame_ms(3, 0);
  EXPECT_EQ(frame_statistics(frame_ms).fps_mean, 0);
  EXPECT_EQ(frame_statistics({}).low_1pct_fps, 0);
}

TEST(DurationSamples, StayWithinATenthOfAPercentPastTheExactLimit) {
  DurationSamples samples;
  for (int i = 1; i <= 2'000'000; ++i) samples.add(i * 1e-5);
  const Percentiles ms = samples.percentiles();
  EXPECT_NEAR(ms.p50, 10, 0.01);
  EXPECT_NEAR(ms.p99, 19.8, 0.0198);
  EXPECT_DOUBLE_EQ(ms.max, 20);
}

}  // namespace
}  // namespace salvo
