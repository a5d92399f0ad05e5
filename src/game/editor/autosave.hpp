#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cstdint>
#include "platform/file.hpp"

namespace salvo {

/// A copy of unsaved work, which outlives its owner only if that ends without the user's say.
/// The owner holds a lock on a file beside it, which the system drops however the process ends.
class Autosave {
 public:
  enum class Kind : std::uint8_t { scene, replay };

  /// Under a new name. It touches the disk only when there is something to keep.
  explicit Autosave(Kind kind = Kind::scene);
  explicit Autosave(std::filesystem::path path) : path_(std::move(path)) {}
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  ~Autosave() { unlock(); }

  /// Takes all that nobody owns, the newest first.
  static std::vector<std::shared_ptr<Autosave>> claim_orphans(Kind kind);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The file that the work was an edit of. Empty if it had none.
  [[nodiscard]] std::filesystem::path origin() const;
  /// Such as "02 Jan at 16:44".
  [[nodiscard]] std::string last_changed() const;

  /// Writes `text` unless it is there already. Throws IoError, and can be called again.
  void keep(std::string_view text, const std::filesystem::path& origin = {});
  void discard();

 private:
  [[nodiscard]] std::filesystem::path lock_path() const { return path_.string() + ".lock"; }
  [[nodiscard]] std::filesystem::path origin_path() const { return path_.string() + ".origin"; }
  /// Fails with errc::operation_would_block if it has another owner.
  std::error_code lock();
  void unlock();

  std::filesystem::path path_;
  std::string kept_text_;
  std::optional<std::filesystem::path> kept_origin_;
  platform::File lock_;
  bool on_disk_ = false;
};

}  // namespace salvo
