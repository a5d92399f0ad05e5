#include "support/output.hpp"

#include <fmt/core.h>

#include <fstream>

#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// "new/../x" leads nowhere until `new` has been made, and then to x, which checks must look at.
fs::path without_detours(const fs::path& path) {
  fs::path direct;
  for (const fs::path& part : path) {
    const bool leaves_missing_folder = part == ".." && direct.has_filename() && !is_taken(direct);
    if (leaves_missing_folder) {
      direct = direct.parent_path();
    } else if (part != "." || direct.empty() || is_taken(direct)) {
      direct /= part;
    }
  }
  return direct.empty() && !path.empty() ? "." : direct;
}

std::string beginning_of(const fs::path& path) {
  std::string bytes(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

/// Under any spelling, link or open descriptor, and whether or not the file exists yet.
bool name_one_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored))
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  const fs::path place =
      fs::weakly_canonical(fs::absolute(platform::link_target(a), ignored), ignored);
  return !place.empty() &&
         place == fs::weakly_canonical(fs::absolute(platform::link_target(b), ignored), ignored);
}

void check_distinct(const fs::path& path, std::span<const Output> earlier,
                    std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::exists(input, ignored) && name_one_file(input, path)) {
      throw InputError(
          fmt::format("{} is named twice: this command reads it. Give the output another name.",
                      path.string()));
    }
  }
  for (const Output& other : earlier) {
    // Outputs may follow one another down a stream.
    if (other.wanted() && name_one_file(other.path(), path) &&
        !(platform::is_stream(other.path()) && platform::is_stream(path))) {
      throw InputError(
          fmt::format("{} is named twice. Give each output a file of its own.", path.string()));
    }
  }
}

}  // namespace

Output::Output(const fs::path& path, OutputKind kind, IfExists if_exists)
    : path_(without_detours(path)),
      kind_(kind),
      forced_(if_exists == IfExists::replace),
      existed_(is_taken(path_)) {}

bool Output::may_replace() const {
  std::error_code ignored;
  return forced_ || (fs::is_regular_file(path_, ignored) &&
                     (fs::file_size(path_, ignored) == 0 ||
                      (kind_.is_earlier != nullptr && kind_.is_earlier(beginning_of(path_)))));
}

void Output::check_name() const {
  std::error_code ignored;
  const bool irreplaceable = kind_.is_earlier == nullptr;
  // A link that leads nowhere may stand for a recording on a disk that is not mounted.
  const bool taken = existed_ || (irreplaceable && fs::is_symlink(path_, ignored));
  const bool holds_data = !platform::is_stream(path_) || fs::is_block_file(path_, ignored);
  if (!taken || !holds_data || fs::is_directory(path_, ignored) || may_replace()) return;
  throw InputError(fmt::format(
      "{} already exists{}. Choose another name, or add --force to replace it.", path_.string(),
      irreplaceable ? "" : fmt::format(", and is not a {} that Salvo wrote", kind_.name)));
}

fs::path Output::claim_name(const fs::path& target) const {
  if ((forced_ || existed_) && may_replace()) return target;
  // Making the file, empty for a moment, is what settles a race between two runs.
  for (int copy = 1;; ++copy) {
    fs::path name = numbered_path(target, copy);
    std::error_code error;
    if (platform::File::create_new(name, error).is_open()) return name;
    if (error != std::errc::file_exists) throw IoError("write", name, error);
  }
}

OutputFile Output::write(const TextSource& produce) const {
  return OutputFile::write(path_, produce,
                           [this](const fs::path& target) { return claim_name(target); });
}

OutputFile Output::write(std::string_view bytes) const {
  return write([bytes](const TextSink& sink) { sink(bytes); });
}

void prepare_outputs(std::span<const Output> outputs, std::span<const fs::path> inputs) {
  const auto check_names = [&] {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (!outputs[i].wanted()) continue;
      check_distinct(outputs[i].path(), outputs.first(i), inputs);
      outputs[i].check_name();
    }
  };
  check_names();
  // All the folders first, since one output may be named as another's folder.
  for (const Output& output : outputs) {
    if (output.wanted() && !platform::is_stream(output.path()))
      make_folder_for(platform::link_target(output.path()));
  }
  check_names();  // A link that led nowhere may lead through a folder that has just been made.
  for (const Output& output : outputs) {
    if (output.wanted()) check_writable(output.path());
  }
}

}  // namespace salvo
