#include "game/profile/saved_file.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

bool set_aside(const fs::path& path, std::vector<std::string>& notices) {
  std::error_code error;
  const std::string aside =
      unused_path(fmt::format("{}.damaged-{}", path.string(), file_timestamp()), "").string();
  fs::rename(path, aside, error);
  notices.push_back(
      error ? fmt::format("{} is damaged and cannot be moved ({}), so it is left alone and changes "
                          "are not saved.",
                          path.string(), error.message())
            : fmt::format("{} was damaged. It is kept as {}.", path.filename().string(), aside));
  return !error;
}

}  // namespace

bool load_saved(const fs::path& path, const std::function<void(const Json&)>& take,
                std::vector<std::string>& notices) {
  if (std::error_code ignored; !fs::exists(path, ignored)) return true;
  try {
    const Json json = parse_shallow_json(decode_text(read_file(path, megabyte, "saved file")));
    const double format = json.at("format").get<double>();
    if (format > profile_format) {
      notices.push_back(path.string() +
                        " is from a newer Salvo, so it is left alone and changes are not saved.");
      return false;
    }
    take(json);
    return true;
  } catch (const InputError& unreadable) {
    notices.push_back(std::string(unreadable.what()) +
                      ". It is left alone and changes are not saved.");
    return false;
  } catch (const std::exception&) {
    return set_aside(path, notices);
  }
}

bool store_saved(const fs::path& path, const Json& fields, std::vector<std::string>& notices) {
  Json json{{"format", profile_format}};
  json.update(fields);
  try {
    write_file_atomically(path, to_json_text(json));
    return true;
  } catch (const IoError& error) {
    notices.push_back(std::string("Not saved: ") + error.what() + ".");
    return false;
  }
}

}  // namespace salvo
