#pragma once

#include <cstddef>
#include <vector>

#include "lab/session/demand_meter.hpp"

namespace salvo {

/// How busy each tick of a session was.
struct PlayHistory {
  std::vector<Demand> demand;
  std::vector<double> load;  ///< As DemandMeter::load().
  std::vector<double> tick_ms;
  bool is_estimate = false;  ///< As DemandMeter::is_estimate().

  void reserve(std::size_t ticks) {
    demand.reserve(ticks);
    load.reserve(ticks);
    tick_ms.reserve(ticks);
  }
  void add(const DemandMeter& meter, double duration_ms) {
    demand.push_back(meter.now());
    load.push_back(meter.load());
    tick_ms.push_back(duration_ms);
    is_estimate = meter.is_estimate();
  }
  /// `meter` is as it was after that many.
  void keep_first(std::size_t ticks, const DemandMeter& meter) {
    demand.resize(ticks);
    load.resize(ticks);
    tick_ms.resize(ticks);
    is_estimate = meter.is_estimate();
  }
  [[nodiscard]] SizeAdvice size_advice() const {
    SizeAdvice advice = advise_size(demand);
    advice.is_estimate = is_estimate;
    return advice;
  }
};

}  // namespace salvo
