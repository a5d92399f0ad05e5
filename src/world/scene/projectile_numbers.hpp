#pragma once

#include <array>

#include "world/scene/value_limits.hpp"

namespace salvo {

/// An optional number of a `[projectile.NAME]` table.
struct ProjectileNumber {
  const char* key;
  const char* label;
  float ProjectileDef::*value;
  Limits limits;
  Range dragged;  ///< How far the inspector's field can be dragged.
};

/// A row here is read from scenes, written to them and shown in the inspector.
inline constexpr auto projectile_numbers = std::to_array<ProjectileNumber>({
    {"density", "Density", &ProjectileDef::density, limits::density, {0.01F, 1000}},
    {"restitution", "Bounciness", &ProjectileDef::restitution, {0, 1}, {0, 1}},
    {"friction", "Friction", &ProjectileDef::friction, limits::friction, {0, 10}},
    {"drag", "Drag", &ProjectileDef::drag, {0, 1000, "a second"}, {0, 100}},
    {"angular_drag", "Angular drag", &ProjectileDef::angular_drag, {0, 1000, "a second"}, {0, 100}},
    {"homing", "Homing", &ProjectileDef::homing_deg_s, {0, 3600, "degrees a second"}, {0, 720}},
    {"gravity_scale", "Gravity scale", &ProjectileDef::gravity_scale, {-100, 100}, {-10, 10}},
    {"damage", "Damage", &ProjectileDef::damage, {0, 1000}, {0, 1000}},
    {"pierce", "Pierce", &ProjectileDef::pierce_damage, {0, 1e6, "N·s"}, {0, 1000}},
});

}  // namespace salvo
