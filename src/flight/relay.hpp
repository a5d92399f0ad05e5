#pragma once

#include <utility>

#include "same_class.hpp"

namespace salvo {

/// A world has room for one contact listener and one filter. A relay takes that place while it is
/// attached, and passes calls on to next(), which was there before. Each function is given
/// what is in the place now, and returns what is to be there.
template <class Interface>
class Relay : public Interface {
 public:
  Relay() = default;
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  /// The first from `first` on that is the caller's own.
  [[nodiscard]] Interface* behind_relays(Interface* first) const {
    while (const Relay* relay = as_relay(first)) first = relay->next_;
    return first;
  }

 protected:
  [[nodiscard]] Interface* link(Interface* first) {
    if (std::exchange(is_linked_, true)) return first;
    next_ = first;
    return this;
  }
  /// Several relays in one world may leave in any order.
  [[nodiscard]] Interface* unlink(Interface* first) {
    if (!std::exchange(is_linked_, false)) return first;
    if (first == this) return next_;
    Relay* relay = as_relay(first);
    while (relay != nullptr && relay->next_ != this) relay = as_relay(relay->next_);
    if (relay != nullptr) relay->next_ = next_;
    return first;
  }
  [[nodiscard]] Interface* next() const { return next_; }

 private:
  [[nodiscard]] Relay* as_relay(Interface* other) const {
    const bool is_one = other != nullptr && have_same_class<Interface>(*other, *this);
    return is_one ? static_cast<Relay*>(other) : nullptr;
  }

  Interface* next_ = nullptr;
  bool is_linked_ = false;
};

}  // namespace salvo
