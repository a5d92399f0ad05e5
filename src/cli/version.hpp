#pragma once

#include <string>

namespace salvo {

/// The build on the first line, then a line for each library.
std::string version_text();

}  // namespace salvo
