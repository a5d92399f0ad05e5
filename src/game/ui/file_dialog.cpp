#include "game/ui/file_dialog.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "game/ui/buttons.hpp"
#include "game/ui/widgets.hpp"
#include "platform/folders.hpp"
#include "platform/page.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

/// Any other may still be opened, since a file's kind is told by what is in it.
bool has_known_extension(const std::string& name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".toml") || lower.ends_with(".replay") || lower.ends_with(".csv") ||
         lower.ends_with(".zip");
}

/// The folders that are otherwise many clicks apart.
void draw_places(bool saving, Requests& requests) {
  if (platform::page != nullptr) {
    if (!saving && toggle_button("From this device…", true, palette::reserved, scaled(190)))
      requests.emplace_back(PageAction::pick_file);
    return;
  }
  ImGui::PushFont(font(Font::small));
  if (button("Salvo's files")) requests.emplace_back(ChoosePath{user_data_folder() / ""});
  ImGui::SameLine();
  if (button("Home")) requests.emplace_back(ChoosePath{platform::home_folder().value_or("/") / ""});
  ImGui::PopFont();
}

/// A row whose text is never taken for an ImGui id.
bool entry_row(const std::string& name) {
  ImGui::PushID(&name);
  const bool clicked = list_row("", false);
  ImGui::PopID();
  const Area row = Area::of_last_item();
  const Colour file_colour = has_known_extension(name) ? palette::text : palette::muted;
  text_at(*ImGui::GetWindowDrawList(),
          {row.low.x + scaled(10),
           std::floor((row.low.y + row.high.y - ImGui::GetTextLineHeight()) / 2)},
          0, name, name.ends_with('/') ? palette::reserved : file_colour, Font::body);
  return clicked;
}

void draw_recent(std::span<const std::string> paths, Requests& requests) {
  if (!paths.empty()) text("Recent", palette::muted, Font::small);
  for (const std::string& path : paths) {
    // It may have been renamed or deleted since.
    if (std::error_code ignored; fs::exists(path, ignored) && entry_row(path))
      requests.emplace_back(ChoosePath{path});
  }
}

}  // namespace

FileDialog::FileDialog(bool saving, const fs::path& start)
    : saving_(saving), name_(saving ? start.filename().string() : "") {
  browse(start.parent_path());
}

void FileDialog::draw(std::span<const std::string> recent, Requests& requests) const {
  begin_dialog("files", 620);
  wrapped_text(saving_ ? "Save the scene as" : "Open a scene, a replay, a timing log or an export",
               palette::text, Font::heading);
  wrapped_text(
      platform::page != nullptr ? "Kept in this browser, in " + folder_.string() : folder_.string(),
      palette::muted, Font::small);
  draw_places(saving_, requests);
  ImGui::BeginChild(
      "entries",
      {0, std::clamp(ImGui::GetIO().DisplaySize.y - scaled(260), scaled(90), scaled(220))}, true);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const std::string& name = entries_[static_cast<std::size_t>(i)];
      if (entry_row(name)) requests.emplace_back(ChoosePath{folder_ / name});
    }
  }
  ImGui::EndChild();
  if (!saving_) draw_recent(recent, requests);

  std::string typed;
  const bool entered = name_.draw(-FLT_MIN, typed, requests);
  if ((toggle_button(saving_ ? "Save" : "Open", true, palette::active, scaled(110)) || entered) &&
      !typed.empty())
    requests.emplace_back(ChoosePath{path_for(typed)});
  ImGui::SameLine();
  if (button("Cancel", scaled(110))) requests.emplace_back(Navigation::back);
  ImGui::End();
}

bool FileDialog::enter_if_folder(const fs::path& path) {
  // One of Salvo's own, named with a final slash, may not have been made yet.
  if (std::error_code ignored; path.has_filename() && !fs::is_directory(path, ignored))
    return false;
  browse(path);
  return true;
}

void FileDialog::browse(const fs::path& folder) {
  std::error_code ignored;
  folder_ = fs::absolute(folder.empty() ? "." : folder, ignored).lexically_normal();
  entries_ = {"../"};
  // A browser keeps nothing that is saved elsewhere.
  if (platform::page != nullptr && folder_ / "" == user_data_folder() / "") entries_.clear();
  for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    const bool is_folder = entry.is_directory(ignored);
    // The description beside a recording is read with it.
    const bool is_wanted = saving_ ? name.ends_with(".toml") : !name.ends_with(".csv.json");
    if (!name.starts_with('.') && (is_folder || is_wanted))
      entries_.push_back(is_folder ? name + '/' : name);
  }
  std::sort(entries_.begin(), entries_.end(), [](const std::string& a, const std::string& b) {
    return a.ends_with('/') == b.ends_with('/') ? a < b : a.ends_with('/');
  });
}

fs::path FileDialog::path_for(const std::string& typed) const {
  const auto home = platform::home_folder();
  fs::path path = typed.starts_with("~/") && home ? *home / typed.substr(2) : folder_ / typed;
  // A full stop in a name, as in "beach v1.2", does not make an extension.
  std::error_code ignored;
  if (fs::exists(path, ignored) || !path.has_filename() || lower_case(typed).ends_with(".toml"))
    return path;
  if (saving_ || !path.has_extension() || fs::exists(path.string() + ".toml", ignored))
    path += ".toml";
  return path;
}

}  // namespace salvo
