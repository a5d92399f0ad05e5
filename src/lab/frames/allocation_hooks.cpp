// Replaces the program's allocators with ones that count, and that use the current Arena.
#include <box2d/b2_settings.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "platform/process.hpp"
#include "support/allocations.hpp"
#include "support/arena.hpp"

namespace {

void* allocate(std::size_t size) noexcept {
  if (salvo::Arena* arena = salvo::Arena::current()) {
    void* memory = arena->allocate(size);
    salvo::count_allocation(arena->size_of(memory));
    return memory;
  }
  void* memory = std::malloc(std::max<std::size_t>(size, 1));
  salvo::count_allocation(salvo::platform::heap_block_size(memory));
  return memory;
}

void release(void* memory) noexcept {
  salvo::Arena* arena = salvo::Arena::current();
  if (const std::size_t size = arena != nullptr ? arena->size_of(memory) : 0; size > 0) {
    salvo::count_release(size);
    arena->release(memory);
    return;
  }
  salvo::count_release(salvo::platform::heap_block_size(memory));
  std::free(memory);
}

/// Windows has no std::aligned_alloc. So this takes a larger block, and notes where that begins
/// just before the part that it gives out.
void* allocate(std::size_t size, std::align_val_t alignment) noexcept {
  const auto unit = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  auto* block = static_cast<char*>(size + unit > size ? allocate(size + unit) : nullptr);
  if (block == nullptr) return nullptr;
  void* memory = block + (unit - reinterpret_cast<std::uintptr_t>(block) % unit);
  static_cast<void**>(memory)[-1] = block;
  return memory;
}

void release_aligned(void* memory) noexcept {
  if (memory != nullptr) release(static_cast<void**>(memory)[-1]);
}

template <class... Alignment>
void* allocate_or_throw(std::size_t size, Alignment... alignment) {
  void* memory = allocate(size, alignment...);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// Box2D bypasses operator new. Its shared library calls these two in place of its own.
void* b2Alloc_Default(int32 size) {
  return allocate_or_throw(static_cast<std::size_t>(size));
}
void b2Free_Default(void* mem) {
  release(mem);
}

// Every form is replaced: a sanitizer supplies its own for any that is not, and they cannot be
// mixed.
void* operator new(std::size_t size) {
  return allocate_or_throw(size);
}
void* operator new[](std::size_t size) {
  return allocate_or_throw(size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size);
}
void operator delete(void* memory) noexcept {
  release(memory);
}
void operator delete[](void* memory) noexcept {
  release(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  release(memory);
}
void operator delete[](void* memory, std::size_t /*size*/) noexcept {
  release(memory);
}
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
  release(memory);
}
void operator delete[](void* memory, const std::nothrow_t& /*tag*/) noexcept {
  release(memory);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate_or_throw(size, alignment);
}
void* operator new(std::size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size, alignment);
}
void* operator new[](std::size_t size, std::align_val_t alignment) {
  return allocate_or_throw(size, alignment);
}
void* operator new[](std::size_t size, std::align_val_t alignment,
                     const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size, alignment);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  release_aligned(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release_aligned(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/,
                     const std::nothrow_t& /*tag*/) noexcept {
  release_aligned(memory);
}
void operator delete[](void* memory, std::align_val_t /*alignment*/) noexcept {
  release_aligned(memory);
}
void operator delete[](void* memory, std::size_t /*size*/,
                       std::align_val_t /*alignment*/) noexcept {
  release_aligned(memory);
}
void operator delete[](void* memory, std::align_val_t /*alignment*/,
                       const std::nothrow_t& /*tag*/) noexcept {
  release_aligned(memory);
}
