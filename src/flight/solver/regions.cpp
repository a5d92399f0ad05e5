#include "flight/solver/regions.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// Any more are taken as one.
constexpr std::size_t most_regions = 256;
/// In a step of 1/60 s. It bounds the cost of very small grains, which are then softer.
constexpr float most_substeps = 32;
/// Likewise, for the grains of a solver times its substeps.
constexpr std::size_t most_grain_substeps = 8'000'000;

void set_asleep(GrainState& grain, GrainMemory& memory, bool is_asleep, std::uint32_t tick) {
  if (grain.is_asleep == is_asleep) return;
  grain.is_asleep = is_asleep;
  grain.last_touch_tick = tick;
  if (!is_asleep) return;
  grain.velocity = {0, 0};
  grain.spin_rad_s = 0;
  grain.previous_position = grain.position();
  memory.bathing_s = 0;
}

}  // namespace

void Regions::reserve(const Room& room) {
  crowds_[0].slots.reserve(room.grains);
  substeps_.reserve(context_.kinds.size());
  regions_.reserve(most_regions + 1);
  if (!room.has_mixture && !room.has_liquid) return;
  crowds_[1].slots.reserve(room.grains);
  labels_.reserve(store_.grid().size());
  flooded_.reserve(store_.grid().size());
}

void Regions::call_roll() {
  std::vector<std::uint32_t>& slots = crowds_[0].slots;
  const std::span<GrainState> grains = store_.all_to_change();
  const std::uint32_t tick = context_.clock.now().tick;
  rest_.begin_roll_call();
  slots.clear();
  crowds_[1].slots.clear();
  TileGrid::Tile tile = ~0U;
  RestMap::State state{};
  for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
    if (store_.tile_of(slot) != tile) state = rest_.call(tile = store_.tile_of(slot));
    GrainStore::Seat& seat = store_.seat(slot);
    // The seat says so too, which spares reading the record of one that sleeps on.
    if (state != RestMap::State::asleep || seat.index != GrainStore::Seat::asleep)
      set_asleep(grains[slot], store_.memories()[slot], state != RestMap::State::awake, tick);
    if (state == RestMap::State::asleep) {
      seat.index = GrainStore::Seat::asleep;
    } else {
      slots.push_back(slot);
    }
  }

  substeps_.clear();
  int kinds = 0;
  bool has_liquid = false;
  for (KindId kind = 0; kind < context_.kinds.size(); ++kind) {
    const bool counts = store_.live_by_kind()[kind] > 0 && context_.kinds.piles(kind);
    substeps_.push_back(counts ? substeps_needed(context_, kind) : 0);
    kinds += counts ? 1 : 0;
    has_liquid |= counts && context_.kinds[kind].liquid;
  }
  regions_.assign(1, {});
  labels_.clear();
  if (kinds <= 1 && !has_liquid) {
    regions_[0] = {.grains = slots.size(), .finest = *std::ranges::max_element(substeps_)};
    return;
  }
  labels_.resize(store_.grid().size());
  b2Vec2 up = -context_.world.GetGravity();
  up.Normalize();
  for (const std::uint32_t slot : slots) {
    const Label label = label_of(store_.tile_of(slot));
    count(slot, regions_[label], up);
  }
}

Regions::Label Regions::label_of(TileGrid::Tile tile) {
  if (labels_[tile] != 0) return labels_[tile];
  if (regions_.size() <= most_regions) regions_.emplace_back();
  const auto label = static_cast<Label>(regions_.size() - 1);
  labels_[tile] = label;
  flooded_.assign(1, tile);
  while (!flooded_.empty()) {
    const TileGrid::Tile from = flooded_.back();
    flooded_.pop_back();
    for (const TileGrid::Tile next : store_.grid().sides_of(from)) {
      if (labels_[next] != 0 || rest_.state_of(next) == RestMap::State::asleep) continue;
      labels_[next] = label;
      flooded_.push_back(next);
    }
  }
  return label;
}

void Regions::count(std::uint32_t slot, Region& region, b2Vec2 up) const {
  const GrainState& grain = store_.all()[slot];
  const float substeps = substeps_[grain.kind];
  ++region.grains;
  if (substeps > region.finest) {
    region.next_finest = std::exchange(region.finest, substeps);
    region.of_finest = 0;
  }
  region.of_finest += substeps == region.finest ? 1 : 0;
  if (substeps < region.finest) region.next_finest = std::max(region.next_finest, substeps);

  const ShotKind& kind = context_.kinds[grain.kind];
  if (!kind.liquid) {
    if (substeps == 0) return;
    region.lightest_kg = std::min(region.lightest_kg, kind.mass_kg());
    region.heaviest_kg = std::max(region.heaviest_kg, kind.mass_kg());
    return;
  }
  ++region.liquid;
  const float scale = store_.memories()[slot].stiffness_scale;
  region.stiffest = std::max(region.stiffest, scale);
  region.liquid_substeps = std::max(region.liquid_substeps, substeps);
  region.squeezed += !grain.is_asleep && grain.density > 1.03F ? 1 : 0;
  constexpr float standing_m_s = 1;
  const bool is_new = scale == 0;
  if (grain.velocity.LengthSquared() > standing_m_s * standing_m_s ||
      !(is_new || grain.density > 1))
    return;
  const float height_m = b2Dot(grain.anchor, up);
  region.lowest_m = std::min(region.lowest_m, height_m);
  region.highest_m = std::max(region.highest_m, height_m);
  region.liquid_radius_m = std::min(region.liquid_radius_m, kind.radius_m);
  if (scale < 1 || grain.is_asleep) return;
  region.crushed += grain.density > 1.06F ? 1 : 0;
}

Pace Regions::pace_for(const Region& region) const {
  // A contact gives way by the weight on it, so a few small grains among others need not be
  // solved as finely as a deep pile of them.
  constexpr float pile = 24;
  const auto finest = static_cast<float>(region.of_finest);
  float share = region.next_finest > 0 ? finest / pile : 1;
  // Sand that is a small part of a pool bears only its own weight, and n grains heap to about √n
  // deep. Its own substeps are for a bed of about this many.
  constexpr float bed = 60;
  const bool is_sediment = !region.has_body && region.of_finest + region.liquid == region.grains &&
                           4 * region.of_finest < region.liquid;
  if (is_sediment) share = std::min(share, std::sqrt(finest) / bed);
  // A boulder bears on a few of them with the weight of more than such a pile.
  const float load = region.heaviest_kg > 200 * region.lightest_kg ? 1.5F : 1;
  const float for_size =
      std::max(region.finest * std::sqrt(load * std::min(share, 1.0F)), region.next_finest);

  const float most = most_substeps * std::max(60 * context_.clock.next().step_s, 1.0F);
  float scale = 1;
  if (region.highest_m > region.lowest_m)
    scale = stiffness_scale_for(region.highest_m - region.lowest_m, region.liquid_radius_m);
  const float for_weight = scale;
  // Under a piston or a heavy lid it stiffens until it bears the load.
  constexpr std::size_t many = 24;
  if (region.has_body && region.crushed >= many) scale = std::max(scale, 1.5F * region.stiffest);
  // A piston may have no end of force, and squeezes all of it. It must be met early.
  if (region.has_machine && 2 * region.squeezed > std::max(region.grains, 2 * many))
    scale = std::max(scale, 3 * region.stiffest);
  const float liquid_substeps = std::min(region.liquid_substeps, for_size);
  // Squeezed liquid is stiffer than its scale says, so that under a load takes shorter substeps.
  const bool is_loaded = region.has_body && std::max(scale, region.stiffest) > 2 * for_weight;
  const float at_unit_scale = liquid_substeps * (is_loaded ? 1.3F : 1);
  if (liquid_substeps > 0)
    scale = std::min(scale, std::max(most * most / (at_unit_scale * at_unit_scale), 1.0F));
  const float for_depth = at_unit_scale * std::sqrt(std::max(scale, region.stiffest));
  const float substeps = std::min(std::ceil(std::max(for_size, for_depth)), most);
  return {std::max(static_cast<int>(substeps), Pace::least_substeps), scale};
}

void Regions::note_body(const b2Body& body, const b2AABB& box) {
  if (labels_.empty()) return;
  store_.grid().for_each_in(box, [&](TileGrid::Tile tile) {
    regions_[labels_[tile]].has_body = true;
    regions_[labels_[tile]].has_machine |= body.GetJointList() != nullptr;
  });
}

int Regions::best_split() const {
  const auto work_if = [&](int split) {
    std::array<std::size_t, crowd_count> grains{};
    std::array<std::size_t, crowd_count> substeps{};
    for (const Region& region : regions_) {
      const std::size_t crowd = region.pace.substeps > split ? 1 : 0;
      grains.at(crowd) += region.grains;
      substeps.at(crowd) = std::max<std::size_t>(substeps.at(crowd), region.pace.substeps);
    }
    // A second solver costs about as much as this many substeps of a grain.
    constexpr std::size_t overhead = 4000;
    return grains[0] * substeps[0] + grains[1] * substeps[1] + (grains[1] > 0 ? overhead : 0);
  };
  int best = INT32_MAX;
  std::size_t least = work_if(best);
  for (const Region& region : regions_) {
    const std::size_t work = work_if(region.pace.substeps);
    if (work >= least) continue;
    least = work;
    best = region.pace.substeps;
  }
  return best;
}

void Regions::share_out() {
  int for_machines = 0;
  for (Region& region : regions_) {
    region.pace = pace_for(region);
    if (region.has_machine) for_machines = std::max(for_machines, region.pace.substeps);
  }
  for (Region& region : regions_) {
    if (region.has_machine && region.grains > 0) region.pace.substeps = for_machines;
  }
  split_ = best_split();
  for (Crowd& crowd : crowds_) crowd.pace = {};
  for (const Region& region : regions_) {
    Pace& pace = crowds_.at(region.pace.substeps > split_ ? 1 : 0).pace;
    pace = {std::max(pace.substeps, region.pace.substeps),
            std::max(pace.stiffness_scale, region.pace.stiffness_scale)};
  }

  float fastest_squared = 0;
  if (split_ != INT32_MAX) {
    std::erase_if(crowds_[0].slots, [&](std::uint32_t slot) {
      fastest_squared = std::max(fastest_squared, store_.all()[slot].velocity.LengthSquared());
      const bool is_fine = regions_[labels_[store_.tile_of(slot)]].pace.substeps > split_;
      if (is_fine) crowds_[1].slots.push_back(slot);
      return is_fine;
    });
  }
  // Each has two tiles of its own region round it. Gravity may add as much speed again.
  const float travel_m = (std::sqrt(fastest_squared) + 2) * context_.clock.next().step_s;
  safe_steps_ = is_split() ? static_cast<std::uint32_t>(
                                 std::clamp(1.5F * store_.grid().side_m() / travel_m, 1.0F, 100.0F))
                           : UINT32_MAX;
  for (Crowd& crowd : crowds_) {
    const auto affordable = static_cast<int>(most_grain_substeps / (crowd.slots.size() + 1));
    crowd.pace.substeps = std::max(std::min(crowd.pace.substeps, affordable), Pace::least_substeps);
  }
}

std::size_t Regions::crowd_at(b2Vec2 point) const {
  if (!is_split()) return 0;
  return regions_[labels_[store_.grid().tile_at(point)]].pace.substeps > split_ ? 1 : 0;
}

}  // namespace salvo
