#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace salvo {

struct Preferences {
  static constexpr float min_ui_scale = 0.5F;
  static constexpr float max_ui_scale = 2;

  float volume = 0.7F;  ///< 0 to 1.
  bool muted = false;
  bool fullscreen = false;
  float ui_scale = 1;  ///< On top of the scale that suits the window's size.
  bool reduced_motion = false;

  bool operator==(const Preferences&) const = default;
};

struct BestResult {
  std::uint32_t score = 0;
  int stars = 0;  ///< Zero for a level not yet won.
};

/// The player's settings and progress. Nothing here throws: trouble becomes a notice.
class Profile {
 public:
  /// In memory only.
  Profile() = default;
  Profile(std::filesystem::path settings_file, std::filesystem::path progress_file);
  /// In the user's XDG folders.
  static Profile of_user();

  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  void set_preferences(const Preferences& preferences);

  [[nodiscard]] BestResult best(const std::string& level) const;
  void record_win(const std::string& level, const BestResult& result);

  /// Scene files, the latest first. They are kept with the settings.
  [[nodiscard]] const std::vector<std::string>& recent_files() const { return recent_files_; }
  void note_recent(const std::filesystem::path& path);

  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

 private:
  bool load_settings();
  void store_settings();
  bool load_progress();
  void keep_best(const std::string& level, const BestResult& result);

  std::filesystem::path settings_file_;
  std::filesystem::path progress_file_;
  Preferences preferences_;
  std::map<std::string, BestResult> levels_;
  std::vector<std::string> recent_files_;
  std::vector<std::string> notices_;
};

}  // namespace salvo
