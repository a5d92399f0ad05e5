#include <sys/file.h>
#include <unistd.h>

#include "platform/posix/posix.hpp"

namespace salvo::platform {

std::error_code try_to_lock(int descriptor, const std::filesystem::path& /*path*/) {
  return error_of(::flock(descriptor, LOCK_EX | LOCK_NB));
}

std::error_code wait_to_lock(int descriptor) {
  return error_of(::flock(descriptor, LOCK_EX));
}

void close_and_unlock(int descriptor) {
  ::close(descriptor);
}

}  // namespace salvo::platform
