#pragma once

#include <array>
#include <span>

#include "flight/coupling/shape_contact.hpp"
#include "flight/geometry/submersion.hpp"

namespace salvo {

/// A grain beside a dynamic body, as the step begins.
struct Bather {
  const ShapeContact* contact;
  std::uint32_t island;  ///< Of the body.
  std::uint32_t whole;   ///< The copy that the body is welded to.
  std::uint32_t order;   ///< Among all, as they were noted.
  b2Vec2 position{0, 0};
  /// It is liquid, and no mere spray, nor a film between two shapes. Then it has a head: the height
  /// to which its pressure would lift it.
  bool is_wet = false;
  float head_m = 0;
};

/// A dynamic copy, and the island and the welded whole that it is part of.
struct Member {
  std::uint32_t island, whole, copy;
};

/// The liquid round some bodies, as the grains beside them tell it.
class Bath {
 public:
  enum Side : std::uint8_t { right, top, left, bottom };
  /// How a body's outline lies, below the level.
  struct Exposure {
    bool is_dry = false;   ///< Some of it is open to the air, as a dam's or a hull's is.
    bool emerges = false;  ///< Some of it is above the level.
    /// For each Side, whether it is against something solid, where no particle can get.
    std::array<bool, 4> is_covered{};
  };

  /// Precondition: one of `bathers` is wet.
  Bath(const GrainStep& step, std::span<const Bather> bathers, b2Vec2 up);

  [[nodiscard]] float level_m() const { return level_m_; }
  /// Any more is no depth, but the passing pressure of a blow.
  [[nodiscard]] float highest_head_m() const { return highest_head_m_; }
  [[nodiscard]] float density() const { return density_; }
  [[nodiscard]] float density_spread() const { return density_spread_; }
  [[nodiscard]] float radius_m() const { return radius_m_; }
  [[nodiscard]] float mean_pressure() const { return mean_pressure_; }
  /// Whether any of it lies on top of them.
  [[nodiscard]] bool is_overhead() const { return is_overhead_; }
  /// Whether most of it is slow enough for hydrostatics.
  [[nodiscard]] bool is_calm() const { return is_calm_; }
  /// Whether bodies that lie so hold it higher on one side than on the other, as a gate does.
  [[nodiscard]] bool is_held_back(const Exposure& exposure) const;

  /// Adds a body to `exposure`, and says whether any of it is covered. `bathers` are those beside
  /// it.
  bool examine(const b2Body& body, std::span<const Bather> bathers, Exposure& exposure) const;
  /// Whether a point of an outline has something solid close in front of it.
  [[nodiscard]] bool is_covered(b2Vec2 point, b2Vec2 normal, const b2Fixture& own,
                                std::span<const Bather> bathers) const;
  [[nodiscard]] bool is_wet(b2Vec2 point, b2Vec2 normal, std::span<const Bather> bathers) const;
  [[nodiscard]] bool meets(b2Fixture& fixture) const { return filter_.is_stopped_by(fixture); }

 private:
  [[nodiscard]] Side side_of(b2Vec2 normal) const;
  /// No grain at all is near.
  [[nodiscard]] bool is_open(b2Vec2 point, b2Vec2 normal, std::span<const Bather> bathers) const;
  [[nodiscard]] bool is_inside_own(b2Vec2 point, const b2Fixture& own) const;

  const GrainStep& step_;
  b2Vec2 up_;
  ShotFilter filter_;
  float level_m_ = 0;
  float highest_head_m_ = b2_maxFloat;
  float density_ = 0;
  float density_spread_ = 0;
  float radius_m_ = 0;
  float mean_pressure_ = 0;
  bool is_calm_ = false;
  bool is_overhead_ = false;
  std::array<bool, 2> is_uneven_{};  ///< From right to left, and from top to bottom.
};

}  // namespace salvo
