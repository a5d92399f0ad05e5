#include <unistd.h>

#include "platform/emscripten/imports.hpp"
#include "platform/posix/posix.hpp"

namespace salvo::platform {

std::error_code try_to_lock(int descriptor, const std::filesystem::path& path) {
  if (salvo_try_to_lock(descriptor, path.c_str())) return {};
  return std::make_error_code(std::errc::operation_would_block);
}

std::error_code wait_to_lock(int /*descriptor*/) {
  // Other tabs' changes arrive between frames, so none can come while the caller works.
  return {};
}

void close_and_unlock(int descriptor) {
  salvo_unlock(descriptor);
  ::close(descriptor);
}

}  // namespace salvo::platform
