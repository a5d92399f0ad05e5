#pragma once

#include <span>
#include <string>
#include <vector>

#include "world/scene/scene.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {

/// What new things are made of.
struct Brush {
  std::string material = material_name::wood;  ///< If the scene lacks it, they have none.
  BodyKind kind = BodyKind::dynamic;
  float width_m = 2;                         ///< Of a stroke.
  std::string substance = substance::water;  ///< That is poured.
};

/// The scene's kind of that name. If it has none, it gets `usual` as its own.
KindId kind_or(Scene& scene, const ProjectileDef& usual);

/// Each adds to a scene. Towers and pyramids stand on the bottom of `area` and fill it.
void add_body(Scene& scene, const Brush& brush, const Shape& shape, b2Vec2 position,
              float angle_deg = 0);
/// A polygon if Box2D can take these corners as they are, and otherwise a freeform.
void add_outline(Scene& scene, const Brush& brush, std::span<const b2Vec2> corners);
/// Does nothing if the scene has no such kind. A draft has every shipped one.
void add_fill(Scene& scene, std::string_view substance, Region region);
void stamp_tower(Scene& scene, const Brush& brush, const b2AABB& area);
void stamp_pyramid(Scene& scene, const Brush& brush, const b2AABB& area);
/// Hinged planks, hanging between two points.
void stamp_bridge(Scene& scene, const Brush& brush, b2Vec2 from, b2Vec2 to);
/// Sends harmless marbles along `aim`, faster the longer that is.
void add_emitter(Scene& scene, b2Vec2 position, b2Vec2 aim);
/// On the moving body at `position`, if there is one. It pushes along `aim`, harder the longer that
/// is.
void add_thruster(Scene& scene, b2Vec2 position, b2Vec2 aim);

/// A scene that had no cannon gets one with every shipped weapon.
void place_cannon(Scene& scene, b2Vec2 position);

/// Such as "plate 2".
std::string unused_switch_name(const Scene& scene, SwitchKind kind);

inline constexpr const char* untitled_name = "Untitled";
/// Flat ground and a cannon.
Scene blank_scene();

}  // namespace salvo
