#include "platform/numbers.hpp"

#include <fast_float/fast_float.h>

namespace salvo::platform {

std::from_chars_result from_chars(const char* first, const char* last, float& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  return {end, error};
}

std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  return {end, error};
}

}  // namespace salvo::platform
