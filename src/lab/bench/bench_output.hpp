#pragma once

#include <string>

#include "lab/bench/bench_result.hpp"
#include "support/text_table.hpp"

namespace salvo {

/// As SizeAdvice::size_in_words(), within the limit of a pool.
std::string recommended_in_words(const BenchResult& result);

/// What was run, and whether the time budget cut it short.
std::string method_line(const BenchResult& result);
/// Which cases did not end in the first one's world, and why that is no fault. It may be empty.
std::string sameness_line(const BenchResult& result);
/// The terminal and the game show the same cells, all from the timed ticks.
TextTable strategy_table(const BenchResult& result);
TextTable size_table(const BenchResult& result);

std::string to_text(const BenchResult& result);
std::string to_json(const BenchResult& result);

}  // namespace salvo
