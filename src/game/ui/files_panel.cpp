#include "game/ui/files_panel.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <optional>
#include <string>
#include <utility>

#include "game/ui/widgets.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr float file_row_height = 28;
constexpr float most_file_rows_shown = 12;

float download_width() {
  return platform::page != nullptr ? scaled(100) : 0;
}

/// Where each column of the list begins, or for the length where it ends, in window units.
struct FileColumns {
  float kind;
  float scene;
  float saved;
  float length;

  FileColumns(float left, float width)
      : kind(left + scaled(8)),
        scene(left + scaled(104)),
        saved(left + width - scaled(250) - download_width()),
        length(left + width - scaled(18) - download_width()) {}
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

Label length_label(std::optional<double> length_s) {
  if (!length_s) return Label("–");
  if (*length_s < 59.95) return Label("{:.1f} s", *length_s);
  const auto seconds = std::llround(*length_s);
  if (seconds < 3600) return Label("{} min {:02} s", seconds / 60, seconds % 60);
  return Label("{} h {:02} min", seconds / 3600, seconds / 60 % 60);
}

void draw_file_row(const UserFile& file, const FileDetails* details, const FileColumns& columns,
                   bool focused, Requests& requests) {
  const float y = ImGui::GetCursorScreenPos().y + scaled(7);
  ImGui::PushID(&file);
  const float width = ImGui::GetContentRegionAvail().x - download_width();
  if (ImGui::Selectable("", focused, 0, {width, scaled(file_row_height)}))
    requests.emplace_back(OpenFile{file.path});
  const std::string name = file.path.filename().string();
  tooltip(Label("{} {:.120}", file.is_replay ? "Watch" : "See the timings of", name));
  if (platform::page != nullptr) {
    ImGui::SameLine();
    if (ImGui::Selectable("##download", false, 0, {0, scaled(file_row_height)}))
      requests.emplace_back(DownloadFile{file.path});
    text_at(*ImGui::GetWindowDrawList(), {columns.length + scaled(30), y}, 0, "Download",
            palette::active, Font::small);
  }
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  text_at(list, {columns.kind, y}, 0, file.is_replay ? "Replay" : "Recording",
          file.is_replay ? palette::reserved : palette::active, Font::small);
  const bool has_scene = details != nullptr && !details->scene.empty();
  text_at(list, {columns.scene, y}, 0,
          shortened(has_scene ? details->scene : name, columns.saved - columns.scene - scaled(12),
                    Font::small),
          has_scene ? palette::text : palette::muted, Font::small);
  text_at(list, {columns.saved, y}, 0, saved_label(file.saved_at), palette::muted, Font::small);
  if (details != nullptr)
    text_at(list, {columns.length, y}, 1, length_label(details->length_s), palette::text,
            Font::small);
}

/// Only when the keyboard has moved, so that the wheel is free to scroll away from it.
void scroll_to_file_row(std::size_t focus, FileFilter filter) {
  const int place = 3 * static_cast<int>(focus) + static_cast<int>(filter);
  int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("focus"), -1);
  if (std::exchange(shown, place) == place && !ImGui::IsWindowAppearing()) return;
  const float top = static_cast<float>(focus) * scaled(file_row_height);
  const float least = top + scaled(file_row_height) - ImGui::GetWindowHeight();
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
}

void draw_file_rows(const UserFiles& files, std::span<const std::size_t> rows,
                    const FileColumns& columns, std::size_t focus, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()), scaled(file_row_height));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const auto row = static_cast<std::size_t>(i);
      draw_file_row(files.files()[rows[row]], files.details(rows[row]), columns, row == focus,
                    requests);
    }
  }
  ImGui::PopStyleVar();
}

void draw_how_to_make_files(FileFilter filter) {
  constexpr std::array nothing{"Nothing here yet.", "No recordings yet.", "No replays yet."};
  ImGui::Dummy({0, scaled(4)});
  text(nothing.at(static_cast<std::size_t>(filter)));
  if (filter != FileFilter::replays) {
    ImGui::Spacing();
    text("Recordings", palette::active, Font::small);
    wrapped_text(
        "Press Record (F9), play for a while, and stop it. You get every frame's time, the slowest "
        "frames with their causes, and a pool size.",
        palette::muted, Font::small);
  }
  if (filter != FileFilter::recordings) {
    ImGui::Spacing();
    text("Replays", palette::reserved, Font::small);
    wrapped_text(
        "Press F10, or More and then Save replay, at any moment. It keeps everything since the "
        "last restart, to "
        "watch again exactly as it went.",
        palette::muted, Font::small);
  }
}

void draw_file_filters(std::span<const UserFile> files, FileFilter filter, Requests& requests) {
  const auto replays = static_cast<std::size_t>(
      std::count_if(files.begin(), files.end(), [](const UserFile& f) { return f.is_replay; }));
  const std::array labels{
      Label("All ({})###all", fmt::group_digits(files.size())),
      Label("Recordings ({})###recordings", fmt::group_digits(files.size() - replays)),
      Label("Replays ({})###replays", fmt::group_digits(replays))};
  const float width = share_of_row(static_cast<int>(labels.size()));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto choice = static_cast<FileFilter>(i);
    if (i > 0) ImGui::SameLine();
    if (toggle_button(labels.at(i).c_str(), choice == filter, palette::text, width))
      requests.emplace_back(choice);
  }
}

void draw_file_headings(const FileColumns& columns) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = ImGui::GetCursorScreenPos().y + scaled(4);
  text_at(list, {columns.kind, y}, 0, "KIND", palette::muted, Font::small);
  text_at(list, {columns.scene, y}, 0, "SCENE", palette::muted, Font::small);
  text_at(list, {columns.saved, y}, 0, "SAVED", palette::muted, Font::small);
  text_at(list, {columns.length, y}, 1, "LENGTH", palette::muted, Font::small);
}

void draw_where_files_are(const std::string& folder) {
  if (platform::page != nullptr)
    return text("They are kept in this browser, until its data for this site is cleared.",
                palette::muted, Font::small);
  text(shortened("They are kept in " + folder, ImGui::GetContentRegionAvail().x, Font::small),
       palette::muted, Font::small);
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(folder.c_str());
  tooltip("Click to copy the folder's path.");
}

}  // namespace

void draw_files_panel(const UserFiles& files, std::span<const std::size_t> rows, FileFilter filter,
                      std::size_t focus, Requests& requests) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_dialog("your files", 680, screen.x);
  text("Your recordings and replays", palette::text, Font::heading);
  draw_file_filters(files.files(), filter, requests);
  const FileColumns columns(ImGui::GetCursorScreenPos().x, ImGui::GetContentRegionAvail().x);
  if (!rows.empty()) draw_file_headings(columns);
  ImGui::Dummy({0, scaled(18)});

  // The same for every filter, so that the buttons stay under the pointer.
  const float wanted_rows =
      std::clamp(static_cast<float>(files.files().size()), 6.0F, most_file_rows_shown);
  ImGui::BeginChild("rows", {0, std::min(wanted_rows * scaled(file_row_height),
                                         std::max(screen.y - scaled(230), scaled(60)))});
  scroll_to_file_row(focus, filter);
  draw_file_rows(files, rows, columns, focus, requests);
  if (rows.empty()) draw_how_to_make_files(filter);
  ImGui::EndChild();

  ImGui::Separator();
  draw_where_files_are(files.folder().string());
  if (ImGui::Button("Close (Esc)", {scaled(130), 0})) requests.emplace_back(Navigation::back);
  ImGui::SameLine();
  if (ImGui::Button("Open another file (Ctrl+O)", {scaled(230), 0}))
    requests.emplace_back(FileAction::open_scene);
  tooltip(
      "A scene, a replay, or a timing log from Salvo, MangoHud or PresentMon. You can also drop "
      "one on the window.");
  ImGui::End();
}

}  // namespace salvo
