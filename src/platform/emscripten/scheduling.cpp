// Threads would need headers that a plain file server does not send, so there are none.
#include "platform/scheduling.hpp"

#include <utility>
#include <vector>

#include "platform/emscripten/imports.hpp"

namespace salvo::platform {
namespace {

/// Long enough for most of the time to go on the work, short enough for Cancel to feel prompt.
constexpr std::chrono::milliseconds work_between_frames{40};

Frame next_frame;
std::vector<const std::function<bool()>*> unfinished_steps;

void work_for_a_while() {
  const auto end = std::chrono::steady_clock::now() + work_between_frames;
  while (!unfinished_steps.empty() && std::chrono::steady_clock::now() < end) {
    if (!(*unfinished_steps.back())()) unfinished_steps.pop_back();
  }
}

}  // namespace

bool has_threads() {
  return false;
}

void run_loop(Frame frame) {
  if (!salvo_has_page()) {
    while (frame()) work_for_a_while();
    return;
  }
  next_frame = std::move(frame);
  salvo_start_frames();
}

struct Worker::Running {
  std::function<bool()> step;
};

Worker::Worker(std::function<bool()> step) : running_(std::make_unique<Running>()) {
  running_->step = std::move(step);
  unfinished_steps.push_back(&running_->step);
}

Worker::~Worker() {
  std::erase(unfinished_steps, &running_->step);
}

/// The page calls this for each frame of the display, until it returns false.
extern "C" bool salvo_frame() {
  work_for_a_while();  // First, so that the frame before has shown what is being waited for.
  if (next_frame()) return true;
  next_frame = {};
  return false;
}

}  // namespace salvo::platform
