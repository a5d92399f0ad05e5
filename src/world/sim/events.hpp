#pragma once

#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

/// What can hurt a tank.
enum class Harm : std::uint8_t { blast, fall, fire, burial, drowning };

template <>
inline constexpr auto names<Harm> = std::to_array<std::string_view>({"blast", "fall", "fire",
                                                                     "burial", "drowning"});

/// Something that happened in the last tick, for effects and sound. Shots' hits are reported by
/// Projectiles.
struct Event {
  enum class Type : std::uint8_t {
    fired,       ///< `direction`, `kind`, `weapon`; `size` is the round's momentum in N·s.
    refused,     ///< There was no round to fire, or no room for it.
    pool_empty,  ///< There was no body to fire it with.
    knock,       ///< `material`; `size` is the impulse in N·s.
    broke,       ///< `material`, `points`, `is_burnt`; `size` is the body's in metres.
    blast,       ///< `size` is the radius in metres, and `power` is its own.
    burst,       ///< `kind`.
    recycled,    ///< The cannon took a shot's body. `kind`; `size` is its radius in metres.
    snapped,     ///< A joint broke, was cut or let go.
    switched,    ///< A plate or a timer came on.
    dug,         ///< By anything but a blast. `size` is the radius in metres.
    heaped,      ///< A mound was raised. Likewise.
    caught,      ///< A body or a rope caught fire.
    steamed,     ///< A liquid boiled, or put out a fire.
    hurt,        ///< A tank. `player`, `harm`; `size` is the health that it lost.
    turn,        ///< `player` is to fire next.
    won,
    lost,
  };

  Type type;
  b2Vec2 position{0, 0};
  b2Vec2 direction{0, 1};
  float size = 0;
  KindId kind = 0;
  std::uint8_t weapon = 0;
  MaterialId material = no_material;
  std::uint32_t points = 0;
  bool is_burnt = false;
  float power = 0;
  PlayerId player = 0;
  Harm harm = Harm::blast;
};

using Events = std::vector<Event>;

/// For what can happen by the thousand. Past some hundreds in a tick it is neither seen nor heard.
inline void add_if_few(const Event& event, Events& events) {
  if (events.size() < 256) events.push_back(event);
}

}  // namespace salvo
