// A plan for a level, and a model of the person who carries it out. docs/testing.md gives the
// format.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "lab/session/session.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "world/sim/emitters.hpp"

namespace salvo::test {

/// One press of the button.
struct Move {
  enum class Way : std::uint8_t { cursor, flat, lob, sentry };

  float at_s = 0;
  std::string weapon;
  Way way = Way::cursor;
  b2Vec2 point{0, 0};
  float elevation_deg = 0;
  float hold_s = 0.05F;
  float burst_s = 0;  ///< Until a second click. Zero for none.
};

using Plan = std::vector<Move>;

/// A person looks before the first shot, and takes time to aim anew.
inline constexpr float least_first_wait_s = 1.5F;
inline constexpr float least_wait_s = 1;

inline Move move_in(const std::string& line) {
  std::istringstream words(line);
  Move move;
  std::string way;
  words >> move.at_s >> move.weapon >> way;
  constexpr auto ways = std::to_array<std::string_view>({"cursor", "flat", "lob", "sentry"});
  move.way = static_cast<Move::Way>(std::ranges::find(ways, way) - ways.begin());
  if (move.way == Move::Way::lob) words >> move.elevation_deg;
  if (move.way != Move::Way::sentry) words >> move.point.x >> move.point.y;
  bool is_sound = words && move.way <= Move::Way::sentry;
  for (std::string extra; is_sound && words >> extra;)
    is_sound =
        (extra == "hold" && words >> move.hold_s) || (extra == "burst" && words >> move.burst_s);
  if (!is_sound) throw InputError("this is no move: " + line);
  return move;
}

inline Plan read_plan(const std::filesystem::path& path) {
  std::istringstream lines(read_file(path, megabyte, "plan"));
  Plan plan;
  float earliest_s = least_first_wait_s;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    const Move& move = plan.emplace_back(move_in(line));
    if (move.at_s < earliest_s) throw InputError("this comes too soon for a person: " + line);
    earliest_s = move.at_s + std::max(move.burst_s, move.hold_s) + least_wait_s - 0.051F;
  }
  return plan;
}

/// Where the cursor goes for a shot at this elevation to pass through `point`, and how far it is
/// from having the speed for that.
inline std::pair<b2Vec2, float> cursor_for_lob(const Simulation& simulation, b2Vec2 point,
                                               float elevation_deg) {
  const Cannon& cannon = simulation.cannon();
  const auto [low, high] = cannon.weapon().speed;
  const b2Vec2 heading = b2Rot(to_radians(elevation_deg)).GetXAxis();
  const b2Vec2 offset = point - cannon.position() - Cannon::barrel_length_m * heading;
  const b2Vec2 gravity = simulation.kinds()[cannon.weapon().projectile].gravity_scale *
                         simulation.world().GetGravity();
  const float speed = speed_to_reach(offset, heading, gravity).value_or(b2_maxFloat);
  // At full power the cursor can go out to the mark, where a pixel is a finer angle.
  const float distance_m =
      speed >= high || low == high
          ? std::max(offset.Length(), 1.1F * cannon.full_power_m())
          : std::max((speed - low) / (high - low), 0.05F) * cannon.full_power_m();
  return {cannon.position() + distance_m * heading, speed - high};
}

/// The lowest shot through `point`, which is at full power.
inline b2Vec2 cursor_for_flat(const Simulation& simulation, b2Vec2 point) {
  const Cannon& cannon = simulation.cannon();
  if (simulation.kinds()[cannon.weapon().projectile].gravity_scale == 0) return point;
  Range elevation_deg{-60, 50};
  for (int halving = 0; halving < 24; ++halving) {
    const float middle = (elevation_deg.low + elevation_deg.high) / 2;
    const bool is_enough = cursor_for_lob(simulation, point, middle).second <= 0;
    (is_enough ? elevation_deg.high : elevation_deg.low) = middle;
  }
  return cursor_for_lob(simulation, point, elevation_deg.low).first;
}

/// Of a few arcs to each sentry, the one whose dotted line comes nearest to it.
inline b2Vec2 cursor_for_sentry(const Simulation& simulation) {
  const Cannon& cannon = simulation.cannon();
  std::pair<float, b2Vec2> best{b2_maxFloat, cannon.target()};
  std::vector<b2Vec2> path;
  for (const Prop& prop : simulation.props()) {
    if (prop.broken || !prop.material->is_target) continue;
    const b2Vec2 sentry = prop.pose().position;
    for (const float elevation_deg : {0.0F, 30.0F, 45.0F, 60.0F, 70.0F}) {
      const b2Vec2 cursor = elevation_deg == 0
                                ? cursor_for_flat(simulation, sentry)
                                : cursor_for_lob(simulation, sentry, elevation_deg).first;
      simulation.shots().predict(cannon.launch_toward(cursor, cannon.weapon(), simulation.shots()),
                                 path);
      for (const b2Vec2 point : path) {
        // A higher arc is harder to place, so it has to be clearly better.
        const float miss_m = b2Distance(point, sentry) + 0.015F * elevation_deg;
        if (miss_m < best.first) best = {miss_m, cursor};
      }
    }
  }
  return best.second;
}

/// A hand that is off by a normal error: of 4 pixels in a window 1,280 wide, and of 80 ms. With a
/// seed of 0 it is exact.
class Person {
 public:
  Person(Session& session, std::uint64_t seed)
      : session_(session), random_(seed), is_exact_(seed == 0) {}

  /// To the end of the level, or for `patience_s` after the last move.
  void play(const Plan& plan, float patience_s = 30) {
    for (const Move& move : plan) make(move);
    wait_until(now_s() + patience_s);
  }

 private:
  static constexpr float aim_error = 4.0F / 1280;  ///< Of the stage's width.
  static constexpr float timing_error_s = 0.08F;

  /// Nearly normal, with a deviation of 1.
  float error() {
    float sum = 0;
    for (int i = 0; i < 3; ++i) sum += random_.between(-1, 1);
    return is_exact_ ? 0 : sum;
  }

  [[nodiscard]] float now_s() const {
    return static_cast<float>(session_.simulation().ticks()) * tick_s;
  }

  void wait_until(float time_s) {
    while (now_s() < time_s && session_.simulation().level()->outcome() == Outcome::playing)
      session_.tick();
  }

  void press(float seconds) {
    session_.apply(Trigger{true});
    wait_until(now_s() + seconds);
    session_.apply(Trigger{false});
  }

  void make(const Move& move) {
    const Simulation& simulation = session_.simulation();
    const auto& weapons = simulation.cannon().weapons();
    const auto weapon = std::ranges::find(weapons, move.weapon, &WeaponDef::name);
    if (weapon == weapons.end()) throw InputError("the cannon has no " + move.weapon);
    wait_until(move.at_s + timing_error_s * error());
    if (!simulation.level()->accepts_fire()) return;

    session_.apply(SelectWeapon{static_cast<std::uint8_t>(weapon - weapons.begin())});
    b2Vec2 cursor = move.point;
    if (move.way == Move::Way::flat) cursor = cursor_for_flat(simulation, move.point);
    if (move.way == Move::Way::sentry) cursor = cursor_for_sentry(simulation);
    if (move.way == Move::Way::lob)
      cursor = cursor_for_lob(simulation, move.point, move.elevation_deg).first;
    const float error_m = aim_error * 2 * simulation.stage().GetExtents().x;
    cursor.x += error_m * error();
    cursor.y += error_m * error();
    session_.apply(Aim{cursor});

    float fired_s = now_s();
    const std::uint64_t rounds = simulation.cannon().rounds_fired();
    press(move.hold_s);
    // Told that the pool is empty, a person clicks again.
    for (int click = 0;
         click < 12 && simulation.pool_is_fixed() && simulation.cannon().rounds_fired() == rounds;
         ++click) {
      wait_until(fired_s + 0.25F);
      fired_s = now_s();
      press(move.hold_s);
    }
    if (move.burst_s == 0) return;
    wait_until(fired_s + move.burst_s + timing_error_s * error());
    if (simulation.cannon().has_shells_in_flight()) press(0.05F);
  }

  Session& session_;
  Random random_;
  bool is_exact_;
};

}  // namespace salvo::test
