#pragma once

// Which key asks for what.

#include <SDL.h>

#include <optional>

#include "game/ui/requests.hpp"

namespace salvo {

std::optional<Request> shortcut_for(const SDL_KeyboardEvent& key);

/// Shortcuts that mean nothing to a field, and leave it on screen or end the game.
bool works_while_typing(const SDL_KeyboardEvent& key);
/// Shortcuts that save the scene or leave it, and so must find what was being typed in it.
bool ends_typing(const SDL_KeyboardEvent& key);

}  // namespace salvo
