#pragma once

#include <cstddef>
#include <span>

#include "game/profile/user_files.hpp"
#include "game/ui/requests.hpp"

namespace salvo {

/// The player's recordings and replays. `rows` are the indices of those that `filter` lets through,
/// and `focus` is the row that the keyboard is on. Precondition: they are listed.
void draw_files_panel(const UserFiles& files, std::span<const std::size_t> rows, FileFilter filter,
                      std::size_t focus, Requests& requests);

}  // namespace salvo
