#pragma once

#include "cli/options.hpp"

namespace salvo {

/// Each gives the exit status, or throws InputError or IoError.
int play(const SessionOptions& options);
int run(const SessionOptions& options);
int replay(const SessionOptions& options, bool watch);
int bench(const BenchOptions& options);
int report(const ReportOptions& options);

}  // namespace salvo
