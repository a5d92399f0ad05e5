#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace salvo {

/// A list whose spans stay good while it grows, until it is cleared. So a loop over events may do
/// things that add more.
template <class Event>
class EventList {
 public:
  [[gnu::noinline]] void reserve(std::size_t count) {
    if (count <= events_.capacity()) return;
    std::vector<Event> larger;
    larger.reserve(count);
    larger.assign(events_.begin(), events_.end());
    std::swap(larger, events_);
    if (!larger.empty()) outgrown_.push_back(std::move(larger));
  }
  [[gnu::always_inline]] Event& push(const Event& event) {
    if (events_.size() == events_.capacity()) reserve(2 * events_.size() + 16);
    return events_.emplace_back(event);
  }
  void clear() {
    events_.clear();
    outgrown_.clear();
    step_start_ = 0;
  }
  [[nodiscard]] std::span<const Event> all() const { return events_; }
  void reverse_latest(std::size_t count) {
    std::reverse(events_.end() - static_cast<std::ptrdiff_t>(count), events_.end());
  }

  void begin_step() { step_start_ = events_.size(); }
  [[nodiscard]] std::span<Event> of_step() { return std::span(events_).subspan(step_start_); }
  void drop_those_of_step() { events_.resize(step_start_); }

 private:
  std::vector<Event> events_;
  std::vector<std::vector<Event>> outgrown_;
  std::size_t step_start_ = 0;
};

}  // namespace salvo
