#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <salvo/flight/shot.hpp>

#include "flight/shots/shot_clock.hpp"

namespace salvo {

/// The forces of the contacts that a grain rests on, as the last step left them. Warm-starting from
/// these is what lets a pile stand still, and friction hold without creeping.
class WarmStartCache {
 public:
  /// Names the other party, and is never 0. Two may share a tag, which only spoils a first guess.
  using Tag = std::uint16_t;
  static Tag tag_of(std::uint64_t number) { return static_cast<Tag>(number | 0x8000U); }

  /// In m/s², as the solver that stored it counts. Zero if there is none.
  [[nodiscard]] b2Vec2 recall(Tag tag) const {
    // With no branch, since whether it is there cannot be predicted.
    const std::uint64_t found = matches(tag);
    const auto force =
        std::bit_cast<std::uint64_t>(forces_[std::countr_zero(found | last_match) / 16]);
    return std::bit_cast<b2Vec2>(force & -static_cast<std::uint64_t>(found != 0));
  }
  /// Does nothing if all places are taken, or the tag is 0.
  void remember(Tag tag, b2Vec2 force) {
    const std::size_t place = find(0);
    if (place == capacity) return;
    tags_[place] = tag;
    forces_[place] = force;
  }
  void forget(Tag tag) {
    if (const std::size_t place = find(tag); place < capacity) tags_[place] = 0;
  }
  void clear() { tags_ = {}; }
  /// Calls `visit(Tag&, b2Vec2&)` for each place, for saving and loading. An empty one has tag 0.
  template <class Visit>
  void for_each_place(const Visit& visit) {
    for (std::size_t place = 0; place < capacity; ++place) visit(tags_[place], forces_[place]);
  }

 private:
  /// Only the upper or the smaller of two grains remembers their contact, and three fit below one.
  static constexpr std::size_t capacity = 4;

  static constexpr std::uint64_t last_match = std::uint64_t{1} << 63U;

  /// Compares all four tags at once. The lowest bit set is the top one of the first that is equal.
  [[nodiscard]] std::uint64_t matches(Tag tag) const {
    constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t unlike = std::bit_cast<std::uint64_t>(tags_) ^ (ones * tag);
    return (unlike - ones) & ~unlike & (ones << 15U);
  }
  /// `capacity` if it is not there.
  [[nodiscard]] std::size_t find(Tag tag) const { return std::countr_zero(matches(tag)) / 16; }

  std::array<Tag, capacity> tags_{};
  std::array<b2Vec2, capacity> forces_{{{0, 0}, {0, 0}, {0, 0}, {0, 0}}};
};

/// As good as random in its top bits, but the same for the same `number`.
constexpr std::uint32_t scrambled(std::uint32_t number) {
  const std::uint32_t bits = number * 0x9E37'79B9U;
  return (bits ^ bits >> 15U) * 0x85EB'CA6BU;
}

/// The same, from 0 up to 1.
constexpr float scattered(std::uint32_t number) {
  return static_cast<float>(scrambled(number) >> 8U) * 0x1p-24F;
}

/// How large a solid grain is to other grains, in 200ths of its kind's radius.
///
/// Discs of one size pack into a crystal, which stands in cliffs and jams in a wide funnel. So
/// every other grain, at random, is a little larger. And one that is fired into others starts small
/// and swells, since pushing them apart at once would be an explosion.
struct GrainSize {
  static constexpr std::uint8_t least = 30;
  static constexpr std::uint8_t smaller = 203;
  static constexpr std::uint8_t larger = 217;
  static constexpr float radii_per_unit = 1.0F / 200;
  static constexpr std::uint8_t growth_per_step = 4;

  static constexpr std::uint8_t full_grown(std::uint32_t shot_id) {
    return scrambled(shot_id) >> 31U == 0 ? smaller : larger;
  }
};

/// A bulk shot that the contact solver moves: one that meets other shots, or is near a moving
/// shape.
struct alignas(64) GrainState {
  // Pairs are set up from the first 16 bytes, which are read in one load.

  /// The position is this plus `offset`. The anchor moves only once the grain has strayed from it,
  /// which tells motion from trembling, and keeps small steps exact far from the origin. Only the
  /// solver moves it, since its lasting pairs are measured from it.
  b2Vec2 anchor;
  std::uint32_t id;
  KindId kind;
  /// Grains interlock, so one that has touched others does not roll until this has counted down.
  std::uint8_t locked_steps : 6 = 0;
  bool is_asleep : 1 = false;
  /// Its last step was in substeps, which leave its velocity ahead of what a whole step would.
  bool took_substeps : 1 = false;
  std::uint8_t size = 0;

  b2Vec2 offset;
  b2Vec2 velocity;
  b2Vec2 previous_position;
  std::uint32_t birth_tick;
  std::uint32_t last_touch_tick;
  std::uint32_t deadline;
  float spin_rad_s = 0;
  /// Of a liquid: its density in the last step, where 1 is that at rest.
  float density = 0;
  std::uint32_t entry = ShotHandle::no_entry;

  static GrainState from(const Shot& shot, const ShotClock& now) {
    return {.anchor = shot.position,
            .id = shot.id,
            .kind = shot.kind,
            .size = GrainSize::full_grown(shot.id),
            .offset = {0, 0},
            .velocity = shot.velocity,
            .previous_position = shot.previous_position,
            .birth_tick = now.tick - shot.age_ticks,
            .last_touch_tick = now.tick - shot.free_ticks,
            .deadline = shot.deadline,
            .spin_rad_s = shot.spin_rad_s,
            .entry = shot.entry};
  }
  [[nodiscard]] b2Vec2 position() const { return anchor + offset; }
  /// Where it is now, as nearly as a float can say.
  void drop_anchor() {
    const b2Vec2 here = position();
    offset -= here - anchor;
    anchor = here;
  }
  void move_to(b2Vec2 point) { offset = point - anchor; }
  [[nodiscard]] ShotHandle handle() const { return {entry, id, kind}; }
  /// All but its user data.
  [[nodiscard]] Shot as_shot(const ShotClock& now) const {
    return {id,
            kind,
            position(),
            previous_position,
            velocity,
            spin_rad_s,
            now.tick - birth_tick,
            is_asleep ? 0 : now.tick - last_touch_tick,
            deadline,
            entry};
  }
  [[nodiscard]] WarmStartCache::Tag tag() const { return WarmStartCache::tag_of(id); }
};

/// What the solver keeps of a grain besides its state. Sand that lies still seldom needs it.
struct GrainMemory {
  WarmStartCache warm_start{};
  /// Of a liquid, where 1 is its kind's own, or 0 before its first step. It is more in deep water.
  /// Density that rises at once, as when shots are fired into each other, would be an explosion,
  /// so they go soft and stiffen over a second or two.
  float stiffness_scale = 0;
  /// Among liquid: the time that has passed, less a second for each radius that it has sunk.
  float stalled_s = 0;
  static constexpr float patience_s = 5;
  /// For how long it has been helped off, or out from under, a body that is nearly still.
  float run_off_s = 0;
  /// Of a liquid: for how long it has lain beside bodies that are awake, with no break and no
  /// sleep.
  float bathing_s = 0;

  void note_sinking(float radii, float step_s) {
    stalled_s = std::clamp(stalled_s + step_s - radii, 0.0F, 2 * patience_s);
  }
};

}  // namespace salvo
