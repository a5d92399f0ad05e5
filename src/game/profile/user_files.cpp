#include "game/profile/user_files.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <exception>
#include <fstream>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>

#include "support/json.hpp"
#include "support/text.hpp"
#include "timing/recording_file.hpp"
#include "world/scene/scene.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

/// Several rows of a recording, or a replay's header as far as its scene.
constexpr std::streamoff peeked_bytes = 4096;

enum class FileEnd : std::uint8_t { first, last };

std::string peek_at(const fs::path& path, FileEnd end) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
  std::ifstream stream(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = stream.tellg();
  stream.seekg(end == FileEnd::first ? 0 : std::max<std::streamoff>(size - peeked_bytes, 0));
  std::string bytes(peeked_bytes, '\0');
  stream.read(bytes.data(), peeked_bytes);
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

/// The members of a JSON object that come before `key`, so that the rest need not have been read.
/// It has none if the text is anything else.
Json members_before(std::string_view text, std::string_view key) {
  const std::size_t start = text.find('{');
  const std::size_t end = text.rfind(',', text.find(key));
  if (end == std::string_view::npos || end < start) return Json::object();
  try {
    return parse_shallow_json(std::string(text.substr(start, end - start)) + '}');
  } catch (const std::exception&) {
    return Json::object();
  }
}

std::string text_member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? printable(found->get<std::string>(), 120)
                                                     : "";
}

FileDetails replay_details(const fs::path& path) {
  const Json header = members_before(decode_text(peek_at(path, FileEnd::first)), "\"settings\":");
  FileDetails details{text_member(header, "name"), {}};
  if (const auto ticks = header.find("ticks"); ticks != header.end() && ticks->is_number_unsigned())
    details.length_s = ticks->get<double>() / ticks_per_second;
  return details;
}

std::optional<double> number_under(std::string_view heading, std::string_view header,
                                   std::string_view row) {
  while (!header.empty()) {
    const std::string_view cell = take_until(row, ',');
    if (take_until(header, ',') == heading) return parse_exactly<double>(cell);
  }
  return std::nullopt;
}

std::optional<double> recording_length_s(const fs::path& path) {
  const std::string beginning = decode_text(peek_at(path, FileEnd::first));
  std::string_view lines = beginning;
  const std::string_view header = take_until(lines, '\n');
  const std::string ending = decode_text(peek_at(path, FileEnd::last));
  // After the last line end there may be part of a row that is still being written.
  std::string_view last = std::string_view(ending).substr(0, ending.rfind('\n'));
  last.remove_prefix(last.rfind('\n') + 1);

  const auto start_s = number_under("time_s", header, take_until(lines, '\n'));
  const auto last_s = number_under("time_s", header, last);
  const auto last_ms = number_under("frame_ms", header, last);
  if (!start_s || !last_s || !last_ms) return std::nullopt;
  const double length_s = *last_s + *last_ms / 1000 - *start_s;
  return length_s >= 0 && length_s < 1e9 ? std::optional(length_s) : std::nullopt;
}

constexpr auto kinds_by_extension =
    std::to_array<std::pair<std::string_view, UserFileKind>>({{".toml", UserFileKind::scene},
                                                              {".csv", UserFileKind::recording},
                                                              {".replay", UserFileKind::replay},
                                                              {".png", UserFileKind::screenshot},
                                                              {".html", UserFileKind::report}});

std::optional<UserFileKind> kind_by_extension(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  for (const auto& [known, kind] : kinds_by_extension) {
    if (extension == known) return kind;
  }
  return std::nullopt;
}

void add_files_of(const fs::path& folder, bool are_deleted, std::vector<UserFile>& files) {
  // A folder of the player's may be a link to another disk. The depth is bounded in case of a loop.
  constexpr int deepest = 6;
  constexpr auto how = fs::directory_options::follow_directory_symlink |
                       fs::directory_options::skip_permission_denied;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, how, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry.depth() == deepest) entry.disable_recursion_pending();
    const auto kind = kind_kept_at(entry->path().lexically_relative(folder));
    std::error_code gone;
    if (!kind || !entry->is_regular_file(gone)) continue;
    if (const auto saved_at = time_saved(entry->path()))
      files.push_back({entry->path(), *kind, *saved_at, are_deleted});
  }
}

}  // namespace

std::optional<UserFileKind> kind_kept_at(const fs::path& place) {
  const auto is_hidden = [](const fs::path& part) { return part.string().starts_with('.'); };
  if (place.empty() || place.has_root_path() || std::any_of(place.begin(), place.end(), is_hidden))
    return std::nullopt;
  const fs::path folder = *place.begin();
  if (folder == trash_folder_name || folder == autosave_folder_name) return std::nullopt;
  if (const auto kind = kind_by_extension(place)) return kind;
  // Version 0.2 gave a name such as "beach v1.2" no extension.
  const bool is_scene =
      folder == "scenes" && place.has_parent_path() && place.extension() != ".json";
  return is_scene ? std::optional(UserFileKind::scene) : std::nullopt;
}

std::string name_of_file(const fs::path& path) {
  return printable((kind_by_extension(path) ? path.stem() : path.filename()).string(), 255);
}

std::optional<std::time_t> time_saved(const fs::path& path) {
  std::error_code error;
  const auto saved_at = std::chrono::file_clock::to_sys(fs::last_write_time(path, error));
  if (error) return std::nullopt;
  return std::chrono::system_clock::to_time_t(std::chrono::floor<std::chrono::seconds>(saved_at));
}

std::vector<UserFile> list_user_files(const fs::path& data_folder) {
  std::vector<UserFile> files;
  add_files_of(data_folder, false, files);
  std::error_code ignored;
  for (const auto& deletion : fs::directory_iterator(data_folder / trash_folder_name, ignored))
    add_files_of(deletion.path(), true, files);

  // Within one second, a later file has a number added to its name.
  std::sort(files.begin(), files.end(), [](const UserFile& a, const UserFile& b) {
    return std::tie(a.saved_at, a.path.native()) > std::tie(b.saved_at, b.path.native());
  });
  return files;
}

FileDetails details_of(const UserFile& file) {
  if (file.kind == UserFileKind::replay) return replay_details(file.path);
  if (file.kind != UserFileKind::recording) return {};
  const std::string description = decode_text(peek_at(metadata_path(file.path), FileEnd::first));
  return {text_member(members_before(description, "\"settings\":"), "scene"),
          recording_length_s(file.path)};
}

UserFiles::UserFiles(fs::path data_folder)
    : folder_(std::move(data_folder)), reading_([this](const Progress&) { return read_next(); }) {}

void UserFiles::list() {
  files_ = list_user_files(folder_);
  details_.resize(files_.size());
  listed_ = true;
}

bool UserFiles::read_next() {
  if (listed_) {
    details_[detailed_] = details_of(files_[detailed_]);
    ++detailed_;
  } else {
    list();
  }
  return detailed_ < files_.size();
}

}  // namespace salvo
