#include "platform/glibc_sine.hpp"

#include <dlfcn.h>

namespace salvo::platform {
namespace {

template <class Function>
bool find_hidden(Function& function, const char* name) {
  function = reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
  return function != nullptr;
}

}  // namespace

const SineFunctions* glibc_sine() {
  static SineFunctions functions{};
  static const bool found = find_hidden(functions.sine, "sinf") &&
                            find_hidden(functions.cosine, "cosf") &&
                            find_hidden(functions.both, "sincosf");
  return found ? &functions : nullptr;
}

}  // namespace salvo::platform
