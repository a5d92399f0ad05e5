#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace salvo {

/// The cells of a ClearanceGrid, in square tiles. It knows nothing of shapes or metres.
///
/// A small world has all its tiles in one array, row by row. A large one has a directory that leads
/// to the few tiles with marks, while all the others share one that is blank. Either wraps round.
class ClearanceTiles {
 public:
  static constexpr int side_bits = 4;
  static constexpr int side = 1 << side_bits;
  static constexpr int area = side * side;
  /// The size of a small world, in cells.
  static constexpr int dense_columns = 1024;
  static constexpr int dense_rows = 512;
  /// Rows a power of two apart would compete for the same few lines of the cache.
  static constexpr int dense_stride = dense_columns + 64;
  static constexpr std::uint8_t blank = 255;

  using Number = std::uint32_t;
  static constexpr Number nobody = 0x7F'FFFF;
  static constexpr Number unknown = nobody - 1;

  /// Cells, inclusive, and not yet wrapped.
  struct Range {
    int left, bottom, right, top;
  };
  /// A clearance for each cell of a tile, by within_tile().
  using Patch = std::array<std::uint8_t, area>;
  struct Marker {
    Number number;
    bool moves;  ///< Its marks can be lifted off the others.
  };

  /// For one cell or a vector of them, as are the next two.
  template <class Integer>
  [[gnu::always_inline]] static Integer dense_index(const Integer& column, const Integer& row) {
    return (row & (dense_rows - 1)) * dense_stride + (column & (dense_columns - 1));
  }
  template <class Integer>
  [[gnu::always_inline]] static Integer within_tile(const Integer& column, const Integer& row) {
    return (row & (side - 1)) << side_bits | (column & (side - 1));
  }
  /// The size of the directory, in tiles.
  struct Period {
    int column_bits;
    int row_bits;

    template <class Integer>
    [[gnu::always_inline]] [[nodiscard]] Integer entry_of(const Integer& column,
                                                          const Integer& row) const {
      return (row >> side_bits & ((1 << row_bits) - 1)) << column_bits |
             (column >> side_bits & ((1 << column_bits) - 1));
    }
  };

  /// Room for this many cells each way before it wraps, up to a limit.
  ClearanceTiles(int columns, int rows);

  [[nodiscard]] bool is_dense() const { return is_dense_; }
  [[nodiscard]] Period period() const { return period_; }
  [[nodiscard]] const std::uint8_t* cells() const { return cells_.data(); }
  /// Tile numbers. Unless it is dense, a tile's cells start at its number times `area`.
  [[nodiscard]] const std::uint32_t* directory() const { return directory_.data(); }

  [[gnu::always_inline]] [[nodiscard]] std::uint8_t clearance(int column, int row) const {
    if (is_dense_) return cells_[dense_index(column, row)];
    return cells_[directory_[period_.entry_of(column, row)] * area + within_tile(column, row)];
  }
  [[gnu::always_inline]] [[nodiscard]] Number neighbour(int column, int row) const {
    if (clearance(column, row) == blank) return nobody;
    const Tile& tile = tiles_[directory_[period_.entry_of(column, row)]];
    if (tile.details == none) return tile.has_moving ? unknown : tile.only;
    const Detail detail = details_[tile.details][within_tile(column, row)];
    return detail.has_moving != 0 ? unknown : detail.number;
  }

  // Each of these takes a range that lies within one tile.

  /// Lowers the clearances to those of the patch.
  void paint(const Range& range, const Patch& patch, Marker marker);
  /// Fills the whole tile with no memory of its own. False if it has some, and must be painted.
  bool block(const Range& range, bool moves);
  /// Takes the marks of moving shapes off the whole tile.
  void lift(const Range& range);
  /// As lift(), and then blanks the range.
  void erase(const Range& range);

  /// Blanks every cell, or fills every cell.
  void reset(bool is_blocked);
  /// So that moving shapes can mark this many more tiles without an allocation.
  void reserve(std::size_t more_tiles);

 private:
  static constexpr std::uint32_t none = nobody;
  /// The tiles that many entries of the directory can share.
  enum Shared : std::uint32_t { blank_tile, blocked_tile, tile_blocked_by_moving, first_own_tile };

  /// What a cell's clearance alone does not say.
  struct Detail {
    std::uint32_t number : 23;  ///< In a free block's first, the next free block.
    std::uint32_t has_moving : 1;
    std::uint32_t static_clearance : 8;

    void note(Marker marker, std::uint8_t clearance);
  };
  using Details = std::array<Detail, area>;
  struct Tile {
    Number only = nobody;  ///< The static shape that has marked it, unless `has_several`.
    /// Only where its marks are not all from one static shape, or all from moving ones. In a free
    /// tile, the next free tile.
    std::uint32_t details = none;
    bool has_several = false;
    bool has_moving = false;
  };

  [[nodiscard]] std::uint32_t& entry_of(const Range& range);
  [[nodiscard]] std::uint8_t* row_of(std::uint32_t tile, int row);
  /// Gives the entry a tile of its own, like that which it shared. False if there are too many.
  bool own(std::uint32_t& entry);
  void release(std::uint32_t& entry);
  void add_details(std::uint32_t tile);
  void drop_details(Tile& tile);

  bool is_dense_;
  Period period_;
  std::vector<std::uint32_t> directory_;
  std::vector<std::uint8_t> cells_;
  std::vector<Tile> tiles_;
  std::vector<Details> details_;
  std::uint32_t free_tile_ = none;
  std::uint32_t free_details_ = none;
};

}  // namespace salvo
