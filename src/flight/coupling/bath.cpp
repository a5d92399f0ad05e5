#include "flight/coupling/bath.hpp"

#include <algorithm>
#include <array>

namespace salvo {
namespace {

struct Mean {
  float sum = 0;
  float count = 0;

  void add(float value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] float value() const { return sum / count; }
};

}  // namespace

Bath::Bath(const GrainStep& step, std::span<const Bather> bathers, b2Vec2 up)
    : step_(step), up_(up) {
  constexpr float calm_m_s = 1.5F;
  Mean level;
  Mean density;
  Mean depth;
  Mean calm;
  std::array<Mean, 4> by_side;
  float highest_m = -b2_maxFloat;  // Of those under pressure.
  float surface_m = -b2_maxFloat;
  float least_density = b2_maxFloat;
  for (const Bather& bather : bathers) {
    if (!bather.is_wet) continue;
    const GrainIndex grain = bather.contact->grain();
    const GrainKind& kind = step.kind_of(grain);
    if (level.count == 0) filter_ = step.context.kinds.filter(step.set.kind[grain]);
    radius_m_ = std::max(radius_m_, kind.radius_m);
    level.add(bather.head_m);
    const float height_m = b2Dot(bather.position, up);
    surface_m = std::max(surface_m, height_m);
    if (bather.head_m > height_m) highest_m = std::max(highest_m, height_m);
    density.add(1 / kind.inverse_density);
    least_density = std::min(least_density, 1 / kind.inverse_density);
    depth.add(bather.head_m - height_m);
    calm.add(step.set.grain(grain).velocity.LengthSquared() < calm_m_s * calm_m_s ? 1 : 0);
    by_side.at(side_of(bather.contact->normal())).add(bather.head_m);
  }
  level_m_ = std::max(level.value(), highest_m);
  density_ = density.value();
  density_spread_ = density_ - least_density;
  mean_pressure_ = density_ * step.context.world.GetGravity().Length() * depth.value();
  is_overhead_ = by_side[top].count > 0;
  // With none on top of them, its surface is in sight.
  if (!is_overhead_) highest_head_m_ = surface_m + 3 * radius_m_;
  is_calm_ = calm.value() > 0.5F;
  // Pressure varies by about a fifth from one particle to the next.
  const float noise_m = 3 * radius_m_ + 0.2F * depth.value();
  for (const std::size_t side : {0, 1}) {
    const Mean& one = by_side.at(side);
    const Mean& other = by_side.at(side + 2);
    if (std::min(one.count, other.count) >= 6)
      is_uneven_.at(side) = std::abs(one.value() - other.value()) > noise_m;
  }
}

Bath::Side Bath::side_of(b2Vec2 normal) const {
  const float upward = b2Dot(normal, up_);
  const float across = b2Cross(normal, up_);
  if (std::abs(across) > std::abs(upward)) return across > 0 ? right : left;
  return upward > 0 ? top : bottom;
}

bool Bath::is_held_back(const Exposure& exposure) const {
  const std::array<bool, 4>& is_covered = exposure.is_covered;
  return (is_uneven_[0] && is_covered[bottom] && (is_covered[top] || exposure.emerges)) ||
         (is_uneven_[1] && is_covered[left] && is_covered[right]);
}

bool Bath::is_wet(b2Vec2 point, b2Vec2 normal, std::span<const Bather> bathers) const {
  const b2Vec2 probe = point + radius_m_ * normal;
  return std::ranges::any_of(bathers, [&](const Bather& bather) {
    return bather.is_wet && b2DistanceSquared(bather.position, probe) < 4 * radius_m_ * radius_m_ &&
           b2Dot(bather.position - point, normal) > -0.5F * radius_m_;
  });
}

bool Bath::is_open(b2Vec2 point, b2Vec2 normal, std::span<const Bather> bathers) const {
  return std::ranges::none_of(bathers, [&](const Bather& bather) {
    return b2Distance(bather.position, point + radius_m_ * normal) < 3.5F * radius_m_ &&
           b2Dot(bather.position - point, normal) > 0;
  });
}

bool Bath::is_covered(b2Vec2 point, b2Vec2 normal, const b2Fixture& own,
                      std::span<const Bather> bathers) const {
  const bool has_sand = std::ranges::any_of(bathers, [&](const Bather& bather) {
    const GrainKind& kind = step_.kind_of(bather.contact->grain());
    const float reach_m = 2 * (kind.radius_m + radius_m_);
    return !kind.is_liquid && b2DistanceSquared(bather.position, point) < reach_m * reach_m &&
           b2Dot(bather.position - point, normal) > 0;
  });
  if (has_sand) return true;
  // As a body lifts, particles take time to fill the gap under it.
  const float gap_m = (b2Dot(normal, up_) < -0.7F ? 8.0F : 3.0F) * radius_m_;
  const Sweep probe{point + 0.02F * radius_m_ * normal, point + gap_m * normal, 0.5F * radius_m_};
  bool is_found = false;
  step_.context.obstacles.for_each_near(probe, filter_, [&](const ObstaclePart& part) {
    if (part.fixture->GetBody() == own.GetBody() || part.fixture->IsSensor()) return true;
    const b2Vec2 from = b2MulT(part.pose, probe.from);
    const Outline::Nearest start = part.outline.nearest(from);
    is_found = start.distance_m < probe.radius_m ||
               part.outline.cast(from, start, b2MulT(part.pose.q, gap_m * normal), probe.radius_m);
    return !is_found;
  });
  return is_found;
}

bool Bath::is_inside_own(b2Vec2 point, const b2Fixture& own) const {
  bool is_inside = false;
  step_.context.obstacles.for_each_near(
      {point, point, radius_m_}, filter_, [&](const ObstaclePart& part) {
        is_inside = part.fixture != &own && part.fixture->GetBody() == own.GetBody() &&
                    part.outline.nearest(b2MulT(part.pose, point)).distance_m < 0.5F * radius_m_;
        return !is_inside;
      });
  return is_inside;
}

bool Bath::examine(const b2Body& body, std::span<const Bather> bathers, Exposure& exposure) const {
  constexpr float most_samples = 12;  // On one side.
  bool has_cover = false;
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
    has_cover |= holds(*edge->contact);
  const auto probe = [&](b2Vec2 point, b2Vec2 normal, const b2Fixture& fixture) {
    const float depth_m = level_m_ - b2Dot(point, up_);
    exposure.emerges |= depth_m < 0;
    if (depth_m < 0 || is_wet(point, normal, bathers)) return;
    const bool has_parts = body.GetFixtureList()->GetNext() != nullptr;
    if (has_parts && is_inside_own(point + 0.5F * radius_m_ * normal, fixture)) return;
    if (is_covered(point, normal, fixture, bathers)) {
      has_cover = exposure.is_covered.at(side_of(normal)) = true;
    } else {
      // The level is no surer than that, and a gap between particles is no air.
      exposure.is_dry |= depth_m > 4 * radius_m_ && is_open(point, normal, bathers);
    }
  };
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    if (fixture->IsSensor() || !filter_.may_meet(*fixture)) continue;
    const Corners outline(*fixture->GetShape(), body.GetTransform());
    const std::span<const b2Vec2> corners = outline.all();
    for (std::size_t i = 0; i < corners.size() && !exposure.is_dry; ++i) {
      b2Vec2 along = corners[(i + 1) % corners.size()] - corners[i];
      const float length_m = along.Normalize();
      const auto samples = static_cast<int>(std::min(length_m / (3 * radius_m_) + 1, most_samples));
      for (int sample = 0; sample < samples; ++sample) {
        const float at_m =
            (static_cast<float>(sample) + 0.5F) * length_m / static_cast<float>(samples);
        probe(corners[i] + at_m * along, -along.Skew(), *fixture);
      }
    }
  }
  return has_cover;
}

}  // namespace salvo
