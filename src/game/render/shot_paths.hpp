#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Where one of the cannon's shots went.
struct ShotPath {
  static constexpr std::size_t most_ticks = std::size_t{8} * ticks_per_second;

  std::uint64_t fired_at;  ///< Ticks had run when it was fired.
  ShotHandle shot;
  b2Vec2 aimed_at;
  std::array<b2Vec2, most_ticks> points{};  ///< One for each tick.
  std::size_t length = 0;
  std::optional<std::size_t> first_touch = {};  ///< Among the points.
};

/// The paths of the cannon's latest shots. No snapshot holds them, so a shot that has been taken
/// back leaves its path behind, as a ghost to aim by.
class ShotPaths {
 public:
  ShotPaths() { paths_.reserve(most_paths); }

  /// Call after each tick that is played for the first time.
  void observe(const Simulation& simulation);
  /// Play goes on anew from `tick`. The ghost stays for one more shot.
  void forget_after(std::uint64_t tick);
  void clear();

  /// Oldest first.
  [[nodiscard]] std::span<const ShotPath> all() const { return paths_; }
  /// In the past: the next shot to come, or else the last one. Null if there is none.
  [[nodiscard]] const ShotPath* ghost_at(std::uint64_t tick) const;
  /// In the present: what was the ghost when play went on anew.
  [[nodiscard]] const ShotPath* kept_ghost() const { return ghost_ ? &*ghost_ : nullptr; }

 private:
  static constexpr std::size_t most_paths = 64;

  void begin_path(const Simulation& simulation, b2Vec2 muzzle);

  std::vector<ShotPath> paths_;
  std::optional<ShotPath> ghost_;
  bool ghost_has_had_a_shot_ = false;
};

void paint_ghost(Canvas& canvas, const Camera& camera, const ShotPath& path);

}  // namespace salvo
