#pragma once

#include <cstdint>
#include <optional>
#include <salvo/pool/light_types.hpp>
#include <span>
#include <utility>
#include <vector>

namespace salvo {

/// Names one loan of one pooled object. It goes stale when that loan ends, even if the slot is lent
/// again. A default-constructed handle names nothing.
struct Handle {
  std::uint32_t slot = 0;
  /// Counts the pool's loans from 1. At 64 bits it cannot wrap round to an old loan's value.
  std::uint64_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  bool operator==(const Handle&) const = default;
};

/// A set of integers below a fixed capacity that finds its lowest and highest member in one step
/// per level: a tree of 64-bit words, three levels deep for 262,144 members. It never allocates
/// after construction.
class IndexSet {
 public:
  explicit IndexSet(std::uint32_t capacity);

  /// Precondition: `index` is below the capacity.
  void insert(std::uint32_t index);
  void erase(std::uint32_t index);

  [[nodiscard]] bool empty() const { return levels_.back().front() == 0; }
  /// Precondition for both: the set is not empty.
  [[nodiscard]] std::uint32_t lowest() const;
  [[nodiscard]] std::uint32_t highest() const;

 private:
  /// Level 0 has a bit for each member; each later level has a bit for each non-zero word below.
  std::vector<std::vector<std::uint64_t>> levels_;
};

enum class SlotState : std::uint8_t { vacant, reserved, active };

/// Owns up to `capacity` objects and lends them out by handle.
///
/// - Ownership and lifetime: objects die with the pool, and never move, so a pointer from get() is
///   good until its loan ends. The factory and the reset must not change the pool.
/// - Cost: constant time for an acquire, release or look-up. The constructor reserves address space
///   for `capacity` objects, and nothing later allocates beyond what the factory does.
/// - Threading: one thread at a time, unless all only read.
///
/// The lowest reserved slot is always lent first. Which object a caller gets then depends only on
/// its own acquires and releases, not on how many spares there are, and that is what lets a Box2D
/// world behave the same at any pool size.
template <class T>
class ObjectPool {
 public:
  using Factory = Callback<T(std::uint32_t slot)>;
  /// Runs on each object as it comes back, after its handle has gone stale.
  using Reset = Callback<void(T& object, std::uint32_t slot)>;

  /// With `room`, the address space is only for so many, and objects move as the pool outgrows it.
  ObjectPool(std::uint32_t capacity, Factory factory, Reset reset = {},
             std::optional<std::uint32_t> room = {})
      : capacity_(capacity),
        factory_(std::move(factory)),
        reset_(std::move(reset)),
        reserved_(capacity),
        vacant_(capacity) {
    // Address space only: pages are not touched until their slots are used.
    slots_.reserve(room.value_or(capacity));
    active_.reserve(room.value_or(capacity));
  }

  /// Makes objects until the pool holds `size`, or is at capacity.
  void prewarm(std::uint32_t size) {
    while (size_ < size && size_ < capacity_) reserved_.insert(fill_slot(factory_));
  }

  /// Destroys reserved objects, highest slot first, until the pool holds `size` or none is left.
  void trim(std::uint32_t size) {
    while (size_ > size && !reserved_.empty()) {
      const std::uint32_t slot = reserved_.highest();
      reserved_.erase(slot);
      empty_slot(slot);
    }
  }

  /// Lends a reserved object, or else a new one. At capacity the handle names nothing.
  [[nodiscard]] Handle acquire() {
    if (reserved_.empty()) return acquire_new(factory_);
    const std::uint32_t slot = reserved_.lowest();
    reserved_.erase(slot);
    return begin_loan(slot);
  }

  /// Lends the object that `make(slot)` returns, for callers who can build it ready to use.
  template <class Make>
  [[nodiscard]] Handle acquire_new(const Make& make) {
    return size_ == capacity_ ? Handle{} : begin_loan(fill_slot(make));
  }

  /// Takes an object back into reserve. A stale handle changes nothing and gives false.
  bool release(Handle handle) {
    if (!end_loan(handle)) return false;
    if (reset_) reset_(*slots_[handle.slot].object, handle.slot);
    reserved_.insert(handle.slot);
    return true;
  }

  /// As release(), but destroys the object.
  bool discard(Handle handle) {
    if (!end_loan(handle)) return false;
    empty_slot(handle.slot);
    return true;
  }

  /// Resets the object in `slot` again, if it is in reserve.
  void refresh(std::uint32_t slot) {
    if (reset_ && state(slot) == SlotState::reserved) reset_(*slots_[slot].object, slot);
  }

  [[nodiscard]] bool is_active(Handle handle) const {
    return handle && loan_of(handle.slot) == handle;
  }
  /// Null for a stale handle.
  [[nodiscard]] T* get(Handle handle) {
    return is_active(handle) ? &*slots_[handle.slot].object : nullptr;
  }
  [[nodiscard]] const T* get(Handle handle) const {
    return is_active(handle) ? peek(handle.slot) : nullptr;
  }
  /// The object in `slot`, active or reserved; null if there is none.
  [[nodiscard]] const T* peek(std::uint32_t slot) const {
    return slot < slots_.size() && slots_[slot].object ? &*slots_[slot].object : nullptr;
  }
  /// The current loan of `slot`, if any.
  [[nodiscard]] Handle loan_of(std::uint32_t slot) const {
    if (slot >= slots_.size() || slots_[slot].generation == 0) return {};
    return {slot, slots_[slot].generation};
  }
  /// The loan that has lasted longest, if any.
  [[nodiscard]] Handle oldest() const { return loan_of(oldest_); }
  /// Every current loan. Ending one moves the last into its place, so to release while iterating,
  /// go backwards by index.
  [[nodiscard]] std::span<const Handle> active() const { return active_; }

  [[nodiscard]] SlotState state(std::uint32_t slot) const {
    if (peek(slot) == nullptr) return SlotState::vacant;
    return slots_[slot].generation == 0 ? SlotState::reserved : SlotState::active;
  }
  /// Every slot from this one up is vacant.
  [[nodiscard]] std::uint32_t slot_end() const { return static_cast<std::uint32_t>(slots_.size()); }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t active_count() const {
    return static_cast<std::uint32_t>(active_.size());
  }
  [[nodiscard]] std::uint32_t reserved_count() const { return size_ - active_count(); }
  /// How many releases were refused because their handle was stale.
  [[nodiscard]] std::uint64_t stale_releases() const { return stale_releases_; }

 private:
  static constexpr std::uint32_t no_slot = UINT32_MAX;

  struct Slot {
    std::optional<T> object;
    std::uint64_t generation = 0;  ///< Zero unless on loan.
    std::uint32_t active_index = 0;
    /// Neighbours in the list of loans, ordered by when they began.
    std::uint32_t older = no_slot;
    std::uint32_t newer = no_slot;
  };

  template <class Make>
  std::uint32_t fill_slot(const Make& make) {
    const std::uint32_t slot = vacant_.empty() ? slot_end() : vacant_.lowest();
    T object = make(slot);  // First, so that a factory that throws leaves the pool as it was.
    if (slot == slot_end()) slots_.emplace_back();
    vacant_.erase(slot);
    slots_[slot].object.emplace(std::move(object));
    ++size_;
    return slot;
  }

  void empty_slot(std::uint32_t slot) {
    slots_[slot].object.reset();
    vacant_.insert(slot);
    --size_;
    while (!slots_.empty() && !slots_.back().object) {
      slots_.pop_back();
      vacant_.erase(slot_end());
    }
  }

  Handle begin_loan(std::uint32_t index) {
    Slot& slot = slots_[index];
    slot.generation = ++loans_;
    slot.active_index = active_count();
    slot.older = newest_;
    slot.newer = no_slot;
    (newest_ == no_slot ? oldest_ : slots_[newest_].newer) = index;
    newest_ = index;
    return active_.emplace_back(Handle{index, slot.generation});
  }

  bool end_loan(Handle handle) {
    if (!is_active(handle)) {
      ++stale_releases_;
      return false;
    }
    Slot& slot = slots_[handle.slot];
    slot.generation = 0;
    (slot.older == no_slot ? oldest_ : slots_[slot.older].newer) = slot.newer;
    (slot.newer == no_slot ? newest_ : slots_[slot.newer].older) = slot.older;
    slots_[active_.back().slot].active_index = slot.active_index;
    active_[slot.active_index] = active_.back();
    active_.pop_back();
    return true;
  }

  std::uint32_t capacity_;
  Factory factory_;
  Reset reset_;
  std::vector<Slot> slots_;
  std::vector<Handle> active_;
  IndexSet reserved_;
  IndexSet vacant_;
  std::uint32_t size_ = 0;
  std::uint32_t oldest_ = no_slot;
  std::uint32_t newest_ = no_slot;
  std::uint64_t loans_ = 0;
  std::uint64_t stale_releases_ = 0;
};

}  // namespace salvo
