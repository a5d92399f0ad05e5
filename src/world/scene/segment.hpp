#pragma once

#include <box2d/b2_math.h>

#include <algorithm>
#include <optional>

namespace salvo {

struct Segment {
  b2Vec2 from;
  b2Vec2 to;

  [[nodiscard]] float distance_to(b2Vec2 point) const {
    const b2Vec2 along = to - from;
    const float square = along.LengthSquared();
    const float share =
        square > 0 ? std::clamp(b2Dot(point - from, along) / square, 0.0F, 1.0F) : 0;
    return b2Distance(from + share * along, point);
  }
  [[nodiscard]] std::optional<b2Vec2> crossing(const Segment& other) const {
    const float turn = b2Cross(to - from, other.to - other.from);
    if (turn == 0) return std::nullopt;
    const float share = b2Cross(other.from - from, other.to - other.from) / turn;
    const float others_share = b2Cross(other.from - from, to - from) / turn;
    if (std::min(share, others_share) < 0 || std::max(share, others_share) > 1) return std::nullopt;
    return from + share * (to - from);
  }
  [[nodiscard]] float distance_to(const Segment& other) const {
    if (crossing(other)) return 0;
    return std::min({distance_to(other.from), distance_to(other.to), other.distance_to(from),
                     other.distance_to(to)});
  }
};

}  // namespace salvo
