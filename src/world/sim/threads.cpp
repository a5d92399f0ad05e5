#include "world/sim/threads.hpp"

#include <algorithm>
#include <memory>

#include "platform/scheduling.hpp"
#include "support/allocations.hpp"
#include "support/arena.hpp"
#include "world/sim/thread_pool.hpp"

namespace salvo {
namespace {

/// What the workers allocate is counted as the caller's, and is in the caller's arena.
void run_for_caller(ThreadPool& pool, std::size_t parts, Task task) {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<std::uint64_t> allocations = 0;
  std::atomic<std::int64_t> bytes = 0;
  Arena* arena = Arena::current();
  const auto counted = [&](std::size_t part) {
    const Arena::Scope scope(arena);
    const std::uint64_t allocations_before = allocations_so_far();
    const std::int64_t bytes_before = heap_bytes_held();
    task(part);
    if (allocations_so_far() == allocations_before || std::this_thread::get_id() == caller) return;
    allocations += allocations_so_far() - allocations_before;
    bytes += heap_bytes_held() - bytes_before;
  };
  const Arena::Scope outside(nullptr);  // The threads themselves belong to no world.
  pool.run(parts, Task(counted));
  count_allocations_of_others(allocations, bytes);
}

}  // namespace

std::size_t default_thread_count() {
  constexpr std::size_t most_useful = 16;
  return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_useful);
}

Threads::Threads(std::size_t count) : count_(platform::has_threads() ? count : 1) {
  if (count_ == 1) return;
  scheduler_ = [pool = std::make_shared<ThreadPool>(count)](std::size_t parts, Task task) {
    run_for_caller(*pool, parts, task);
  };
}

}  // namespace salvo
