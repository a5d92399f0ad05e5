#include "flight/grains/grain_chunk.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "flight/grains/barrier.hpp"
#include "flight/grains/liquid.hpp"

namespace salvo {
namespace {

/// A grain counts as moving once it is this many radii from its anchor.
constexpr float stray_radii = 0.1F;

/// A grain that has collided may roll again after half a second. One that has lain among others is
/// sand, which slides to a stop, until it has been in the air for a while.
unsigned next_locked_steps(unsigned steps, std::uint8_t flags) {
  constexpr unsigned after_a_collision = 30;
  constexpr unsigned as_sand = 50;
  constexpr unsigned most = 63;
  if ((flags & grain_flag::touched_grain) != 0)
    return std::clamp(steps + 4, after_a_collision, most);
  const bool lies_as_sand = steps >= as_sand && (flags & grain_flag::touched_shape) != 0;
  return steps == 0 || lies_as_sand ? steps : steps - 1;
}

/// In weaker gravity, slow drifting could not be told from rest.
bool can_sleep(const FreeFlight& flight) {
  return flight.velocity_change().LengthSquared() >= flight.step_s() * flight.step_s();
}

}  // namespace

void GrainChunk::reserve(Phases phases) {
  constexpr std::size_t grains = WorkingSet::chunk_size;
  pairs_.reserve(grains, phases);
  left_over_.reserve(grains / 2);
  runs_.reserve(grains);
  shapes_.reserve(phases.liquid ? 2 * grains : grains / 4);  // Liquid spreads out in thin sheets.
  results_.hits.reserve(grains / 8);
  results_.disturbed.reserve(grains);
  results_.spent.reserve(grains / 16);
  results_.leaving.reserve(grains / 16);
  results_.thrown.reserve(grains);
}

[[gnu::flatten]] void GrainChunk::load(const GrainStep& step, std::size_t number,
                                       PairSearch& search, const CellGrid& grid) {
  WorkingSet& set = step.set;
  first_ = static_cast<GrainIndex>(number * WorkingSet::chunk_size);
  end_ = std::min(first_ + WorkingSet::chunk_size, set.size());
  pairs_.clear(set.spare_for(number));
  left_over_.clear();
  results_.awake = 0;
  results_.hits.clear();
  results_.disturbed.clear();
  results_.spent.clear();
  results_.leaving.clear();
  results_.thrown.clear();

  const ClearanceGrid& clearance = step.context.obstacles.grid();
  const float step_s = step.context.clock.next().step_s;
  const std::uint32_t tick = step.context.clock.now().tick;
  const GrainArrays arrays = step.arrays();
  for (GrainIndex index = first_; index < end_; ++index) {
    constexpr GrainIndex ahead = 12;
    arrays.prefetch(std::min(index + ahead, end_ - 1));
    const GrainState& grain = arrays.grain(index);
    const GrainKind& kind = arrays.kinds[grain.kind];
    set.kind[index] = grain.kind;
    if (!set.force.empty())
      set.force[index] = step.context.force_on(grain.as_shot(step.context.clock.now()), step_s);
    const bool was_flying = !grain.took_substeps && !grain.is_asleep && grain.birth_tick != tick;
    arrays.motion[index].offset = grain.offset;
    arrays.motion[index].velocity =
        grain.velocity + static_cast<float>(was_flying) * kind.substep_lead();
    // A circle round all of path_of(), which takes longer to work out.
    const b2Vec2 gain = step.flight_of(index).velocity_change();
    const float pace = std::abs(grain.velocity.x) + std::abs(grain.velocity.y) +
                       2 * (std::abs(gain.x) + std::abs(gain.y));
    const float reach_m = kind.shape_range_m + 0.5F * step_s * pace;
    const bool is_clear = clearance.is_clear(midway_position(grain, step_s), reach_m);
    arrays.flags[index] =
        (grain.is_asleep ? grain_flag::wall : 0) | (is_clear ? 0 : grain_flag::near_shape);
    search.describe(index, grain, kind, step_s, grid);
  }
  std::fill(arrays.carry + first_, arrays.carry + end_, GrainCarry{});
  runs_.find(step, first_, end_);
}

void GrainChunk::find_pairs(const GrainStep& step, const PairSearch& search,
                            const CellOrder& order) {
  std::array<PairSet::Colours, WorkingSet::chunk_size> colours{};
  PairSearch::Found found;
  const GrainArrays set = step.arrays();
  const GrainIndex first = first_;
  const GrainIndex size = end_ - first_;
  for (GrainIndex next = first_; next < end_;) {
    const std::size_t count = search.find(step, order, next, end_, found);
    for (std::size_t i = 0; i < count; ++i) {
      const GrainPair pair{found.a[i], found.b[i]};
      if (pair.b - first >= size) {
        left_over_.push_back(pair);
      } else if (!pairs_.add(step, set, pair, colours[pair.a - first], colours[pair.b - first])) {
        // Only a grain much larger than its neighbours can rightly have so many.
        const float ratio = step.kind_of(pair.a).radius_m / step.kind_of(pair.b).radius_m;
        if (ratio > much_larger || ratio < 1 / much_larger) left_over_.push_back(pair);
      }
    }
  }
  for (GrainIndex i = 0; i < size; ++i) {
    set.flags[first + i] |= colours[i].flags();
    set.prefetch(first + i);
  }
  pairs_.finish();
  pairs_.prepare(step);
}

void GrainChunk::measure_liquid(const GrainStep& step) {
  for (GrainIndex index = first_; index < end_; ++index)
    step.set.carry[index].density = self_density;
  shapes_.add_density(step);
  pairs_.liquid.measure(step);
}

void GrainChunk::press_liquid(const GrainStep& step, bool is_first_substep) {
  set_pressures(step, first_, end_, is_first_substep);
  pairs_.liquid.press(step);
}

void GrainChunk::begin_substep(const GrainStep& step) {
  runs_.accelerate(step);
  pairs_.sand.solve(step, results_.hits);
}

void GrainChunk::end_substep(const GrainStep& step, const BodyCopies& bodies) {
  shapes_.solve_static(step, results_.hits);
  runs_.move(step);
  shapes_.follow(step, bodies);
}

[[gnu::flatten]] void GrainChunk::store(const GrainStep& step, const RestMap& rest) {
  const GrainArrays set = step.arrays();
  for (GrainIndex index = first_; index < end_; ++index) {
    set.prefetch(index);
    if (!set.has(index, grain_flag::wall)) set.grain(index).warm_start.clear();
  }
  shapes_.remember(step);
  pairs_.sand.remember(step);
  const b2AABB bounds = step.context.def.bounds;
  RestMap::Tile last_disturbed = ~0U;
  for (GrainIndex index = first_; index < end_; ++index) {
    const GrainState& grain = set.grain(index);
    if (set.has(index, grain_flag::spent)) results_.spent.push_back(set.slot[index]);
    if (set.has(index, grain_flag::wall | grain_flag::spent)) continue;
    ++results_.awake;
    if (store_motion(step, set, index)) {
      const RestMap::Tile tile = rest.tile_at(grain.anchor);
      if (std::exchange(last_disturbed, tile) != tile) results_.disturbed.push_back(tile);
    }
    const bool is_loose =
        !set.kind_of(index).meets_shots && !set.has(index, grain_flag::near_moving_shape);
    if (is_loose || !contains(bounds, grain.position()))
      results_.leaving.push_back(set.slot[index]);
  }
}

bool GrainChunk::store_motion(const GrainStep& step, const GrainArrays& set, GrainIndex index) {
  const GrainKind& kind = set.kind_of(index);
  GrainState& grain = set.grain(index);
  grain.previous_position = grain.position();
  const bool swells = grain.size < GrainSize::full_grown(grain.id);
  if (swells)
    grain.size =
        std::min<int>(grain.size + GrainSize::growth_per_step, GrainSize::full_grown(grain.id));
  grain.locked_steps = next_locked_steps(grain.locked_steps, set.flags[index]);
  grain.spin_rad_s = grain.locked_steps > 0 ? 0 : kind.step.spin_kept() * grain.spin_rad_s;
  if (!set.has(index, grain_flag::has_neighbour | grain_flag::near_shape)) {
    // In one step, so that free flight is the same to the bit in every mode.
    if (grain.took_substeps) grain.velocity -= kind.substep_lead();
    grain.took_substeps = false;
    grain.anchor = grain.previous_position;
    grain.offset = {0, 0};
    step.flight_of(index).advance(grain.anchor, grain.velocity);
    return true;
  }

  const b2Vec2 surprise =
      set.motion[index].offset - grain.offset - kind.step.travel(grain.velocity);
  if (surprise.LengthSquared() > kind.radius_m * kind.radius_m) undo_escape(step, index);
  grain.took_substeps = true;
  grain.offset = set.motion[index].offset;
  grain.velocity = set.motion[index].velocity;
  kind.step.limit_speed(grain.velocity);
  const bool is_wet = kind.is_liquid && grain.density > 1.2F * self_density;
  const bool is_supported =
      is_wet || set.has(index, grain_flag::touched_grain | grain_flag::touched_shape);
  if (is_supported) grain.last_touch_tick = step.context.clock.next().tick;

  const float stray_m = stray_radii * kind.radius_m;
  if (grain.offset.LengthSquared() <= stray_m * stray_m)
    return !is_supported || swells || grain.stiffness_scale < 1 ||
           !can_sleep(step.flight_of(index));
  const b2Vec2 anchor = grain.position();
  grain.offset -= anchor - grain.anchor;
  grain.anchor = anchor;
  return true;
}

/// A blow from another grain can send one past where its shapes were looked for.
[[gnu::noinline]] void GrainChunk::undo_escape(const GrainStep& step, GrainIndex index) {
  const GrainState& grain = step.set.grain(index);
  const GrainKind& kind = step.kind_of(index);
  b2Vec2& offset = step.set.motion[index].offset;
  const b2Vec2 travel = offset - grain.offset;
  const b2Vec2 expected = kind.step.travel(grain.velocity);
  // One that had shapes near has had them looked for in every direction.
  if (step.set.has(index, grain_flag::near_shape) &&
      travel.Length() < expected.Length() + kind.radius_m)
    return;
  results_.thrown.push_back(step.set.slot[index]);
  const b2Vec2 end = grain.anchor + offset;
  offset += stop_at_static(step.context.obstacles, step.context.filter_of(grain.handle()),
                           grain.position(), end, kind.radius_m) -
            end;
}

}  // namespace salvo
