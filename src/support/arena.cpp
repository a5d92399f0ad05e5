// This file is built without sanitizers, since the allocator keeps its records in the very memory
// that AddressSanitizer is told to guard.
#include "support/arena.hpp"

#include <algorithm>
#include <boost/interprocess/mem_algo/rbtree_best_fit.hpp>
#include <boost/interprocess/sync/mutex_family.hpp>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <new>

#ifdef SALVO_SANITIZE
#include <sanitizer/asan_interface.h>
#endif

namespace salvo {
namespace {

using BestFit = boost::interprocess::rbtree_best_fit<boost::interprocess::null_mutex_family,
                                                     boost::interprocess::offset_ptr<void>, 16>;

/// A browser cannot reserve addresses without memory, so an arena takes it in chunks as it grows.
/// Elsewhere they are so large that calloc leaves their pages untouched, and a page that was only
/// ever reserved is then three times as quick to look through.
constexpr std::size_t least_chunk_size = std::size_t{sizeof(void*) > 4 ? 64 : 16} << 20U;
/// The part of a chunk that is in use grows by multiples of this.
constexpr std::size_t growth_step = 16 * Arena::page_size;

/// AddressSanitizer has a byte of "shadow" for every eight, which says how many of them may be
/// used. That is part of an arena's state, so each chunk lends a copy of its shadow as a second
/// part.
#ifdef SALVO_SANITIZE
constexpr std::size_t parts_per_chunk = 2;
constexpr std::size_t guard_size = 16;

void forbid(const void* memory, std::size_t size) {
  __asan_poison_memory_region(memory, size);
}
void permit(const void* memory, std::size_t size) {
  __asan_unpoison_memory_region(memory, size);
}
std::uint64_t* shadow_of(const void* memory) {
  std::size_t scale = 0;
  std::size_t offset = 0;
  __asan_get_shadow_mapping(&scale, &offset);
  return reinterpret_cast<std::uint64_t*>((reinterpret_cast<std::uintptr_t>(memory) >> scale) +
                                          offset);
}
#else
constexpr std::size_t parts_per_chunk = 1;
constexpr std::size_t guard_size = 0;

void forbid(const void* /*memory*/, std::size_t /*size*/) {}
void permit(const void* /*memory*/, std::size_t /*size*/) {}
std::uint64_t* shadow_of(const void* /*memory*/) {
  return nullptr;
}
#endif

/// Volatile, so that it does not become a memcpy, which the sanitizer would check.
void copy_shadow(const volatile std::uint64_t* from, volatile std::uint64_t* to,
                 std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) to[i] = from[i];
}

/// With the allocator's records.
std::size_t room_for(std::size_t block_size) {
  return (block_size + Arena::page_size + growth_step) / growth_step * growth_step;
}

}  // namespace

/// A block of the system's memory. The allocator lies at its start, and manages only as much of it
/// as has been needed, so that copies stay small.
class Arena::Chunk {
 public:
  /// Zeroed, since a snapshot stores nothing for a page of zeros.
  explicit Chunk(std::size_t capacity)
      : capacity_(capacity), block_(std::calloc(capacity + page_size, 1)) {
    if (block_ == nullptr) throw std::bad_alloc();
    // The allocator needs more alignment than a browser's calloc gives.
    void* start = block_;
    std::size_t room = capacity + page_size;
    memory_ = static_cast<std::byte*>(std::align(page_size, capacity, start, room));
  }
  Chunk(const Chunk&) = delete;
  Chunk& operator=(const Chunk&) = delete;
  ~Chunk() { std::free(block_); }

  [[nodiscard]] bool holds(const void* block) const {
    return std::greater_equal<>()(block, memory_) && std::less<>()(block, memory_ + used_);
  }
  [[nodiscard]] BestFit& allocator() const { return *reinterpret_cast<BestFit*>(memory_); }
  [[nodiscard]] std::span<std::byte> used() const { return {memory_, used_}; }
  [[nodiscard]] std::span<std::byte> shadow() { return std::as_writable_bytes(std::span(shadow_)); }

  [[nodiscard]] void* allocate(std::size_t size) const {
    return used_ > 0 ? allocator().allocate(size) : nullptr;
  }
  bool grow(std::size_t extra) {
    if (extra > capacity_ - used_) return false;
    if (used_ == 0) {
      new (memory_) BestFit(extra, 0);
    } else {
      allocator().grow(extra);
    }
    forbid(memory_ + used_, extra);
    used_ += extra;
    return true;
  }
  void resize(std::size_t used) {
    used_ = used;
    shadow_.resize((parts_per_chunk - 1) * used_ / 8 / sizeof(std::uint64_t));
  }

  void lift_guards() {
    resize(used_);
    copy_shadow(shadow_of(memory_), shadow_.data(), shadow_.size());
    permit(memory_, used_);
  }
  void restore_guards() { copy_shadow(shadow_.data(), shadow_of(memory_), shadow_.size()); }

 private:
  std::size_t capacity_;
  void* block_;
  std::byte* memory_ = nullptr;
  std::size_t used_ = 0;
  std::vector<std::uint64_t> shadow_;
};

Arena::Arena() = default;
Arena::~Arena() = default;

void* Arena::allocate(std::size_t size) noexcept {
  if (size > SIZE_MAX / 2) return nullptr;
  const std::lock_guard lock(mutex_);
  const auto take_from = [size](const Chunk& chunk) {
    void* block = chunk.allocate(size + guard_size);
    if (block != nullptr) permit(block, size);
    return block;
  };
  for (const auto& chunk : chunks_) {
    if (void* block = take_from(*chunk)) return block;
  }
  const std::size_t room = room_for(size);
  for (const auto& chunk : chunks_) {
    if (chunk->grow(room)) return take_from(*chunk);
  }
  try {
    const Scope outside(nullptr);
    chunks_.push_back(std::make_unique<Chunk>(std::max(room, least_chunk_size)));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  chunks_.back()->grow(room);
  return take_from(*chunks_.back());
}

Arena::Chunk* Arena::chunk_of(const void* block) const {
  for (const auto& chunk : chunks_) {
    if (chunk->holds(block)) return chunk.get();
  }
  return nullptr;
}

std::size_t Arena::size_of(const void* block) const noexcept {
  const std::lock_guard lock(mutex_);
  const Chunk* chunk = chunk_of(block);
  return chunk != nullptr ? chunk->allocator().size(block) : 0;
}

void Arena::release(void* block) noexcept {
  const std::lock_guard lock(mutex_);
  BestFit& allocator = chunk_of(block)->allocator();
  forbid(block, allocator.size(block));
  allocator.deallocate(block);
}

std::size_t Arena::extent() const {
  std::size_t bytes = 0;
  for (const auto& chunk : chunks_) bytes += chunk->used().size();
  return bytes;
}

bool Arena::is_empty() const {
  return std::all_of(chunks_.begin(), chunks_.end(), [](const auto& chunk) {
    return chunk->used().empty() || chunk->allocator().all_memory_deallocated();
  });
}

Arena::Bytes::Bytes(Arena& arena) : arena_(arena) {
  for (const auto& chunk : arena_.chunks_) chunk->lift_guards();
}

Arena::Bytes::~Bytes() {
  for (const auto& chunk : arena_.chunks_) chunk->restore_guards();
}

std::size_t Arena::Bytes::parts() const {
  return parts_per_chunk * arena_.chunks_.size();
}

std::span<std::byte> Arena::Bytes::part(std::size_t index) const {
  Chunk& chunk = *arena_.chunks_[index / parts_per_chunk];
  return index % parts_per_chunk == 0 ? chunk.used() : chunk.shadow();
}

void Arena::Bytes::resize(std::size_t index, std::size_t size) {
  if (index % parts_per_chunk != 0) return;  // A shadow's follows from its chunk's.
  Chunk& chunk = *arena_.chunks_[index / parts_per_chunk];
  chunk.resize(size);
  permit(chunk.used().data(), size);
}

}  // namespace salvo
