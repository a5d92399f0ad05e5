#pragma once

#include <cstdint>
#include <filesystem>

namespace salvo {

enum class FileKind : std::uint8_t { scene, replay, timing_log, backup, link };

/// Which reader a file is for, by how it begins, or failing that by its extension. That reader may
/// still find fault with it. Throws InputError if it is none of these, or is no readable file.
FileKind kind_of_file(const std::filesystem::path& path);

}  // namespace salvo
