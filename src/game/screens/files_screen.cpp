#include "game/screens/files_screen.hpp"

#include <algorithm>

#include "game/screens/opening.hpp"
#include "game/ui/files_panel.hpp"
#include "game/ui/ui.hpp"
#include "support/locations.hpp"

namespace salvo {

FilesScreen::FilesScreen() : files_(user_data_folder()) {}

void FilesScreen::update(double /*elapsed_s*/, GameState& /*game*/) {
  if (!has_rows_) show(filter_);
}

void FilesScreen::show(FileFilter filter) {
  filter_ = filter;
  has_rows_ = files_.is_listed();
  rows_.clear();
  for (std::size_t i = 0; has_rows_ && i < files_.files().size(); ++i) {
    if (filter == FileFilter::all || files_.files()[i].is_replay == (filter == FileFilter::replays))
      rows_.push_back(i);
  }
  move_focus(0, 0);
}

void FilesScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::left || key == Navigation::right) {
    const int next = static_cast<int>(filter_) + (key == Navigation::right ? 1 : -1);
    show(static_cast<FileFilter>(std::clamp(next, 0, static_cast<int>(FileFilter::replays))));
  } else if (rows_.empty()) {
    return;
  } else if (key == Navigation::confirm) {
    open_file(files_.files()[rows_[focus()]].path, game);
  } else {
    move_focus(key == Navigation::down ? 1 : -1, rows_.size() - 1);
  }
}

bool FilesScreen::handle_choice(const Request& request, GameState& /*game*/) {
  return dispatch(request, [&](FileFilter filter) { show(filter); });
}

void FilesScreen::draw_panel(const GameState& /*game*/, Ui& ui) const {
  if (has_rows_) draw_files_panel(files_, rows_, filter_, focus(), ui.requests);
}

}  // namespace salvo
