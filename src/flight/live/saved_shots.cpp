#include "flight/live/saved_shots.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <type_traits>

namespace salvo {
namespace {

constexpr std::array<std::uint8_t, 8> save_signature{'S', 'A', 'L', 'V', 'O', 'S', 'H', 'T'};
constexpr std::uint32_t format_version = 1;
constexpr std::size_t checksum_size = sizeof(std::uint64_t);

/// FNV-1a, of 64 bits.
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t sum = 0xCBF2'9CE4'8422'2325;
  for (const std::uint8_t byte : bytes) sum = (sum ^ byte) * 0x0100'0000'01B3;
  return sum;
}

// One description of the format, below, drives both of these. Numbers are little-endian.

class ByteWriter {
 public:
  template <class Unsigned>
  void number(Unsigned& value) {
    for (std::size_t byte = 0; byte < sizeof value; ++byte)
      bytes.push_back(static_cast<std::uint8_t>(std::uint64_t{value} >> (8 * byte)));
  }
  void require(bool) {}
  [[nodiscard]] static bool has_room_for(std::size_t) { return true; }

  std::vector<std::uint8_t> bytes;
};

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  template <class Unsigned>
  void number(Unsigned& value) {
    std::uint64_t sum = 0;
    if (!has_room_for(sizeof value)) return;
    for (std::size_t byte = 0; byte < sizeof value; ++byte)
      sum |= std::uint64_t{rest_[byte]} << (8 * byte);
    value = static_cast<Unsigned>(sum);
    rest_ = rest_.subspan(sizeof value);
  }
  void require(bool holds) { is_sound_ &= holds; }
  bool has_room_for(std::size_t bytes) {
    require(bytes <= rest_.size());
    return is_sound_;
  }
  [[nodiscard]] bool has_read_all() const { return is_sound_ && rest_.empty(); }

 private:
  std::span<const std::uint8_t> rest_;
  bool is_sound_ = true;
};

/// For a value that is stored as another type, or that is a bit-field. Gives it as it now is.
template <class Stored, class Io, class Value>
Value stored_as(Io& io, Value value) {
  auto stored = static_cast<Stored>(value);
  io.number(stored);
  return static_cast<Value>(stored);
}

template <class Io>
void describe_real(Io& io, float& value, float least, float most) {
  value = std::bit_cast<float>(stored_as<std::uint32_t>(io, std::bit_cast<std::uint32_t>(value)));
  io.require(value >= least && value <= most);
}

template <class Io>
void describe_vector(Io& io, b2Vec2& vector, float most) {
  describe_real(io, vector.x, -most, most);
  describe_real(io, vector.y, -most, most);
}

template <class Io>
void describe_extras(Io& io, std::optional<ShotExtras>& extras) {
  if (!stored_as<std::uint8_t>(io, extras.has_value())) return;
  if (!extras) extras.emplace();
  extras->user_data = stored_as<std::uint64_t>(io, extras->user_data);
  for (ObstacleId* id : {&extras->owner, &extras->target}) {
    id->slot = stored_as<std::uint32_t>(io, id->slot);
    io.number(id->serial);
  }
  extras->never_expires = stored_as<std::uint8_t>(io, extras->never_expires);
}

template <class Io>
void describe_grain(Io& io, SavedShots::One& shot) {
  constexpr float most = 1e12F;
  GrainState& state = shot.state;
  state.locked_steps = stored_as<std::uint8_t>(io, std::uint8_t{state.locked_steps}) % 64;
  state.is_asleep = stored_as<std::uint8_t>(io, bool{state.is_asleep});
  state.took_substeps = stored_as<std::uint8_t>(io, bool{state.took_substeps});
  io.number(state.size);
  io.require(state.size >= GrainSize::least && state.size <= GrainSize::larger);
  describe_real(io, state.density, 0, most);
  describe_real(io, shot.memory.stiffness_scale, 0, most);
  describe_real(io, shot.memory.stalled_s, 0, most);
  describe_real(io, shot.memory.run_off_s, 0, most);
  describe_real(io, shot.memory.bathing_s, 0, most);
  shot.lease = {stored_as<std::uint8_t>(io, shot.lease.awake),
                stored_as<std::uint8_t>(io, shot.lease.wall)};
  shot.memory.warm_start.for_each_place([&](WarmStartCache::Tag& tag, b2Vec2& force) {
    io.number(tag);
    if (tag != 0) describe_vector(io, force, most);
  });
}

template <class Io>
void describe_shot(Io& io, SavedShots::One& shot, std::size_t kinds) {
  constexpr float farthest_m = 17'000;
  constexpr float fastest = 1e18F;  // Its square is finite.
  GrainState& state = shot.state;
  io.number(state.id);
  io.number(state.kind);
  io.require(state.kind < kinds);
  describe_vector(io, state.anchor, farthest_m);
  describe_vector(io, state.offset, farthest_m);
  describe_vector(io, state.previous_position, farthest_m);
  describe_vector(io, state.velocity, fastest);
  describe_real(io, state.spin_rad_s, -fastest, fastest);
  for (std::uint32_t* moment : {&state.birth_tick, &state.last_touch_tick, &state.deadline})
    io.number(*moment);
  describe_extras(io, shot.extras);
  shot.is_grain = stored_as<std::uint8_t>(io, shot.is_grain);
  if (shot.is_grain) describe_grain(io, shot);
}

/// Each item takes at least `least_bytes`, so that a false count cannot claim much memory.
template <class Io, class Item>
void describe_count(Io& io, std::vector<Item>& items, std::size_t least_bytes) {
  const std::size_t count = stored_as<std::uint32_t>(io, items.size());
  io.require(count <= max_live_shots);
  if (io.has_room_for(count * least_bytes)) items.resize(count);
}

template <class Io>
void describe_save(Io& io, SavedShots& saved) {
  describe_count(io, saved.kinds, 5);
  for (SavedShots::Kind& kind : saved.kinds) {
    describe_real(io, kind.radius_m, 0, b2_maxFloat);
    kind.is_liquid = stored_as<std::uint8_t>(io, kind.is_liquid);
  }
  for (std::uint32_t* moment : {&saved.clock.tick, &saved.clock.time, &saved.rest_step})
    io.number(*moment);
  ShotCounters& counters = saved.counters;
  for (std::uint64_t* count :
       {&counters.fired, &counters.dropped, &counters.invalid, &counters.too_fast})
    io.number(*count);
  for (std::uint64_t& count : counters.ended) io.number(count);
  describe_count(io, saved.shots, 56);
  for (SavedShots::One& shot : saved.shots) describe_shot(io, shot, saved.kinds.size());
}

}  // namespace

std::vector<std::uint8_t> encode(SavedShots& saved) {
  ByteWriter writer{{save_signature.begin(), save_signature.end()}};
  stored_as<std::uint32_t>(writer, format_version);
  describe_save(writer, saved);
  stored_as<std::uint64_t>(writer, checksum_of(writer.bytes));
  return std::move(writer.bytes);
}

LoadFault decode(std::span<const std::uint8_t> bytes, SavedShots& saved) {
  if (bytes.size() < save_signature.size() ||
      !std::ranges::equal(bytes.first(save_signature.size()), save_signature))
    return LoadFault::not_a_save;
  if (bytes.size() < save_signature.size() + sizeof format_version + checksum_size)
    return LoadFault::damaged;
  const std::span<const std::uint8_t> content = bytes.first(bytes.size() - checksum_size);
  ByteReader tail(bytes.last(checksum_size));
  if (stored_as<std::uint64_t>(tail, std::uint64_t{0}) != checksum_of(content))
    return LoadFault::damaged;
  ByteReader reader(content.subspan(save_signature.size()));
  if (stored_as<std::uint32_t>(reader, 0U) != format_version) return LoadFault::newer_format;
  describe_save(reader, saved);
  return reader.has_read_all() ? LoadFault::none : LoadFault::damaged;
}

const char* describe(LoadFault fault) {
  switch (fault) {
    case LoadFault::none: return "The shots were loaded.";
    case LoadFault::not_a_save: return "These are not saved shots.";
    case LoadFault::damaged: return "The save is damaged, or has been cut short.";
    case LoadFault::newer_format: return "The save was made by a newer version of Salvo.";
    case LoadFault::other_kinds:
      return "The save has other kinds of shot. Add the same kinds, in the same order.";
    case LoadFault::too_many_shots: break;
  }
  return "The save has more shots than max_live allows.";
}

}  // namespace salvo
