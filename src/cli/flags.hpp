#pragma once

#include <functional>

namespace salvo {

/// Reads the command line, and gives the work that it asks for, which returns the exit status.
/// Throws InputError for bad usage.
std::function<int()> parse_command_line(int argc, const char* const* argv);

}  // namespace salvo
