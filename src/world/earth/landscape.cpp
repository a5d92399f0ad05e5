#include "world/earth/landscape.hpp"

#include <algorithm>
#include <utility>

#include "flight/geometry/boxes.hpp"

namespace salvo::earth {
namespace {

/// A body that is this far into the earth is buried, and does not merely stand on it.
constexpr float buried_m = 0.05F;
/// A cell cuts the corner of a hole by up to half its side, and the body must clear that.
constexpr float burial_room_m = 0.6F * cell_m;

void lay(const GroundDef& ground, const Stencil& stencil, Landscape& landscape, Mesher& mesher) {
  if (ground.kind == GroundKind::earth) return landscape.earth.add(stencil, Crust::turf);
  if (ground.kind == GroundKind::wall) return landscape.walls.add(stencil, Crust::bare);
  landscape.earth.remesh(mesher);  // So that what it cuts away shows behind the hollow.
  for (Field* field : {&landscape.earth, &landscape.walls}) field->cut(stencil, Crust::bare);
}

void make_room_for(const BodyDef& body, Field& earth) {
  for (std::size_t copy = 0; copy < body.copies(); ++copy) {
    if (earth.find_solid(stencil_of(PlacedShape::of(body, copy, -buried_m))))
      earth.cut(stencil_of(PlacedShape::of(body, copy, burial_room_m)), Crust::bare);
  }
}

}  // namespace

Landscape::Landscape(const Scene& scene, Mesher& mesher) {
  for (const BodyDef& body : scene.bodies) {
    for (std::size_t copy = 0; scene.is_fixed_earth(body) && copy < body.copies(); ++copy)
      earth.add(stencil_of(PlacedShape::of(body, copy)), Crust::turf);
  }
  for (const GroundDef& ground : scene.grounds) {
    if (!ground.is_stroke()) {
      lay(ground, {ground.area, [&](b2Vec2 point) { return ground.covers(point, 0); }}, *this,
          mesher);
      continue;
    }
    b2Vec2 from = ground.points.front();
    for (const b2Vec2 to : ground.points)
      lay(ground, stencil_of(Capsule{{std::exchange(from, to), to}, ground.stroke_width_m / 2}),
          *this, mesher);
  }
  earth.remesh(mesher);
  for (const BodyDef& body : scene.bodies) {
    if (body.kind == BodyKind::dynamic && !earth.tiles().empty()) make_room_for(body, earth);
  }
  for (const FillDef& fill : scene.fills) {  // Nothing grows under water or sand.
    if (scene.projectiles[fill.projectile].gas) continue;
    earth.set_crust({inflated(fill.area, 2 * cell_m),
                     [&](b2Vec2 point) { return fill.covers(point + b2Vec2(0, cell_m), 0); }},
                    Crust::bare);
  }
  earth.remesh(mesher);
  walls.remesh(mesher);
  earth.begin_play();
}

b2AABB Capsule::box() const {
  return inflated(box_between(axis.from, axis.to), radius_m);
}

PlacedShape PlacedShape::of(const BodyDef& body, std::size_t copy, float margin_m) {
  return {body.shape, {body.position_of(copy), b2Rot(to_radians(body.angle_deg))}, margin_m};
}

b2AABB PlacedShape::box() const {
  // The margin goes along the shape's own axes, and so may show as √2 times as much.
  return inflated(box_round(shape, pose), 1.5F * std::max(margin_m, 0.0F));
}

bool PlacedShape::operator()(b2Vec2 point) const {
  const b2Vec2 local = b2MulT(pose, point);
  if (margin_m == 0 && std::holds_alternative<Freeform>(shape))
    return encloses(corners_of(shape), local);
  return reaches(shape, local, margin_m);
}

bool has_ground_to_dig(const Scene& scene) {
  return !scene.grounds.empty() || std::ranges::any_of(scene.bodies, [&](const BodyDef& body) {
    return scene.materials[body.material].diggable;
  });
}

}  // namespace salvo::earth
