#pragma once

#include <string>
#include <vector>

namespace salvo::benchmark {

/// The aims that the benchmarks measure, gathered for one table at the end.
class Targets {
 public:
  void at_least(const std::string& work, double measured, double target, const char* unit = "×");
  void at_most(const std::string& work, double measured, double target, const char* unit = "×");
  /// Prints nothing if there are none.
  void print() const;

 private:
  std::vector<std::string> rows_;
};

}  // namespace salvo::benchmark
