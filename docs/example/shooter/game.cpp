#include "game.hpp"

#include "arena.hpp"

namespace {

Kinds add_kinds(salvo::Projectiles& shots) {
  using namespace category;
  const b2Filter hits_enemies = salvo::passing_other_shots(shot, wall | enemy);
  const b2Filter hits_player = salvo::passing_other_shots(shot, wall | player);
  const b2Filter hits_anyone = salvo::passing_other_shots(shot, wall | player | enemy);
  return {
      .bullet = shots.add_kind({.filter = hits_enemies}),
      .lance =
          shots.add_kind({.filter = hits_enemies, .pierce_count = 3, .pierced_categories = enemy}),
      .missile = shots.add_kind({.filter = hits_enemies, .homing_rad_s = 6}),
      .shrapnel = shots.add_kind({.restitution = 1,
                                  .lifetime_s = 1.5F,
                                  .on_hit = salvo::OnHit::bounce,
                                  .filter = hits_anyone}),
      .enemy_bullet = shots.add_kind({.lifetime_s = 8, .filter = hits_player}),
  };
}

}  // namespace

Game::Game(salvo::Flight flight)
    : shots_(world_, {.step_s = step_s, .flight = flight}), kinds_(add_kinds(shots_)) {
  make_walls(world_);
  shots_.add_all_obstacles();
  player_ = make_ship({0, 0}, category::player);
}

void Game::play(const Controls& controls) {
  player_.hull.body().ApplyForceToCenter(80 * controls.thrust, true);
  if (tick_ % 20 == 0) fire(player_, kinds_.bullet, 25 * controls.aim);
  if (controls.lance) fire(player_, kinds_.lance, 60 * controls.aim);
  if (controls.missile) launch_missile();
  if (controls.shield) reflect_shots();
  if (controls.bomb) drop_bomb();
}

void Game::run_enemies() {
  if (enemies_.size() < 4) {  // The next wave comes in single file from one side.
    const float side = random_() % 2 == 0 ? 1 : -1;
    const float y = std::uniform_real_distribution<float>(-6, 6)(random_);
    for (const float x : {10.0F, 11.5F, 13.0F, 14.5F, 16.0F, 17.5F})
      enemies_.push_back(make_ship({side * x, y}, category::enemy));
  }
  for (const Ship& enemy : enemies_) {
    const b2Vec2 aim = direction(enemy.position(), player_.position());
    enemy.hull.body().ApplyForceToCenter(15 * aim, true);
    if (random_() % ticks_per_second != 0) continue;
    for (const float spread_rad : {-0.3F, 0.0F, 0.3F})
      fire(enemy, kinds_.enemy_bullet, 6 * b2Mul(b2Rot(spread_rad), aim));
  }
}

void Game::step() {
  shots_.before_step(step_s);
  world_.Step(step_s, 8, 3);
  shots_.after_step();
  ++tick_;
}

void Game::apply_hits() {
  for (const salvo::Hit& hit : shots_.hits()) {
    Ship* victim = ship_of(hit.target->GetBody());
    if (victim == nullptr) continue;  // It hit a wall.
    --victim->health;
    count(hit, *victim);
    if (hit.shot.kind == kinds_.shrapnel) shots_.end(hit.shot.handle());  // Only walls bounce it.
  }
  shots_.clear_events();
  // The dead go last, since hits point to their fixtures. The player never dies.
  score_.kills += std::erase_if(enemies_, [](const Ship& enemy) { return enemy.health <= 0; });
}

Ship Game::make_ship(b2Vec2 position, std::uint16_t team) {
  return {.hull = salvo::Obstacle(shots_.obstacles(), make_hull(world_, position, team)),
          .number = ships_made_++,
          .health = 5};
}

Ship* Game::ship_of(const b2Body* body) {
  if (body == &player_.hull.body()) return &player_;
  for (Ship& enemy : enemies_)
    if (body == &enemy.hull.body()) return &enemy;
  return nullptr;
}

/// The shot starts in the middle of the ship, which as its owner it never touches.
void Game::fire(const Ship& ship, salvo::KindId kind, b2Vec2 velocity, salvo::ObstacleId target) {
  shots_.fire({.kind = kind,
               .position = ship.position(),
               .velocity = velocity,
               .user_data = ship.number,
               .owner = ship.hull.id(),
               .target = target});
}

/// A missile leaves backward and turns round. If its target dies first, it flies straight on.
void Game::launch_missile() {
  if (enemies_.empty()) return;
  const Ship& target = enemies_.back();
  const b2Vec2 away = direction(target.position(), player_.position());
  fire(player_, kinds_.missile, 12 * away, target.hull.id());
  ++score_.missiles;
}

/// A shot's team goes with its kind, so the shield ends each one and fires one of the player's.
void Game::reflect_shots() {
  shots_.visit_within(square_around(player_.position(), 1.5F), [&](const salvo::Shot& shot) {
    if (shot.kind != kinds_.enemy_bullet) return;
    shots_.end(shot.handle());
    shots_.fire({.kind = kinds_.bullet,
                 .position = shot.position,
                 .velocity = -2 * shot.velocity,
                 .user_data = player_.number});
    ++score_.shots_reflected;
  });
}

void Game::drop_bomb() {
  const auto is_hostile = [&](const salvo::Shot& shot) { return shot.kind == kinds_.enemy_bullet; };
  score_.shots_bombed += shots_.end_within(square_around(player_.position(), 8), is_hostile);
  constexpr int pieces = 48;
  for (int piece = 0; piece < pieces; ++piece)
    fire(player_, kinds_.shrapnel, 18 * heading(2 * b2_pi * piece / pieces));
}

void Game::count(const salvo::Hit& hit, const Ship& victim) {
  const bool by_player = hit.shot.user_data == player_.number;
  const bool on_player = victim.number == player_.number;
  if (on_player) ++score_.hits_taken;
  if (by_player == on_player) ++score_.friendly_hits;
  if (hit.shot.user_data == victim.number) ++score_.self_hits;
  if (hit.shot.kind == kinds_.missile) ++score_.missile_hits;
  if (hit.pierced_before > 0) ++score_.hits_after_piercing;
}
