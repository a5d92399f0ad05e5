#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "support/arena.hpp"

namespace salvo {

struct ArenaImage;
/// An arena's bytes at one moment. They hold addresses, so they are good for that arena alone.
using Snapshot = std::shared_ptr<const ArenaImage>;

/// Takes and restores the snapshots of one arena.
///
/// A snapshot is a table of pages, and shares each page that is unchanged with the one taken or
/// restored before it. No snapshot depends on another, so any can be dropped at any time.
class Snapshots {
 public:
  enum class Since : std::uint8_t { changed, unchanged };

  /// Keeps a reference to `arena`.
  explicit Snapshots(Arena& arena) : arena_(arena) {}

  [[nodiscard]] Snapshot take();
  /// It takes no memory. If the arena is known to be as the last take() or restore() left it, only
  /// the pages that differ are written.
  void restore(const Snapshot& snapshot, Since since = Since::changed);
  /// Compresses up to `most_pages` of a snapshot's pages, and gives whether it is done. That is
  /// several times slower than taking one, so it is left to be spread over many ticks.
  bool compress(const Snapshot& snapshot, std::size_t most_pages);
  /// Lets go of the pages that it keeps for the next snapshot to share.
  void forget_latest() { latest_.reset(); }

  /// The memory of all that are alive.
  [[nodiscard]] std::size_t bytes() const { return *bytes_; }
  /// Of the last that was taken: its pages that are not all zeros, and those that it could not
  /// share.
  [[nodiscard]] std::size_t pages_used() const { return pages_used_; }
  [[nodiscard]] std::size_t pages_changed() const { return pages_changed_; }
  /// Of the arena, all of which a snapshot has to look through.
  [[nodiscard]] std::size_t extent() const { return arena_.extent(); }

 private:
  Arena& arena_;
  std::shared_ptr<std::size_t> bytes_ = std::make_shared<std::size_t>();
  Snapshot latest_;
  std::size_t pages_used_ = 0;
  std::size_t pages_changed_ = 0;
};

}  // namespace salvo
