#include "profile/profile.hpp"

#include <algorithm>

#include "profile/saved_file.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

/// Clamped before it is narrowed, since the file may hold any number.
double number_in(const Json& object, const char* key, double otherwise, double low, double high) {
  return std::clamp(object.value(key, otherwise), low, high);
}

}  // namespace

Profile::Profile(std::filesystem::path settings_file, std::filesystem::path progress_file)
    : settings_file_(std::move(settings_file)), progress_file_(std::move(progress_file)) {
  load_settings();
  load_progress();
}

Profile Profile::of_user() {
  return {user_config_folder() / "settings.json", user_data_folder() / "progress.json"};
}

void Profile::set_preferences(const Preferences& preferences) {
  // Each save looks at the file first: it may have been damaged or replaced since start-up.
  const FolderLock lock(settings_file_);
  const bool writable = load_settings();
  preferences_ = preferences;
  if (writable) store_settings();
}

void Profile::note_recent(const std::filesystem::path& path) {
  constexpr std::size_t most_recent_files = 6;
  const FolderLock lock(settings_file_);
  const bool writable = load_settings();
  std::erase(recent_files_, path.string());
  recent_files_.insert(recent_files_.begin(), path.string());
  recent_files_.resize(std::min(recent_files_.size(), most_recent_files));
  if (writable) store_settings();
}

void Profile::store_settings() {
  store_saved(settings_file_,
              {{"volume", rounded(preferences_.volume)},
               {"muted", preferences_.muted},
               {"fullscreen", preferences_.fullscreen},
               {"ui_scale", rounded(preferences_.ui_scale)},
               {"reduced_motion", preferences_.reduced_motion},
               {"recent_files", recent_files_}},
              notices_);
}

BestResult Profile::best(const std::string& level) const {
  const auto found = levels_.find(level);
  return found == levels_.end() ? BestResult{} : found->second;
}

void Profile::record_win(const std::string& level, const BestResult& result) {
  keep_best(level, result);
  const FolderLock lock(progress_file_);
  if (!load_progress()) return;  // Which also takes in what another running copy has won.
  Json levels;
  for (const auto& [name, best] : levels_)
    levels[name] = {{"score", best.score}, {"stars", best.stars}};
  store_saved(progress_file_, {{"levels", levels}}, notices_);
}

bool Profile::load_settings() {
  const auto take = [this](const Json& json) {
    const Preferences usual;
    recent_files_ = json.value("recent_files", std::vector<std::string>());
    preferences_ = {
        static_cast<float>(number_in(json, "volume", usual.volume, 0, 1)),
        json.value("muted", usual.muted), json.value("fullscreen", usual.fullscreen),
        static_cast<float>(number_in(json, "ui_scale", usual.ui_scale, Preferences::min_ui_scale,
                                     Preferences::max_ui_scale)),
        json.value("reduced_motion", usual.reduced_motion)};
  };
  return !settings_file_.empty() && load_saved(settings_file_, take, notices_);
}

bool Profile::load_progress() {
  const auto take = [this](const Json& json) {
    for (const auto& level : json.at("levels").get_ref<const Json::object_t&>()) {
      keep_best(level.first,
                {static_cast<std::uint32_t>(number_in(level.second, "score", 0, 0, UINT32_MAX)),
                 static_cast<int>(number_in(level.second, "stars", 0, 0, 3))});
    }
  };
  return !progress_file_.empty() && load_saved(progress_file_, take, notices_);
}

void Profile::keep_best(const std::string& level, const BestResult& result) {
  BestResult& best = levels_[level];
  best = {std::max(best.score, result.score), std::max(best.stars, result.stars)};
}

}  // namespace salvo
