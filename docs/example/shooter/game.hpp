// The rules of the shooter: one player against waves of enemies.
#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <random>
#include <salvo/flight/projectiles.hpp>
#include <vector>

constexpr int ticks_per_second = 60;
constexpr float step_s = 1.0F / ticks_per_second;

struct Ship {
  salvo::Obstacle hull;       ///< Shots can hit it for as long as the ship exists.
  std::uintptr_t number = 0;  ///< Each shot carries its shooter's as user data. The player is 0.
  int health = 0;

  [[nodiscard]] b2Vec2 position() const { return hull.body().GetPosition(); }
};

/// What the player does in one tick. The gun fires by itself.
struct Controls {
  b2Vec2 thrust{0, 0};  ///< Up to 1 long.
  b2Vec2 aim{1, 0};     ///< A unit vector.
  bool lance = false;
  bool missile = false;
  bool shield = false;
  bool bomb = false;
};

struct Kinds {
  salvo::KindId bullet, lance, missile, shrapnel, enemy_bullet;
};

struct Score {
  int kills = 0;
  int hits_taken = 0;
  int friendly_hits = 0;  ///< The masks keep these at zero,
  int self_hits = 0;      ///< and the owners these.
  int missiles = 0;
  int missile_hits = 0;
  int hits_after_piercing = 0;
  int shots_reflected = 0;
  int shots_bombed = 0;
};

class Game {
 public:
  explicit Game(salvo::Flight flight);

  // A tick is these four, in this order.
  void play(const Controls& controls);
  void run_enemies();
  void step();
  void apply_hits();

  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] const Ship& player() const { return player_; }
  [[nodiscard]] const std::vector<Ship>& enemies() const { return enemies_; }
  [[nodiscard]] const salvo::Projectiles& shots() const { return shots_; }
  [[nodiscard]] const Kinds& kinds() const { return kinds_; }
  [[nodiscard]] const Score& score() const { return score_; }
  [[nodiscard]] std::vector<salvo::ObstacleFault> faults() { return shots_.check_obstacles(); }

 private:
  Ship make_ship(b2Vec2 position, std::uint16_t team);
  Ship* ship_of(const b2Body* body);
  void fire(const Ship& ship, salvo::KindId kind, b2Vec2 velocity, salvo::ObstacleId target = {});
  void launch_missile();
  void reflect_shots();
  void drop_bomb();
  void count(const salvo::Hit& hit, const Ship& victim);

  // Members are destroyed from the last to the first: the ships, then the shots, then the world.
  b2World world_{{0, 0}};
  salvo::Projectiles shots_;
  Kinds kinds_;
  Ship player_;
  std::vector<Ship> enemies_;
  std::uintptr_t ships_made_ = 0;
  std::minstd_rand random_{1};
  Score score_;
  int tick_ = 0;
};
