// Files, links and news on their way between the game and a browser's page. Elsewhere these do
// nothing.
#pragma once

#include <filesystem>

#include "game/screens/screen.hpp"

namespace salvo {

void perform_page_action(PageAction action, GameState& game);
/// Hands the player one of the game's files, and with a recording its description.
void download_file(const std::filesystem::path& path, GameState& game);
/// Call once a frame.
void take_page_events(GameState& game, Requests& requests);

}  // namespace salvo
