#include "world/earth/field.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "flight/geometry/boxes.hpp"
#include "support/random.hpp"

namespace salvo::earth {
namespace {

/// By the index of a sample's `crossings`.
constexpr std::array<Index, 2> grid_axes{{{1, 0}, {0, 1}}};
/// No crossing is nearer to a sample than this, in units, or Box2D would weld the two corners.
constexpr int least_crossing = 8;

std::uint64_t hash_of(const Tile& tile) {
  return tile.mesh.hash == 0 ? 0
                             : mix(tile.mesh.hash + mix(static_cast<std::uint64_t>(tile.index.x)) +
                                   static_cast<std::uint64_t>(tile.index.y));
}

}  // namespace

/// Makes what a stencil covers solid, or empty. It first moves the crossings, which needs the
/// samples as they were, and then turns the samples over. A block is the part in one tile.
class Field::Painter {
 public:
  Painter(Field& field, const Stencil& stencil, bool solid, Crust crust,
          std::vector<Index>* changed)
      : field_(field), stencil_(stencil), solid_(solid), crust_(crust), changed_(changed) {}

  /// Precondition: the blocks to its left and below it have been done, and no others.
  void paint_block(Index low, Index high) {
    for (int x = 0; x <= high.x - low.x + 1; ++x) {
      for (int y = 0; y <= high.y - low.y + 1; ++y) {
        State& state = states_[x][y];
        state.had_it = samples_[low + Index{x, y}].is_solid == solid_;
        state.has_it = state.had_it || covers(place_of(low + Index{x, y}));
      }
    }
    for (int x = 0; x <= high.x - low.x; ++x) {
      for (int y = 0; y <= high.y - low.y; ++y) {
        const Index sample = low + Index{x, y};
        const State state = states_[x][y];
        move_crossing(sample, 0, state, states_[x + 1][y]);
        move_crossing(sample, 1, state, states_[x][y + 1]);
        if (state.has_it == state.had_it) continue;
        field_.touch(sample, !solid_).is_solid = solid_;
        if (changed_ != nullptr) changed_->push_back(sample);
      }
    }
  }

 private:
  /// Whether a sample was as the stencil makes them, and whether it is now.
  struct State {
    bool had_it;
    bool has_it;
  };

  [[nodiscard]] bool covers(b2Vec2 point) const {
    return contains(stencil_.box, point) && stencil_.covers(point);
  }

  void move_crossing(Index sample, std::size_t axis, State first, State second) {
    if (first.has_it == second.has_it) return;
    // Distances are from the end that is as the stencil makes it.
    const auto along = [&](int distance) {
      return first.has_it ? distance : units_per_cell - distance;
    };
    const Index step = grid_axes.at(axis);
    const auto covers_at = [&](int distance) {
      return covers(place_of(sample) +
                    unit_m * static_cast<float>(along(distance)) *
                        b2Vec2(static_cast<float>(step.x), static_cast<float>(step.y)));
    };
    const bool had_crossing = first.had_it || second.had_it;
    int reached = had_crossing ? along(samples_[sample].crossings.at(axis)) : 0;
    if (had_crossing && !covers_at(reached + 1)) return;
    for (int beyond = units_per_cell; beyond - reached > 1;) {
      const int middle = (reached + beyond) / 2;
      (covers_at(middle) ? reached : beyond) = middle;
    }
    field_.touch(sample, !solid_).crossings.at(axis) = static_cast<std::uint8_t>(
        std::clamp(along(reached), least_crossing, units_per_cell - least_crossing));
    field_.touch(first.has_it == solid_ ? sample : sample + step, !solid_).crust = crust_;
  }

  Field& field_;
  const Stencil& stencil_;
  bool solid_;
  Crust crust_;
  std::vector<Index>* changed_;
  Cursor<Tiles> samples_ = field_.cursor();
  std::array<std::array<State, Tile::cells + 1>, Tile::cells + 1> states_{};
};

void Field::paint(const Stencil& stencil, bool solid, Crust crust, std::vector<Index>* changed) {
  if (solid && tiles_.size() >= max_tiles) return;
  const Index low = sample_at(stencil.box.lowerBound) + Index{-1, -1};
  const Index high = sample_at(stencil.box.upperBound) + Index{1, 1};
  const auto last_in_tile = [](std::int32_t first, std::int32_t last) {
    return std::min(first | (Tile::cells - 1), last);
  };
  Painter painter(*this, stencil, solid, crust, changed);
  for (std::int32_t x = low.x; x <= high.x; x = last_in_tile(x, high.x) + 1) {
    for (std::int32_t y = low.y; y <= high.y; y = last_in_tile(y, high.y) + 1) {
      // Every solid sample has tiles to its left and below it, so a cut need not look elsewhere.
      if (solid || tiles_.contains(Tile::holding({x, y})))
        painter.paint_block({x, y}, {last_in_tile(x, high.x), last_in_tile(y, high.y)});
    }
  }
}

Sample& Field::touch(Index sample, bool digs) {
  const Index own = Tile::holding(sample);
  const Index first = Tile::holding(sample + Index{-1, -1});
  const auto mark = [&](Index index) -> Tile& {
    Tile& tile = tiles_[index];
    tile.index = index;
    if (!std::exchange(tile.is_stale, true)) stale_.push_back(index);
    if ((digs || is_in_play_) && !std::exchange(tile.has_changed, true))
      tile.undug = tile.mesh.pieces;
    return tile;
  };
  for (Index index = first; index.x <= own.x; ++index.x) {
    for (index.y = first.y; index.y <= own.y; ++index.y) {
      if (index != own) mark(index);
    }
  }
  return mark(own).samples[Tile::slot_of(sample)];
}

void Field::set_crust(const Stencil& stencil, Crust crust) {
  auto samples = cursor();
  // It accepts none, and so visits all.
  std::ignore =
      find_solid({stencil.box, [&](b2Vec2 place) {
                    const Index sample = sample_at(place);
                    const bool is_surface = !samples[sample + Index{0, 1}].is_solid ||
                                            !samples[sample + Index{-1, 0}].is_solid ||
                                            !samples[sample + Index{1, 0}].is_solid;
                    if (is_surface && samples[sample].crust != crust && stencil.covers(place))
                      touch(sample, false).crust = crust;
                    return false;
                  }});
}

Field Field::take(std::span<const Index> part) {
  Field taken;
  auto samples = cursor();
  for (const Index sample : part) {
    Sample& copy = taken.touch(sample, false) = samples[sample];
    copy.label = Sample::Label::none;
    for (std::size_t axis = 0; axis < grid_axes.size(); ++axis) {
      const Index before{sample.x - grid_axes.at(axis).x, sample.y - grid_axes.at(axis).y};
      taken.touch(before, false).crossings.at(axis) = samples[before].crossings.at(axis);
    }
  }
  erase(part);
  return taken;
}

void Field::erase(std::span<const Index> part) {
  for (const Index sample : part) touch(sample, true).is_solid = false;
}

void Field::remesh(Mesher& mesher, CallbackRef<void(const Tile&)> visit) {
  if (stale_.empty()) return;
  Mesher::Samples block;
  for (const Index index : stale_) {
    Tile& tile = tiles_.at(index);
    auto own = cursor();
    auto above = cursor();
    for (int x = 0; x <= Tile::cells; ++x) {
      const Index foot = tile.first_sample() + Index{x, 0};
      if (const Sample* column = own.find(foot)) {
        std::copy_n(column, Tile::cells, block[x].begin());
      } else {
        block[x] = {};
      }
      block[x].back() = above[foot + Index{0, Tile::cells}];
    }
    twice_area_ -= tile.mesh.twice_area;
    hash_ -= hash_of(tile);
    mesher.make(block, tile.mesh);
    twice_area_ += tile.mesh.twice_area;
    hash_ += hash_of(tile);
    tile.is_stale = false;
    visit(tile);
  }
  stale_.clear();
}

std::optional<float> Field::floor_in(std::int32_t column, float low_m, float high_m) const {
  auto samples = cursor();
  for (std::int32_t y = sample_at({0, high_m}).y; y >= sample_at({0, low_m}).y - 1; --y) {
    const Sample sample = samples[{column, y}];
    if (!sample.is_solid || samples[{column, y + 1}].is_solid) continue;
    const float floor_m =
        place_of({column, y}).y + unit_m * static_cast<float>(sample.crossings[1]);
    if (floor_m >= low_m && floor_m <= high_m) return floor_m;
  }
  return std::nullopt;
}

std::optional<Index> Field::find_solid(const Stencil& stencil) const {
  const Index low = sample_at(stencil.box.lowerBound);
  const Index high = sample_at(stencil.box.upperBound);
  std::optional<Index> found;
  for_each_tile_in(stencil.box, [&](const Tile& tile) {
    const Index first = tile.first_sample();
    for (std::int32_t x = std::max(first.x, low.x);
         !found && x <= std::min(first.x + Tile::cells - 1, high.x); ++x) {
      for (std::int32_t y = std::max(first.y, low.y);
           !found && y <= std::min(first.y + Tile::cells - 1, high.y); ++y) {
        if (tile.samples[Tile::slot_of({x, y})].is_solid && stencil.covers(place_of({x, y})))
          found = Index{x, y};
      }
    }
  });
  return found;
}

void Field::for_each_tile_in(const b2AABB& box, CallbackRef<void(const Tile&)> visit) const {
  const b2AABB near = overlap_of(box, inflated({{0, 0}, {0, 0}}, 3 * max_coordinate_m));
  if (!near.IsValid()) return;
  const Index low = Tile::holding(sample_at(near.lowerBound) + Index{-1, -1});
  const Index high = Tile::holding(sample_at(near.upperBound));
  for (auto tile = tiles_.lower_bound(low); tile != tiles_.end() && tile->first.x <= high.x;
       ++tile) {
    if (tile->first.y >= low.y && tile->first.y <= high.y) visit(tile->second);
  }
}

}  // namespace salvo::earth
