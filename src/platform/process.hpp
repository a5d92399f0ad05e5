#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace salvo::platform {

/// Call first. It makes the standard streams ready, and gives the arguments that follow the
/// program's name, in UTF-8.
std::vector<std::string> start_process(int argc, const char* const* argv);
/// Shows why the program ends, if it was started in a way that gives stderr nowhere to go.
void show_if_unseen(std::string_view last_words);

std::int64_t process_id();
bool stderr_is_terminal();
/// Whether the process has been told of a display. It may still fail to open.
bool has_display();

/// The usable bytes of a block from std::malloc, or 0 for null.
std::size_t heap_block_size(void* block);

}  // namespace salvo::platform
