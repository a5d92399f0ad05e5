#pragma once

#include <salvo/timing/statistics.hpp>

#include "support/json.hpp"

namespace salvo {

inline Json as_json(const Percentiles& ms) {
  return {{"p50", rounded(ms.p50)},
          {"p95", rounded(ms.p95)},
          {"p99", rounded(ms.p99)},
          {"max", rounded(ms.max)}};
}

}  // namespace salvo
