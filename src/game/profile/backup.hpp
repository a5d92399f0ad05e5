#pragma once

// All of the player's files as one .zip; docs/files.md gives its layout. Each job goes a file at a
// time, so that it can be background work.

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/profile/profile.hpp"
#include "support/zip.hpp"

namespace salvo {

/// Its first entry, which lists the others.
inline constexpr std::string_view backup_index_name = "salvo-files.json";

/// Unpacked. Export and import have the same limits, so that whatever is exported can be imported.
inline constexpr std::size_t max_backup_megabytes = 1024;
inline constexpr std::size_t max_backup_files = 20'000;

/// A file in a backup.
struct BackedUp {
  std::string place;  ///< Within the data folder, with slashes.
  std::time_t saved_at;
};

/// Each step throws InputError, with a sentence for the player.
class Export {
 public:
  /// Returns whether there is more to do.
  bool step();
  /// From 0 to 1.
  [[nodiscard]] double done() const;
  /// Precondition: there is no more to do.
  [[nodiscard]] std::string take_zip() { return zip_.finish(); }

 private:
  void list();

  ZipWriter zip_;
  std::optional<std::vector<BackedUp>> files_;
  std::size_t next_ = 0;
};

struct Imported {
  std::vector<std::filesystem::path> written;
  std::size_t added = 0;          ///< Of the player's files.
  std::size_t numbered = 0;       ///< Those of them whose name a different file had.
  std::size_t known = 0;          ///< That were here already.
  bool has_unsaved_work = false;  ///< Which is no part of those counts.
  Profile profile;
  bool has_newer_settings = false;
};

/// Checks every file before it writes any, and replaces none. Each step throws InputError, with a
/// sentence for the player, or IoError.
class Import {
 public:
  explicit Import(std::filesystem::path zip_file) : zip_file_(std::move(zip_file)) {}

  /// Returns whether there is more to do.
  bool step();
  /// From 0 to 1.
  [[nodiscard]] double done() const;
  [[nodiscard]] const Imported& result() const { return result_; }

 private:
  [[noreturn]] void refuse(std::string_view reason) const;
  void open();
  void read_index();
  void read_profile();
  [[nodiscard]] std::string unpack(const std::string& place);
  void write(const BackedUp& file);

  std::filesystem::path zip_file_;
  std::optional<ZipReader> zip_;
  std::map<std::string, std::size_t, std::less<>> entries_;  ///< By place.
  std::vector<BackedUp> files_;
  std::size_t steps_ = 0;  ///< One to check each file, and then one to write each.
  Imported result_;
};

}  // namespace salvo
