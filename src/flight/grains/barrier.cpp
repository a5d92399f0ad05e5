#include "flight/grains/barrier.hpp"

#include <cmath>

namespace salvo {
namespace {

/// To where a point of the part's frame is now, as far as static shapes allow.
void carry_to(GrainState& grain, const ObstaclePart& part, b2Vec2 local,
              const ShotContext& context) {
  grain.anchor = stop_at_static(context.obstacles, context.filter_of(grain.handle()),
                                grain.position(), part.fixture->GetBody()->GetWorldPoint(local),
                                context.kinds[grain.kind].radius_m);
  grain.offset = {0, 0};
}

}  // namespace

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

}  // namespace salvo
