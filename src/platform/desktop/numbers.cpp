#include "platform/numbers.hpp"

namespace salvo::platform {

std::from_chars_result from_chars(const char* first, const char* last, float& value) {
  return std::from_chars(first, last, value);
}

std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  return std::from_chars(first, last, value);
}

}  // namespace salvo::platform
