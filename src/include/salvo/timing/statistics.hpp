#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace salvo {

/// The nearest-rank percentile: the smallest value that `percent` of them are at or below. Zero if
/// there are none. Precondition: `sorted` is in rising order.
double percentile(std::span<const double> sorted, double percent);

double median(std::vector<double> values);

struct Percentiles {
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
};

struct FrameStatistics {
  std::size_t frames = 0;
  double fps_mean = 0;      ///< Frames over their total time.
  double low_1pct_fps = 0;  ///< 1000 over the mean of the slowest ceil(n / 100) frames.
  Percentiles frame_ms;
};

/// Reorders `frame_ms`. A rate over no time at all is given as zero.
FrameStatistics frame_statistics(std::span<double> frame_ms);

/// Collects durations for percentiles in bounded memory: exactly for the first million, which is
/// over four hours of frames, and to within 0.1% after that.
class DurationSamples {
 public:
  static constexpr std::size_t exact_limit = std::size_t{1} << 20;

  DurationSamples() { exact_.reserve(exact_limit); }
  void add(double duration_ms);
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] Percentiles percentiles() const;

 private:
  void count_in_bucket(double duration_ms);
  [[nodiscard]] double bucket_percentile(double percent) const;

  std::vector<double> exact_;
  std::vector<std::uint64_t> buckets_;  ///< Empty until `exact_` is full.
  std::uint64_t count_ = 0;
  double max_ms_ = 0;
};

}  // namespace salvo
