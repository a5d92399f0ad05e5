#pragma once

#include <filesystem>
#include <optional>

namespace salvo {

/// This process's copy of unsaved work, which outlives it only if it ends without the user's say.
std::filesystem::path autosave_path();
/// Such a copy, left by a process that is no longer running.
std::optional<std::filesystem::path> orphaned_autosave();

}  // namespace salvo
