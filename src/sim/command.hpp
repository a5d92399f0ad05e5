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
/// Each press fires one shot in the next tick; a trigger that stays down then fires rapidly.
struct Trigger {
  bool down;
};
struct ResizePool {
  std::uint32_t size;
};

/// The only way to change a running simulation. The enums each switch to the value given.
using Command = std::variant<Aim, Trigger, ResizePool, Overflow, Strategy, Flight>;

/// Makes one visitor for std::visit out of several lambdas.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace salvo
