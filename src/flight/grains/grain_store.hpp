#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "flight/grains/grain.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// The grains, in no lasting order, with a count for each kind.
class GrainStore {
 public:
  explicit GrainStore(ShotContext& context) : context_(context) {}

  void add_kind() { live_.push_back(0); }
  void reserve(std::size_t grains) { grains_.reserve(grains); }
  void add(const Shot& shot);
  /// The last grain takes its slot.
  void remove(std::size_t slot);

  /// Call it when they have been put in another order.
  void note_slots();
  /// Adds the slot of each grain whose time is up.
  void list_expired(std::vector<std::uint32_t>& slots);

  [[nodiscard]] std::span<const GrainState> all() const { return grains_; }
  /// For moving them.
  [[nodiscard]] std::span<GrainState> all_to_change() { return grains_; }
  [[nodiscard]] std::span<const std::size_t> live_by_kind() const { return live_; }

 private:
  void note_deadline(const GrainState& grain);

  ShotContext& context_;
  std::vector<GrainState> grains_;
  std::vector<std::size_t> live_;
  /// No later than any grain's, so that a pile that is to last need not be looked through.
  std::optional<std::uint32_t> first_deadline_;
};

}  // namespace salvo
