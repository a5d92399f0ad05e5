#pragma once

#include <charconv>

namespace salvo::platform {

/// As std::from_chars, which a browser's C++ library has only for whole numbers.
std::from_chars_result from_chars(const char* first, const char* last, float& value);
std::from_chars_result from_chars(const char* first, const char* last, double& value);

}  // namespace salvo::platform
