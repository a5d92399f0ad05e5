// Stands in for a player. It is seeded, so each run in one flight mode is the same.
#pragma once

#include <algorithm>
#include <random>

#include "arena.hpp"
#include "game.hpp"

class Autopilot {
 public:
  /// Wanders about the arena, aims at the nearest enemy, and uses each weapon by the clock.
  Controls decide(const Game& game) {
    const auto every = [&](int seconds) {
      return (game.tick() + 1) % (seconds * ticks_per_second) == 0;
    };
    if (every(2)) goal_ = 6 * heading(std::uniform_real_distribution<float>(0, 2 * b2_pi)(random_));

    const b2Vec2 here = game.player().position();
    const auto distance_m = [&](const Ship& ship) { return b2Distance(here, ship.position()); };
    const auto nearest = std::ranges::min_element(game.enemies(), {}, distance_m);
    const b2Vec2 mark = nearest != game.enemies().end() ? nearest->position() : goal_;
    return {.thrust = direction(here, goal_),
            .aim = direction(here, mark),
            .lance = every(1),
            .missile = every(1),
            .shield = game.tick() / ticks_per_second % 4 == 3,
            .bomb = every(7)};
  }

 private:
  std::minstd_rand random_{2};
  b2Vec2 goal_{0, 0};
};
