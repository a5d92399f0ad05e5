#include "game/profile/profile.hpp"

#include <algorithm>

#include "game/profile/saved_file.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "world/links/link.hpp"

namespace salvo {
namespace {

/// Clamped before it is narrowed, since the file may hold any number.
double number_in(const Json& object, const char* key, double otherwise, double low, double high) {
  return std::clamp(object.value(key, otherwise), low, high);
}

Json preferences_json(const Preferences& preferences) {
  return {{"volume", rounded(preferences.volume)},
          {"muted", preferences.muted},
          {"fullscreen", preferences.fullscreen},
          {"ui_scale", rounded(preferences.ui_scale)},
          {"reduced_motion", preferences.reduced_motion},
          {"shows_details", preferences.shows_details},
          {"offers_lesson", preferences.offers_lesson},
          {"opponent", name_of(preferences.opponent)},
          {"name", preferences.name},
          {"used_controls", preferences.used_controls}};
}

Preferences preferences_in(const Json& json) {
  const Preferences usual;
  return {static_cast<float>(number_in(json, "volume", usual.volume, 0, 1)),
          json.value("muted", usual.muted),
          json.value("fullscreen", usual.fullscreen),
          static_cast<float>(number_in(json, "ui_scale", usual.ui_scale, Preferences::min_ui_scale,
                                       Preferences::max_ui_scale)),
          json.value("reduced_motion", usual.reduced_motion),
          json.value("shows_details", usual.shows_details),
          json.value("offers_lesson", usual.offers_lesson),
          from_name<Opponent>(json.value("opponent", "")).value_or(usual.opponent),
          fit_name(json.value("name", "")),
          static_cast<std::uint32_t>(number_in(json, "used_controls", 0, 0, UINT32_MAX))};
}

std::map<std::string, BestResult> results_in(const Json& json) {
  std::map<std::string, BestResult> results;
  for (const auto& [level, best] : json.at("levels").get_ref<const Json::object_t&>()) {
    results[level] = {static_cast<std::uint32_t>(number_in(best, "score", 0, 0, UINT32_MAX)),
                      static_cast<int>(number_in(best, "stars", 0, 0, 3))};
  }
  return results;
}

/// As load_saved(). With no file, the two are left as they are.
bool load_settings(const std::filesystem::path& file, Preferences& preferences,
                   std::vector<std::string>& recent_files, std::vector<std::string>& notices) {
  const auto take = [&](const Json& json) {
    recent_files = json.value("recent_files", std::vector<std::string>());
    preferences = preferences_in(json);
  };
  return !file.empty() && load_saved(file, take, notices);
}

void put_first(const std::string& file, std::vector<std::string>& recent_files) {
  constexpr std::size_t most_recent_files = 6;
  std::erase(recent_files, file);
  recent_files.insert(recent_files.begin(), file);
  recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

}  // namespace

Profile::Profile(std::filesystem::path settings_file, std::filesystem::path progress_file)
    : settings_file_(std::move(settings_file)), progress_file_(std::move(progress_file)) {
  load_settings(settings_file_, preferences_, recent_files_, notices_);
  load_progress();
}

Profile Profile::of_user() {
  return {user_settings_file(), user_progress_file()};
}

Profile Profile::from_text(const std::string& settings, const std::string& progress) {
  Profile profile;
  if (!settings.empty()) profile.preferences_ = preferences_in(parse_shallow_json(settings));
  if (!progress.empty()) profile.levels_ = results_in(parse_shallow_json(progress));
  return profile;
}

std::filesystem::path Profile::user_settings_file() {
  return user_config_folder() / "settings.json";
}

std::filesystem::path Profile::user_progress_file() {
  return user_data_folder() / "progress.json";
}

void Profile::set_preferences(const Preferences& preferences) {
  const Json before = preferences_json(std::exchange(preferences_, preferences));
  const Json after = preferences_json(preferences);
  for (const auto& field : after.items()) {
    if (field.value() != before.at(field.key())) unsaved_keys_.insert(field.key());
  }
  save_settings();
}

void Profile::note_recent(const std::filesystem::path& path) {
  put_first(path.string(), recent_files_);
  unsaved_recents_.push_back(path.string());
  save_settings();
}

void Profile::save_settings() {
  if (settings_file_.empty() || (unsaved_keys_.empty() && unsaved_recents_.empty())) return;
  // Each save looks at the file first: it may have been changed or damaged since start-up.
  const FolderLock lock(settings_file_);
  Preferences stored = preferences_;
  const bool writable = load_settings(settings_file_, stored, recent_files_, notices_);
  for (const std::string& file : unsaved_recents_) put_first(file, recent_files_);
  const Json own = preferences_json(preferences_);
  Json merged = preferences_json(stored);
  for (const std::string& key : unsaved_keys_) merged[key] = own.at(key);
  merged["recent_files"] = recent_files_;
  if (!writable || !store_saved(settings_file_, merged, notices_)) return;
  unsaved_keys_.clear();
  unsaved_recents_.clear();
}

void Profile::update(double elapsed_s) {
  constexpr double retry_interval_s = 1;
  since_retry_s_ += elapsed_s;
  if (since_retry_s_ < retry_interval_s) return;
  since_retry_s_ = 0;
  std::vector<std::string> waiting = take_notices();
  save_changes();
  if (notices_ != last_retry_notices_) {
    for (const std::string& notice : notices_) {
      if (std::find(waiting.begin(), waiting.end(), notice) == waiting.end())
        waiting.push_back(notice);
    }
  }
  last_retry_notices_ = std::exchange(notices_, std::move(waiting));
}

void Profile::save_changes() {
  save_settings();
  save_progress();
}

BestResult Profile::best(const std::string& level) const {
  const auto found = levels_.find(level);
  return found == levels_.end() ? BestResult{} : found->second;
}

void Profile::record_win(const std::string& level, const BestResult& result) {
  keep_best(level, result);
  progress_unsaved_ = true;
  save_progress();
}

void Profile::raise_best(const std::string& level, const BestResult& result) {
  const BestResult before = best(level);
  if (result.score > before.score || result.stars > before.stars) progress_unsaved_ = true;
  keep_best(level, result);
}

int Profile::take_wins_of(const Profile& other) {
  int bettered = 0;
  for (const auto& [level, result] : other.levels_) {
    bettered += result.score > best(level).score || result.stars > best(level).stars ? 1 : 0;
    raise_best(level, result);
  }
  save_progress();
  return bettered;
}

void Profile::save_progress() {
  if (progress_file_.empty() || !progress_unsaved_) return;
  const FolderLock lock(progress_file_);
  if (!load_progress()) return;  // Which also takes in what another running copy has won.
  Json levels;
  for (const auto& [name, best] : levels_)
    levels[name] = {{"score", best.score}, {"stars", best.stars}};
  progress_unsaved_ = !store_saved(progress_file_, {{"levels", levels}}, notices_);
}

bool Profile::load_progress() {
  const auto take = [this](const Json& json) {
    for (const auto& [level, best] : results_in(json)) keep_best(level, best);
  };
  return !progress_file_.empty() && load_saved(progress_file_, take, notices_);
}

void Profile::keep_best(const std::string& level, const BestResult& result) {
  BestResult& best = levels_[level];
  best = {std::max(best.score, result.score), std::max(best.stars, result.stars)};
}

}  // namespace salvo
