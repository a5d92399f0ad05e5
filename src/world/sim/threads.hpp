#pragma once

#include <cstddef>
#include <salvo/flight/projectiles.hpp>

namespace salvo {

inline constexpr std::size_t max_threads = 256;

/// The machine's cores, up to as many as a tick can keep busy.
std::size_t default_thread_count();

/// The threads that a simulation may use. No result depends on them, so they are not among the
/// Settings. Copies share one pool, and must not tick at the same time.
class Threads {
 public:
  Threads() = default;
  /// `count` includes the thread that ticks. What the others allocate is counted as its own.
  /// A browser has only that one, whatever is asked for.
  explicit Threads(std::size_t count);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] const Scheduler& scheduler() const { return scheduler_; }

 private:
  std::size_t count_ = 1;
  Scheduler scheduler_;
};

}  // namespace salvo
