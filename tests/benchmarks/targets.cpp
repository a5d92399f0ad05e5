#include "benchmarks/targets.hpp"

#include <fmt/core.h>

namespace salvo::benchmark {
namespace {

std::string target_row(const std::string& work, double measured, const char* relation,
                       double target, const char* unit, bool met) {
  const int decimals = measured >= 20 || measured == 0 ? 0 : 2;
  return fmt::format("| {} | {} {}{} | {:.{}f}{} | {} |", work, relation, target, unit, measured,
                     decimals, unit, met ? "yes" : "**no**");
}

}  // namespace

void Targets::at_least(const std::string& work, double measured, double target, const char* unit) {
  rows_.push_back(target_row(work, measured, "≥", target, unit, measured >= target));
}

void Targets::at_most(const std::string& work, double measured, double target, const char* unit) {
  rows_.push_back(target_row(work, measured, "≤", target, unit, measured <= target));
}

void Targets::print() const {
  if (rows_.empty()) return;
  fmt::print("\ntargets\n\n| work | target | measured | met |\n| --- | --: | --: | --- |\n");
  for (const std::string& row : rows_) fmt::print("{}\n", row);
}

}  // namespace salvo::benchmark
