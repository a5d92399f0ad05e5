#pragma once

#include <box2d/b2_collision.h>

#include <cstdint>
#include <span>
#include <vector>

namespace salvo {

/// Which parts of the world have grains that must be solved. Sleep goes by square tiles: a
/// disturbance keeps its own tile and those round it awake for half a second, and the next ring
/// takes part as a wall that does not move.
///
/// The map wraps round. Places a whole map apart share a tile, which can only keep more awake.
class RestMap {
 public:
  enum class State : std::uint8_t { asleep, wall, awake };
  using Tile = std::uint32_t;  ///< A column and a row, not yet wrapped.

  /// Tiles are made wide enough that no shot can reach past the next one in a step.
  void fit(float largest_radius_m);
  void advance() { ++step_; }

  [[nodiscard]] Tile tile_at(b2Vec2 point) const {
    return line_of(point.x) << line_bits | line_of(point.y);
  }
  [[nodiscard]] State state_at(b2Vec2 point) const {
    const Stamps& stamps = tiles_[index_of(line_of(point.x), line_of(point.y))];
    if (stamps.awake_until > step_ || all_awake_until_ > step_) return State::awake;
    return stamps.wall_until > step_ ? State::wall : State::asleep;
  }
  [[nodiscard]] bool is_awake_within(const b2AABB& box) const;
  [[nodiscard]] bool is_all_asleep() const { return any_awake_until_ <= step_; }

  /// For a grain, which tells the map that grains may lie there from now on.
  void disturb(Tile tile);
  /// For shapes that came or went. It wakes nothing where no grain has been.
  void disturb(std::span<const b2AABB> boxes);
  void disturb_all();
  /// Only for the coming step.
  void keep_awake(const b2AABB& box);

 private:
  static constexpr std::uint32_t columns = 512;
  static constexpr std::uint32_t rows = 64;
  static constexpr std::uint32_t steps_to_sleep = 30;

  static constexpr std::uint32_t line_bits = 16;
  /// Which of the places that share a tile has had grains: its wraps_of(), or one of these.
  using WrapCount = std::uint16_t;
  static constexpr WrapCount no_grains = 0xFFFF;
  static constexpr WrapCount several_places = 0xFFFE;

  /// Steps, which count from 1.
  struct Stamps {
    std::uint32_t disturbed_at = 0;
    std::uint32_t awake_until = 0;
    std::uint32_t wall_until = 0;
  };
  /// Inclusive, and not yet wrapped.
  struct Lines {
    std::uint32_t left, bottom, right, top;
    [[nodiscard]] Lines grown() const { return {left - 1, bottom - 1, right + 1, top + 1}; }
  };

  [[nodiscard]] std::uint32_t line_of(float coordinate) const {
    constexpr float farthest_m = 20'000;
    return static_cast<std::uint32_t>((b2Clamp(coordinate, -farthest_m, farthest_m) + farthest_m) *
                                      tiles_per_m_);
  }
  [[nodiscard]] static std::uint32_t index_of(std::uint32_t column, std::uint32_t row) {
    return column % columns * rows + row % rows;
  }
  [[nodiscard]] static WrapCount wraps_of(std::uint32_t column, std::uint32_t row) {
    return static_cast<WrapCount>(column / columns % 64 << 8U | row / rows % 256);
  }
  [[nodiscard]] bool may_have_grains(Lines lines) const;
  [[nodiscard]] Lines lines_of(const b2AABB& box) const;
  template <class Visit>
  static void for_each_tile(Lines lines, const Visit& visit);
  void wake(Lines lines, std::uint32_t until);

  std::vector<Stamps> tiles_ = std::vector<Stamps>(std::size_t{columns} * rows);
  std::vector<WrapCount> wraps_ = std::vector<WrapCount>(tiles_.size(), no_grains);
  float tiles_per_m_ = 1.0F / 3;
  std::uint32_t step_ = 1;
  std::uint32_t all_awake_until_ = 0;
  std::uint32_t any_awake_until_ = 0;
};

}  // namespace salvo
