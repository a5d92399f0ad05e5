#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace salvo {

/// Compressed by zlib, which adds a checksum, and written in the Base64 of URLs with no padding.
std::string pack_text(std::string_view text);

/// Nothing if it is damaged or cut short, or would be longer than `most_bytes`. Whatever follows
/// the end of what was packed is passed over.
std::optional<std::string> unpack_text(std::string_view packed, std::size_t most_bytes);

}  // namespace salvo
