#pragma once

#include <optional>
#include <vector>

#include "game/profile/user_files.hpp"
#include "game/ui/name_field.hpp"
#include "game/ui/requests.hpp"

namespace salvo {

/// All that the list of the player's files shows.
struct FilesView {
  /// In the order of the UserFiles that they came from, with the changes made since.
  std::vector<UserFile> files;
  FileFilter filter = FileFilter::all;
  /// The indices of those that the filter let through. One that is deleted or restored keeps its
  /// row until the filter changes, so that no other comes under the pointer.
  std::vector<std::size_t> rows;
  std::optional<NameField> new_name;  ///< For the row that has the focus, while it is renamed.
};

bool passes(FileFilter filter, const UserFile& file);

/// `focus` is the row that the keyboard is on. A row's buttons ask for FocusRow, and then for what
/// its key would.
void draw_files_panel(const FilesView& view, const UserFiles& listed, std::size_t focus,
                      Requests& requests);

/// In its place, during an export or an import.
void draw_transfer(const char* title, double progress, Requests& requests);

}  // namespace salvo
