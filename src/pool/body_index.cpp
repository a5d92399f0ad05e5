#include "pool/body_index.hpp"

#include <bit>

namespace salvo {

namespace {

constexpr std::size_t most_per_bucket = 4;

}  // namespace

BodyIndex::BodyIndex(std::uint32_t room)
    : buckets_(std::bit_ceil(room / most_per_bucket + 1), none) {
  entries_.reserve(room);
}

void BodyIndex::assign(std::uint32_t slot, const b2Body* body) {
  if (slot >= entries_.size()) entries_.resize(slot + 1);
  if (entries_.size() > most_per_bucket * buckets_.size()) {
    buckets_.assign(std::bit_ceil(entries_.size()), none);
    for (std::uint32_t other = 0; other < entries_.size(); ++other) {
      if (entries_[other].body != nullptr) list(other, entries_[other].body);
    }
  }
  unlist(slot);
  if (const auto earlier = find(body)) unlist(*earlier);
  list(slot, body);
}

void BodyIndex::list(std::uint32_t slot, const b2Body* body) {
  std::uint32_t& first = buckets_[bucket_of(body)];
  entries_[slot] = {body, first};
  first = slot;
}

std::optional<std::uint32_t> BodyIndex::find(const b2Body* body) const {
  for (std::uint32_t slot = buckets_[bucket_of(body)]; slot != none; slot = entries_[slot].next) {
    if (entries_[slot].body == body) return slot;
  }
  return std::nullopt;
}

std::size_t BodyIndex::bucket_of(const b2Body* body) const {
  // Box2D lays bodies side by side, so neighbours fall in different buckets of one cache line.
  return reinterpret_cast<std::uintptr_t>(body) / sizeof(b2Body) & (buckets_.size() - 1);
}

void BodyIndex::unlist(std::uint32_t slot) {
  Entry& entry = entries_[slot];
  if (entry.body == nullptr) return;
  std::uint32_t* link = &buckets_[bucket_of(entry.body)];
  while (*link != slot) link = &entries_[*link].next;
  *link = entry.next;
  entry = {};
}

}  // namespace salvo
