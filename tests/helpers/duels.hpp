#pragma once

#include <gtest/gtest.h>

#include <string>

#include "helpers/scenes.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "world/duel/battlefield.hpp"
#include "world/duel/computer.hpp"
#include "world/duel/gunnery.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo::test {

inline constexpr const char* recorded_link = SALVO_SOURCE_FOLDER "/tests/replays/duel.link";

/// The shipped rules on level earth whose top is at y = 0, with no wind, 100 health, and with tanks
/// at ±20.
inline Scene level_field() {
  Scene scene = read_scene(assets_folder() / "duel.toml");
  scene.duel->wind = 0;
  scene.duel->health = 100;
  scene.cannon->position = {-20, Tank::height_m + 0.02F};
  scene.duel->rival = {20, Tank::height_m + 0.02F};
  scene.grounds.emplace_back().area = {{-36, -9}, {36, 0}};
  return scene;
}

/// Takes away a box of its earth.
inline void hollow_out(Scene& scene, const b2AABB& box) {
  GroundDef& hollow = scene.grounds.emplace_back();
  hollow.kind = GroundKind::hollow;
  hollow.area = box;
}

/// A duel that a test plays for both sides.
struct Bout {
  explicit Bout(const Scene& scene = level_field(), std::uint64_t seed = 1)
      : simulation(parse_scene(to_toml(scene), "bout.toml"), battlefield_settings(scene, seed)) {}

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) tick();
  }
  void tick() {
    simulation.tick();
    for (const Event& event : simulation.events()) {
      if (event.type == Event::Type::hurt)
        harm.at(event.player).at(static_cast<std::size_t>(event.harm)) +=
            static_cast<int>(event.size);
    }
  }

  [[nodiscard]] std::uint8_t weapon_called(std::string_view name) const {
    const auto& weapons = simulation.cannon().weapons();
    return static_cast<std::uint8_t>(std::ranges::find(weapons, name, &WeaponDef::name) -
                                     weapons.begin());
  }

  /// For the player whose turn it is.
  void fire(std::string_view weapon, b2Vec2 target, float flight_s = 3.4F) {
    const std::uint8_t index = weapon_called(weapon);
    const b2Vec2 aim = aim_to_reach(simulation, simulation.cannon().weapons().at(index), target,
                                    flight_s, simulation.shots().forces().wind().x)
                           .value();
    const PlayerId player = duel().player();
    simulation.apply(SelectWeapon{index, player});
    simulation.apply(Aim{simulation.cannon().position() + aim, player});
    simulation.apply(Trigger{true, player});
  }
  /// Gives the ticks that it took.
  int finish_turn() {
    int ticks = 0;
    for (; duel().phase() != Duel::Phase::aiming && duel().phase() != Duel::Phase::over; ++ticks)
      tick();
    return ticks;
  }
  void take_turn(std::string_view weapon, b2Vec2 target) {
    fire(weapon, target);
    finish_turn();
  }
  /// A shell that harms nothing.
  void pass() { take_turn("shell", {duel().player() == 0 ? -45.0F : 45.0F, 19}); }

  void drive(int direction, int ticks) {
    simulation.apply(Drive{KeyPair::a_d, direction, duel().player()});
    run(ticks);
    simulation.apply(Drive{KeyPair::a_d, 0, duel().player()});
  }

  /// The computer's turn, up to its shot. Gives the name of the weapon.
  std::string let_play(Seat seat) {
    Computers computers({seat, seat});
    while (duel().phase() == Duel::Phase::aiming) {
      for (const Command& command : computers.commands(simulation)) simulation.apply(command);
      tick();
    }
    return simulation.cannon().weapons().at(duel().turns().back().weapon).name;
  }

  [[nodiscard]] const Duel& duel() const { return *simulation.duel(); }
  [[nodiscard]] b2Vec2 tank_at(PlayerId player) const { return duel().tank(player).position(); }
  [[nodiscard]] int harm_to(PlayerId player, Harm sort) const {
    return harm.at(player).at(static_cast<std::size_t>(sort));
  }

  Simulation simulation;
  std::array<std::array<int, names<Harm>.size()>, 2> harm{};
};

}  // namespace salvo::test
