#include "game/editor/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/editor/bucket.hpp"
#include "game/editor/copying.hpp"
#include "game/editor/freehand.hpp"
#include "game/editor/joining.hpp"
#include "game/editor/moving.hpp"
#include "game/editor/resting.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

std::optional<JointKind> joint_kind_of(Tool tool) {
  switch (tool) {
    case Tool::hinge: return JointKind::hinge;
    case Tool::motor: return JointKind::motor;
    case Tool::weld: return JointKind::weld;
    case Tool::rope: return JointKind::rope;
    case Tool::spring: return JointKind::spring;
    case Tool::slider: return JointKind::slider;
    case Tool::piston: return JointKind::piston;
    default: return std::nullopt;
  }
}

/// Wires the next switch to the joint or emitter at a point, if there is one.
void wire_up(b2Vec2 point, float slack_m, Scene& scene) {
  const auto [type, index] = item_at(scene, point, slack_m).value_or(Item{Item::Type::frame, 0});
  if (type == Item::Type::emitter) {
    scene.emitters[index].keys.reset();
    scene.emitters[index].switched_by = scene.switches.size();
  }
  if (type != Item::Type::joint) return;
  scene.joints[index].keys.reset();
  scene.joints[index].switched_by = scene.switches.size();
}

void add_switch(SwitchKind kind, const Stroke& stroke, Scene& scene) {
  if (!stroke.is_click()) wire_up(stroke.path.back(), 2 * stroke.slack_m, scene);
  SwitchDef def{unused_switch_name(scene, kind), kind, {stroke.from, stroke.from}};
  if (kind == SwitchKind::plate) {
    const b2Vec2 foot(stroke.from.x,
                      surface_near(scene, stroke.from, 0.8F).value_or(stroke.from.y));
    def.area = {foot - b2Vec2(1, 0), tidy(foot + b2Vec2(1, 0.25F))};
  } else {
    def.after_s = 3;
  }
  scene.switches.push_back(def);
}

void put_cannon(const Stroke& stroke, Scene& scene) {
  constexpr float mount_m = 1.5F;
  b2Vec2 position = stroke.to;
  const auto carrier = carrier_at(position, scene);
  if (const auto ground =
          stroke.snaps && !carrier ? surface_near(scene, position, mount_m) : std::nullopt)
    position.y = *ground + mount_m;
  place_cannon(scene, position);
  scene.cannon->carrier = carrier;
  keep_in_frame(scene, {{Item::Type::cannon, 0}});
}

void rub_out(const Region& stroke, Scene& scene) {
  const float radius_m = stroke.stroke_width_m / 2;
  bool touches_ground = false;
  Selection touched;
  b2Vec2 from = stroke.points.front();
  for (const b2Vec2 to : stroke.points) {
    const int steps = static_cast<int>(std::min(2 * b2Distance(from, to) / radius_m, 200.0F)) + 1;
    for (int step = 1; step <= steps; ++step)
      touched.merge(items_near(
          scene, from + static_cast<float>(step) / static_cast<float>(steps) * (to - from),
          radius_m));
    from = to;
  }
  std::erase_if(touched, [&](Item item) {
    const BodyDef* body = item.type == Item::Type::body ? &scene.bodies[item.index] : nullptr;
    const bool is_cut =
        item.type == Item::Type::ground || (body != nullptr && scene.is_fixed_earth(*body));
    touches_ground |= is_cut;
    return is_cut || (body != nullptr && body->is_terrain());
  });
  erase_items(scene, touched);
  if (touches_ground) scene.grounds.push_back({stroke, GroundKind::hollow});
}

void add_things(Tool tool, const Stroke& stroke, const Brush& brush, Scene& scene) {
  const b2Vec2 from = stroke.from;
  const b2Vec2 to = stroke.to;
  const b2AABB area = box_between(from, to);
  const bool click = stroke.is_click();
  const auto painted = [&] {
    return Region::along(simplified(stroke.path, brush.width_m / 16, Region::max_points),
                         brush.width_m);
  };
  switch (tool) {
    case Tool::box:
      add_body(scene, brush, click ? Box{} : Box{tidy(b2Abs(to - from))}, area.GetCenter());
      break;
    case Tool::circle:
      add_body(scene, brush,
               click ? Circle{} : Circle{std::round(100 * b2Distance(from, to)) / 100}, from);
      break;
    case Tool::freehand:
      add_outline(scene, brush, outline_of(stroke.path, stroke.slack_m / 2));
      break;
    case Tool::tower: stamp_tower(scene, brush, area); break;
    case Tool::pyramid: stamp_pyramid(scene, brush, area); break;
    case Tool::bridge: stamp_bridge(scene, brush, from, click ? from + b2Vec2(10, 0) : to); break;
    case Tool::target: add_body(scene, {material_name::target}, usual_sentry, to); break;
    case Tool::barrel: add_body(scene, {material_name::barrel}, usual_barrel, to); break;
    case Tool::pour: add_fill(scene, brush.substance, painted()); break;
    case Tool::bucket:
      if (auto hollow = hollow_at(stroke.path.back(), scene))
        add_fill(scene, brush.substance, std::move(*hollow));
      break;
    case Tool::earth: scene.grounds.push_back({painted(), GroundKind::earth}); break;
    case Tool::wall: scene.grounds.push_back({painted(), GroundKind::wall}); break;
    case Tool::dig: scene.grounds.push_back({painted(), GroundKind::hollow}); break;
    case Tool::erase: rub_out(painted(), scene); break;
    case Tool::thruster:
      add_thruster(scene, anchor_for(stroke.path.front(), from, scene), to - from);
      break;
    case Tool::plate: add_switch(SwitchKind::plate, stroke, scene); break;
    case Tool::timer: add_switch(SwitchKind::timer, stroke, scene); break;
    case Tool::emitter: add_emitter(scene, from, to - from); break;
    case Tool::cannon: put_cannon(stroke, scene); break;
    default: add_joint(joint_drawn_with(tool, stroke, scene).value(), scene);
  }
}

}  // namespace

void draw_with(Tool tool, const Stroke& stroke, const Brush& brush, Scene& scene) {
  Selection bodies;
  const std::size_t first = scene.bodies.size();
  add_things(tool, stroke, brush, scene);
  for (std::size_t i = first; i < scene.bodies.size(); ++i) bodies.insert({Item::Type::body, i});
  // A click on a surface leaves half of the thing below it.
  const bool is_placed = stroke.is_click() || tool == Tool::target || tool == Tool::barrel;
  if (stroke.snaps && tool != Tool::bridge) rest_on_surface(scene, bodies, is_placed ? 0.8F : 0.3F);
}

std::optional<JointDef> joint_drawn_with(Tool tool, const Stroke& stroke, const Scene& scene) {
  const auto kind = joint_kind_of(tool);
  if (!kind) return std::nullopt;
  const b2Vec2 from = anchor_for(stroke.path.front(), stroke.from, scene);
  const b2Vec2 to = JointDef{*kind}.slides() ? from + (stroke.to - stroke.from)
                                             : anchor_for(stroke.path.back(), stroke.to, scene);
  return new_joint(*kind, from, to, scene);
}

}  // namespace salvo
