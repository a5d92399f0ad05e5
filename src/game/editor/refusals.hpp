#pragma once

#include <string>
#include <string_view>

namespace salvo {

/// What the reader said of a scene, with the editor's fields and tools named in place of the file's
/// keys, and without a line number.
std::string in_editors_words(std::string_view readers_message);

}  // namespace salvo
