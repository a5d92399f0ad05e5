#include "game/ui/files_panel.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <optional>
#include <string>
#include <utility>

#include "game/ui/buttons.hpp"
#include "game/ui/targets.hpp"
#include "game/ui/widgets.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr float most_file_rows_shown = 12;

constexpr float file_action_width = 70;

float file_row_height() {
  return std::max(scaled(28), target_size());
}

float file_actions_width() {
  return scaled(file_action_width) * (platform::page != nullptr ? 3.0F : 2.0F);
}

/// Where each column of the list begins, or for the length where it ends, in window units.
struct FileColumns {
  float kind;
  float name;
  float saved;
  float length;
  float actions;

  bool has_facts;  ///< A narrow list has room for names alone.

  FileColumns(float left, float width)
      : kind(left + scaled(8)),
        name(left + scaled(width < scaled(640) ? 4 : 96)),
        saved(left + width - scaled(width < scaled(640) ? 0 : 228) - file_actions_width()),
        length(left + width - scaled(24) - file_actions_width()),
        actions(left + width - scaled(10) - file_actions_width()),
        has_facts(width >= scaled(640)) {}
};

Label saved_label(std::time_t saved_at) {
  // Beyond what a calendar can show, as a damaged disk may claim.
  if (saved_at < 0 || saved_at > std::time_t{1} << 36) return Label("–");
  const std::tm then = fmt::localtime(saved_at);
  const std::tm now = fmt::localtime(std::time(nullptr));
  if (then.tm_year == now.tm_year && then.tm_yday == now.tm_yday)
    return Label("Today, {:%H:%M:%S}", then);
  return Label("{} {:%b %Y, %H:%M}", then.tm_mday, then);
}

Label length_label(double length_s) {
  if (length_s < 59.95) return Label("{:.1f} s", length_s);
  const auto seconds = std::llround(length_s);
  if (seconds < 3600) return Label("{} min {:02} s", seconds / 60, seconds % 60);
  return Label("{} h {:02} min", seconds / 3600, seconds / 60 % 60);
}

/// One row of the list, at the cursor.
class FileRow {
 public:
  FileRow(const UserFile& file, std::size_t row, const FileColumns& columns, Requests& requests)
      : file_(file), row_(row), columns_(columns), requests_(requests) {}

  void draw(const FileDetails* details, bool focused, const NameField* new_name) {
    ImGui::PushID(&file_);
    if (new_name != nullptr) {
      draw_renaming(*new_name);
    } else {
      draw_facts(details, focused);
      draw_actions();
    }
    ImGui::PopID();
    ImGui::SetCursorScreenPos({corner_.x, corner_.y + file_row_height()});
  }

 private:
  void write(float x, float pivot, std::string_view words, Colour colour) const {
    text_at(*ImGui::GetWindowDrawList(), {x, corner_.y + file_row_height() / 2 - scaled(7)}, pivot,
            words, colour, Font::small);
  }

  void ask(const Request& request) {
    requests_.emplace_back(FocusRow{row_});
    requests_.push_back(request);
  }

  void draw_kind() const {
    if (!columns_.has_facts) return;
    constexpr auto kinds =
        std::to_array<std::pair<const char*, Colour>>({{"Scene", rgb(0x8CF5A8)},
                                                       {"Recording", palette::active},
                                                       {"Replay", palette::reserved},
                                                       {"Screenshot", palette::muted},
                                                       {"Report", palette::muted}});
    const auto [label, colour] = kinds.at(static_cast<std::size_t>(file_.kind));
    write(columns_.kind, 0, label, file_.is_deleted ? palette::muted : colour);
  }

  void draw_facts(const FileDetails* details, bool focused) {
    const ImVec2 size(columns_.actions - corner_.x, file_row_height());
    if (ImGui::Selectable("", focused, 0, size))
      ask(file_.is_deleted ? Request(FocusRow{row_}) : Navigation::confirm);
    note_target("File");
    if (details != nullptr && !details->scene.empty())
      tooltip(Label("Played in {:.120}", details->scene));

    draw_kind();
    write(columns_.name, 0,
          shortened(name_of_file(file_.path), columns_.saved - columns_.name - scaled(12),
                    Font::small),
          file_.is_deleted ? palette::muted : palette::text);
    if (!columns_.has_facts) return;
    if (file_.is_deleted) return write(columns_.saved, 0, "Deleted", palette::alarm);
    write(columns_.saved, 0, saved_label(file_.saved_at), palette::muted);
    if (details != nullptr && details->length_s)
      write(columns_.length, 1, length_label(*details->length_s), palette::text);
  }

  bool action(int place, const char* label, Colour colour) const {
    const float left = columns_.actions + static_cast<float>(place) * scaled(file_action_width);
    ImGui::SetCursorScreenPos({left, corner_.y});
    const bool clicked = ImGui::Selectable(Label("##{}", label).c_str(), false, 0,
                                           {scaled(file_action_width), file_row_height()});
    note_target(label);
    write(left + scaled(file_action_width / 2), 0.5F, label, colour);
    // The second half of a double click would land on the action that has taken this one's place.
    return clicked && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1;
  }

  void draw_actions() {
    if (file_.is_deleted) {
      if (action(0, "Undo", palette::active)) ask(FilesAction::restore);
      return;
    }
    if (action(0, "Rename", palette::muted)) ask(FilesAction::rename);
    if (action(1, "Delete", palette::muted)) ask(EditAction::erase);
    if (platform::page != nullptr && action(2, "Download", palette::muted))
      ask(DownloadFile{file_.path});
  }

  void draw_renaming(const NameField& field) {
    draw_kind();
    ImGui::SetCursorScreenPos({columns_.name - scaled(8), corner_.y + scaled(3)});
    ImGui::PushFont(font(Font::small));
    std::string typed;
    const bool entered = field.draw(columns_.actions - columns_.name, typed, requests_);
    ImGui::PopFont();
    if (action(1, "OK", palette::active) || entered) requests_.emplace_back(ChoosePath{typed});
    if (action(0, "Cancel", palette::muted)) requests_.emplace_back(Navigation::back);
  }

  const UserFile& file_;
  std::size_t row_;
  const FileColumns& columns_;
  Requests& requests_;
  ImVec2 corner_ = ImGui::GetCursorScreenPos();
};

/// Only when the keyboard has moved, so that the wheel is free to scroll away from it.
void scroll_to_file_row(std::size_t focus, FileFilter filter) {
  const int place = 8 * static_cast<int>(focus) + static_cast<int>(filter);
  int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("focus"), -1);
  if (std::exchange(shown, place) == place && !ImGui::IsWindowAppearing()) return;
  const float top = static_cast<float>(focus) * file_row_height();
  const float least = top + file_row_height() - ImGui::GetWindowHeight();
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
}

void draw_file_rows(const FilesView& view, const UserFiles& listed, const FileColumns& columns,
                    std::size_t focus, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(view.rows.size()), file_row_height());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const auto row = static_cast<std::size_t>(i);
      const std::size_t index = view.rows[row];
      FileRow(view.files[index], row, columns, requests)
          .draw(listed.details(index), row == focus,
                row == focus && view.new_name ? &*view.new_name : nullptr);
    }
  }
  ImGui::PopStyleVar();
}

void draw_how_to_make_files(FileFilter filter) {
  constexpr std::array ways{
      "Nothing here yet. Your scenes, recordings and replays will be, once you build (E), record "
      "(F9) or save a replay (F10).",
      "No scenes yet. Press E to edit any scene, and Ctrl+S to save it.",
      "No recordings yet. Press Record (F9), play for a while, and stop it. You get every frame's "
      "time, the slowest frames with their causes, and a pool size.",
      "No replays yet. Press F10 at any moment. It keeps everything since the last restart, to "
      "watch again exactly as it went.",
      "No screenshots or reports yet.",
      "Nothing is deleted."};
  ImGui::Dummy({0, scaled(4)});
  wrapped_text(ways.at(static_cast<std::size_t>(filter)), palette::muted);
}

void draw_file_filters(const FilesView& view, Requests& requests) {
  constexpr std::array labels{"All", "Scenes", "Recordings", "Replays", "Others", "Deleted"};
  const int columns = fitting_in_row(115, 6) == 6 ? 6 : 3;
  const float width = share_of_row(columns);
  ImGui::PushFont(font(Font::small));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto choice = static_cast<FileFilter>(i);
    const auto count = std::ranges::count_if(
        view.files, [&](const UserFile& file) { return passes(choice, file); });
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    if (toggle_button(Label("{0} ({1})###{0}", labels.at(i), count).c_str(), choice == view.filter,
                      palette::text, width))
      requests.emplace_back(choice);
  }
  ImGui::PopFont();
}

void draw_file_headings(const FileColumns& columns) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = ImGui::GetCursorScreenPos().y + scaled(4);
  text_at(list, {columns.kind, y}, 0, "KIND", palette::muted, Font::small);
  text_at(list, {columns.name, y}, 0, "NAME", palette::muted, Font::small);
  text_at(list, {columns.saved, y}, 0, "SAVED", palette::muted, Font::small);
  text_at(list, {columns.length, y}, 1, "LENGTH", palette::muted, Font::small);
}

void draw_where_files_are(const std::string& folder, FileFilter filter) {
  const bool in_browser = platform::page != nullptr;
  if (filter == FileFilter::deleted) {
    return wrapped_text(
        in_browser ? "A deleted file can be brought back until you leave or reload this page."
                   : "A deleted file can be brought back for 30 days.",
        palette::muted, Font::small);
  }
  if (in_browser) {
    return wrapped_text(
        "They are kept in this browser, which may clear them. Export them to be safe, or to move "
        "them.",
        palette::muted, Font::small);
  }
  text(shortened("They are kept in " + folder, ImGui::GetContentRegionAvail().x, Font::small),
       palette::muted, Font::small);
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(folder.c_str());
  tooltip("Click to copy the folder's path.");
}

}  // namespace

bool passes(FileFilter filter, const UserFile& file) {
  constexpr std::array by_kind{FileFilter::scenes, FileFilter::recordings, FileFilter::replays,
                               FileFilter::others, FileFilter::others};
  if (file.is_deleted) return filter == FileFilter::deleted;
  return filter == FileFilter::all || filter == by_kind.at(static_cast<std::size_t>(file.kind));
}

void draw_files_panel(const FilesView& view, const UserFiles& listed, std::size_t focus,
                      Requests& requests) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_dialog("your files", 860);
  text("Your files", palette::text, Font::heading);
  draw_file_filters(view, requests);

  const FileColumns columns(ImGui::GetCursorScreenPos().x, ImGui::GetContentRegionAvail().x);
  if (!view.rows.empty() && columns.has_facts) draw_file_headings(columns);
  if (columns.has_facts) ImGui::Dummy({0, scaled(18)});

  // The same for every filter, so that the buttons stay under the pointer.
  const float wanted_rows =
      std::clamp(static_cast<float>(view.files.size()), 6.0F, most_file_rows_shown);
  ImGui::BeginChild(
      "rows",
      {0, std::min(wanted_rows * file_row_height(),
                   std::max(screen.y - scaled(columns.has_facts ? 250 : 340), scaled(90)))});
  scroll_to_file_row(focus, view.filter);
  draw_file_rows(view, listed, columns, focus, requests);
  if (view.rows.empty()) draw_how_to_make_files(view.filter);
  ImGui::EndChild();

  ImGui::Separator();
  draw_where_files_are(listed.folder().string(), view.filter);
  button_rows(
      {{"Open a file (Ctrl+O)", FileAction::open_scene,
        "A scene, a replay, or a timing log from Salvo, MangoHud or PresentMon. You can also "
        "drop one on the window."},
       {"Export all", FilesAction::export_all,
        "Put all of these, your stars and your settings in one .zip file."},
       {"Import", FilesAction::import_all,
        "Add what is in such a file. Nothing that you have is replaced."},
       {"Close (Esc)", AppAction::toggle_files, nullptr, true}},
      requests);
  ImGui::End();
}

void draw_transfer(const char* title, double progress, Requests& requests) {
  begin_dialog("transfer", 460);
  text(title, palette::text, Font::heading);
  ImGui::ProgressBar(static_cast<float>(progress), {-FLT_MIN, scaled(10)}, "");
  if (button("Cancel", scaled(100))) requests.emplace_back(Navigation::back);
  ImGui::End();
}

}  // namespace salvo
