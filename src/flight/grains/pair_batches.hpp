#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "flight/geometry/record_lanes.hpp"
#include "flight/grains/working_set.hpp"

namespace salvo {

inline constexpr std::uint32_t batch_lanes = 8;
template <class Value>
using PerLane = std::array<Value, batch_lanes>;

/// The grains of up to eight pairs. A kind of batch adds fields, and sets them before it is solved.
struct alignas(32) PairBatch {
  explicit PairBatch(GrainIndex spare) {
    a.fill(spare);
    b.fill(spare);
  }
  PerLane<GrainIndex> a, b;
};

/// Gives pairs colours, so that no two of one colour share a grain. Batches of one colour can then
/// be solved in vector lanes, in any width, with the result of solving them one by one.
template <class Batch>
class PairBatches {
 public:
  void reserve(std::size_t pairs) {
    const std::size_t batches = pairs / batch_lanes + colour_count;
    batches_.reserve(batches);
    colours_.reserve(batches);
    order_.reserve(batches);
  }
  /// `spare` stands in the lanes that get no pair.
  void clear(GrainIndex spare) {
    spare_ = spare;
    batches_.clear();
    colours_.clear();
    order_.clear();
    filled_.fill(batch_lanes);
  }

  /// `used_by_a` and `used_by_b` have a bit for each colour that the grain has, and start at 0.
  /// False if they have used up every colour.
  [[gnu::always_inline]] bool add(GrainIndex a, GrainIndex b, std::uint32_t& used_by_a,
                                  std::uint32_t& used_by_b) {
    const auto colour = static_cast<std::uint32_t>(std::countr_one(used_by_a | used_by_b));
    if (colour == colour_count) return false;
    used_by_a |= 1U << colour;
    used_by_b |= 1U << colour;
    if (filled_[colour] == batch_lanes) open(colour);
    Batch& batch = batches_[open_[colour]];
    const std::uint32_t lane = filled_[colour]++;
    batch.a[lane] = a;
    batch.b[lane] = b;
    return true;
  }

  /// Closes the batches made so far. More may be added afterwards, with the colours unused again.
  void finish() {
    // By colour, so that the processor can overlap the work of one batch with the next.
    std::array<std::uint32_t, colour_count + 1> starts{static_cast<std::uint32_t>(order_.size())};
    const std::size_t first = order_.size();
    for (const std::uint8_t colour : std::span(colours_).subspan(first)) ++starts[colour + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    order_.reserve(batches_.capacity());
    order_.resize(batches_.size());
    for (std::size_t i = first; i < batches_.size(); ++i)
      order_[starts[colours_[i]]++] = static_cast<std::uint32_t>(i);
    filled_.fill(batch_lanes);
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each_batch(const Visit& visit) {
    Batch* batches = batches_.data();
    // They are not in order in memory, so the processor cannot guess which comes next.
    constexpr std::size_t ahead = 8;
    const std::span<const std::uint32_t> order = order_;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Batch& coming = batches[order[std::min(i + ahead, order.size() - 1)]];
      for (std::size_t byte = 0; byte < sizeof(Batch); byte += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(&coming) + byte);
      visit(batches[order[i]]);
    }
  }
  /// In this order, a batch's grains are near those of the one before. Its pairs are in its first
  /// lanes, and the rest have the spare at both ends.
  template <class Visit>
  [[gnu::always_inline]] void for_each_as_added(const Visit& visit) {
    for (Batch& batch : batches_) visit(batch);
  }

 private:
  static constexpr std::uint32_t colour_count = 32;

  [[gnu::noinline]] void open(std::uint32_t colour) {
    open_[colour] = static_cast<std::uint32_t>(batches_.size());
    filled_[colour] = 0;
    colours_.push_back(static_cast<std::uint8_t>(colour));
    batches_.emplace_back(spare_);
  }

  std::vector<Batch> batches_;
  std::vector<std::uint8_t> colours_;
  std::vector<std::uint32_t> order_;
  std::array<std::uint32_t, colour_count> open_{};
  std::array<std::uint32_t, colour_count> filled_{};
  GrainIndex spare_ = 0;
};

/// The grains at one end of several pairs, a lane for each.
template <class Lanes>
struct PairEnd {
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;
  using Unsigneds = typename Lanes::Unsigneds;
  using Numbers = std::array<std::uint32_t, Lanes::count>;

  /// Lanes that are not `used` repeat the batch's first.
  [[gnu::always_inline]] PairEnd(const GrainArrays& set, const PerLane<GrainIndex>& indices,
                                 std::uint32_t first, const Ints& used)
      : index(lanes::load<Unsigneds>(&indices[first])) {
    static_assert(offsetof(GrainState, kind) == 12 && offsetof(GrainState, size) == 15 &&
                  std::endian::native == std::endian::little);
    auto slots = std::bit_cast<Numbers>(used ? index : Unsigneds{} + indices[0]);
#pragma GCC unroll 8
    for (std::uint32_t& number : slots) number = set.slot[number];
    slot = std::bit_cast<Unsigneds>(slots);
    const auto grain = lanes::gather<Floats>(set.grains, slots.data());
    x = grain.first;
    y = grain.second;
    id = Unsigneds(grain.third);
    kind_and_size = Unsigneds(grain.fourth);
  }

  /// Radius, mass, 1 / density and the root of friction.
  [[gnu::always_inline]] [[nodiscard]] lanes::Fields<Floats> kind(const GrainArrays& set) const {
    return lanes::gather<Floats>(set.kinds, std::bit_cast<Numbers>(kind_and_size & 0xFFFFU).data());
  }
  [[gnu::always_inline]] [[nodiscard]] Floats size() const {
    return __builtin_convertvector(Ints(kind_and_size >> 24U), Floats);
  }

  Unsigneds index;
  Unsigneds slot;
  Floats x, y;  ///< Of the anchor.
  Unsigneds id;
  Unsigneds kind_and_size;
};

/// Both ends of the pairs in some lanes of a batch.
template <class Lanes>
struct PairEnds {
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;

  template <class Batch>
  [[gnu::always_inline]] PairEnds(const GrainArrays& set, const Batch& batch, std::uint32_t first)
      : used(lanes::load<Ints>(&batch.a[first]) != lanes::load<Ints>(&batch.b[first])),
        a(set, batch.a, first, used),
        b(set, batch.b, first, used) {
    // Two shots fired from one point have no line between them to be pushed apart along, so their
    // numbers choose one. It is lost in rounding for any others.
    const auto bits = Ints((a.id * 0x9E37'79B9U) ^ (b.id * 0x85EB'CA6BU));
    apart_x = (b.x - a.x) + 1e-11F * (__builtin_convertvector(bits >> 24, Floats) + 0.5F);
    apart_y =
        (b.y - a.y) + 1e-11F * (__builtin_convertvector((bits >> 16) & 0xFF, Floats) - 127.5F);
  }

  /// Zero in the lanes that have no pair.
  [[gnu::always_inline]] [[nodiscard]] Floats masked(const Floats& values) const {
    return used ? values : Floats{};
  }

  Ints used;
  PairEnd<Lanes> a, b;
  Floats apart_x, apart_y;  ///< From a's anchor to b's.
};

}  // namespace salvo
