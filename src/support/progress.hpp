#pragma once

#include <functional>
#include <utility>

namespace salvo {

/// Long work calls this often, with the share of it that is done. The listener abandons the work
/// by throwing.
class Progress {
 public:
  Progress() = default;
  explicit Progress(std::function<void(double)> listener) : listener_(std::move(listener)) {}

  void operator()(double share) const {
    if (listener_) listener_(from_ + share * (to_ - from_));
  }
  /// For a step that takes the work from one share to another.
  [[nodiscard]] Progress part(double from, double to) const {
    Progress step = *this;
    step.from_ = from_ + from * (to_ - from_);
    step.to_ = from_ + to * (to_ - from_);
    return step;
  }

 private:
  std::function<void(double)> listener_;
  double from_ = 0;
  double to_ = 1;
};

}  // namespace salvo
