#pragma once

#include <box2d/b2_collision.h>

#include <map>
#include <optional>
#include <salvo/pool/light_types.hpp>
#include <span>
#include <vector>

#include "world/earth/mesher.hpp"
#include "world/earth/tile.hpp"

namespace salvo::earth {

/// Any shape, as a test of points and a box that holds all that pass it.
struct Stencil {
  b2AABB box;
  CallbackRef<bool(b2Vec2)> covers;
};

/// A mass of ground, of any shape and in any number of parts. It has tiles only where it is.
class Field {
 public:
  /// Past this it grows no further. That is half a square kilometre, in 28 MB.
  static constexpr std::size_t max_tiles = 8192;

  /// Reads and writes samples, and is quick while they stay in one tile. Make one for each search.
  template <class Tiles>
  class Cursor {
   public:
    explicit Cursor(Tiles& tiles) : tiles_(tiles) {}

    /// Null where there is no tile.
    auto* find(Index sample) {
      if (const Index index = Tile::holding(sample); tile_ == nullptr || tile_->index != index) {
        const auto found = tiles_.find(index);
        tile_ = found == tiles_.end() ? nullptr : &found->second;
      }
      return tile_ == nullptr ? nullptr : &tile_->samples[Tile::slot_of(sample)];
    }
    Sample operator[](Index sample) {
      const Sample* found = find(sample);
      return found == nullptr ? Sample() : *found;
    }

   private:
    Tiles& tiles_;
    decltype(&std::declval<Tiles&>().begin()->second) tile_ = nullptr;
  };
  using Tiles = std::map<Index, Tile>;
  [[nodiscard]] Cursor<Tiles> cursor() { return Cursor(tiles_); }
  [[nodiscard]] Cursor<const Tiles> cursor() const { return Cursor(tiles_); }

  /// Each gives `crust` to the surface that it makes, and lists the samples that it turns over in
  /// `changed`, if that is given.
  void add(const Stencil& stencil, Crust crust, std::vector<Index>* changed = nullptr) {
    paint(stencil, true, crust, changed);
  }
  void cut(const Stencil& stencil, Crust crust, std::vector<Index>* changed = nullptr) {
    paint(stencil, false, crust, changed);
  }
  /// What is added after this leaves nothing to show behind it, if it is dug away again.
  void begin_play() { is_in_play_ = true; }
  /// Changes only the look of the surface that a stencil covers.
  void set_crust(const Stencil& stencil, Crust crust);
  /// Removes a part that touches no other.
  void erase(std::span<const Index> part);
  /// Moves a part that touches no other into a field of its own, in the same coordinates.
  Field take(std::span<const Index> part);

  /// Brings the meshes, the area and the hash up to date, and visits the tiles that have changed.
  void remesh(
      Mesher& mesher, CallbackRef<void(const Tile&)> visit = [](const Tile&) {});

  /// To within half a cell.
  [[nodiscard]] bool is_solid_at(b2Vec2 point) const { return cursor()[sample_at(point)].is_solid; }
  /// The y of the highest surface that faces up in a column of samples, between two heights.
  [[nodiscard]] std::optional<float> floor_in(std::int32_t column, float low_m, float high_m) const;
  /// A solid sample that a stencil covers.
  [[nodiscard]] std::optional<Index> find_solid(const Stencil& stencil) const;

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  /// Visits those whose cells may reach into a box.
  void for_each_tile_in(const b2AABB& box, CallbackRef<void(const Tile&)> visit) const;
  [[nodiscard]] double area_m2() const {
    return 0.5 * static_cast<double>(twice_area_) * unit_m * unit_m;
  }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  class Painter;

  void paint(const Stencil& stencil, bool solid, Crust crust, std::vector<Index>* changed);
  /// For writing. It makes sure of the tiles of the four cells round it, and marks them as stale.
  Sample& touch(Index sample, bool digs);

  Tiles tiles_;
  std::vector<Index> stale_;
  std::int64_t twice_area_ = 0;
  std::uint64_t hash_ = 0;
  bool is_in_play_ = false;
};

}  // namespace salvo::earth
