#include "flight/solver/write_back.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "flight/coupling/barrier.hpp"

namespace salvo {
namespace {

/// A grain that has collided may roll again after half a second. One that has lain among others is
/// sand, which slides to a stop, until it has been in the air for a while.
unsigned next_locked_steps(unsigned steps, bool touched_grain, bool touched_shape) {
  constexpr unsigned after_a_collision = 30;
  constexpr unsigned as_sand = 50;
  constexpr unsigned most = 63;
  if (touched_grain) return std::clamp(steps + 4, after_a_collision, most);
  return steps == 0 || (steps >= as_sand && touched_shape) ? steps : steps - 1;
}

/// In weaker gravity, slow drifting could not be told from rest.
bool can_sleep(const FreeFlight& flight) {
  return flight.velocity_change().LengthSquared() >= flight.step_s() * flight.step_s();
}

/// A blow from another grain can send one past where its shapes were looked for.
[[gnu::noinline]] void undo_escape(const GrainStep& step, GrainIndex index, ChunkResults& results) {
  const GrainState& grain = step.set.grain(index);
  const GrainKind& kind = step.kind_of(index);
  b2Vec2& offset = step.set.motion[index].offset;
  const b2Vec2 travel = offset - grain.offset;
  const b2Vec2 expected = kind.step.travel(grain.velocity);
  // One that had shapes near has had them looked for in every direction.
  if (step.set.has(index, grain_flag::near_shape) &&
      travel.Length() < expected.Length() + kind.radius_m)
    return;
  results.thrown.push_back(step.set.slot[index]);
  const b2Vec2 end = grain.anchor + offset;
  offset += stop_at_static(step.context.obstacles, step.context.filter_of(grain.handle()),
                           grain.position(), end, kind.radius_m) -
            end;
}

/// Tiles plus one, each at its remainder.
using RecentTiles = std::array<TileGrid::Tile, 128>;

/// It holds copies of what it reads, so that the compiler can tell that no store changes them.
class GrainWriter {
 public:
  GrainWriter(const GrainStep& step, const GrainStore& store, const NeighbourList& list,
              ChunkResults& results, RecentTiles& recent)
      : step_(step),
        set_(step.arrays()),
        grid_(store.grid()),
        tiles_(store.tiles().data()),
        skin_(list.skin()),
        next_(step.context.clock.next()),
        bounds_(step.context.def.bounds),
        least_push_m_s_(0.01F * step.rules.substep_s()),
        has_liquid_(step.rules.has_liquid()),
        // Only where each kind is under one force, and that is enough to sleep in.
        may_be_calm_(!step.rules.forces_differ() &&
                     std::ranges::all_of(step.rules.kinds(),
                                         [](const GrainKind& kind) {
                                           return !kind.may_be_listed || can_sleep(kind.step);
                                         })),
        results_(results),
        recent_(recent) {}

  /// Says whether it is awake.
  bool write(GrainIndex index) {
    const std::uint8_t role = set_.roles[index];
    const std::uint8_t flags = set_.flags[index];
    if ((role & ~grain_role::calm) == grain_role::listed && write_calm(index, flags)) return true;
    if ((flags & grain_flag::spent) != 0) results_.spent.push_back(set_.slot[index]);
    if ((flags & grain_flag::spent) != 0 || (role & grain_role::wall) != 0) return false;

    set_.roles[index] = role & ~grain_role::calm;
    const std::uint32_t slot = set_.slot[index];
    GrainState& grain = set_.grains[slot];
    const GrainKind& kind = set_.kind_of(index);
    const bool is_listed = (role & grain_role::listed) != 0;
    const bool is_alone =
        !is_listed && (flags & (grain_flag::has_neighbour | grain_flag::near_shape)) == 0;
    const bool touched_grain =
        !kind.is_liquid && ((flags & grain_flag::touched_grain) != 0 || is_pressed(index));
    grain.previous_position = grain.position();
    const bool swells = !kind.is_liquid && age_solid(grain, kind, touched_grain, flags);
    bool moves = true;
    if (is_alone) {
      fly(index, grain, kind);
    } else {
      moves = take_motion(index, grain, kind, touched_grain, flags) || swells;
      if (!is_listed && has_strayed(grain, kind)) grain.drop_anchor();
    }
    if (moves) note_moving(grain, slot);
    const bool is_loose =
        !kind.piles && (flags & (grain_flag::near_moving_shape | grain_flag::has_neighbour)) == 0;
    if (is_loose || (moves && !contains(bounds_, grain.position())))
      results_.leaving.push_back(slot);
    return true;
  }

 private:
  /// Whether other grains push it, by more than rounding would.
  [[nodiscard]] bool is_pressed(GrainIndex index) const {
    return taxicab_length(set_.carry[index].velocity) > least_push_m_s_;
  }

  /// The usual case in a pile, at a fraction of the cost. False, with nothing changed, in any
  /// other.
  bool write_calm(GrainIndex index, std::uint8_t flags) {
    const GrainMotion motion = set_.motion[index];
    if (!may_be_calm_ || (flags & (grain_flag::near_moving_shape | grain_flag::spent)) != 0 ||
        !skin_.holds(motion, next_.step_s) || !is_pressed(index))
      return false;
    const std::uint32_t slot = set_.slot[index];
    GrainState& grain = set_.grains[slot];
    grain.previous_position = grain.position();
    grain.offset = motion.offset;
    grain.velocity = motion.velocity;
    grain.last_touch_tick = next_.tick;
    grain.locked_steps = next_locked_steps(grain.locked_steps, true, false);
    grain.took_substeps = true;
    set_.roles[index] = grain_role::listed | grain_role::calm;
    if (has_strayed(grain, set_.kind_of(index))) note_moving(grain, slot);
    return true;
  }

  /// Says whether it is still swelling.
  bool age_solid(GrainState& grain, const GrainKind& kind, bool touched_grain,
                 std::uint8_t flags) const {
    const bool touched_shape = (flags & grain_flag::touched_shape) != 0;
    grain.locked_steps = next_locked_steps(grain.locked_steps, touched_grain, touched_shape);
    grain.spin_rad_s = grain.locked_steps > 0 ? 0 : kind.step.spin_kept() * grain.spin_rad_s;
    const std::uint8_t full = GrainSize::full_grown(grain.id);
    if (grain.size >= full) return false;
    // An old one has been made of liquid, and a whole bed may be swelling with it.
    const bool is_slow = next_.tick - grain.birth_tick > 100 && 3 * grain.size > 2 * full;
    grain.size = std::min<int>(grain.size + (is_slow ? 1 : GrainSize::growth_per_step), full);
    return true;
  }

  /// In one step, so that free flight is the same to the bit in every mode.
  void fly(GrainIndex index, GrainState& grain, const GrainKind& kind) const {
    b2Vec2 position = grain.previous_position;
    b2Vec2 velocity = grain.took_substeps ? grain.velocity - kind.substep_lead() : grain.velocity;
    step_.flight_of(index).advance(position, velocity);
    grain.took_substeps = false;
    grain.anchor = position;
    grain.offset = {0, 0};
    grain.velocity = velocity;
  }

  /// A grain of sand can, as one of liquid can. `velocity` is that at the end of the step.
  [[nodiscard]] bool rests_on_liquid(const GrainState& grain, const GrainKind& kind,
                                     b2Vec2 velocity, std::uint8_t flags) const {
    const bool has_neighbour = (flags & grain_flag::has_neighbour) != 0;
    if (!kind.is_liquid) return has_liquid_ && has_neighbour;
    if (grain.density > 1.2F * self_density) return true;
    // Neighbours under pressure can hold up a drop from further off. It then does not gain speed.
    return has_neighbour && 16 * b2DistanceSquared(velocity, grain.velocity) <
                                kind.step.velocity_change().LengthSquared();
  }

  /// True if it is moving, or might be about to.
  bool take_motion(GrainIndex index, GrainState& grain, const GrainKind& kind, bool touched_grain,
                   std::uint8_t flags) {
    const b2Vec2 surprise =
        set_.motion[index].offset - grain.offset - next_.step_s * grain.velocity;
    if (surprise.LengthSquared() > kind.radius_m * kind.radius_m)
      undo_escape(step_, index, results_);
    b2Vec2 velocity = set_.motion[index].velocity;
    kind.step.limit_speed(velocity);
    const bool is_wet = rests_on_liquid(grain, kind, velocity, flags);
    grain.took_substeps = true;
    grain.offset = set_.motion[index].offset;
    grain.velocity = velocity;
    const bool is_supported = is_wet || touched_grain || (flags & grain_flag::touched_shape) != 0;
    if (is_supported) grain.last_touch_tick = next_.tick;
    if (kind.is_liquid && (flags & grain_flag::near_moving_shape) == 0)
      set_.memory(index).bathing_s = 0;
    return has_strayed(grain, kind) || !is_supported ||
           (kind.is_liquid && set_.memory(index).stiffness_scale < 1) ||
           !can_sleep(step_.flight_of(index));
  }

  void note_moving(const GrainState& grain, std::uint32_t slot) {
    const TileGrid::Tile tile = grid_.tile_at(grain.position());
    if (tile != tiles_[slot]) results_.crossed.push_back(slot);
    disturb(tile);
    const b2Vec2 travel = next_.step_s * grain.velocity;
    if (grid_.is_far(travel)) disturb(grid_.tile_at(grain.position() + travel));
  }

  /// Neighbours share tiles, and most are listed only once.
  void disturb(TileGrid::Tile tile) {
    if (std::exchange(recent_[tile % recent_.size()], tile + 1) != tile + 1)
      results_.disturbed.push_back(tile);
  }

  const GrainStep& step_;
  GrainArrays set_;
  TileGrid grid_;
  const TileGrid::Tile* tiles_;
  NeighbourList::Skin skin_;
  ShotClock next_;
  b2AABB bounds_;
  float least_push_m_s_;
  bool has_liquid_;
  bool may_be_calm_;
  ChunkResults& results_;
  RecentTiles& recent_;
};

}  // namespace

void ChunkResults::reserve(std::size_t moving_grains, std::size_t grains) {
  hits.reserve(moving_grains / 8);
  disturbed.reserve(grains);
  crossed.reserve(grains / 2 + moving_grains / 2);
  spent.reserve(moving_grains / 8);
  leaving.reserve(moving_grains == grains ? grains : moving_grains / 8);
  thrown.reserve(moving_grains / 2);
}

void ChunkResults::clear() {
  hits.clear();
  for (std::vector<std::uint32_t>* list : {&disturbed, &crossed, &spent, &leaving, &thrown})
    list->clear();
}

[[gnu::flatten]] void write_back(const GrainStep& step, GrainIndex first, GrainIndex end,
                                 const GrainStore& store, const NeighbourList& list,
                                 ChunkResults& results) {
  RecentTiles recent{};
  GrainWriter writer(step, store, list, results, recent);
  std::size_t awake = 0;
  for (GrainIndex index = first; index < end; ++index) awake += writer.write(index) ? 1 : 0;
  results.awake = awake;
}

}  // namespace salvo
