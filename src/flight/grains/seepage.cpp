#include "flight/grains/seepage.hpp"

#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <array>

namespace salvo {
namespace {

/// The liquid takes time to get in.
constexpr float fastest_lift_m_s = 0.6F;

bool is_near_ground(const GrainStep& step, const ShotFilter& filter, b2Vec2 point, float gap_m) {
  bool is_near = false;
  step.context.obstacles.for_each_near(
      {point, point, gap_m}, filter, [&](const ObstaclePart& part) {
        is_near = !part.moves() && filter.is_stopped_by(*part.fixture) &&
                  part.outline.nearest(b2MulT(part.pose, point)).distance_m < gap_m;
        return !is_near;
      });
  return is_near;
}

}  // namespace

void Seepage::reserve(std::size_t contacts) {
  wet_.reserve(contacts);
  gaps_.reserve(contacts / 8);
}

void Seepage::clear() {
  wet_.clear();
  gaps_.clear();
}

void Seepage::note(const GrainStep& step, const ShapeContact& contact) {
  const b2Fixture& fixture = *contact.part().fixture;
  if (step.kind_of(contact.grain()).is_liquid && fixture.GetType() == b2Shape::e_polygon &&
      fixture.GetBody()->GetType() == b2_dynamicBody)
    wet_.push_back(
        {static_cast<std::uint64_t>(contact.part().number) << 32U | wet_.size(), &contact});
}

void Seepage::find_gaps(const GrainStep& step) {
  up_ = -step.context.world.GetGravity();
  if (up_.Normalize() == 0) return;
  std::sort(wet_.begin(), wet_.end(),
            [](const WetContact& a, const WetContact& b) { return a.order < b.order; });
  for (auto first = wet_.begin(); first != wet_.end();) {
    const auto end = std::find_if(first, wet_.end(), [&](const WetContact& wet) {
      return &wet.contact->part() != &first->contact->part();
    });
    find_gap(step, {first, end});
    first = end;
  }
}

void Seepage::find_gap(const GrainStep& step, std::span<const WetContact> contacts) {
  const ObstaclePart& part = contacts.front().contact->part();
  const auto& polygon = static_cast<const b2PolygonShape&>(*part.fixture->GetShape());
  const b2Vec2 up = b2MulT(part.pose.q, up_);
  const auto is_lower = [&](b2Vec2 a, b2Vec2 b) { return b2Dot(a, up) < b2Dot(b, up); };
  const b2Vec2* normal =
      std::min_element(polygon.m_normals, polygon.m_normals + polygon.m_count, is_lower);
  if (b2Dot(*normal, up) > -0.9F) return;
  const std::ptrdiff_t face = normal - polygon.m_normals;
  const std::array ends{polygon.m_vertices[face], polygon.m_vertices[(face + 1) % polygon.m_count]};
  const b2Vec2 middle = 0.5F * (ends[0] + ends[1]);

  const GrainIndex sample = contacts.front().contact->grain();
  const float radius_m = step.kind_of(sample).radius_m;
  std::array<bool, 2> is_wet{};
  float depth_m = 0;
  for (const auto [order, contact] : contacts) {
    // Spray and a film that clings are under no pressure.
    if (step.set.grain(contact->grain()).density < 0.9F) continue;
    const b2Vec2 place = contact->local_position();
    depth_m = std::max(depth_m, b2Dot(place - middle, up) + radius_m);
    // Beside an end, and not over it as in a bucket.
    for (std::size_t end = 0; end < ends.size(); ++end) {
      const b2Vec2 beyond = place - ends.at(end);
      is_wet.at(end) |= beyond.Length() < 4 * radius_m && b2Dot(beyond, ends.at(end) - middle) > 0;
    }
  }
  const b2Vec2 top =
      *std::max_element(polygon.m_vertices, polygon.m_vertices + polygon.m_count, is_lower);
  const float share = std::min(depth_m / b2Dot(top - middle, up), 1.0F);
  // A dam is wet at one end only, but so is a crate that is drowned against another.
  const bool is_drowned = share == 1 && depth_m > 4 * radius_m;
  if (std::count(is_wet.begin(), is_wet.end(), true) < (is_drowned ? 1 : 2)) return;
  const ShotFilter& filter = step.context.kinds.filter(step.set.kind[sample]);
  // The longer the gap, the wider it must be for particles to flow freely.
  const float gap_m = std::clamp(b2Distance(middle, ends[0]), 6 * radius_m, 15 * radius_m);
  for (const b2Vec2 point : {middle, ends[0], ends[1]}) {
    if (!is_near_ground(step, filter, b2Mul(part.pose, point), gap_m)) return;
  }

  b2MassData displaced{};
  polygon.ComputeMass(&displaced, 1 / step.kind_of(sample).inverse_density);
  gaps_.push_back({contacts, b2Mul(part.pose, middle) - part.centre,
                   share * displaced.mass * step.context.world.GetGravity().Length()});
}

void Seepage::solve(const GrainStep& step, BodyCopies& bodies) const {
  for (const Gap& gap : gaps_) {
    float missing = gap.buoyancy_n * step.rules.substep_s();
    for (const auto [order, contact] : gap.contacts)
      missing += step.kind_of(contact->grain()).mass_kg * b2Dot(contact->latest_push(step), up_);
    BodyCopy& body = bodies[gap.contacts.front().contact->body()];
    const float to_fastest =
        (fastest_lift_m_s - b2Dot(body.velocity_at(gap.arm), up_)) / body.response(gap.arm, up_);
    const Impulse lift = Impulse::at(gap.arm, std::max(std::min(missing, to_fastest), 0.0F) * up_);
    body.apply(lift);
    body.owed += lift;
  }
}

}  // namespace salvo
