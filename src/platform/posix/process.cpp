#include <malloc.h>
#include <unistd.h>
#include <algorithm>

#include "platform/process.hpp"

namespace salvo::platform {

std::vector<std::string> start_process(int argc, const char* const* argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

void show_if_unseen(std::string_view /*last_words*/) {}

std::int64_t process_id() {
  return getpid();
}

std::size_t heap_block_size(void* block) {
  return malloc_usable_size(block);
}

}  // namespace salvo::platform
