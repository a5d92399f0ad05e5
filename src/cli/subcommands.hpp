#pragma once

#include <string>

#include "cli/options.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// Each gives the exit status, or throws InputError or IoError.
int play(const SessionOptions& options);
int run(const SessionOptions& options);
int replay(const SessionOptions& options, bool watch);
int duel(const SessionOptions& options);
int bench(const BenchOptions& options);
int report(const ReportOptions& options);

/// As load_scene(), but for a replay or a timing log its error names the subcommand that reads it.
Scene load_scene_argument(const std::string& input);

}  // namespace salvo
