#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "world/sim/cannon.hpp"
#include "world/sim/command.hpp"
#include "world/sim/digging.hpp"
#include "world/sim/flood.hpp"
#include "world/sim/tank.hpp"
#include "world/sim/traps.hpp"
#include "world/sim/turn.hpp"

namespace salvo {

constexpr PlayerId rival_of(PlayerId player) {
  return player == 0 ? 1 : 0;
}

/// The rules of a duel: whose turn it is, when it ends, and who has won.
///
/// A turn goes: aiming → flying → fuses → flooding → the toll of burial and drowning. Each phase
/// after the first lasts until the world has settled, and is left out if it has nothing to do.
class Duel {
 public:
  enum class Phase : std::uint8_t { aiming, flying, fuses, flooding, ending, over };

  /// What a player's last round did.
  struct Mark {
    b2Vec2 aim_m;                   ///< From the cannon.
    b2Vec2 from;                    ///< The cannon.
    b2Vec2 target;                  ///< The rival's tank.
    std::optional<b2Vec2> landing;  ///< The middle of where its shots came down.
    std::uint32_t landed = 0;
    TrapTally recycled = {};
    std::uint32_t starved = 0;  ///< Its fragments that found no body.
  };

  /// The blow that ended it.
  struct Finish {
    Harm harm;
    std::optional<std::uint8_t> weapon;  ///< None for the flood, or for a tank's own driving.
  };

  struct Parts {
    const Scene& scene;
    Kinds& kinds;
    b2World& world;
    Props& props;
    Projectiles& shots;
    const Earth& earth;
    Digging& digging;
    std::span<Cannon> cannons;
    Events& events;
  };

  /// Keeps the references. Precondition: the scene has a duel.
  Duel(const Parts& parts, std::uint64_t seed);

  /// Once the scene's shots have been placed.
  void start() { traps_.start(); }

  /// Passes a command that names a player on to that player's cannon or tank, if the rules allow
  /// it. True if it has fired.
  bool apply(const Command& command);
  /// Straight after that.
  void note_check(std::uint32_t check) { turns_.back().check = check; }

  // In each step, in this order:
  void before_step();
  /// While the fixtures of hits and impacts are good.
  void after_step(const Impacts& impacts);
  void end_step(bool has_pending_blast);

  /// Only a shot from a barrel may take another's body.
  [[nodiscard]] bool may_have_body(const Shot& shot) const;

  /// Whether the world stands still for a player who is aiming. It does so once it is at rest, so
  /// that the time taken over a turn costs nothing to play again.
  [[nodiscard]] bool is_waiting() const;

  [[nodiscard]] const DuelDef& def() const { return *parts_.scene.duel; }
  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] PlayerId player() const { return player_; }
  /// Counts from 0.
  [[nodiscard]] std::size_t turn_number() const { return turn_number_; }
  /// Those that have been fired.
  [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }
  /// Of the turn that is being aimed, if one is.
  [[nodiscard]] std::span<const Turn::Press> presses_so_far() const {
    return phase_ == Phase::aiming ? turn_.presses : std::span<const Turn::Press>();
  }
  [[nodiscard]] std::uint32_t steps_in_phase() const { return steps_in_phase_; }
  [[nodiscard]] std::uint32_t fuel_steps() const { return fuel_steps_; }
  /// The key that the player holds, and the way that the tank is being driven.
  [[nodiscard]] int held_direction() const { return held_; }
  [[nodiscard]] int driven_direction() const { return driven_; }
  /// From -1 to 1, of the strongest.
  [[nodiscard]] float wind_share() const { return wind_share_; }

  [[nodiscard]] const Tank& tank(PlayerId player) const { return tanks_.at(player); }
  [[nodiscard]] bool is_tank(std::size_t prop) const {
    return prop == tanks_[0].prop_number() || prop == tanks_[1].prop_number();
  }
  [[nodiscard]] const Traps& traps() const { return traps_; }
  [[nodiscard]] const Flood& flood() const { return flood_; }
  [[nodiscard]] const std::optional<Mark>& mark(PlayerId player) const { return marks_.at(player); }
  [[nodiscard]] bool is_drowning(PlayerId player) const;

  /// Set from the moment that a tank is destroyed.
  [[nodiscard]] const std::optional<Finish>& finish() const { return finish_; }
  /// Nothing until it is over, or if both tanks are destroyed.
  [[nodiscard]] std::optional<PlayerId> winner() const;

  void add_state_to(Hasher& hasher) const;

 private:
  [[nodiscard]] Cannon& cannon() const { return parts_.cannons[player_]; }
  void begin_turn();
  void enter(Phase phase);
  void steer();
  void fire();
  void clear_muzzle();
  void watch_round();
  void credit(std::optional<KindId> trap);
  void check_for_a_loss();
  void advance_phase();
  void take_toll();

  [[nodiscard]] bool has_round_in_flight() const;
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] bool is_at_rest() const;

  Parts parts_;
  Random random_;
  std::array<Tank, 2> tanks_;
  Traps traps_{parts_.kinds, parts_.shots};
  Flood flood_{def(), parts_.kinds, parts_.shots};

  Phase phase_ = Phase::aiming;
  PlayerId player_;
  std::size_t turn_number_ = 0;
  std::uint32_t steps_in_phase_ = 0;
  std::uint32_t calm_steps_ = 0;
  float wind_share_ = 0;

  int held_ = 0;
  int tapped_ = 0;  ///< However soon a key is let go, it counts.
  int driven_ = 0;
  std::uint32_t fuel_steps_ = 0;
  std::uint32_t steps_since_driving_ = 0;
  bool was_at_rest_ = false;

  Turn turn_;
  std::vector<Turn> turns_;
  std::array<std::optional<Mark>, 2> marks_;
  std::uint64_t dropped_before_ = 0;
  std::optional<std::uint8_t> weapon_at_work_;
  std::optional<Finish> finish_;
};

}  // namespace salvo
