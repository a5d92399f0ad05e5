#pragma once

#include "world/duel/gunnery.hpp"
#include "world/duel/seat.hpp"

namespace salvo {

/// How the computer plays at one level.
struct Skill {
  /// How far off its first shot lands. Each turn keeps `kept` of what is above the least.
  float first_miss_m;
  float kept;
  float least_miss_m;
  float wind_misjudged;  ///< At most, as a share of the wind.
  float whim;            ///< The most health by which it may overrate a choice.
  bool drives;
  bool dodges;   ///< It moves once the rival has its range.
  bool schemes;  ///< It looks at the lie of the land, to dig, flood and burn.
};

/// Precondition: it is not a person's.
const Skill& skill_of(Seat seat);

/// What the player whose turn it is would gain by a shot or by a drive, in health taken less health
/// lost. It knows a weapon by what its shots do, and not by its name.
class Tactics {
 public:
  /// Keeps the references. Precondition: it is a duel.
  Tactics(const Simulation& simulation, const Skill& skill);

  /// How far off it expects to land. It closes in over turns, and starts again as the tanks move.
  [[nodiscard]] float expected_miss_m() const { return miss_m_; }
  /// Where to put a weapon's shot.
  [[nodiscard]] b2Vec2 target_for(const WeaponDef& weapon) const;
  [[nodiscard]] float worth_of_shot(const WeaponDef& weapon, const Landing& landing) const;
  /// Nothing if the way is too steep.
  [[nodiscard]] std::optional<float> worth_of_drive(float distance_m) const;

 private:
  [[nodiscard]] float worth_of_blast(const BlastDef& blast, b2Vec2 centre, float scatter_m) const;
  [[nodiscard]] float worth_of_trap(const ProjectileDef& kind, std::uint32_t count,
                                    b2Vec2 place) const;
  [[nodiscard]] float worth_of_spill(const ProjectileDef& spilt, b2Vec2 place) const;
  [[nodiscard]] float worth_of_recycling(std::uint32_t count) const;
  /// The rounds that a player has whose fragments need bodies.
  [[nodiscard]] float bursts_left(PlayerId player) const;
  /// Of landing within `reach_m` of the rival.
  [[nodiscard]] float chance_near(b2Vec2 place, float reach_m) const;
  /// How far the lower of the two rims round a tank is above its tracks.
  [[nodiscard]] float pit_depth_m(PlayerId player) const;
  [[nodiscard]] bool has_fuel_near(b2Vec2 place) const;

  const Simulation& simulation_;
  const Duel& duel_;
  const Skill& skill_;
  const Tank& own_;
  const Tank& rival_;
  float miss_m_;
  float rivals_pit_m_;
};

}  // namespace salvo
