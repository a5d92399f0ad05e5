#include "game/profile/user_files.hpp"

#include <algorithm>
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

void list_user_files(const fs::path& folder, std::string_view extension, bool are_replays,
                     std::vector<UserFile>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = lower_case(entry->path().filename().string());
    std::error_code gone;
    if (name.starts_with('.') || !name.ends_with(extension) || !entry->is_regular_file(gone))
      continue;
    const auto saved_at = std::chrono::file_clock::to_sys(entry->last_write_time(gone));
    if (gone) continue;
    files.push_back(
        {entry->path(), are_replays,
         std::chrono::system_clock::to_time_t(std::chrono::floor<std::chrono::seconds>(saved_at))});
  }
}

}  // namespace

FileDetails details_of(const UserFile& file) {
  if (file.is_replay) return replay_details(file.path);
  const std::string description = decode_text(peek_at(metadata_path(file.path), FileEnd::first));
  return {text_member(members_before(description, "\"settings\":"), "scene"),
          recording_length_s(file.path)};
}

UserFiles::UserFiles(fs::path data_folder)
    : folder_(std::move(data_folder)), reading_([this](const Progress&) { return read_next(); }) {}

void UserFiles::list() {
  list_user_files(folder_ / "recordings", ".csv", false, files_);
  list_user_files(folder_ / "replays", ".replay", true, files_);
  // Within one second, a later file has a number added to its name.
  std::sort(files_.begin(), files_.end(), [](const UserFile& a, const UserFile& b) {
    return std::tie(a.saved_at, a.path.native()) > std::tie(b.saved_at, b.path.native());
  });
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
