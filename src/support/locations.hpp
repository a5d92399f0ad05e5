#pragma once

#include <filesystem>
#include <string_view>

namespace salvo {

/// The shipped assets, found from the running program's own path. A build tree has the same layout
/// as an installation, so there is one rule for both.
std::filesystem::path assets_folder();

/// Salvo's own, among the user's settings and data. They may not exist yet.
std::filesystem::path user_config_folder();
std::filesystem::path user_data_folder();
/// Where an export of all the user's files is put, to be found easily.
std::filesystem::path exports_folder();

/// "run.csv" for the first copy, and then "run_2.csv" and so on.
std::filesystem::path numbered_path(const std::filesystem::path& path, int copy);

/// `stem` and `ending` joined, with a number between them if that is taken.
std::filesystem::path unused_path(const std::string& stem, std::string_view ending);

/// A path that nothing has yet, under the user's data folder, named after `stem`
/// and the time: FOLDER/STEM_TIME.EXTENSION.
std::filesystem::path new_user_file(std::string_view folder, std::string_view stem,
                                    std::string_view extension);

}  // namespace salvo
