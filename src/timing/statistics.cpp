#include <algorithm>
#include <cmath>
#include <numeric>
#include <salvo/timing/statistics.hpp>

namespace salvo {
namespace {

// Buckets grow by 0.1% each, from a nanosecond to over a day.
constexpr double shortest_ms = 1e-6;
constexpr double buckets_per_e = 1000;
constexpr std::size_t bucket_count = 33'000;

/// From 1.
std::uint64_t nearest_rank(std::uint64_t count, double percent) {
  // The nudge keeps a product that should be whole, such as 99.9% of 1000, from rounding up.
  const double rank = std::ceil(percent * static_cast<double>(count) / 100 - 1e-9);
  return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(std::max(rank, 0.0)), 1, count);
}

double rate_of(std::span<const double> frame_ms) {
  const double total_ms = std::accumulate(frame_ms.begin(), frame_ms.end(), 0.0);
  return total_ms > 0 ? 1000 * static_cast<double>(frame_ms.size()) / total_ms : 0;
}

}  // namespace

double percentile(std::span<const double> sorted, double percent) {
  return sorted.empty() ? 0 : sorted[nearest_rank(sorted.size(), percent) - 1];
}

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle =
      values.begin() + static_cast<std::ptrdiff_t>(nearest_rank(values.size(), 50) - 1);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

FrameStatistics frame_statistics(std::span<double> frame_ms) {
  std::sort(frame_ms.begin(), frame_ms.end());
  return {frame_ms.size(),
          rate_of(frame_ms),
          rate_of(frame_ms.last((frame_ms.size() + 99) / 100)),
          {percentile(frame_ms, 50), percentile(frame_ms, 95), percentile(frame_ms, 99),
           percentile(frame_ms, 100)}};
}

void DurationSamples::add(double duration_ms) {
  ++count_;
  max_ms_ = std::max(max_ms_, duration_ms);
  if (exact_.size() < exact_limit) {
    exact_.push_back(duration_ms);
    return;
  }
  if (buckets_.empty()) buckets_.resize(bucket_count);
  count_in_bucket(duration_ms);
}

Percentiles DurationSamples::percentiles() const {
  if (buckets_.empty()) {
    std::vector<double> values = exact_;
    return frame_statistics(values).frame_ms;
  }
  DurationSamples all = *this;
  for (const double duration_ms : exact_) all.count_in_bucket(duration_ms);
  return {all.bucket_percentile(50), all.bucket_percentile(95), all.bucket_percentile(99), max_ms_};
}

void DurationSamples::count_in_bucket(double duration_ms) {
  const double bucket = buckets_per_e * std::log(std::max(duration_ms / shortest_ms, 1.0));
  ++buckets_[std::min(static_cast<std::size_t>(bucket), bucket_count - 1)];
}

double DurationSamples::bucket_percentile(double percent) const {
  std::size_t bucket = 0;
  for (std::uint64_t left = nearest_rank(count_, percent); left > buckets_[bucket]; ++bucket) {
    left -= buckets_[bucket];
  }
  return std::min(shortest_ms * std::exp((static_cast<double>(bucket) + 0.5) / buckets_per_e),
                  max_ms_);
}

}  // namespace salvo
