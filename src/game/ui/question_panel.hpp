#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "world/scene/scene.hpp"

namespace salvo {

/// A dialog with a button for each choice, of which the one at `focus` is lit. `picture` may be
/// null. Gives the one that is clicked.
std::optional<std::size_t> draw_question(std::string_view question, const Scene* picture,
                                         std::span<const char* const> choices, std::size_t focus);

}  // namespace salvo
