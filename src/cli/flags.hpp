#pragma once

#include <functional>
#include <string>
#include <vector>

namespace salvo {

/// Reads the command line, and gives the work that it asks for, which returns the exit status.
/// Throws InputError for bad usage.
std::function<int()> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace salvo
