#include "game/screens/files_screen.hpp"

#include <algorithm>

#include "game/screens/game_state.hpp"
#include "game/screens/opening.hpp"
#include "game/screens/page_traffic.hpp"
#include "game/screens/transfer_screens.hpp"
#include "game/ui/ui.hpp"
#include "platform/page.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

/// Gives `file` the path that `move` puts it at. If that fails, it tells the player why.
template <class Move>
bool move_file(UserFile& file, GameState& game, const Move& move) {
  try {
    if (game.recording.is_writing() && file.path == game.recording.status().path)
      throw InputError("That is still being recorded. Stop it first, with F9.");
    file.path = move(file);
    return true;
  } catch (const std::runtime_error& error) {
    game.notices.show(error.what(), true);
    return false;
  }
}

void restore(UserFile& file, GameState& game) {
  if (file.is_deleted && move_file(file, game, restore_file)) file.is_deleted = false;
}

void open_listed(const UserFile& file, GameState& game) {
  if (file.kind != UserFileKind::screenshot && file.kind != UserFileKind::report)
    return open_file(file.path, game);
  platform::page != nullptr ? download_file(file.path, game) : show_on_desktop(file.path);
}

}  // namespace

FilesScreen::FilesScreen() : listed_(user_data_folder()) {}

bool FilesScreen::handle(const Request& request, GameState& game) {
  if (!view_.new_name) return MenuScreen::handle(request, game);
  // Enter reaches the field too, which answers with the name.
  if (const auto* key = std::get_if<Navigation>(&request)) {
    if (*key == Navigation::back) view_.new_name.reset();
    return true;
  }
  return dispatch(
             request, [&](const TypeFileName& typed) { view_.new_name->take(typed); },
             [&](const ChoosePath& chosen) { rename(chosen.path.string(), game); }) ||
         MenuScreen::handle(request, game);
}

void FilesScreen::update(double /*elapsed_s*/, GameState& /*game*/) {
  if (has_rows_ || !listed_.is_listed()) return;
  view_.files.assign(listed_.files().begin(), listed_.files().end());
  has_rows_ = true;
  show(view_.filter);
}

void FilesScreen::show(FileFilter filter) {
  view_.filter = filter;
  view_.rows.clear();
  for (std::size_t i = 0; i < view_.files.size(); ++i) {
    if (passes(filter, view_.files[i])) view_.rows.push_back(i);
  }
  focus_on(0);
}

void FilesScreen::focus_on(std::size_t row) {
  view_.new_name.reset();
  move_focus(static_cast<int>(row) - static_cast<int>(focus()),
             std::max<std::size_t>(view_.rows.size(), 1) - 1);
}

UserFile* FilesScreen::focused() {
  return view_.rows.empty() ? nullptr : &view_.files[view_.rows[focus()]];
}

void FilesScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::left || key == Navigation::right) {
    const int next = static_cast<int>(view_.filter) + (key == Navigation::right ? 1 : -1);
    show(static_cast<FileFilter>(std::clamp(next, 0, static_cast<int>(FileFilter::deleted))));
  } else if (UserFile* file = focused(); file == nullptr) {
    return;
  } else if (key == Navigation::confirm) {
    file->is_deleted ? restore(*file, game) : open_listed(*file, game);
  } else {
    move_focus(key == Navigation::down ? 1 : -1, view_.rows.size() - 1);
  }
}

bool FilesScreen::handle_choice(const Request& request, GameState& game) {
  return dispatch(
      request, [&](FileFilter filter) { show(filter); }, [&](FocusRow row) { focus_on(row.index); },
      [&](FilesAction action) { perform(action, game); },
      [&](EditAction action) {
        if (action == EditAction::erase) delete_focused(game);
        if (action == EditAction::undo) undo_deletion(game);
      });
}

void FilesScreen::perform(FilesAction action, GameState& game) {
  UserFile* const file = focused();
  switch (action) {
    case FilesAction::rename:
      if (file != nullptr && !file->is_deleted) view_.new_name.emplace(name_of_file(file->path));
      break;
    case FilesAction::restore:
      if (file != nullptr) restore(*file, game);
      break;
    case FilesAction::export_all: start_export(game); break;
    case FilesAction::import_all:
      platform::page != nullptr ? platform::page->pick_file()
                                : game.documents.choose_export_to_open();
      break;
  }
}

void FilesScreen::rename(const std::string& name, GameState& game) {
  UserFile& file = *focused();
  const std::filesystem::path before = file.path;
  if (!move_file(file, game, [&](const UserFile& old) { return rename_file(old, name); })) {
    view_.new_name.emplace(name);  // For another try.
    return;
  }
  game.documents.follow_file(before, file.path);
  view_.new_name.reset();
}

void FilesScreen::delete_focused(GameState& game) {
  UserFile* const file = focused();
  if (file == nullptr || file->is_deleted) return;
  const std::filesystem::path before = file->path;
  if (!move_file(*file, game, delete_file)) return;
  file->is_deleted = true;
  view_.new_name.reset();
  deleted_.push_back(view_.rows[focus()]);
  game.documents.follow_file(before, {});
}

void FilesScreen::undo_deletion(GameState& game) {
  if (deleted_.empty()) return;
  restore(view_.files[deleted_.back()], game);
  deleted_.pop_back();
}

void FilesScreen::draw_panel(const GameState& /*game*/, Ui& ui) const {
  if (has_rows_) draw_files_panel(view_, listed_, focus(), ui.requests);
}

}  // namespace salvo
