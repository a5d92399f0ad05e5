#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/grain_rules.hpp"
#include "flight/grains/grain_store.hpp"
#include "flight/grains/rest_map.hpp"
#include "flight/pairs/working_set.hpp"

namespace salvo {

/// Shares the grains that are awake between two solvers, so that fine sand or deep water in one
/// place does not slow all the rest.
///
/// A region is a patch of tiles that are not asleep, so nothing in it can touch what is in another.
/// Each needs a pace. Those that need the most go to the second solver, if that saves enough work.
class Regions {
 public:
  static constexpr std::size_t crowd_count = 2;
  struct Crowd {
    std::vector<std::uint32_t> slots;  ///< Rising.
    Pace pace;
  };

  Regions(const ShotContext& context, GrainStore& store, RestMap& rest)
      : context_(context), store_(store), rest_(rest) {}

  void reserve(const Room& room);
  /// Puts the grains that are not needed to sleep, and wakes those that are.
  void call_roll();
  /// After that, and for each moving shape: bodies that are joined must be in one solver.
  void note_body(const b2Body& body, const b2AABB& box);
  /// Last.
  void share_out();

  [[nodiscard]] const Crowd& crowd(std::size_t number) const { return crowds_.at(number); }
  [[nodiscard]] bool is_split() const { return !crowds_[1].slots.empty(); }
  /// The solver of the grains round a point.
  [[nodiscard]] std::size_t crowd_at(b2Vec2 point) const;
  /// For how many steps no grain can get from one region to another.
  [[nodiscard]] std::uint32_t safe_steps() const { return safe_steps_; }

 private:
  using Label = std::uint16_t;  ///< Counts regions from 1.

  struct Region {
    std::size_t grains = 0;
    // In substeps: what its finest kind needs, and what the next finest does.
    float finest = 0, next_finest = 0;
    std::size_t of_finest = 0;
    std::size_t liquid = 0;                            ///< Of its grains.
    float lightest_kg = b2_maxFloat, heaviest_kg = 0;  ///< Of its sand.
    // Of its liquid that stands still:
    float lowest_m = b2_maxFloat, highest_m = -b2_maxFloat;
    float liquid_radius_m = b2_maxFloat;
    float liquid_substeps = 0;
    float stiffest = 1;
    std::size_t squeezed = 0;  ///< Particles of liquid that are 3% too dense.
    std::size_t crushed = 0;   ///< Those at rest that are 6% too dense.
    bool has_body = false;
    bool has_machine = false;
    Pace pace{};
  };

  [[nodiscard]] Label label_of(TileGrid::Tile tile);
  void count(std::uint32_t slot, Region& region, b2Vec2 up) const;
  [[nodiscard]] Pace pace_for(const Region& region) const;
  /// The most substeps of the regions that go to the first solver.
  [[nodiscard]] int best_split() const;

  const ShotContext& context_;
  GrainStore& store_;
  RestMap& rest_;
  std::array<Crowd, crowd_count> crowds_;
  std::vector<float> substeps_;  ///< By kind.
  std::vector<Region> regions_;
  std::vector<Label> labels_;  ///< By tile. Empty if all is taken as one region.
  std::vector<TileGrid::Tile> flooded_;
  int split_ = 0;
  std::uint32_t safe_steps_ = 0;
};

}  // namespace salvo
