#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/files.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

inline constexpr int replay_format = 1;
inline constexpr std::size_t max_replay_file_bytes = 256 * megabyte;

/// docs/replays.md gives the format.
std::string to_text(const Replay& replay);
/// Adds the line that ends a replay.
std::string with_checksum(const std::string& lines);

/// Both throw InputError, naming the file, if it is damaged or of a later format.
Replay parse_replay(std::string bytes, const std::string& file);
Replay read_replay(const std::filesystem::path& path);

/// For text from decode_text().
bool begins_as_replay(std::string_view text);
/// Whether a file is meant as a replay, by its name or else its first line.
bool is_replay_file(const std::filesystem::path& path);

}  // namespace salvo
