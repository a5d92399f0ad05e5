#include "platform/process.hpp"

#include <unistd.h>
#include <cstdlib>

namespace salvo::platform {

bool stderr_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

bool has_display() {
  const auto is_set = [](const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] != '\0';
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

}  // namespace salvo::platform
