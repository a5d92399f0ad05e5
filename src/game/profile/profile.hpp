#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "world/scene/names.hpp"

namespace salvo {

/// Whom a new duel is against. The first three are the computer.
enum class Opponent : std::uint8_t { easy, normal, hard, friend_here, friend_by_link };

template <>
inline constexpr auto names<Opponent> = std::to_array<std::string_view>({"easy", "normal", "hard",
                                                                         "here", "link"});

struct Preferences {
  static constexpr float min_ui_scale = 0.5F;
  static constexpr float max_ui_scale = 2;

  float volume = 0.7F;  ///< 0 to 1.
  bool muted = false;
  bool fullscreen = false;
  float ui_scale = 1;  ///< On top of the scale that suits the window's size.
  bool reduced_motion = false;
  bool shows_details = false;  ///< The overlay's counters, graphs and further settings.
  bool offers_lesson = true;   ///< Until it has been started or turned down.
  Opponent opponent = Opponent::easy;
  std::string name = {};            ///< The player's, in links.
  std::uint32_t used_controls = 0;  ///< A bit for each whose hint is no longer shown.

  bool operator==(const Preferences&) const = default;
};

struct BestResult {
  std::uint32_t score = 0;
  int stars = 0;  ///< Zero for a level not yet won.
};

/// The player's settings and progress. Nothing here throws: trouble becomes a notice, and what
/// could not be saved is tried again. A save adds this copy's changes to what is in the file now,
/// so that running copies do not undo each other's.
class Profile {
 public:
  /// In memory only.
  Profile() = default;
  Profile(std::filesystem::path settings_file, std::filesystem::path progress_file);
  /// In the user's own folders.
  static Profile of_user();
  /// In memory only, from the text of its files. Either may be empty. Throws if one is wrong.
  static Profile from_text(const std::string& settings, const std::string& progress);
  static std::filesystem::path user_settings_file();
  static std::filesystem::path user_progress_file();

  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  void set_preferences(const Preferences& preferences);

  [[nodiscard]] BestResult best(const std::string& level) const;
  void record_win(const std::string& level, const BestResult& result);
  /// As record_win(), for a score that is still rising: it is saved by the next update() that is
  /// due.
  void raise_best(const std::string& level, const BestResult& result);

  /// Keeps the better of each result. Gives the number of levels where that was the other's.
  int take_wins_of(const Profile& other);

  /// Scene files, the latest first. They are kept with the settings.
  [[nodiscard]] const std::vector<std::string>& recent_files() const { return recent_files_; }
  void note_recent(const std::filesystem::path& path);

  /// Once a frame. Every second it saves what is unsaved, and does not repeat a notice.
  void update(double elapsed_s);
  /// Tries at once, as before an exit.
  void save_changes();

  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

 private:
  void save_settings();
  void save_progress();
  bool load_progress();
  void keep_best(const std::string& level, const BestResult& result);

  std::filesystem::path settings_file_;
  std::filesystem::path progress_file_;
  Preferences preferences_;
  std::map<std::string, BestResult> levels_;
  std::vector<std::string> recent_files_;
  std::set<std::string> unsaved_keys_;        ///< Of the preferences.
  std::vector<std::string> unsaved_recents_;  ///< The latest last.
  bool progress_unsaved_ = false;
  double since_retry_s_ = 0;
  std::vector<std::string> notices_;
  std::vector<std::string> last_retry_notices_;
};

}  // namespace salvo
