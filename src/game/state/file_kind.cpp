#include "game/state/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <system_error>

#include "game/profile/backup.hpp"
#include "lab/report/log_layout.hpp"
#include "lab/report/other_formats.hpp"
#include "platform/file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/links/link.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

/// Enough for the banners before a log's header, and little enough not to hold up a frame.
constexpr std::size_t telling_bytes = 65536;

std::string beginning_of_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status))
    throw InputError(path.string() + ": this is a folder. Choose a file in it.");
  // Reading a pipe could wait for ever, and would use up what it read.
  if (!error && !fs::is_regular_file(status))
    throw InputError(path.string() + ": this is a pipe or a device. Save it as a file first.");

  std::string bytes(telling_bytes, '\0');
  const auto file = platform::File::open_to_read(path, error);
  if (!error) bytes.resize(file.read(bytes, error));
  if (error) throw InputError(IoError("read", path, error).what());
  return bytes;
}

/// What a line of TOML sets, or nothing if it is no such line.
std::string_view key_set_by(std::string_view line) {
  if (line.find('=') == std::string_view::npos) return {};
  std::string_view key = trimmed(take_until(line, '='));
  if (key.size() > 2 && (key[0] == '"' || key[0] == '\'')) key = key.substr(1, key.size() - 2);
  const bool is_word = std::all_of(key.begin(), key.end(), [](unsigned char letter) {
    return std::islower(letter) != 0 || letter == '_' || letter == '.';
  });
  return is_word ? key : std::string_view();
}

bool has_format_key(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (key_set_by(line) == "format" &&
        line.find_first_of("0123456789") == line.find_first_not_of(" \t+", line.find('=') + 1))
      return true;
  }
  return false;
}

/// For a scene that has lost its `format` line, or has it after more comments than were read.
bool begins_like_toml(std::string_view text, bool more_follows) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    if (line.empty() || line.starts_with('#')) continue;
    return !key_set_by(line).empty() || line.starts_with("[[body]]") ||
           line.starts_with("[projectile.");
  }
  return more_follows;
}

}  // namespace

FileKind kind_of_file(const fs::path& path) {
  const std::string bytes = beginning_of_file(path);
  const std::string extension = lower_case(path.extension().string());
  // A spreadsheet is a zip too, and has a message of its own.
  if (extension == ".zip" ||
      (bytes.starts_with("PK") && bytes.find(backup_index_name) != std::string::npos))
    return FileKind::backup;

  const std::string text = decode_text(bytes);
  if (begins_as_replay(text)) return FileKind::replay;
  if (has_format_key(text)) return FileKind::scene;
  if (holds_link(text)) return FileKind::link;
  try {
    find_layout(text, path.string(), DecimalMark::point);
    return FileKind::timing_log;
  } catch (const InputError&) {
    // The log reader's own message says best what such a file lacks.
    if (extension == ".csv" || extension == ".tsv") throw;
  }
  if (extension == ".replay") return FileKind::replay;
  if (extension == ".toml" || begins_like_toml(text, bytes.size() == telling_bytes))
    return FileKind::scene;
  refuse_other_format(text, path.string());
  throw InputError(
      fmt::format("{}: {}. Salvo opens scenes (.toml), replays (.replay), and timing logs from "
                  "itself, MangoHud "
                  "or PresentMon (.csv).",
                  path.string(),
                  bytes.empty() ? "the file is empty" : "not a scene, a replay or a timing log"));
}

}  // namespace salvo
