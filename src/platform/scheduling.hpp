// A browser lends its one thread for a frame at a time, so the game owns no loop and no thread.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace salvo::platform {

/// Whether std::thread can be used.
bool has_threads();

/// Makes one frame, and gives the time when the next is due, or nothing after the last.
using Frame = std::function<std::optional<std::chrono::steady_clock::time_point>()>;

/// Calls `frame` until it has made the last. In a browser this returns at once, and the frames
/// follow at the display's rate, so `frame` must own all that it uses.
void run_loop(Frame frame);

/// Calls `step` until it returns false or this is destroyed: on a thread of its own, or in a
/// browser between frames. Destroying it waits for the step in hand.
class Worker {
 public:
  explicit Worker(std::function<bool()> step);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace salvo::platform
