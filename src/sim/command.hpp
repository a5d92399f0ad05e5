#pragma once

#include <box2d/b2_math.h>

#include <cstdint>
#include <variant>

#include "flight/shot.hpp"
#include "pool/policies.hpp"

namespace salvo {

/// Points the cannon at a place in the world.
struct Aim {
  b2Vec2 target;
};
/// Each press fires one round in the next tick; a trigger that stays down then fires rapidly.
struct Trigger {
  bool down;
};
struct SelectWeapon {
  std::uint8_t index;  ///< From 0.
};
struct ResizePool {
  std::uint32_t size;
};

/// The only way to change a running simulation. The enums each switch to the value given.
using Command = std::variant<Aim, Trigger, SelectWeapon, ResizePool, Overflow, Strategy, Flight>;

/// Makes one visitor for std::visit out of several lambdas.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace salvo
