#pragma once

#include <box2d/b2_body.h>

#include <bit>
#include <cstdint>
#include <type_traits>

#include "support/random.hpp"

namespace salvo {

/// Digests values in order. Each part of a simulation adds its own state to one.
class Hasher {
 public:
  template <class... Values>
  Hasher& add(const Values&... values) {
    (take(values), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Whole>
  requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void take(Whole number) { value_ = mix(value_ + static_cast<std::uint64_t>(number) + 1); }
  // Adding zero turns -0 into +0, which is the same number.
  void take(double number) { take(std::bit_cast<std::uint64_t>(number + 0.0)); }
  void take(b2Vec2 vector) {
    take(std::uint64_t{std::bit_cast<std::uint32_t>(vector.x + 0.0F)} << 32U |
         std::bit_cast<std::uint32_t>(vector.y + 0.0F));
  }
  void take(Random random) { take(random.bits()); }
  void take(const b2Body& body) {
    add(body.GetPosition(), body.GetLinearVelocity(),
        b2Vec2(body.GetAngle(), body.GetAngularVelocity()), body.IsAwake());
  }

  std::uint64_t value_ = 0;
};

}  // namespace salvo
