#include "support/background_work.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace salvo {

std::optional<std::string> failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::bad_alloc&) {
    return "There is not enough memory for it.";
  } catch (const std::exception& failure) {
    return failure.what();
  }
  return std::nullopt;
}

BackgroundWork::BackgroundWork(Step step)
    : step_(std::move(step)), worker_([this] { return take_step(); }) {}

bool BackgroundWork::take_step() {
  bool has_more = false;
  const auto failure = failure_of([&] {
    const Progress listener([&](double done) {
      progress_ = done;
      if (cancelled_) throw std::runtime_error("cancelled");
    });
    has_more = step_(listener);
  });
  if (has_more) return true;
  if (failure) error_ = *failure;
  running_ = false;
  return false;
}

}  // namespace salvo
