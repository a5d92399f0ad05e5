#include "platform/scheduling.hpp"

#include <stop_token>
#include <thread>
#include <utility>

namespace salvo::platform {

bool has_threads() {
  return true;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a browser keeps it.
void run_loop(Frame frame) {
  while (const auto next = frame()) std::this_thread::sleep_until(*next);
}

struct Worker::Running {
  std::jthread thread;
};

Worker::Worker(std::function<bool()> step) : running_(std::make_unique<Running>()) {
  running_->thread = std::jthread([step = std::move(step)](const std::stop_token& stop) {
    while (!stop.stop_requested() && step()) {
    }
  });
}

Worker::~Worker() = default;

}  // namespace salvo::platform
