#pragma once

#include "cli/options.hpp"

namespace salvo {

/// Each gives the exit status, or throws InputError or IoError.
int play(const SessionOptions& options);
int run(const SessionOptions& options);

}  // namespace salvo
