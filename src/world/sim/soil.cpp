#include "world/sim/soil.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "flight/geometry/boxes.hpp"
#include "world/scene/shipped.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

/// Grains settle in rounds, so that a tile is meshed once for many.
constexpr std::uint64_t ticks_per_settling = 8;
constexpr std::uint64_t ticks_per_treading = 8 * ticks_per_settling;
constexpr std::size_t most_settled_at_once = 64;
constexpr float resting_m_s = 0.5F;
constexpr std::uint32_t least_age_to_settle = 30;
constexpr std::uint32_t age_to_be_trodden_in = 5 * ticks_per_second;

/// How a grain's earth is shared among the columns round it.
constexpr std::array<float, 7> layer_profile{0, 1, 2, 2.5F, 2, 1, 0};
constexpr float most_rise_m = 0.09F;
/// The ground stops this far below the centre of a shot that lies on it, and so lifts it.
constexpr float least_headroom_m = 0.035F;

/// A thin heap on a floor, by the columns of samples that it spans.
struct SoilLayer {
  static constexpr auto columns = static_cast<int>(layer_profile.size());

  /// It follows the floor under a grain out to each side, as far as a wall or a drop.
  SoilLayer(const earth::Field& ground, b2Vec2 grain, float radius_m)
      : centre(grain), first(earth::sample_at(grain).x - columns / 2) {
    constexpr float steepest_m = 1.6F * earth::cell_m;
    floors[columns / 2] =
        ground.floor_in(first + columns / 2, grain.y - 2.2F * radius_m - 0.1F, grain.y + radius_m);
    for (const int side : {-1, 1}) {
      for (int column = columns / 2 + side;
           column >= 0 && column < columns && floors.at(column - side); column += side)
        floors.at(column) = ground.floor_in(first + column, *floors.at(column - side) - steepest_m,
                                            *floors.at(column - side) + steepest_m);
    }
    centre.y = floors[columns / 2].value_or(0);
  }

  [[nodiscard]] float x_of(int column) const { return earth::place_of({first + column, 0}).x; }
  /// At the most. Precondition: it has a floor.
  [[nodiscard]] b2Vec2 top_of(int column) const {
    return {x_of(column), *floors.at(column) + most_rise_m};
  }
  /// Not at the edge of a drop, where it would grow into a spike.
  [[nodiscard]] bool can_rise(int column, const earth::Field& ground) const {
    const auto is_backed = [&](int next) {
      return floors.at(next) || ground.is_solid_at({x_of(next), top_of(column).y});
    };
    return floors.at(column) && is_backed(column - 1) && is_backed(column + 1);
  }

  /// The column to the left of `x`, the share of the way to the next, and the floor there.
  struct Place {
    int left;
    float share;
    std::optional<float> floor_m;
  };
  [[nodiscard]] Place place_at(float x) const {
    const float along = std::clamp((x - x_of(0)) / earth::cell_m, 0.0F, columns - 1.0F);
    const int left = std::min(static_cast<int>(along), columns - 2);
    const float share = along - static_cast<float>(left);
    const auto& [low, high] = std::tie(floors.at(left), floors.at(left + 1));
    if (low && high) return {left, share, std::lerp(*low, *high, share)};
    return {left, share, low ? low : high};
  }

  void stay_below(b2Vec2 point) {
    const auto [left, share, floor_m] = place_at(point.x);
    if (!floor_m || point.y < *floor_m - earth::cell_m) return;
    for (const int column : {left, left + 1})
      rises.at(column) = std::clamp(point.y - *floor_m - least_headroom_m, 0.0F, rises.at(column));
  }

  [[nodiscard]] b2AABB box() const { return {centre - b2Vec2(1, 1.4F), centre + b2Vec2(1, 1.4F)}; }
  bool operator()(b2Vec2 point) const {
    const auto [left, share, floor_m] = place_at(point.x);
    const float rise_m = std::lerp(rises.at(left), rises.at(left + 1), share);
    return floor_m && rise_m > 0 && point.y <= *floor_m + rise_m && point.y >= *floor_m - 0.01F;
  }

  b2Vec2 centre;
  std::int32_t first;
  std::array<std::optional<float>, columns> floors{};
  std::array<float, columns> rises{};
};

}  // namespace

double Soil::area_of_grain_m2(const ShotKind& kind) {
  constexpr double radius_of_a_cell_m = 0.115;
  return earth::cell_m2 * kind.radius_m * kind.radius_m / (radius_of_a_cell_m * radius_of_a_cell_m);
}

void Soil::expect_digging() {
  if (!kind_) kind_ = kinds_.shipped(substance::soil, std::nullopt, shots_);
  thrown_.reserve(2 * max_thrown_at_once);
  resting_.reserve(max_live);
  laid_.reserve(most_settled_at_once);
}

void Soil::throw_up(const Earth::Spoil& spoil, float share, Launch velocity_from) {
  packed_m2_ += spoil.area_m2;
  if (spoil.places.empty()) return;
  const float chance =
      std::min(share, max_thrown_at_once / static_cast<float>(spoil.places.size()));
  for (const b2Vec2 place : spoil.places) {
    if (random_.between(0, 1) >= chance || thrown_.size() >= max_live) continue;
    thrown_.push_back({.position = place, .velocity = velocity_from(place, random_)});
  }
}

void Soil::tick(std::uint64_t tick) {
  if (!thrown_.empty()) fire_thrown();
  if (std::ranges::none_of(kinds_.all(), &ProjectileDef::settles)) return;
  for (const Ending& ending : shots_.endings()) {
    if (kinds_[ending.shot.kind].settles) lost_m2_ += area_of_grain_m2(kinds_[ending.shot.kind]);
  }
  // Once all have slept and none could settle, there is no more to look for.
  may_settle_ |= shots_.grains_awake() > 0;
  if (tick % ticks_per_settling != 0 || !may_settle_) return;
  const bool treads = tick % ticks_per_treading == 0;
  may_settle_ = !treads;
  settle(treads);
}

void Soil::fire_thrown() {
  expect_digging();
  for (ShotDef& grain : thrown_) {
    if (!kind_ || shots_.count({*kind_, Storage::grain}) >= max_live) break;
    grain.kind = *kind_;
    if (!is_near_prop(world_, grain.position, 0.6F * kinds_[*kind_].radius_m) && shots_.fire(grain))
      packed_m2_ -= area_of_grain_m2(kinds_[*kind_]);
  }
  thrown_.clear();
}

void Soil::settle(bool treads) {
  if (earth_.area_m2() == 0) return;
  resting_.clear();
  for (KindId kind = 0; kind < kinds_.size(); ++kind) {
    if (!kinds_[kind].settles || shots_.count({kind, Storage::grain}) == 0) continue;
    shots_.for_each({kind, Storage::grain}, [&](const Shot& grain) {
      if (grain.age_ticks >= least_age_to_settle && grain.velocity.Length() < resting_m_s)
        resting_.push_back(grain);
    });
  }
  laid_.clear();
  for (const Shot& grain : resting_) {
    // Two layers on one spot would rise too far at once.
    const auto is_beside = [&](b2Vec2 other) {
      return b2Distance(other, grain.position) < 4 * earth::cell_m;
    };
    if (laid_.size() == most_settled_at_once || std::ranges::any_of(laid_, is_beside)) continue;
    if (lay_down(grain)) {
      laid_.push_back(grain.position);
    } else if (!treads || !is_trodden_in(grain)) {
      continue;
    }
    packed_m2_ += area_of_grain_m2(kinds_[grain.kind]);
    shots_.end(grain.handle());
  }
  packed_m2_ -= earth_.finish_layers();
  for (const b2Vec2 place : laid_) lift_buried(place);
}

/// A layer can close a crack that a grain is wedged in. Soil is then part of the ground, and any
/// other grain is squeezed up to the first open place.
void Soil::lift_buried(b2Vec2 place) {
  constexpr float sunk_m = 0.01F;
  constexpr int most_steps = 1000;
  const auto is_in_ground = [&](b2Vec2 point, float margin_m) {
    return is_near_prop(world_, point, margin_m,
                        [](b2Body& body) { return body.GetType() == b2_staticBody; });
  };
  shots_.visit_within(inflated({place, place}, 1.5F), [&](const Shot& shot) {
    if (!is_grain(shots_.kind(shot.kind)) || !is_in_ground(shot.position, sunk_m)) return;
    const float left_s = shots_.seconds_left(shot);
    shots_.end(shot.handle());
    if (kinds_[shot.kind].settles) {
      packed_m2_ += area_of_grain_m2(kinds_[shot.kind]);
      return;
    }
    b2Vec2 free = shot.position;
    for (int step = 0; step < most_steps && is_in_ground(free, 4 * sunk_m); ++step)
      free.y += 5 * sunk_m;
    shots_.fire({.kind = shot.kind, .position = free, .lifetime_s = left_s});
  });
}

bool Soil::is_trodden_in(const Shot& grain) {
  const float radius_m = kinds_[grain.kind].radius_m;
  const auto is_earth = [&](b2Body& body) { return earth_.owns(*body.GetFixtureList()); };
  const bool is_on_earth = is_near_prop(world_, grain.position, 1.5F * radius_m, is_earth);
  const bool is_by_clod = is_on_earth && is_near_prop(world_, grain.position, 1, [&](b2Body& body) {
                            return body.GetType() == b2_dynamicBody && is_earth(body);
                          });
  // A heap stays, or it would drain away through its foot. The crumbs round a clod are no heap.
  const int most_together = is_by_clod ? 120 : 6;
  int together = 0;
  int touching = -1;
  bool is_wet = false;
  shots_.visit_within(inflated({grain.position, grain.position}, (is_by_clod ? 24 : 8) * radius_m),
                      [&](const Shot& other) {
                        const ProjectileDef& kind = kinds_[other.kind];
                        const bool touches = b2Distance(other.position, grain.position) <
                                             1.2F * (radius_m + kind.radius_m);
                        together += kind.settles ? 1 : 0;
                        touching += touches && !kind.liquid ? 1 : 0;
                        is_wet |= touches && kind.liquid;
                      });
  const bool hangs = is_wet && touching < 2;
  if (!hangs && !(is_on_earth && together <= most_together)) return false;
  may_settle_ = true;
  return grain.age_ticks >= age_to_be_trodden_in;
}

bool Soil::lay_down(const Shot& grain) {
  const earth::Field& ground = earth_.landscape().earth;
  const float radius_m = kinds_[grain.kind].radius_m;
  SoilLayer layer(ground, grain.position, radius_m);
  float total = 0;
  for (int column = 1; column + 1 < SoilLayer::columns; ++column) {
    // Ground that rose under a body would tip it.
    if (layer.can_rise(column, ground) &&
        !is_near_prop(world_, layer.top_of(column), 1.2F * earth::cell_m,
                      [](b2Body& body) { return body.GetType() == b2_dynamicBody; }))
      total += layer.rises.at(column) = layer_profile.at(column);
  }
  if (total == 0) return false;
  const auto area_m2 = static_cast<float>(area_of_grain_m2(kinds_[grain.kind]));
  for (float& rise : layer.rises)
    rise = std::min(rise / total * area_m2 / earth::cell_m, most_rise_m);
  shots_.visit_within(layer.box(), [&](const Shot& other) {
    if (other.id != grain.id) layer.stay_below(other.position);
  });
  earth_.add_layer(earth::stencil_of(layer));
  return true;
}

}  // namespace salvo
