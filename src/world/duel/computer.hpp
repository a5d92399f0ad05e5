#pragma once

#include <optional>
#include <vector>

#include "support/random.hpp"
#include "world/duel/tactics.hpp"

namespace salvo {

/// Plays one turn of a duel by the commands that a person has. It does a fixed amount of thinking
/// in each tick, so it holds up no frame, and plays the same on every machine.
///
/// A turn goes: look for a better place → drive there → try each weapon on several arcs → swing the
/// barrel round, a little wrong → fire.
class Computer {
 public:
  /// For the turn that is being aimed.
  Computer(const Simulation& simulation, const Skill& skill);

  /// Call before each tick, until the turn has been fired. Adds to `commands`.
  void play(const Simulation& simulation, std::vector<Command>& commands);

  [[nodiscard]] std::size_t turn_number() const { return turn_number_; }

 private:
  enum class Stage : std::uint8_t { scouting, driving, halting, ranging, swinging };

  struct Choice {
    float worth;
    std::uint8_t weapon;
    float flight_s;
  };

  void enter(Stage stage);
  void scout(const Simulation& simulation);
  /// The way to drive, or 0 once it is there.
  [[nodiscard]] int steering(const Duel& duel) const;
  void try_arc(const Simulation& simulation, std::size_t weapon, std::size_t arc);
  [[nodiscard]] b2Vec2 final_aim(const Simulation& simulation);

  const Skill* skill_;
  std::size_t turn_number_;
  Random random_;
  Stage stage_ = Stage::scouting;
  std::size_t ticks_in_stage_ = 0;

  float goal_x_ = 0;
  float best_drive_worth_ = -b2_maxFloat;
  int direction_ = 0;

  float whim_ = 0;  ///< For the weapon being tried.
  std::optional<Choice> best_;
  b2Vec2 swing_from_{0, 0};
  b2Vec2 swing_to_{0, 0};
  std::vector<b2Vec2> path_;
};

/// The computer's side of a match, if it has one.
class Computers {
 public:
  explicit Computers(Seats seats = {}) : seats_(seats) {}

  /// What to give before the next tick. They last until the next call.
  std::span<const Command> commands(const Simulation& simulation);

 private:
  Seats seats_;
  std::optional<Computer> at_work_;
  std::vector<Command> commands_;
};

}  // namespace salvo
