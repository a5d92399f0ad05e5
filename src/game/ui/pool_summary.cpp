#include "game/ui/pool_summary.hpp"

#include <algorithm>
#include <string_view>

namespace salvo {
namespace {

/// Fewer than this in bulk are scenery, and the line is better spent on the pool.
constexpr std::size_t notable_bulk = 10'000;

/// As the player knows it: by its weapon, if it has one.
std::string_view known_name(const Simulation& simulation, KindId kind) {
  const auto& weapons = simulation.cannon().weapons();
  const auto weapon = std::ranges::find(weapons, kind, &WeaponDef::projectile);
  return weapon != weapons.end() ? weapon->title : simulation.scene().projectiles[kind].name;
}

Label why_no_body(const Simulation& simulation, std::size_t without_body, bool counts_bulk) {
  const Projectiles& shots = simulation.shots();
  const auto count = fmt::group_digits(without_body);
  const char* have = without_body == 1 ? "shot has" : "shots have";
  if (counts_bulk && 2 * shots.in_bulk() > without_body)
    return Label("{} {} no body. In bulk, like sand or water, shots never need one.", count, have);
  KindId commonest = 0;
  for (KindId kind = 1; kind < static_cast<KindId>(simulation.scene().projectiles.size()); ++kind) {
    if (shots.coasting_of(kind).size() > shots.coasting_of(commonest).size()) commonest = kind;
  }
  if (shots.flight_of(commonest) == Flight::held)
    return Label("{} {} no body yet. Each gets one as soon as the pool has room.", count, have);
  if (shots.flight() == Flight::coast)
    return Label("{} {} no body. A coasting shot borrows one only to hit something.", count, have);
  return Label("{} {} no body. {} shots always coast, and borrow one only to hit.", count, have,
               shortened(known_name(simulation, commonest), scaled(80), Font::small).c_str());
}

}  // namespace

Label pool_summary(const Simulation& simulation) {
  const Settings& settings = simulation.settings();
  const Projectiles& shots = simulation.shots();
  const bool counts_bulk = settings.flight == Flight::bulk || shots.in_bulk() >= notable_bulk;
  if (const std::size_t count = shots.coasting() - (counts_bulk ? 0 : shots.in_bulk()); count > 0)
    return why_no_body(simulation, count, counts_bulk);
  if (settings.flight == Flight::bulk)
    return Label("Shots are in bulk, so they will need no body.");
  if (const BodyPool& pool = simulation.pool(); !pool.has_room()) {
    if (pool.def().size == 0)
      return Label("A pool of 0 has no body to lend. Make it larger, or let it grow.");
    return settings.overflow == Overflow::recycle && pool.bodies().size() <= pool.def().size
               ? Label("The pool is empty. The next shot takes the body of the oldest.")
               : Label("The pool is empty. Nothing can be fired until a body comes back.");
  }
  if (settings.strategy == Strategy::none)
    return Label("Pooling is off. Each shot gets a new body, which is destroyed after it.");
  if (settings.flight == Flight::coast)
    return Label("Shots coast with no body, and borrow one only to hit something.");
  return Label("Each shot borrows a physics body from the pool, and gives it back when it ends.");
}

}  // namespace salvo
