#include "game/editor/autosave.hpp"

#include <fmt/chrono.h>

#include <map>
#include <random>
#include <utility>

#include "game/profile/user_files.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

fs::path autosave_folder() {
  return user_data_folder() / "autosave";
}

const char* extension_of(Autosave::Kind kind) {
  return kind == Autosave::Kind::scene ? ".toml" : ".replay";
}

}  // namespace

Autosave::Autosave(Kind kind)
    : path_(autosave_folder() / fmt::format("{}_{:08x}{}", file_timestamp(), std::random_device()(),
                                            extension_of(kind))) {}

std::vector<std::shared_ptr<Autosave>> Autosave::claim_orphans(Kind kind) {
  std::error_code ignored;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const auto& entry : fs::directory_iterator(autosave_folder(), ignored)) {
    if (entry.path().extension() == extension_of(kind))
      newest_first.emplace(entry.last_write_time(ignored), entry.path());
  }
  std::vector<std::shared_ptr<Autosave>> orphans;
  for (const auto& [time, path] : newest_first) {
    auto orphan = std::make_shared<Autosave>(path);
    // A lock that cannot be made, as on a full disk, is no reason to hide the work.
    orphan->on_disk_ =
        orphan->lock() != std::errc::operation_would_block && fs::exists(path, ignored);
    if (orphan->on_disk_) orphans.push_back(std::move(orphan));
  }
  return orphans;
}

fs::path Autosave::origin() const {
  try {
    return read_file(origin_path(), megabyte, "path");
  } catch (const InputError&) {
    return {};
  }
}

std::string Autosave::last_changed() const {
  return fmt::format("{:%d %b at %H:%M}", fmt::localtime(time_saved(path_).value_or(0)));
}

void Autosave::keep(std::string_view text, const fs::path& origin) {
  std::error_code ignored;
  if (text == kept_text_ && origin == kept_origin_ && fs::exists(path_, ignored)) return;
  make_folder_for(path_);
  lock();  // Where it fails, either the write says why or the work is better kept unlocked.
  // The old origin goes first, so that no crash pairs one scene's text with another's file.
  const bool has_moved = origin != kept_origin_ && origin != this->origin();
  if (has_moved) fs::remove(origin_path(), ignored);
  write_file_atomically(path_, text);
  on_disk_ = true;
  kept_text_ = text;
  if (has_moved && !origin.empty()) write_file_atomically(origin_path(), origin.string());
  kept_origin_ = origin;
}

void Autosave::discard() {
  if (std::error_code ignored; std::exchange(on_disk_, false)) {
    fs::remove(path_, ignored);
    fs::remove(origin_path(), ignored);
  }
  kept_text_.clear();
  kept_origin_.reset();
  unlock();
}

std::error_code Autosave::lock() {
  std::error_code error;
  if (!lock_.is_open()) lock_ = platform::File::try_lock(lock_path(), error);
  return error;
}

void Autosave::unlock() {
  if (std::error_code ignored; lock_.is_open()) fs::remove(lock_path(), ignored);
  lock_ = {};
}

}  // namespace salvo
