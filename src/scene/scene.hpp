#pragma once

#include <box2d/b2_collision.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flight/shot.hpp"
#include "scene/names.hpp"

namespace salvo {

inline constexpr int ticks_per_second = 60;
/// Over 500 years.
inline constexpr std::uint64_t max_ticks = 1'000'000'000'000;
inline constexpr float tick_s = 1.0F / ticks_per_second;

/// Box2D moves a body at most 2 m in a step.
inline constexpr float max_launch_speed = 120;
/// Here a float still resolves a millimetre, a fifth of Box2D's contact tolerance.
inline constexpr float max_coordinate_m = 10'000;
inline constexpr std::size_t max_scene_bodies = 50'000;
/// Enough to fill the world with shots in a single tick.
inline constexpr double max_shots_per_second = 120'000'000;

constexpr float to_radians(float degrees) {
  return degrees * (b2_pi / 180);
}

struct Range {
  float low = 0;
  float high = 0;
};

struct ProjectileDef {
  std::string name;
  float radius_m = 0.1F;
  float density = 1;
  float restitution = 0;
  float lifetime_s = 3;
  OnHit on_hit = OnHit::release;
  bool hits_projectiles = false;
};

struct EmitterDef {
  KindId projectile = 0;
  b2AABB area{};
  double per_second = 0;
  Range angle_deg;
  Range speed;
};

struct CannonDef {
  b2Vec2 position{0, 0};
  KindId projectile = 0;
  Range speed{12, 40};  ///< With the cursor at the cannon, and far from it.
  double per_second = 12;
};

enum class BodyKind : std::uint8_t { fixed, dynamic };
template <>
inline constexpr auto names<BodyKind> = std::to_array<std::string_view>({"static", "dynamic"});

struct Box {
  b2Vec2 size{1, 1};  ///< Full width and height.
};
struct Circle {
  float radius_m = 0.5F;
};
using Shape = std::variant<Box, Circle>;

/// One `[[body]]` table: a body and its copies.
struct BodyDef {
  BodyKind kind = BodyKind::fixed;
  Shape shape;
  b2Vec2 position{0, 0};
  float angle_deg = 0;
  float density = 1;
  float friction = 0.2F;
  std::array<std::uint32_t, 2> grid_count{1, 1};  ///< Columns and rows.
  b2Vec2 grid_step{0, 0};

  [[nodiscard]] std::size_t copies() const { return std::size_t{grid_count[0]} * grid_count[1]; }
  /// Copies are numbered along each row in turn.
  [[nodiscard]] b2Vec2 position_of(std::size_t copy) const;
  [[nodiscard]] b2AABB box_of(std::size_t copy) const;
};

struct PoolDef {
  std::uint32_t size = 256;
  Overflow overflow = Overflow::grow;
  Flight flight = Flight::held;
};

/// A scene as read from its file. Every value in it has been checked, and is safe to give to Box2D.
struct Scene {
  std::string name;
  b2Vec2 gravity{0, -10};
  b2AABB bounds{{-128, -32}, {128, 96}};
  std::optional<b2AABB> view;
  PoolDef pool;
  std::vector<ProjectileDef> projectiles;  ///< Indexed by KindId.
  std::vector<EmitterDef> emitters;
  std::vector<BodyDef> bodies;
  std::optional<CannonDef> cannon;

  std::string source;  ///< The text that it was read from.
};

/// What a camera should show at first: the scene's `view`, or else where things will happen.
b2AABB opening_view(const Scene& scene);

}  // namespace salvo
