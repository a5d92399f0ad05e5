#pragma once

#include <box2d/b2_fixture.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <salvo/flight/obstacles.hpp>
#include <span>

namespace salvo {

enum class Flight : std::uint8_t {
  held,   ///< A shot holds a pooled body from firing to its end.
  coast,  ///< A shot is a row of numbers, and borrows a body only near something it may touch.
  bulk,   ///< A shot never has a body. Salvo solves its contacts, and pushes Box2D's bodies.
};

enum class OnHit : std::uint8_t { release, bounce };

inline bool operator==(const b2Filter& a, const b2Filter& b) {
  return a.categoryBits == b.categoryBits && a.maskBits == b.maskBits &&
         a.groupIndex == b.groupIndex;
}

/// Meets everything but other shots with the same filter, by a group that a game is unlikely to
/// use.
inline b2Filter passing_other_shots() {
  b2Filter filter;
  filter.groupIndex = INT16_MIN;
  return filter;
}

/// The same, for a shot that is of `category` and meets only what is in `mask`: a team's, say.
inline b2Filter passing_other_shots(std::uint16_t category, std::uint16_t mask) {
  b2Filter filter = passing_other_shots();
  filter.categoryBits = category;
  filter.maskBits = mask;
  return filter;
}

/// What all shots of one sort have in common.
struct ShotKind {
  float radius_m = 0.1F;
  float density = 1;  ///< kg/m², above zero.
  float restitution = 0;
  float lifetime_s = 3;  ///< Infinity if it never expires.
  OnHit on_hit = OnHit::release;
  b2Filter filter = passing_other_shots();
  /// Overrides the mode that the others are in. A kind whose filter lets it touch other shots,
  /// but for sand and water, is held instead of coasting, since a coasting shot cannot see those.
  /// In bulk, one that touches its own kind piles up as sand.
  std::optional<Flight> flight = {};
  /// For each shot that has none of its own. It is set on the shot's body and fixture too.
  std::uintptr_t user_data = 0;
  float friction = 0.2F;  ///< As a fixture's.
  float drag = 0;         ///< As a body's linear damping, per second.
  float gravity_scale = 1;
  /// Its shots flow as a liquid of its density, each standing for a circle's area of it. They are
  /// always in bulk. If its filter is left as it is, it meets other shots, bounces and, unless its
  /// lifetime is set to other than 3 s, never expires.
  bool liquid = false;
  float angular_drag = 0;  ///< As a body's angular damping, per second.
  /// A slower impact does not bounce, whatever the other fixture's threshold. Nor does one whose
  /// bounce gravity would undo within a few steps, up to 1 m/s.
  std::optional<float> bounce_threshold_m_s = {};
  /// How fast a shot that has a target turns toward it. Turning does not change its speed.
  float homing_rad_s = 0;
  /// A shot passes through this many bodies, with one hit for each, and ends on the next. It pushes
  /// none of them. Only fixtures with a category in `pierced_categories` count; others stop it.
  std::uint32_t pierce_count = 0;
  std::uint16_t pierced_categories = 0xFFFF;
  /// Of a liquid, in m²/s. Oil is about 0.05, and at 10 a metre of it creeps like honey.
  float viscosity = 0;
  /// Of a liquid, up to `max_cohesion`. At 1, drops of some tens of particles keep their shape.
  float cohesion = 0;
  static constexpr float max_cohesion = 4;
  /// While a shot has a body it does not roll, so friction can hold it on a slope or in a wind.
  /// Under any `angular_drag` it would creep.
  bool fixed_rotation = false;

  [[nodiscard]] float mass_kg() const { return density * b2_pi * radius_m * radius_m; }
  /// The mode that its shots fly in while other kinds are in `usual`.
  [[nodiscard]] Flight flight_when(Flight usual, bool collides_with_shots) const {
    if (liquid) return Flight::bulk;
    const Flight asked = flight.value_or(usual);
    return asked == Flight::coast && collides_with_shots ? Flight::held : asked;
  }
  bool operator==(const ShotKind&) const = default;
};

/// Dry sand, which lies at about 35°.
inline ShotKind dry_sand(float radius_m = 0.1F) {
  return {.radius_m = radius_m,
          .density = 2,
          .lifetime_s = INFINITY,
          .on_hit = OnHit::bounce,
          .filter = b2Filter(),
          .flight = Flight::bulk,
          .friction = 0.6F,
          .angular_drag = 4};  // Or a stray grain would roll for ever.
}

/// It floats the bodies whose density is below 1.
inline ShotKind fresh_water(float radius_m = 0.1F) {
  return {.radius_m = radius_m,
          .lifetime_s = INFINITY,
          .on_hit = OnHit::bounce,
          .filter = b2Filter(),
          .liquid = true};
}

using KindId = std::uint16_t;

/// Names one shot. It goes stale when that shot ends, and a default one names nothing.
struct alignas(8) ShotHandle {
  static constexpr std::uint32_t no_entry = 0xFFFF'FFFF;

  std::uint32_t entry = no_entry;  ///< A number that a later shot may get too.
  std::uint32_t id = 0;            ///< Shot::id, which tells the two apart.
  KindId kind = 0;

  explicit operator bool() const { return entry != no_entry; }
  bool operator==(const ShotHandle&) const = default;
};

/// One live shot, with or without a body.
struct Shot {
  std::uint32_t id = 0;  ///< Counts fired shots from 0.
  KindId kind = 0;
  b2Vec2 position{0, 0};
  b2Vec2 previous_position{0, 0};  ///< A step ago; for a new shot, where it was fired.
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  std::uint32_t age_ticks = 0;
  std::uint32_t free_ticks = 0;  ///< Steps since it was fired or last touched anything.
  std::uint32_t deadline = 0;    ///< When it expires, by the library's own clock.
  std::uint32_t entry = ShotHandle::no_entry;
  std::uintptr_t user_data = 0;  ///< Its own, or else its kind's.

  [[nodiscard]] ShotHandle handle() const { return {entry, id, kind}; }
};

/// What is needed to draw a bulk shot that meets other shots, or is near a moving shape.
struct Grain {
  std::uint32_t id = 0;
  KindId kind = 0;
  b2Vec2 centre{0, 0};
  b2Vec2 previous_position{0, 0};
  b2Vec2 velocity{0, 0};
  float density = 0;  ///< Of a liquid round it, where 1 is that at rest. Spray has less.

  [[nodiscard]] b2Vec2 position() const { return centre; }
};

/// Where some thousands of shots are and how they moved in the last step, as an array for each.
struct ShotArrays {
  static constexpr std::size_t max_count = 4000;

  std::span<const float> x, y, vx, vy;
};

/// A shot began to touch something.
struct Hit {
  Shot shot;  ///< As it arrived, before the contact was solved.
  b2Vec2 point{0, 0};
  b2Vec2 normal{0, 1};          ///< Out of the thing that was hit.
  b2Fixture* target = nullptr;  ///< Null if it was another shot. Good until its body is destroyed.
  /// Along the normal, in N·s. A shot that ends on a static shape gives the momentum that it had
  /// toward it. One that pierces gives none.
  float impulse = 0;
  std::uint32_t pierced_before = 0;  ///< How many bodies the shot has already passed through.
  bool pierces = false;              ///< It passes through this one too.
  ObstacleId owner = {};             ///< What fired the shot, if that was given.
  /// Along the normal, relative to the target's surface. For another shot, to the world.
  float closing_speed_m_s = 0;
  std::optional<KindId> struck_kind = {};  ///< Of the other shot or grain, if `target` is null.
};

enum class EndReason : std::uint8_t {
  hit,
  expired,
  left_bounds,
  recycled,  ///< Its body was taken for another shot.
  starved,   ///< It needed a body, and could get or keep none.
  removed,   ///< The caller ended it.
};
inline constexpr std::size_t end_reason_count = static_cast<std::size_t>(EndReason::removed) + 1;

struct Ending {
  Shot shot;
  EndReason reason = EndReason::hit;
};

/// `fired` always equals the live shots plus the sum of `ended`.
struct ShotCounters {
  std::uint64_t fired = 0;
  std::uint64_t dropped = 0;  ///< Asked for, but never fired.
  std::array<std::uint64_t, end_reason_count> ended{};

  /// Shots, velocities and forces that were refused for not being finite, or being out of range.
  std::uint64_t invalid = 0;
  /// Shots fired or kicked faster than Projectiles::top_speed_m_s(), which is how fast they go.
  std::uint64_t too_fast = 0;

  [[nodiscard]] std::uint64_t ended_by(EndReason reason) const {
    return ended.at(static_cast<std::size_t>(reason));
  }
};

/// Everything about one shot that whoever fires it chooses.
struct ShotDef {
  KindId kind = 0;
  b2Vec2 position{0, 0};
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;  ///< Cut to Box2D's limit, which is a quarter turn a step.
  /// In place of the kind's, as is the next.
  std::optional<std::uintptr_t> user_data = {};
  std::optional<float> lifetime_s = {};  ///< Infinity if it never expires.
  /// A body that it never touches, so that it can start inside whatever fired it.
  ObstacleId owner = {};
  /// What it turns toward, if its kind homes. Once that body has gone or been pierced, it flies on.
  ObstacleId target = {};
};

}  // namespace salvo
