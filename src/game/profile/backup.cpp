#include "game/profile/backup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <tuple>

#include "game/profile/matches.hpp"
#include "game/profile/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"
#include "timing/recording_file.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;

constexpr int backup_format = 1;
constexpr std::size_t max_backup_bytes = max_backup_megabytes * megabyte;
constexpr std::size_t max_index_bytes = 16 * megabyte;
constexpr const char* settings_place = "settings.json";
constexpr const char* progress_place = "progress.json";

std::string backup_limits() {
  return fmt::format("{} MB or {} files", with_commas(max_backup_megabytes),
                     with_commas(max_backup_files));
}

fs::path path_of_place(const std::string& place) {
  return place == settings_place ? Profile::user_settings_file() : user_data_folder() / place;
}

bool is_autosave(const fs::path& place) {
  return place.parent_path() == autosave_folder_name &&
         (place.extension() == ".toml" || place.extension() == ".replay");
}

bool is_match(const fs::path& place) {
  return place.parent_path() == matches_folder_name && place.extension() == ".json";
}

bool is_description(const fs::path& place) {
  return place.extension() == ".json" &&
         kind_kept_at(place.parent_path() / place.stem()) == UserFileKind::recording;
}

/// With every part made a plain name, so that it cannot lead out of the data folder.
fs::path portable_place(std::string_view place) {
  fs::path path;
  while (!place.empty()) path /= portable_file_name(take_until(place, '/'));
  return path;
}

/// A file's name on Linux can be any bytes, and one in JSON is UTF-8.
std::string name_in_zip(const BackedUp& file) {
  return decode_text(file.place);
}

}  // namespace

void Export::list() {
  const fs::path folder = user_data_folder();
  std::vector<fs::path> places{settings_place, progress_place};
  for (const UserFile& file : list_user_files(folder)) {
    if (file.is_deleted) continue;
    places.push_back(file.path.lexically_relative(folder));
    if (file.kind == UserFileKind::recording) places.push_back(metadata_path(places.back()));
  }
  std::error_code ignored;
  for (const char* unlisted : {autosave_folder_name, matches_folder_name}) {
    for (const auto& entry : fs::directory_iterator(folder / unlisted, ignored)) {
      const fs::path place = entry.path().lexically_relative(folder);
      if (is_autosave(place) || is_match(place)) places.push_back(place);
    }
  }

  std::vector<BackedUp>& files = files_.emplace();
  Json index{{"format", backup_format}, {"files", Json::array()}};
  std::uintmax_t total_bytes = 0;
  for (const fs::path& place : places) {
    const fs::path path = path_of_place(place.generic_string());
    const auto saved_at = time_saved(path);
    if (!saved_at) continue;
    total_bytes += fs::file_size(path, ignored);
    files.push_back({place.generic_string(), *saved_at});
    index["files"].push_back({{"name", name_in_zip(files.back())}, {"saved_at", *saved_at}});
  }
  if (total_bytes > max_backup_bytes || files.size() > max_backup_files) {
    throw InputError(fmt::format(
        "Your files are more than an export may hold, which is {}. Delete some long recordings.",
        backup_limits()));
  }
  zip_.add(std::string(backup_index_name), to_json_text(index), std::time(nullptr));
}

bool Export::step() {
  if (!files_) {
    list();
  } else {
    const BackedUp& file = files_->at(next_++);
    zip_.add(name_in_zip(file), read_file(path_of_place(file.place), max_backup_bytes, "file"),
             file.saved_at);
  }
  return next_ < files_->size();
}

double Export::done() const {
  return files_ ? static_cast<double>(next_) / static_cast<double>(files_->size() + 1) : 0;
}

void Import::refuse(std::string_view reason) const {
  throw InputError(
      fmt::format("{}: {} Nothing was imported.", zip_file_.filename().string(), reason));
}

void Import::open() {
  // Packing can add a little to what does not compress.
  zip_.emplace(read_file(zip_file_, max_backup_bytes + 2 * max_index_bytes, "file to import"));
  const std::vector<ZipReader::Entry>& entries = zip_->entries();
  if (entries.empty()) refuse("it is damaged or cut short. Copy it or export it again.");
  const auto is_index = [](const ZipReader::Entry& entry) {
    return entry.name == backup_index_name ||
           entry.name.ends_with("/" + std::string(backup_index_name));
  };
  const auto index = std::ranges::find_if(entries, is_index);
  if (index == entries.end()) refuse("it was not made by “Export all” in Your files.");

  // One that was unpacked and packed again may have gained a folder round everything.
  const std::string folder = index->name.substr(0, index->name.size() - backup_index_name.size());
  std::uint64_t total_bytes = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    total_bytes += std::min<std::uint64_t>(entries[i].size_bytes, 2 * max_backup_bytes);
    if (entries[i].name.starts_with(folder)) entries_[entries[i].name.substr(folder.size())] = i;
  }
  if (index->size_bytes > max_index_bytes || total_bytes > max_backup_bytes + index->size_bytes)
    refuse(
        fmt::format("it unpacks to more than an export may hold, which is {}.", backup_limits()));

  try {
    read_index();
    read_profile();
  } catch (const Json::exception&) {
    refuse("its list of files, its settings or its progress is damaged.");
  } catch (const std::out_of_range&) {
    refuse("its list of files, its settings or its progress is nested too deep.");
  }
}

void Import::read_index() {
  const Json index = parse_shallow_json(unpack(std::string(backup_index_name)));
  if (index.at("format").get<double>() > backup_format) refuse("it is from a newer Salvo.");
  const auto& listed = index.at("files").get_ref<const Json::array_t&>();
  if (listed.size() > max_backup_files)
    refuse(fmt::format("it has more than an export may hold, which is {}.", backup_limits()));

  std::set<std::string> seen;
  for (const Json& file : listed) {
    const std::string place = file.at("name");
    const bool is_known = place == settings_place || place == progress_place ||
                          is_autosave(place) || is_match(place) || is_description(place) ||
                          kind_kept_at(place);
    if (!is_known || !seen.insert(place).second)
      refuse(fmt::format("it lists \"{}\", which an export never has.", printable(place)));
    // No later than now, so that a wrong clock does not make it the newest for ever.
    const double saved_at =
        std::clamp(file.at("saved_at").get<double>(), 0.0, static_cast<double>(std::time(nullptr)));
    files_.push_back({place, static_cast<std::time_t>(saved_at)});
  }
}

void Import::read_profile() {
  const auto settings = std::ranges::find(files_, settings_place, &BackedUp::place);
  const auto progress = std::ranges::find(files_, progress_place, &BackedUp::place);
  const auto text_of = [&](auto file) {
    if (file == files_.end()) return std::string();
    if (unpack(file->place).size() > megabyte) refuse(file->place + " in it is too large.");
    return decode_text(unpack(file->place));
  };
  result_.profile = Profile::from_text(text_of(settings), text_of(progress));
  result_.has_newer_settings =
      settings != files_.end() && time_saved(Profile::user_settings_file()) < settings->saved_at;
}

std::string Import::unpack(const std::string& place) {
  const auto entry = entries_.find(place);
  std::optional<std::string> bytes;
  if (entry != entries_.end()) bytes = zip_->unpack(entry->second);
  if (!bytes) {
    refuse(fmt::format("\"{}\" in it is damaged or missing. Copy it or export it again.",
                       printable(place)));
  }
  return std::move(*bytes);
}

void Import::write(const BackedUp& file) {
  if (file.place == settings_place || file.place == progress_place || is_description(file.place))
    return;

  const fs::path wanted = user_data_folder() / portable_place(file.place);
  const auto [path, is_new] = add_file(wanted, unpack(file.place));
  if (is_match(file.place) && path != wanted) return keep_further_match(wanted, path);
  if (is_autosave(file.place)) {
    result_.has_unsaved_work = result_.has_unsaved_work || is_new;
  } else {
    ++(is_new ? result_.added : result_.known);
    result_.numbered += is_new && path != wanted ? 1 : 0;
  }
  std::error_code ignored;
  if (is_new) {
    result_.written.push_back(path);
    fs::last_write_time(
        path,
        std::chrono::file_clock::from_sys(std::chrono::system_clock::from_time_t(file.saved_at)),
        ignored);
  }

  const std::string description = metadata_path(file.place).generic_string();
  if (entries_.contains(description) && is_description(description) &&
      !fs::exists(metadata_path(path), ignored))
    result_.written.push_back(add_file(metadata_path(path), unpack(description)).path);
}

bool Import::step() {
  if (!zip_) {
    open();
  } else if (const std::size_t next = steps_++; next < files_.size()) {
    std::ignore = unpack(files_[next].place);
  } else {
    write(files_.at(next - files_.size()));
  }
  return steps_ < 2 * files_.size();
}

double Import::done() const {
  return static_cast<double>(steps_) / static_cast<double>(2 * files_.size() + 1);
}

}  // namespace salvo
