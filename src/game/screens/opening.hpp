#pragma once

#include <filesystem>

#include "game/screens/screen.hpp"

namespace salvo {

/// Plays a scene, watches a replay, or shows the card of a timing log, from whichever screen is in
/// front. Any other file gets a notice, and changes nothing.
void open_file(const std::filesystem::path& path, GameState& game);

void perform_file_action(FileAction action, GameState& game);

}  // namespace salvo
