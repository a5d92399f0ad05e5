#pragma once

#include <filesystem>

#include "game/screens/screen.hpp"

namespace salvo {

/// Asks the desktop to open a page or a picture in the program that it has for those.
void show_on_desktop(const std::filesystem::path& path);

/// Plays a scene, watches a replay, shows the card of a timing log, or imports an export, from
/// whichever screen is in front. Any other file gets a notice, and changes nothing.
void open_file(const std::filesystem::path& path, GameState& game);

void perform_file_action(FileAction action, GameState& game);

}  // namespace salvo
