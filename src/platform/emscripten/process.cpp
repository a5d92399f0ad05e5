// A tab has no signals, no terminal and no name for its processor.
#include "platform/process.hpp"
#include "platform/emscripten/imports.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"

namespace salvo::platform {

bool stderr_is_terminal() {
  return false;
}

bool has_display() {
  return salvo_has_page();
}

void catch_interrupts() {}

bool interrupted() {
  return false;
}

std::optional<std::string> cpu_name() {
  return std::nullopt;
}

std::string system_name() {
  return std::string("WebAssembly in ") + ReturnedText(salvo_host_name()).get();
}

}  // namespace salvo::platform
