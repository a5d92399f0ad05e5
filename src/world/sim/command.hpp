#pragma once

#include <box2d/b2_math.h>

#include <cstdint>
#include <optional>
#include <salvo/flight/shot.hpp>
#include <salvo/pool/body_pool.hpp>
#include <variant>

#include "world/scene/scene.hpp"

namespace salvo {

/// Points the cannon at a place in the world.
struct Aim {
  b2Vec2 target;
  PlayerId player = 0;
};
/// Each press fires one round in the next tick; a trigger that stays down then fires rapidly.
struct Trigger {
  bool down;
  PlayerId player = 0;
};
struct SelectWeapon {
  std::uint8_t index;  ///< From 0.
  PlayerId player = 0;
};
/// Which of a pair of keys is held: -1 for the first, 1 for the second, or 0.
struct Drive {
  KeyPair keys;
  int direction;
  PlayerId player = 0;
};
struct ResizePool {
  std::uint32_t size;
};

/// The player has gone back in time, and plays on from here. A level then gives fewer stars.
struct Rewound {};

/// After a grab, a pour or the start of a stroke, `drag` moves the hand and `let_go` ends it.
enum class HandAction : std::uint8_t {
  grab,
  drag,
  let_go,
  // A click:
  drop_box,
  drop_ball,
  drop_plank,
  drop_barrel,
  drop_sentry,
  blast,
  // A stroke:
  paint_earth,
  paint_wall,
  dig,
  erase,
  light
};
template <>
inline constexpr auto names<HandAction> = std::to_array<std::string_view>(
    {"grab", "drag", "let_go", "drop_box", "drop_ball", "drop_plank", "drop_barrel", "drop_sentry",
     "blast", "paint_earth", "paint_wall", "dig", "erase", "light"});

inline bool is_stroke(HandAction action) {
  return action >= HandAction::paint_earth;
}

/// Whether it adds something to the world, or takes something away.
inline bool leaves_a_mark(HandAction action) {
  using enum HandAction;
  return action != grab && action != drag && action != let_go && action != blast && action != light;
}

struct UseHand {
  HandAction action;
  b2Vec2 point;
};

struct Pour {
  std::uint8_t substance;  ///< Among pourable_names().
  b2Vec2 point;
};

/// For strokes and for pouring.
struct SetBrush {
  static constexpr Range widths_m{0.3F, 16};
  static constexpr float usual_width_m = 2.5F;

  float width_m;
};

struct SetGravity {
  b2Vec2 gravity;
};
struct SetWind {
  float wind;  ///< As Scene::wind.
};
struct SetRateScale {
  float scale;  ///< Multiplies the rate of every emitter.
};
/// Levels and duels ignore these.
using SandboxCommand = std::variant<UseHand, Pour, SetBrush, SetGravity, SetWind, SetRateScale>;

/// The only way to change a running simulation. The enums each switch to the value given.
using Command = std::variant<Aim, Trigger, SelectWeapon, SandboxCommand, ResizePool, Overflow,
                             Strategy, Flight, Drive, Rewound>;

/// Nothing for a command that is about the world, and not about one player's cannon or keys.
inline std::optional<PlayerId> player_of(const Command& command) {
  return std::visit(
      [](const auto& held) -> std::optional<PlayerId> {
        if constexpr (requires { held.player; }) return held.player;
        return std::nullopt;
      },
      command);
}

/// The same command from another player, if it names one.
inline Command given_by(PlayerId player, Command command) {
  std::visit(
      [&](auto& held) {
        if constexpr (requires { held.player; }) held.player = player;
      },
      command);
  return command;
}

inline bool changes_pool(const Command& command) {
  return std::holds_alternative<ResizePool>(command) || std::holds_alternative<Overflow>(command) ||
         std::holds_alternative<Strategy>(command) || std::holds_alternative<Flight>(command);
}

}  // namespace salvo
