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
  // Seen from a turning shape the path is curved, so it is followed in pieces.
  constexpr float turn_per_piece_rad = 0.05F;
  const ShotFilter filter = context.filter_of(grain.handle());
  const Sweep path{grain.previous_position, grain.position(), context.kinds[grain.kind].radius_m};
  const ObstaclePart* first = nullptr;
  float first_fraction = 2;
  b2Vec2 first_stop(0, 0);
  obstacles.for_each_near(path, filter, [&](const ObstaclePart& part) {
    const bool counts = crossings == Crossings::of_moving ? part.moves() : part.runaway;
    if (!counts || !filter.is_stopped_by(*part.fixture)) return true;
    const b2Sweep motion = part.motion();
    const float pieces = std::floor(std::abs(motion.a - motion.a0) / turn_per_piece_rad) + 1;
    b2Vec2 from = b2MulT(part.pose, path.from);
    for (int piece = 1; piece <= static_cast<int>(pieces); ++piece) {
      const float end = static_cast<float>(piece) / pieces;
      b2Transform pose;
      motion.GetTransform(&pose, end);
      const b2Vec2 to = b2MulT(pose, path.at(end));
      if (const auto stop =
              barrier_stop(part.outline, from, part.outline.nearest(from), to, path.radius_m)) {
        const float fraction = end - b2Distance(*stop, to) / b2Distance(from, to) / pieces;
        if (fraction < first_fraction) {
          first = &part;
          first_fraction = fraction;
          first_stop = *stop;
        }
        break;
      }
      from = to;
    }
    return true;
  });
  if (first != nullptr) carry_to(grain, *first, first_stop, context);
  return first != nullptr;
}

}  // namespace salvo
