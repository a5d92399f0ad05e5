#pragma once

#include <algorithm>
#include <string_view>

#include "helpers/grains.hpp"
#include "world/scene/shipped.hpp"

namespace salvo::test {

/// Its top is at y = 0.
inline std::string earth_ground(float width_m = 100, float depth_m = 20) {
  return body("earth", {0, -depth_m / 2}, {width_m, depth_m}, "static");
}

/// Of rock, with its floor at y = 0.
inline std::string basin(float half_width_m, float height_m = 8) {
  return body("none", {0, -1}, {2 * half_width_m + 2, 2}, "static") +
         body("none", {-half_width_m - 0.5F, height_m / 2}, {1, height_m}, "static") +
         body("none", {half_width_m + 0.5F, height_m / 2}, {1, height_m}, "static");
}

inline std::size_t live(const Simulation& simulation, std::string_view substance) {
  std::size_t count = 0;
  simulation.shots().for_each(
      [&](const Shot& shot) { count += simulation.kinds()[shot.kind].name == substance ? 1 : 0; });
  return count;
}

inline Pour pour_of(const Scene& scene, std::string_view substance, b2Vec2 point) {
  const auto names = pourable_names(scene);
  return {static_cast<std::uint8_t>(std::ranges::find(names, substance) - names.begin()), point};
}

inline void stroke(Simulation& simulation, HandAction action, b2Vec2 from, b2Vec2 to,
                   float width_m = 1) {
  simulation.apply(SetBrush{width_m});
  simulation.apply(UseHand{action, from});
  simulation.apply(UseHand{HandAction::drag, to});
  simulation.apply(UseHand{HandAction::let_go, to});
}

inline bool is_asleep(const Simulation& simulation) {
  bool is_hot = false;
  simulation.shots().for_each(
      [&](const Shot& shot) { is_hot |= simulation.kinds()[shot.kind].heat > 0; });
  return !is_hot && simulation.shots().grains_awake() == 0 &&
         simulation.shots().live() == simulation.shots().grains().size() &&
         simulation.fires().lit() == 0 && !simulation.digging().is_busy() &&
         std::ranges::none_of(simulation.props(), [](const Prop& prop) {
           return !prop.broken && prop.def->kind == BodyKind::dynamic && prop.body->IsAwake();
         });
}

/// False if it is still astir after that long.
inline bool runs_to_sleep(Simulation& simulation, int most_s) {
  for (int second = 0; second < most_s; ++second) {
    for (int tick = 0; tick < ticks_per_second; ++tick) simulation.tick();
    if (is_asleep(simulation)) return true;
  }
  return false;
}

}  // namespace salvo::test
