#include "support/locations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "platform/folders.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;

fs::path assets_folder() {
  return (platform::program_folder() / SALVO_ASSETS_FROM_PROGRAM).lexically_normal();
}

fs::path user_config_folder() {
  return platform::config_home() / "salvo";
}

fs::path user_data_folder() {
  return platform::data_home() / "salvo";
}

fs::path exports_folder() {
  return platform::home_folder().value_or(".");
}

fs::path numbered_path(const fs::path& path, int copy) {
  if (copy == 1) return path;
  return path.parent_path() /
         fmt::format("{}_{}{}", path.stem().string(), copy, path.extension().string());
}

fs::path unused_path(const std::string& stem, std::string_view ending) {
  fs::path path = fmt::format("{}{}", stem, ending);
  std::error_code ignored;
  for (int copy = 2; fs::exists(path, ignored); ++copy)
    path = fmt::format("{}_{}{}", stem, copy, ending);
  return path;
}

fs::path new_user_file(std::string_view folder, std::string_view stem, std::string_view extension) {
  // Letters of every script stay. The length is in bytes, and no letter is cut in two.
  std::size_t length = std::min<std::size_t>(stem.size(), 120);
  while (length > 0 && length < stem.size() && (stem[length] & 0xC0) == 0x80) --length;
  std::string name = lower_case(stem.substr(0, length));
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; },
      '-');
  const fs::path base = user_data_folder() / folder / fmt::format("{}_{}", name, file_timestamp());
  return unused_path(base.string(), fmt::format(".{}", extension));
}

}  // namespace salvo
