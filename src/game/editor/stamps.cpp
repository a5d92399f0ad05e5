#include "game/editor/stamps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/editor/joining.hpp"
#include "game/editor/moving.hpp"
#include "world/scene/joined_bodies.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// Box2D keeps this much between polygons; stacking without it starts a structure with a jolt.
constexpr float skin_m = 0.015F;

int how_many(float length_m, float each_m, int least, int most) {
  return static_cast<int>(std::clamp<float>(std::round(length_m / each_m), least, most));
}

}  // namespace

KindId kind_or(Scene& scene, const ProjectileDef& usual) {
  if (!kind_called(scene, usual.name)) scene.projectiles.emplace_back(usual).shipped = false;
  return *kind_called(scene, usual.name);
}

void add_body(Scene& scene, const Brush& brush, const Shape& shape, b2Vec2 position,
              float angle_deg) {
  const MaterialId material = scene.materials.find(brush.material).value_or(no_material);
  scene.bodies.push_back({brush.kind, shape, tidy(position), angle_deg,
                          scene.materials[material].density, scene.materials[material].friction,
                          material});
}

void add_outline(Scene& scene, const Brush& brush, std::span<const b2Vec2> corners) {
  b2Vec2 centre(0, 0);
  for (const b2Vec2 corner : corners) centre += 1 / static_cast<float>(corners.size()) * corner;
  centre = tidy(centre);
  std::vector<b2Vec2> around;
  for (const b2Vec2 corner : corners) around.push_back(tidy(corner - centre));
  add_body(scene, brush, polygon_fault(around) ? Shape(Freeform(around)) : Polygon::of(around),
           centre);
}

void add_fill(Scene& scene, std::string_view substance, Region region) {
  if (const auto kind = kind_called(scene, substance))
    scene.fills.push_back({std::move(region), *kind});
}

void stamp_tower(Scene& scene, const Brush& brush, const b2AABB& area) {
  constexpr float post_m = 2.4F;
  constexpr float thickness_m = 0.5F;
  constexpr float storey_m = post_m + thickness_m + 2 * skin_m;
  const float width_m = std::max(2 * area.GetExtents().x, 2.5F);
  for (int storey = 0; storey < how_many(2 * area.GetExtents().y, storey_m, 1, 60); ++storey) {
    const b2Vec2 foot(area.GetCenter().x,
                      area.lowerBound.y + skin_m + storey_m * static_cast<float>(storey));
    for (const float side : {-0.5F, 0.5F})
      add_body(scene, brush, Box{{thickness_m, post_m}},
               foot + b2Vec2(side * (width_m - 1), post_m / 2));
    add_body(scene, brush, Box{{width_m, thickness_m}},
             foot + b2Vec2(0, post_m + skin_m + thickness_m / 2));
  }
}

void stamp_pyramid(Scene& scene, const Brush& brush, const b2AABB& area) {
  constexpr float block_m = 1.2F;
  constexpr float pitch_m = 1.3F;
  const int base = how_many(2 * area.GetExtents().x, pitch_m, 2, 100);
  for (int row = 0; row < base; ++row) {
    for (int block = 0; block < base - row; ++block) {
      const float x =
          area.GetCenter().x + pitch_m * static_cast<float>(2 * block - (base - row - 1)) / 2;
      add_body(
          scene, brush, Box{{block_m, block_m}},
          {x, area.lowerBound.y + (block_m + skin_m) * static_cast<float>(row + 1) - block_m / 2});
    }
  }
}

void stamp_bridge(Scene& scene, const Brush& brush, b2Vec2 from, b2Vec2 to) {
  // A vehicle that drops onto a plank strikes it with its whole weight.
  constexpr float deck_strength = 8;
  const int planks = how_many(b2Distance(from, to), 2, 2, 40);
  const auto hinge = [&](int index) {
    const float share = static_cast<float>(index) / static_cast<float>(planks);
    return tidy(from + share * (to - from) -
                b2Vec2(0, 0.3F * b2Distance(from, to) * share * (1 - share)));
  };
  for (int i = 0; i < planks; ++i) {
    const b2Vec2 along = hinge(i + 1) - hinge(i);
    add_body(scene, {brush.material, BodyKind::dynamic},
             Box{{std::round(100 * along.Length() + 10) / 100, 0.35F}}, hinge(i) + 0.5F * along,
             std::round(100 * std::atan2(along.y, along.x) / to_radians(1)) / 100);
  }
  const std::size_t first = scene.bodies.size() - static_cast<std::size_t>(planks);
  for (int i = 0; i <= planks; ++i) {
    if (i < planks) scene.bodies[first + static_cast<std::size_t>(i)].strength = deck_strength;
    JointDef pin{.kind = JointKind::hinge, .anchors = {hinge(i), hinge(i)}};
    const std::size_t plank = first + static_cast<std::size_t>(std::min(i, planks - 1));
    const auto [under, on_top] = bodies_at_anchors(pin, std::span(scene.bodies).first(first));
    const auto bank = on_top ? on_top : under;
    pin.bodies = {i == 0 || i == planks ? bank : plank - 1, plank};
    scene.joints.push_back(pin);
  }
}

void add_emitter(Scene& scene, b2Vec2 position, b2Vec2 aim) {
  ProjectileDef marble(
      "marble", {.radius_m = 0.2F, .restitution = 0.2F, .lifetime_s = 15, .on_hit = OnHit::bounce});
  marble.colour = 0x7FE3FF;
  marble.damage = 0;
  marble.hits_projectiles = true;
  const KindId kind = kind_or(scene, marble);
  if (aim.Length() < 0.5F) aim = {0, -1};
  const float angle_deg = std::round(std::atan2(aim.y, aim.x) / to_radians(1));
  const float speed = std::min(std::round(2 * aim.Length()), max_launch_speed);
  const b2Vec2 half(0.25F, 0.25F);
  scene.emitters.push_back({kind,
                            {position - half, position + half},
                            3,
                            {angle_deg - 5, angle_deg + 5},
                            {speed - std::round(speed / 10), speed}});
}

void add_thruster(Scene& scene, b2Vec2 position, b2Vec2 aim) {
  const auto carrier = carrier_at(position, scene);
  const auto kind = kind_called(scene, substance::exhaust);
  if (!carrier || !kind) return;
  if (aim.Length() < 0.5F) aim = {0, 3};
  // A drag of 2 m just lifts the body by itself.
  const BodyDef& body = scene.bodies[*carrier];
  const float thrust_n = std::ceil(5 * aim.Length() * body.density * area_of(body.shape));
  const float angle_deg = std::round(std::atan2(-aim.y, -aim.x) / to_radians(1));
  scene.emitters.push_back({.projectile = *kind,
                            .area = inflated({position, position}, 0.05F),
                            .per_second = 120,
                            .angle_deg = {angle_deg - 5, angle_deg + 5},
                            .speed = {10, 16},
                            .carrier = carrier,
                            .keys = KeyPair::i_k,
                            .thrust_n = thrust_n});
}

void place_cannon(Scene& scene, b2Vec2 position) {
  if (!scene.cannon) {
    scene.cannon = CannonDef{};
    scene.cannon->weapons = shipped_weapons(scene);
    scene.cannon->weapons.resize(std::min(scene.cannon->weapons.size(), max_weapons));
  }
  scene.cannon->position = position;
}

std::string unused_switch_name(const Scene& scene, SwitchKind kind) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", name_of(kind), number);
    if (std::ranges::find(scene.switches, name, &SwitchDef::name) == scene.switches.end())
      return name;
  }
}

Scene blank_scene() {
  Scene scene = parse_scene("format = 1", untitled_name);
  add_shipped_kinds(scene);
  scene.view = b2AABB{{-22, -6}, {22, 18}};
  place_cannon(scene, {-19, 1.5F});
  add_body(scene, {material_name::earth, BodyKind::fixed}, Box{{240, 20}}, {0, -10});
  return parse_scene(to_toml(scene), "");
}

}  // namespace salvo
