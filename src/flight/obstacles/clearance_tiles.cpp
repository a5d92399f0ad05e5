#include "flight/obstacles/clearance_tiles.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace salvo {
namespace {

/// 8 km each way. Past that a directory would not stay in the cache.
constexpr int most_period_bits = 10;
/// 32 MB of cells, and at worst four times that in details. Any more tiles are blocked whole.
constexpr std::size_t most_own_tiles = 1 << 17;

int period_bits_for(int cells, int least_cells) {
  const auto tiles = static_cast<unsigned>(std::max(cells, least_cells) - 1) / ClearanceTiles::side;
  return std::min(static_cast<int>(std::bit_width(tiles)), most_period_bits);
}

template <class Item>
void reserve_geometrically(std::vector<Item>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::min(2 * count, most_own_tiles));
}

}  // namespace

ClearanceTiles::ClearanceTiles(int columns, int rows)
    : is_dense_(columns <= dense_columns && rows <= dense_rows),
      period_{period_bits_for(columns, dense_columns), period_bits_for(rows, dense_rows)} {
  reset(false);
}

void ClearanceTiles::reset(bool is_blocked) {
  const std::size_t entries = std::size_t{1} << (period_.column_bits + period_.row_bits);
  directory_.assign(entries, is_blocked ? blocked_tile : blank_tile);
  details_.clear();
  free_tile_ = free_details_ = none;
  if (is_dense_) {
    std::iota(directory_.begin(), directory_.end(), std::uint32_t{first_own_tile});
    cells_.assign(std::size_t{dense_stride} * dense_rows, is_blocked ? 0 : blank);
    tiles_.assign(first_own_tile + entries, {.only = is_blocked ? unknown : nobody});
    details_.reserve(entries);
  } else {
    cells_.assign(std::size_t{first_own_tile} * area, 0);
    std::fill_n(cells_.begin(), area, blank);
    tiles_.assign({{}, {.only = unknown}, {.has_moving = true}});
  }
}

void ClearanceTiles::reserve(std::size_t more_tiles) {
  if (is_dense_) return;
  // Only a tile that a static shape has marked needs details.
  reserve_geometrically(details_, details_.size() + std::min(more_tiles, tiles_.size()));
  reserve_geometrically(tiles_, tiles_.size() + more_tiles);
  cells_.reserve(tiles_.capacity() * area);
}

void ClearanceTiles::paint(const Range& range, const Patch& patch, Marker marker) {
  std::uint32_t& entry = entry_of(range);
  if (entry == blocked_tile || (entry == tile_blocked_by_moving && marker.moves)) return;
  if (!own(entry)) {
    block(range, marker.moves);
    return;
  }
  Tile& tile = tiles_[entry];
  const bool has_other_static = tile.only != nobody && (marker.moves || tile.only != marker.number);
  if (tile.details == none && (has_other_static || (tile.has_moving && !marker.moves)))
    add_details(entry);
  tile.has_moving |= marker.moves;
  if (!marker.moves) {
    tile.has_several |= has_other_static;
    tile.only = marker.number;
  }

  Details* details = tile.details == none ? nullptr : &details_[tile.details];
  for (int row = range.bottom; row <= range.top; ++row) {
    std::uint8_t* cells = row_of(entry, row);
    for (int column = range.left % side; column <= range.right % side; ++column) {
      const int cell = within_tile(column, row);
      cells[column] = std::min(cells[column], patch[cell]);
      if (details != nullptr && patch[cell] != blank) (*details)[cell].note(marker, patch[cell]);
    }
  }
}

void ClearanceTiles::Detail::note(Marker marker, std::uint8_t clearance) {
  if (marker.moves) {
    has_moving = 1;
    return;
  }
  number = number == nobody || number == marker.number ? marker.number : unknown;
  static_clearance = std::min<std::uint32_t>(static_clearance, clearance);
}

bool ClearanceTiles::block(const Range& range, bool moves) {
  std::uint32_t& entry = entry_of(range);
  if (entry >= first_own_tile) return false;
  if (entry != blocked_tile) entry = moves ? tile_blocked_by_moving : blocked_tile;
  return true;
}

void ClearanceTiles::lift(const Range& range) {
  std::uint32_t& entry = entry_of(range);
  Tile& tile = tiles_[entry];
  if (!tile.has_moving) return;
  if (tile.details == none) return release(entry);
  for (int row = 0; row < side; ++row) {
    std::uint8_t* cells = row_of(entry, row);
    for (int column = 0; column < side; ++column) {
      Detail& detail = details_[tile.details][within_tile(column, row)];
      cells[column] = detail.static_clearance;
      detail.has_moving = 0;
    }
  }
  tile.has_moving = false;
  if (!tile.has_several) drop_details(tile);
}

void ClearanceTiles::erase(const Range& range) {
  lift(range);
  std::uint32_t& entry = entry_of(range);
  if (tiles_[entry].only == nobody) return;
  const int width = range.right - range.left + 1;
  if (width * (range.top - range.bottom + 1) == area) return release(entry);
  if (!own(entry)) return;
  const std::uint32_t details = tiles_[entry].details;
  for (int row = range.bottom; row <= range.top; ++row) {
    std::fill_n(row_of(entry, row) + range.left % side, width, blank);
    if (details != none)
      std::fill_n(&details_[details][within_tile(range.left, row)], width,
                  Detail{nobody, 0, blank});
  }
  for (int row = 0; row < side; ++row) {
    if (std::count(row_of(entry, row), row_of(entry, row) + side, blank) != side) return;
  }
  release(entry);
}

std::uint32_t& ClearanceTiles::entry_of(const Range& range) {
  return directory_[period_.entry_of(range.left, range.bottom)];
}

std::uint8_t* ClearanceTiles::row_of(std::uint32_t tile, int row) {
  if (!is_dense_) return &cells_[tile * area + within_tile(0, row)];
  const auto entry = static_cast<int>(tile - first_own_tile);
  return &cells_[dense_index(entry * side, (entry >> period_.column_bits) * side + row % side)];
}

bool ClearanceTiles::own(std::uint32_t& entry) {
  if (entry >= first_own_tile) return true;
  if (free_tile_ == none) {
    if (tiles_.size() == most_own_tiles) return false;
    reserve_geometrically(tiles_, tiles_.size() + 1);
    cells_.reserve(tiles_.capacity() * area);
    free_tile_ = static_cast<std::uint32_t>(tiles_.size());
    tiles_.emplace_back();
    cells_.resize(tiles_.size() * area);
  }
  const std::uint32_t tile = free_tile_;
  free_tile_ = tiles_[tile].details;
  tiles_[tile] = tiles_[entry];
  std::copy_n(row_of(entry, 0), area, row_of(tile, 0));
  entry = tile;
  return true;
}

void ClearanceTiles::release(std::uint32_t& entry) {
  if (entry >= first_own_tile) {
    Tile& tile = tiles_[entry];
    drop_details(tile);
    tile = {};
    if (is_dense_) {
      for (int row = 0; row < side; ++row) std::fill_n(row_of(entry, row), side, blank);
      return;
    }
    tile.details = free_tile_;
    free_tile_ = entry;
  }
  entry = blank_tile;
}

void ClearanceTiles::add_details(std::uint32_t tile) {
  if (free_details_ == none) {
    free_details_ = static_cast<std::uint32_t>(details_.size());
    details_.emplace_back()[0].number = none;
  }
  Tile& marked = tiles_[tile];
  marked.details = free_details_;
  Details& details = details_[marked.details];
  free_details_ = details[0].number;
  for (int row = 0; row < side; ++row) {
    const std::uint8_t* cells = row_of(tile, row);
    for (int column = 0; column < side; ++column) {
      const bool is_marked = cells[column] != blank;
      details[within_tile(column, row)] = {is_marked ? marked.only : nobody,
                                           is_marked && marked.has_moving ? 1U : 0U,
                                           marked.has_moving ? blank : cells[column]};
    }
  }
}

void ClearanceTiles::drop_details(Tile& tile) {
  if (tile.details == none) return;
  details_[tile.details][0].number = free_details_;
  free_details_ = tile.details;
  tile.details = none;
}

}  // namespace salvo
