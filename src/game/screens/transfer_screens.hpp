#pragma once

// Exporting and importing all of the player's files. Each shows its progress in place of the list
// of files, and ends in that list, with a notice.

#include <filesystem>

#include "game/screens/screen.hpp"

namespace salvo {

void start_export(GameState& game);
void start_import(const std::filesystem::path& zip_file, GameState& game);

}  // namespace salvo
