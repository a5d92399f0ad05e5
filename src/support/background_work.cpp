#include "support/background_work.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace salvo {

BackgroundWork::BackgroundWork(Step step)
    : step_(std::move(step)), worker_([this] { return take_step(); }) {}

bool BackgroundWork::take_step() {
  try {
    const Progress listener([&](double done) {
      progress_ = done;
      if (cancelled_) throw std::runtime_error("cancelled");
    });
    if (step_(listener)) return true;
  } catch (const std::bad_alloc&) {
    error_ = "There is not enough memory for it.";
  } catch (const std::exception& failure) {
    error_ = failure.what();
  }
  running_ = false;
  return false;
}

}  // namespace salvo
