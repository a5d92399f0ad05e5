#include <exception>
#include <new>

#include "cli/flags.hpp"
#include "cli/outputs.hpp"
#include "platform/interrupt.hpp"
#include "platform/process.hpp"
#include "support/errors.hpp"

namespace {

int fail_with(int status, std::string_view reason) {
  salvo::tell(reason);
  salvo::platform::show_if_unseen(reason);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments = salvo::platform::start_process(argc, argv);
    salvo::platform::catch_interrupts();
    return salvo::parse_command_line(arguments)();
  } catch (const salvo::InputError& error) {
    return fail_with(2, error.what());
  } catch (const std::bad_alloc&) {
    return fail_with(
        1, "out of memory. Use a smaller scene, pool or file, or allow the program more.");
  } catch (const std::exception& error) {
    return fail_with(1, error.what());
  }
}
