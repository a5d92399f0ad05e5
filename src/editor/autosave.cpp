#include "editor/autosave.hpp"

#include <unistd.h>

#include "support/locations.hpp"

namespace salvo {
namespace fs = std::filesystem;

fs::path autosave_path() {
  return user_data_folder() / "autosave" / (std::to_string(getpid()) + ".toml");
}

std::optional<fs::path> orphaned_autosave() {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(autosave_path().parent_path(), ignored)) {
    const fs::path owner = "/proc" / entry.path().stem();
    const bool owner_runs = fs::exists(owner, ignored) && entry.path() != autosave_path();
    if (entry.path().extension() == ".toml" && !owner_runs) return entry.path();
  }
  return std::nullopt;
}

}  // namespace salvo
