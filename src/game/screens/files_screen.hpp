#pragma once

#include <optional>

#include "game/profile/user_files.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/ui/files_panel.hpp"

namespace salvo {

/// The list of the player's files, to open, rename and delete.
class FilesScreen : public MenuScreen {
 public:
  FilesScreen();

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;

  [[nodiscard]] const UserFiles& files() const { return listed_; }
  [[nodiscard]] const FilesView& view() const { return view_; }

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;

  void show(FileFilter filter);
  void focus_on(std::size_t row);
  /// Null if there are no rows.
  [[nodiscard]] UserFile* focused();
  void perform(FilesAction action, GameState& game);
  void rename(const std::string& name, GameState& game);
  void delete_focused(GameState& game);
  void undo_deletion(GameState& game);

  UserFiles listed_;
  FilesView view_;
  bool has_rows_ = false;             ///< They are made once the files are listed.
  std::vector<std::size_t> deleted_;  ///< The indices of the files deleted here, the latest last.
};

}  // namespace salvo
