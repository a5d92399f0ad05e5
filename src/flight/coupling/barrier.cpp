#include "flight/coupling/barrier.hpp"

#include <cmath>

namespace salvo {
namespace {

/// To where a point of the part's frame is now, as far as static shapes allow.
void carry_to(GrainState& grain, const ObstaclePart& part, b2Vec2 local,
              const ShotContext& context) {
  grain.move_to(stop_at_static(context.obstacles, context.filter_of(grain.handle()),
                               grain.position(), part.fixture->GetBody()->GetWorldPoint(local),
                               context.kinds[grain.kind].radius_m));
}

/// The first one-sided link above a point shows its back if the point is inside the ground. This
/// gives how far along the way that link is. `serial` chooses one obstacle.
std::optional<float> way_out(b2Vec2 from, b2Vec2 to, const ShotFilter& filter,
                             const ShotContext& context, std::optional<std::uint64_t> serial = {}) {
  b2RayCastOutput first{{0, 0}, 1};
  bool is_inside = false;
  context.obstacles.for_each_near({from, to, 0}, filter, [&](const ObstaclePart& part) {
    if (part.serial != serial.value_or(part.serial) || !part.outline.is_one_sided() ||
        !filter.is_stopped_by(*part.fixture))
      return true;
    b2EdgeShape link = edge_of(*part.fixture->GetShape(), part.child);
    link.m_oneSided = false;
    if (link.RayCast(&first, {from, to, first.fraction}, part.pose, 0))
      is_inside = part.outline.hides_front_from(b2MulT(part.pose, from));
    return true;
  });
  return is_inside ? std::optional(first.fraction) : std::nullopt;
}

}  // namespace

bool is_under_ground(b2Vec2 point, const ShotFilter& filter, const ShotContext& context) {
  const b2Vec2 up = up_in(context.world);
  const b2Vec2 far = 2 * b2Dot(b2Abs(up), context.def.bounds.GetExtents()) * up;
  if (!way_out(point, point + far, filter, context)) return false;
  // Under a one-way platform there is a floor.
  return stop_at_static(context.obstacles, filter, point, point - far, b2_linearSlop) ==
         point - far;
}

bool keep_in_front(GrainState& grain, const ObstaclePart& part, b2Vec2 local,
                   const ShotContext& context) {
  const b2Vec2 now = part.fixture->GetBody()->GetLocalPoint(grain.position());
  if (const auto stop = barrier_stop(part.outline, local, part.outline.nearest(local), now,
                                     context.kinds[grain.kind].radius_m))
    carry_to(grain, part, *stop, context);
  constexpr float usual_error_m = 0.05F;
  return b2Distance(local, now) > usual_error_m;
}

bool undo_crossings(GrainState& grain, const ObstacleSet& obstacles, Crossings crossings,
                    const ShotContext& context) {
  const ShotFilter filter = context.filter_of(grain.handle());
  const Sweep path{grain.previous_position, grain.position(), context.kinds[grain.kind].radius_m};
  const ObstaclePart* first = nullptr;
  std::optional<Stop> earliest;
  obstacles.for_each_near(path, filter, [&](const ObstaclePart& part) {
    const bool counts = crossings == Crossings::of_moving ? part.moves() : part.runaway;
    if (!counts || !filter.is_stopped_by(*part.fixture)) return true;
    const auto stop = first_stop(path, part.outline, part.motion(), [&](float distance_m) {
      return barrier_distance_m(part.outline, distance_m, path.radius_m);
    });
    if (stop && (!earliest || stop->fraction < earliest->fraction)) {
      first = &part;
      earliest = stop;
    }
    return true;
  });
  if (first != nullptr) carry_to(grain, *first, earliest->point, context);
  return first != nullptr;
}

bool lift_out(GrainState& grain, const ObstacleSet::Upheaval& upheaval,
              const ShotContext& context) {
  const b2Vec2 from = grain.position();
  b2Vec2 up = -context.world.GetGravity();
  if (!contains(upheaval.box, from) || up.Normalize() == 0) return false;
  const ShotFilter filter = context.filter_of(grain.handle());
  const float reach_m = 2 * b2Dot(b2Abs(up), upheaval.box.GetExtents());
  const std::optional<float> fraction =
      way_out(from, from + reach_m * up, filter, context, upheaval.serial);
  if (!fraction) return false;
  const float radius_m = context.kinds[grain.kind].radius_m;
  const float depth_m = *fraction * reach_m;
  const b2Vec2 out = from + (depth_m + radius_m) * up;
  grain.move_to(stop_at_static(context.obstacles, filter, out, out + depth_m * up, radius_m));
  grain.previous_position = grain.position();
  grain.size = GrainSize::least;  // It swells among those that are there.
  return true;
}

}  // namespace salvo
