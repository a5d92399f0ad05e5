#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <salvo/flight/projectiles.hpp>
#include <thread>
#include <vector>

namespace salvo {

/// Runs the parts of a task on the calling thread and some workers, which the first task starts.
///
/// Each thread has a share of the parts, the same from task to task, so that its data stays in its
/// cache. One that is done helps with the other shares, so no task waits for a worker that is
/// asleep or has no core, unless that worker is in the middle of a part.
class ThreadPool {
 public:
  /// `threads` counts the caller's, and is at least 1.
  explicit ThreadPool(std::size_t threads) : shares_(threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// As a Scheduler, for one caller at a time. If parts throw, it throws one such exception once
  /// all are done.
  void run(std::size_t parts, Task task);
  [[nodiscard]] std::size_t workers() const { return workers_.size(); }

 private:
  struct alignas(8) Parts {
    std::uint32_t first;
    std::uint32_t end;
  };
  /// The parts that nobody has begun, on a cache line of their own.
  struct alignas(64) Share {
    std::atomic<Parts> left{Parts{0, 0}};
  };

  void start_workers();
  void announce();
  void serve(std::size_t thread);
  void wait_for_news(std::uint64_t seen);
  void take_parts(std::size_t thread);
  void run_part(std::size_t part);

  std::vector<Share> shares_;
  const Task* task_ = nullptr;  ///< Read only by a thread that has taken one of its parts.
  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<std::uint64_t> news_ = 0;  ///< Goes up for each task, and for the end.
  std::atomic<std::size_t> sleepers_ = 0;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::exception_ptr failure_;
  bool started_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace salvo
