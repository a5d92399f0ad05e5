#include "support/background_work.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace salvo {

BackgroundWork::BackgroundWork(Step step)
    : step_(std::move(step)), thread_([this](const std::stop_token& stop) {
        while (running_ && !stop.stop_requested()) take_step(stop);
      }) {}

void BackgroundWork::take_step(const std::stop_token& stop) {
  try {
    const Progress listener([&](double done) {
      progress_ = done;
      if (stop.stop_requested()) throw std::runtime_error("cancelled");
    });
    if (step_(listener)) return;
  } catch (const std::bad_alloc&) {
    error_ = "There is not enough memory for it.";
  } catch (const std::exception& failure) {
    error_ = failure.what();
  }
  running_ = false;
}

}  // namespace salvo
