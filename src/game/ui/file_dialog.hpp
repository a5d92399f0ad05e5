#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "game/ui/name_field.hpp"
#include "game/ui/requests.hpp"

namespace salvo {

/// Chooses a file, by typing its path or by browsing.
class FileDialog {
 public:
  FileDialog(bool saving, const std::filesystem::path& start);

  /// It asks for TypeFileName and ChoosePath, and for Navigation::back on Cancel.
  void draw(std::span<const std::string> recent, Requests& requests) const;
  void take(const TypeFileName& typed) { name_.take(typed); }
  /// For ChoosePath. False if `path` is not a folder, and so is the user's answer.
  bool enter_if_folder(const std::filesystem::path& path);

 private:
  void browse(const std::filesystem::path& folder);
  [[nodiscard]] std::filesystem::path path_for(const std::string& typed) const;

  bool saving_;
  std::filesystem::path folder_;
  NameField name_;
  std::vector<std::string> entries_;  ///< Folders, which end in a slash, and then files.
};

}  // namespace salvo
