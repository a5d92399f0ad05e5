#pragma once

#include <cstddef>
#include <vector>

#include "game/profile/user_files.hpp"
#include "game/screens/menu_screens.hpp"

namespace salvo {

/// The list of the player's recordings and replays.
class FilesScreen : public MenuScreen {
 public:
  FilesScreen();

  void update(double elapsed_s, GameState& game) override;
  [[nodiscard]] const UserFiles& files() const { return files_; }

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
  void show(FileFilter filter);

  UserFiles files_;
  FileFilter filter_ = FileFilter::all;
  std::vector<std::size_t> rows_;  ///< The indices of the files that the filter lets through.
  bool has_rows_ = false;          ///< They are made once the files are listed.
};

}  // namespace salvo
