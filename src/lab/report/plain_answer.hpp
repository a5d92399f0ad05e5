#pragma once

#include <cstdint>
#include <string>

#include "lab/report/analysis.hpp"

namespace salvo {

/// How a run went, for someone who knows no percentiles; docs/measuring.md gives the rules.
struct PlainAnswer {
  enum class Mood : std::uint8_t { unknown, good, mixed, bad };

  Mood mood;
  std::string headline;  ///< One short sentence, with no number in it.
  std::string detail;    ///< A few more.
};

PlainAnswer plain_answer(const Analysis& run);

}  // namespace salvo
