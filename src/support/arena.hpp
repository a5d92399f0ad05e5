#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace salvo {

/// A heap of its own, whose bytes hold all of its state. So copying them out and later back takes
/// everything in it back in time, pointers included, even objects that know nothing of saving.
///
/// Within a Scope, operator new and Box2D allocate here, provided that the program links
/// allocation_hooks.cpp. Two rules keep a copy whole:
/// - What is in the arena is made, changed and destroyed only within a Scope.
/// - Within a Scope, nothing outside the arena allocates, or it would lose that memory to a copy.
class Arena {
 public:
  /// Sends this thread's allocations to an arena, or to the usual heap if that is null. Several
  /// threads may be in one arena.
  class Scope {
   public:
    explicit Scope(Arena* arena) : outer_(std::exchange(in_scope, arena)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { in_scope = outer_; }

   private:
    Arena* outer_;
  };

  /// Lends an arena's bytes, in parts that are whole numbers of pages. Nothing in the arena may be
  /// used meanwhile.
  class Bytes {
   public:
    explicit Bytes(Arena& arena);
    Bytes(const Bytes&) = delete;
    Bytes& operator=(const Bytes&) = delete;
    ~Bytes();

    /// Their number never falls.
    [[nodiscard]] std::size_t parts() const;
    [[nodiscard]] std::span<std::byte> part(std::size_t index) const;
    /// Back to a size that it once had, for the bytes that it had then.
    void resize(std::size_t index, std::size_t size);

   private:
    Arena& arena_;
  };

  static constexpr std::size_t page_size = 4096;

  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Of this thread's innermost Scope.
  [[nodiscard]] static Arena* current() { return in_scope; }

  /// Aligned as by std::malloc. Null if the system has no more memory.
  [[nodiscard]] void* allocate(std::size_t size) noexcept;
  /// The usable bytes of a block, or 0 if it is not this arena's.
  [[nodiscard]] std::size_t size_of(const void* block) const noexcept;
  /// Precondition: it is this arena's.
  void release(void* block) noexcept;

  /// How many bytes a copy has to cover.
  [[nodiscard]] std::size_t extent() const;
  /// Whether every block has been released.
  [[nodiscard]] bool is_empty() const;

 private:
  class Chunk;

  [[nodiscard]] Chunk* chunk_of(const void* block) const;

  static inline thread_local Arena* in_scope = nullptr;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Chunk>> chunks_;
};

}  // namespace salvo
