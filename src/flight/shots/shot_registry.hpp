#pragma once

#include <cstdint>
#include <salvo/flight/shot.hpp>
#include <vector>

#include "flight/obstacles/obstacle_set.hpp"

namespace salvo {

/// Where a live shot is kept.
struct ShotPlace {
  enum class Store : std::uint32_t { none, held, rows, grains };

  Store store : 2 = Store::none;
  std::uint32_t index : 30 = 0;  ///< A pool slot, a row of its kind, or a grain's slot.
};

/// What one shot has of its own, besides what its kind gives it.
struct ShotExtras {
  std::uintptr_t user_data = 0;
  ObstacleId owner = {};
  ObstacleId target = {};
  bool never_expires = false;
};

/// A shot that homes may be given a target later, and one that pierces has a memory.
inline bool always_has_extras(const ShotKind& kind) {
  return kind.homing_rad_s > 0 || kind.pierce_count > 0;
}

/// An entry for each live shot, which stays the same while the shot moves between rows and stores.
/// An entry takes eight bytes. Shots that have extras are numbered apart, so only they pay for
/// those.
class ShotRegistry {
 public:
  void reserve(std::size_t shots) { plain_.reserve(shots); }
  void reserve_with_extras(std::size_t shots) {
    special_.reserve(shots);
    extras_.reserve(shots);
  }

  [[nodiscard]] std::uint32_t open() {
    constexpr std::size_t ahead = 8;  // A volley would wait for memory at each entry.
    const std::vector<std::uint32_t>& closed = plain_.closed;
    if (keeps_places_ && closed.size() > ahead) prefetch(closed[closed.size() - ahead]);
    return plain_.open();
  }
  [[nodiscard]] std::uint32_t open(const ShotExtras& extras) {
    const std::uint32_t number = special_.open();
    if (number == extras_.size()) extras_.emplace_back();
    extras_[number] = extras;
    ++open_with_extras_;
    return number | extras_bit;
  }
  /// Its extras can still be read until the next open().
  void close(std::uint32_t entry) {
    table_of(entry).closed.push_back(number_of(entry));
    open_with_extras_ -= has_extras(entry) ? 1 : 0;
  }
  /// Keeping places costs a crowd some cache misses, so until this is called move() does nothing.
  /// The caller must then say where every shot is.
  void keep_places() { keeps_places_ = true; }
  [[nodiscard]] bool keeps_places() const { return keeps_places_; }
  void move(std::uint32_t entry, ShotPlace::Store store, std::size_t index) {
    if (!keeps_places_) return;
    table_of(entry).places[number_of(entry)] = ShotPlace{store, static_cast<std::uint32_t>(index)};
  }
  void prefetch(std::uint32_t entry) {
    __builtin_prefetch(&table_of(entry).places[number_of(entry)], 1);
  }

  /// Takes any number. For a shot that has ended, another may be there now, or none.
  [[nodiscard]] ShotPlace place(std::uint32_t entry) const {
    const std::vector<ShotPlace>& places = (entry >= extras_bit ? special_ : plain_).places;
    return number_of(entry) < places.size() ? places[number_of(entry)] : ShotPlace{};
  }
  /// Null if it has none.
  [[nodiscard]] const ShotExtras* extras(std::uint32_t entry) const {
    return has_extras(entry) ? &extras_[number_of(entry)] : nullptr;
  }
  [[nodiscard]] ShotExtras* extras(std::uint32_t entry) {
    return has_extras(entry) ? &extras_[number_of(entry)] : nullptr;
  }
  [[nodiscard]] bool any_has_extras() const { return open_with_extras_ > 0; }
  /// Counts from 0, among the entries with extras or among those without.
  [[nodiscard]] static std::uint32_t number_of(std::uint32_t entry) { return entry & ~extras_bit; }

 private:
  static constexpr std::uint32_t extras_bit = 1U << 31U;

  struct Table {
    void reserve(std::size_t entries) {
      places.reserve(entries);
      closed.reserve(entries);
    }
    std::uint32_t open() {
      if (closed.empty()) {
        places.emplace_back();
        return static_cast<std::uint32_t>(places.size() - 1);
      }
      const std::uint32_t number = closed.back();
      closed.pop_back();
      return number;
    }

    std::vector<ShotPlace> places;
    std::vector<std::uint32_t> closed;
  };

  static bool has_extras(std::uint32_t entry) {
    return entry >= extras_bit && entry != ShotHandle::no_entry;
  }
  Table& table_of(std::uint32_t entry) { return entry >= extras_bit ? special_ : plain_; }

  Table plain_;
  Table special_;
  std::vector<ShotExtras> extras_;  ///< By number in `special_`.
  bool keeps_places_ = false;
  std::size_t open_with_extras_ = 0;
};

}  // namespace salvo
