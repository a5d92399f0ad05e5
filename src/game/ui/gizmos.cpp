#include "game/ui/gizmos.hpp"

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "game/editor/joining.hpp"
#include "game/render/looks.hpp"
#include "game/ui/gizmo_pen.hpp"

namespace salvo {
namespace {

/// Beyond this only the outline of the whole selection is drawn.
constexpr std::size_t most_outlined = 300;

void draw_grid(const Pen& pen, const Camera& camera) {
  float step_m = 2 * Editor::grid_m;
  while (step_m * camera.scale() < 24) step_m *= 2;
  const b2AABB view = camera.visible();
  const Colour faint = faded(palette::text, 0.06F);
  for (float x = std::ceil(view.lowerBound.x / step_m) * step_m; x < view.upperBound.x;) {
    pen.line({x, view.lowerBound.y}, {x, view.upperBound.y}, faint, 1);
    x += step_m;
  }
  for (float y = std::ceil(view.lowerBound.y / step_m) * step_m; y < view.upperBound.y;) {
    pen.line({view.lowerBound.x, y}, {view.upperBound.x, y}, faint, 1);
    y += step_m;
  }
}

void outline_body(const Pen& pen, const BodyDef& body, Colour colour, float width) {
  const b2Vec2 half = half_size_of(body.shape);
  if (std::holds_alternative<Circle>(body.shape))
    return pen.ring(body.position, half.x * pen.scale(), colour, width);
  const std::array box{half, b2Vec2(-half.x, half.y), -half, b2Vec2(half.x, -half.y)};
  const auto corners = std::holds_alternative<Box>(body.shape) ? std::span<const b2Vec2>(box)
                                                               : corners_of(body.shape);
  const b2Transform pose(body.position, b2Rot(to_radians(body.angle_deg)));
  for (std::size_t i = 0; i < corners.size(); ++i)
    pen.line(b2Mul(pose, corners[i]), b2Mul(pose, corners[(i + 1) % corners.size()]), colour,
             width);
}

/// The world is shown as an engineer draws it: hatched ground, here under a ring.
void mark_the_world(const Pen& pen, b2Vec2 point, Colour colour) {
  const float unit_m = scaled(1) / pen.scale();
  pen.ring(point, scaled(12), colour, 3);
  const b2Vec2 foot = point - unit_m * b2Vec2(0, 13);
  pen.line(foot - unit_m * b2Vec2(18, 0), foot + unit_m * b2Vec2(18, 0), colour, 3);
  for (const float x : {-14.0F, -5.0F, 4.0F, 13.0F})
    pen.line(foot + unit_m * b2Vec2(x + 3, 0), foot + unit_m * b2Vec2(x - 3, -7), colour, 2);
}

void draw_limits(const Pen& pen, const JointDef& joint, const Scene& scene) {
  if (!joint.turns() || !joint.limits || !joint.bodies[1]) return;
  b2Vec2 arm = scene.bodies[*joint.bodies[1]].position - joint.anchors[1];
  arm = scaled(60) / pen.scale() * (arm.Normalize() > 0 ? arm : b2Vec2(1, 0));
  for (const float limit_deg : {joint.limits->low, joint.limits->high})
    pen.dashes(joint.anchors[1], joint.anchors[1] + b2Mul(b2Rot(to_radians(limit_deg)), arm),
               palette::text);
}

void show_what_is_joined(const Pen& pen, const JointDef& joint, const Scene& scene) {
  const b2Vec2 caption = joint.anchors[1] + scaled(1) / pen.scale() * b2Vec2(20, -24);
  const auto moves = [&](std::optional<std::size_t> body) {
    return body && scene.bodies[*body].kind == BodyKind::dynamic;
  };
  if (std::ranges::none_of(joint.bodies, moves))
    return pen.label(caption, "Put it on a body that can move: one whose Kind is dynamic",
                     palette::muted);
  for (std::size_t end = 0; end < joint.bodies.size(); ++end) {
    const Colour colour = end == 1 ? palette::active : palette::white;
    if (const auto body = joint.bodies.at(end)) {
      outline_body(pen, scene.bodies[*body], colour, 3.5F);
    } else {
      mark_the_world(pen, joint.anchors.at(end), palette::alarm);
    }
    pen.dot(joint.anchors.at(end), 3, colour);
  }
  draw_limits(pen, joint, scene);
  pen.label(caption,
            Label("Joins {} to {}", describe_body(joint.bodies[1], scene),
                  describe_body(joint.bodies[0], scene)),
            joint.bodies[0] && joint.bodies[1] ? palette::text : palette::alarm);
}

void draw_wires(const Pen& pen, const Scene& scene) {
  const auto wire = [&](std::optional<std::size_t> index, b2Vec2 to) {
    if (index) pen.dashes(scene.switches[*index].area.GetCenter(), to, faded(palette::alarm, 0.8F));
  };
  for (const JointDef& joint : scene.joints) wire(joint.switched_by, joint.anchors[1]);
  for (const EmitterDef& emitter : scene.emitters)
    wire(emitter.switched_by, emitter.area.GetCenter());
}

void draw_frame_of_play(const Pen& pen, const Scene& scene) {
  const b2AABB view = opening_view(scene);
  pen.frame(view, faded(palette::text, 0.55F), 2);
  pen.label({view.lowerBound.x, view.upperBound.y},
            "Play shows this frame. Drag its edge to move it.", palette::muted);
}

/// The polygon or the line that is being drawn, and what the tool would do at the pointer.
void draw_tool_at_work(const Pen& pen, const Editor& editor, const Camera& camera) {
  const Scene& scene = editor.document().draft();
  const auto pointed = pointed_place(camera);
  const auto& outline = editor.outline();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    pen.line(outline[i], i + 1 < outline.size() ? outline[i + 1] : pointed.value_or(outline[i]),
             palette::text);
    pen.dot(outline[i], i == 0 ? 5 : 3, palette::active);
  }
  const auto path = editor.path();
  const Tool tool = editor.tool();
  for (std::size_t i = 1; tool == Tool::freehand && i < path.size(); ++i)
    pen.line(path[i - 1], path[i], palette::active, 2);
  if ((tool == Tool::plate || tool == Tool::timer || tool == Tool::thruster) && !path.empty())
    pen.dashes(path.front(), path.back(), palette::alarm);
  if (!pointed) return;
  if (has_width(tool)) pen.ring(*pointed, editor.brush.width_m / 2 * pen.scale(), palette::text);
  if (const auto carrier = tool == Tool::cannon || tool == Tool::thruster
                               ? carrier_at(*pointed, scene)
                               : std::nullopt)
    outline_body(pen, scene.bodies[*carrier], palette::white, 3.5F);
  if (const auto joint = editor.coming_joint(*pointed, pointer_slack_m(camera)))
    show_what_is_joined(pen, *joint, scene);
}

void draw_selected(const Pen& pen, Item item, const Scene& scene, bool is_alone) {
  if (item.type == Item::Type::body)
    return outline_body(pen, scene.bodies[item.index], palette::reserved, 2);
  if (item.type == Item::Type::joint && is_alone)
    return show_what_is_joined(pen, scene.joints[item.index], scene);
  if (item.type == Item::Type::cannon && scene.cannon->carrier && is_alone)
    outline_body(pen, scene.bodies[*scene.cannon->carrier], palette::white, 3.5F);
  pen.frame(box_of(scene, item), palette::reserved);
}

void draw_bodiless_items(const Pen& pen, const Scene& scene, float scale) {
  pen.frame(scene.bounds, faded(palette::alarm, 0.5F));
  draw_frame_of_play(pen, scene);
  draw_wires(pen, scene);
  for (const EmitterDef& emitter : scene.emitters) {
    const Colour colour = colour_of(scene.projectiles, emitter.projectile);
    pen.frame(inflated(emitter.area, 0.15F), colour, 2);
    for (const float angle_deg : {emitter.angle_deg.low, emitter.angle_deg.high}) {
      pen.line(emitter.area.GetCenter(),
               emitter.area.GetCenter() +
                   0.4F * emitter.speed.high * b2Rot(to_radians(angle_deg)).GetXAxis(),
               colour);
    }
  }
  for (const FillDef& fill : scene.fills) {
    if (fill.points.empty()) pen.frame(fill.area, colour_of(scene.projectiles, fill.projectile), 2);
  }
  for (const PlacedShot& shot : scene.placed_shots)
    pen.dot(shot.position, scene.projectiles[shot.projectile].radius_m * scale,
            colour_of(scene.projectiles, shot.projectile));
  if (!scene.cannon) return;
  pen.line(scene.cannon->position, scene.cannon->position + b2Vec2(1.7F, 1), palette::muted,
           0.8F * scale);
  pen.dot(scene.cannon->position, 0.8F * scale, palette::text);
  pen.dot(scene.cannon->position, 0.35F * scale, palette::active);
}

}  // namespace

std::optional<b2Vec2> pointed_place(const Camera& camera) {
  if (!ImGui::IsMousePosValid() || ImGui::GetIO().WantCaptureMouse) return std::nullopt;
  return camera.to_world({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
}

void draw_gizmos(const Editor& editor, const Camera& camera) {
  const Pen pen(camera);
  const Scene& scene = editor.document().draft();
  if (editor.snap) draw_grid(pen, camera);
  draw_bodiless_items(pen, scene, camera.scale());
  if (const auto marquee = editor.marquee()) pen.frame(*marquee, palette::text);
  draw_tool_at_work(pen, editor, camera);

  const Selection& selection = editor.selection();
  if (selection.empty() || !editor.path().empty()) return;
  // With a joint's tool, what it would join next is what matters, unless the pointer is away.
  const bool is_alone =
      selection.size() == 1 && (editor.tool() == Tool::select || !pointed_place(camera));
  if (selection.size() <= most_outlined) {
    for (const Item item : selection) draw_selected(pen, item, scene, is_alone);
  }
  if (editor.tool() != Tool::select) return;
  const float slack_m = pointer_slack_m(camera);
  const b2AABB whole = inflated(box_of(scene, selection), 2 * slack_m);
  const auto [resize, turn] = editor.handles(slack_m);
  pen.frame(whole, palette::text);
  pen.line({turn.x, whole.upperBound.y}, turn, palette::text, 1);
  pen.frame(inflated({resize, resize}, 0.7F * slack_m), palette::active, 5);
  pen.dot(turn, 5, palette::active);
}

}  // namespace salvo
