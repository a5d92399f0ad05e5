#include "timing/recording_file.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <system_error>

namespace salvo {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view description_start =
    "{\n  \"format\": 1,\n  \"recorder\": \"salvo::timing\",\n";

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code reason) {
  throw std::runtime_error("cannot write " + path.string() + ": " + reason.message());
}

/// Streams keep no reason for a failure, but the system call that they make leaves one.
std::error_code stream_failure() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Text under a hidden name beside `target`, so that a full disk spoils no earlier file.
class DraftFile {
 public:
  DraftFile(const fs::path& target, std::string_view text)
      : target_(target),
        path_(target.parent_path() / (".salvo-" + std::to_string(std::random_device()()))) {
    errno = 0;
    std::ofstream stream(path_, std::ios::binary);
    if (stream << text << std::flush) return;
    const std::error_code reason = stream_failure();
    stream.close();
    discard();
    fail_to_write(target, reason);
  }
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile() { discard(); }

  void replace_target() const {
    std::error_code error;
    fs::rename(path_, target_, error);
    if (error) fail_to_write(target_, error);
  }

  /// False if the name is taken. A copy, unlike a rename, refuses even a name that another
  /// program takes at the same moment.
  [[nodiscard]] bool claim(const fs::path& name) const {
    std::error_code error;
    if (fs::exists(fs::symlink_status(name, error))) return false;
    if (fs::copy_file(path_, name, error)) return true;
    if (error != std::errc::file_exists) fail_to_write(name, error);
    return false;
  }

 private:
  void discard() const {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  fs::path target_;
  fs::path path_;
};

bool is_free_or_a_description(const fs::path& path) {
  std::string start(description_start.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::error_code ignored;
  return start == description_start || !fs::exists(path, ignored);
}

/// Gives the name that the file got.
fs::path begin_recording_file(const fs::path& path, bool replace, std::string_view header) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // A link is followed, and kept.
  if (!error && target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  if (error) fail_to_write(path, error);
  const DraftFile draft(target, header);
  if (replace) {
    draft.replace_target();
    return path;
  }
  fs::path name = path;
  for (int copy = 2; !is_free_or_a_description(metadata_path(name)) || !draft.claim(name); ++copy) {
    name.replace_filename(path.stem());
    name += "_" + std::to_string(copy);
    name += path.extension();
  }
  return name;
}

std::string as_json_string(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') json += '\\';
    json += code < ' ' ? std::string("\\u00") + hex[code / 16] + hex[code % 16]
                       : std::string(1, letter);
  }
  return json + '"';
}

/// Without std::gmtime, whose result is shared with the caller's threads.
std::string utc_time_now() {
  namespace chrono = std::chrono;
  const auto now = chrono::floor<chrono::seconds>(chrono::system_clock::now());
  const auto midnight = chrono::floor<chrono::days>(now);
  const chrono::year_month_day date(midnight);
  const auto seconds = static_cast<int>((now - midnight).count());
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), seconds / 3600, seconds / 60 % 60, seconds % 60);
  return text.data();
}

}  // namespace

fs::path metadata_path(const fs::path& recording) {
  return fs::path(recording) += ".json";
}

RecordingFile::RecordingFile(fs::path path, bool replace, std::string_view header)
    : path_(std::move(path)) {
  std::error_code ignored;
  const bool is_ordinary = !fs::exists(path_, ignored) || fs::is_regular_file(path_, ignored);
  if (is_ordinary) {
    path_ = begin_recording_file(path_, replace, header);
    length_ = header.size();
  }
  errno = 0;
  stream_.open(path_, std::ios::binary | std::ios::app);
  if (!stream_) fail_to_write(path_, stream_failure());
  if (!is_ordinary) append(header);
}

void RecordingFile::describe(std::span<const std::pair<std::string, std::string>> metadata) const {
  if (std::error_code ignored; !fs::is_regular_file(path_, ignored)) return;
  std::string json(description_start);
  json += "  \"started\": " + as_json_string(utc_time_now()) + ",\n  \"metadata\": {";
  for (const auto& entry : metadata) {
    json += &entry == metadata.data() ? "\n    " : ",\n    ";
    json += as_json_string(entry.first) + ": " + as_json_string(entry.second);
  }
  DraftFile(metadata_path(path_), json + "\n  }\n}\n").replace_target();
}

void RecordingFile::append(std::string_view lines) {
  errno = 0;
  if (stream_ << lines << std::flush) {
    length_ += lines.size();
    return;
  }
  const std::error_code reason = stream_failure();
  stream_.close();
  std::error_code ignored;  // The write's own error is the one to report.
  fs::resize_file(path_, length_, ignored);
  fail_to_write(path_, reason);
}

}  // namespace salvo
