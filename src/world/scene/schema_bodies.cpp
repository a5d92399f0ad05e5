// The keys of bodies, and of the joints and switches that make machines of them.
#include <fmt/core.h>
#include <algorithm>
#include "flight/geometry/boxes.hpp"
#include "support/text.hpp"
#include "world/scene/joined_bodies.hpp"
#include "world/scene/overlaps.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/schema_keys.hpp"

namespace salvo {

// ---- Bodies ----

void Schema::bodies(Scene& scene) {
  const Key list{"body", "Bodies", {0, max_scene_bodies}};
  const Key copies{"grid", "Bodies"};
  double total = 0;
  keys_.list(list, scene.bodies, [&](BodyDef& def) {
    body(def);
    if (!keys_->checks()) return;
    const bool is_inside = contains(scene.bounds, def.position) &&
                           contains(scene.bounds, def.position_of(def.copies() - 1));
    keys_.forbid(!is_inside && def.kind == BodyKind::dynamic && def.material != no_material, copies,
                 "a body with a material breaks outside the bounds, and this one starts there. "
                 "Move it, or widen bounds.",
                 "a body with a material breaks outside the world, and this one starts there. Move "
                 "it, or widen the scene's World limits.");
    if (scene.materials[def.material].diggable) earth(def);
    const double pieces =
        static_cast<double>(std::max<std::size_t>(pieces_of(def.shape).size(), 1));
    total += pieces * def.grid_count[0] * def.grid_count[1];
    if (total > max_scene_bodies)
      keys_->refuse(copies, {fmt::format("this makes {} bodies, past the limit of {}. Remove some.",
                                         with_commas(static_cast<std::uint64_t>(total)),
                                         with_commas(max_scene_bodies))});
  });
  // A heap of bodies on one spot makes enough pairs to use up all memory in the first step.
  constexpr std::size_t max_pairs = 1'000'000;
  const auto crowded =
      keys_->checks() ? body_past_overlap_limit(scene.bodies, max_pairs) : std::nullopt;
  if (!crowded) return;
  keys_->list_item(list, *crowded, [&] {
    body(scene.bodies[*crowded]);
    keys_->refuse(
        copies,
        {fmt::format("the bodies overlap in more than the limit of {} pairs. Spread them out.",
                     with_commas(max_pairs))});
  });
}

void Schema::body(BodyDef& body) {
  keys_.required(Key{"kind", "Kind"}.such_as("\"static\""), body.kind);
  const Key material = Key{"material", "Material"}.among(materials_);
  if (keys_->is_given(material, [&] { return body.material != no_material; }) &&
      keys_.chosen(material, body.material)) {
    body.density = scene_.materials[body.material].density;
    body.friction = scene_.materials[body.material].friction;
  }
  const MaterialDef& usual = scene_.materials[body.material];
  shape(body);
  keys_.required(position_key(), body.position);
  keys_.optional({"angle", "Angle", limits::angle}, body.angle_deg, 0);
  keys_.optional({"strength", "Strength", {0.001, 1e6}}, body.strength, 1);
  Limits density = limits::density;
  if (body.kind == BodyKind::fixed)
    density.low = 0;  // As Box2D's own examples write a static body.
  keys_.optional({"density", "Density", density}, body.density, usual.density);
  keys_.optional({"friction", "Friction", limits::friction}, body.friction, usual.friction);
  keys_.optional({"restitution", "Bounciness", limits::share}, body.restitution, 0);
  keys_.maybe(colour_key(), body.colour, usual.light_rgba >> 8U);
  keys_.optional(Key{"group", "Group", {0, 1e9}}.hidden(), body.group, 0);
  grid(body);
}

void Schema::shape(BodyDef& body) {
  int shapes = 0;
  const auto has = [&](const Key& key, bool is_there_now) {
    if (!keys_->is_present(key, is_there_now)) return false;
    keys_.forbid(++shapes > 1, key, "a body has one shape. Remove the others.");
    return shapes == 1;
  };
  if (const Key key{"box", "Size", limits::length};
      has(key, std::holds_alternative<Box>(body.shape)))
    keys_.required(key, std::get<Box>(body.shape).size);
  if (const Key key{"circle", "Radius", {0.005, max_coordinate_m, "m"}};
      has(key, std::holds_alternative<Circle>(body.shape))) {
    if (!std::holds_alternative<Circle>(body.shape)) body.shape = Circle();
    keys_.required(key, std::get<Circle>(body.shape).radius_m);
  }
  for (const bool is_convex : {true, false}) {
    const Key key = Key{is_convex ? "polygon" : "outline", "Shape", {-1000, 1000, "m"}}.hidden();
    if (!has(key, is_convex ? std::holds_alternative<Polygon>(body.shape)
                            : std::holds_alternative<Freeform>(body.shape)))
      continue;
    std::vector<b2Vec2> corners(corners_of(body.shape).begin(), corners_of(body.shape).end());
    const bool is_set = keys_.required(key, corners);
    if (!keys_->checks()) return;
    if (const auto fault = is_convex ? polygon_fault(corners) : freeform_fault(corners))
      return keys_->refuse(key, {*fault});
    if (is_set) body.shape = is_convex ? Shape(Polygon::of(corners)) : Freeform(corners);
    // Box2D finds the inertia by a subtraction that rounds to nothing for a shape far from its
    // origin.
    keys_.forbid(body.kind == BodyKind::dynamic && !lies_round_origin(body.shape), key,
                 "a dynamic body's shape must lie round the point [0, 0]. Give its corners "
                 "relative to its position.");
  }
  keys_.forbid(shapes == 0, {"", "Body"},
               "it has no shape. Add a line such as: box = [1.0, 1.0] (or circle = 0.5)");
}

void Schema::grid(BodyDef& body) {
  const Key key = Key{"grid", "Copies", {}, Notation::one_line}.hidden();
  if (!keys_->is_present(key, body.copies() > 1)) return;
  keys_->table(key, [&] {
    keys_.required(Key{"count", "Copies", {1, max_scene_bodies, "bodies"}}.such_as("[3, 2]"),
                   body.grid_count);
    keys_.required(
        Key{"step", "Copies", {-2 * max_coordinate_m, 2 * max_coordinate_m, "m"}}.such_as(
            "[1.0, 1.0]"),
        body.grid_step);
  });
  const b2Vec2 last = b2Abs(body.position_of(body.copies() - 1));
  keys_.forbid(
      std::max(last.x, last.y) > max_coordinate_m, key,
      fmt::format("the last copy is past the limit of {} m from the origin. Lower count or step.",
                  max_coordinate_m));
}

std::optional<BodyKind> Schema::kind_of_body(const Key& key, std::size_t number) {
  if (body_kinds_.empty()) {
    for (const BodyDef& def : scene_.bodies)
      body_kinds_.insert(body_kinds_.end(), def.copies(), def.kind);
  }
  if (number < body_kinds_.size()) return body_kinds_[number];
  keys_->refuse(
      key, {fmt::format("there is no body {}. Count them from 0, in the file's order.", number)});
  return std::nullopt;
}

void Schema::carrier(std::optional<std::size_t>& number, const char* label) {
  const Key key = Key{"rides_on", label, limits::body_number}.hidden();
  if (!keys_.has(key, number, 0)) return;
  if (auto given = static_cast<std::uint32_t>(*number); keys_.required(key, given)) number = given;
  keys_.forbid(keys_->checks() && kind_of_body(key, *number) == BodyKind::fixed, key,
               "the body that it rides on is static. Make that dynamic, or move it off.");
}

// ---- Machines ----

void Schema::joint(JointDef& joint) {
  const JointDef usual;
  keys_.required(Key{"kind", "Kind"}.such_as("\"hinge\"").hidden(), joint.kind);
  if (joint.has_two_ends()) {
    keys_.required(position_key("from").hidden(), joint.anchors[0]);
    keys_.required(position_key("to").hidden(), joint.anchors[1]);
    keys_.optional({"length", "Length", limits::length}, joint.length_m,
                   std::max(b2Distance(joint.anchors[0], joint.anchors[1]), 0.01F));
    keys_.optional({"cuttable", "A shot can cut it"}, joint.cuttable, false);
  } else if (keys_.required(position_key("at").hidden(), joint.anchors[0])) {
    joint.anchors[1] = joint.anchors[0];
  }
  joined_bodies(joint);
  if (joint.kind == JointKind::spring) {
    // A faster swing could not be seen from tick to tick.
    keys_.optional({"frequency", "Frequency, Hz", {0.01, 30, "Hz"}}, joint.frequency_hz,
                   usual.frequency_hz);
    keys_.optional({"damping", "Damping", {0, 10}}, joint.damping, usual.damping);
  }
  if (joint.turns() || joint.slides()) travel(joint);
  if (joint.is_driven()) drive(joint);
  keys_.maybe(Key{"breaks_at", "Breaking load, N", {0.01, 1e9, "N"}}.ticked_as("Breaks under load"),
              joint.breaking_load_n, 500);
  keys_.maybe(Key{"keys", "Keys"}.hidden(), joint.keys, {});
  switch_named(joint.switched_by);
  keys_.forbid(joint.keys && joint.switched_by, {"", "Joint"},
               "it has both keys and a switch. Remove one.");
  keys_.optional({"collide", "The two bodies collide"}, joint.collide, joint.has_two_ends());
}

void Schema::joined_bodies(JointDef& joint) {
  const Key key = Key{"bodies", "Joint", limits::body_number}.hidden();
  const auto by_position = [&] { return bodies_at_anchors(joint, scene_.bodies); };
  if (keys_->is_given(key, [&] { return joint.bodies != by_position(); })) {
    keys_.required(key, joint.bodies);
  } else if (keys_->checks()) {
    joint.bodies = by_position();
  }
  if (!keys_->checks()) return;
  bool holds_moving_body = false;
  for (const std::optional<std::size_t> number : joint.bodies)
    holds_moving_body |= number && kind_of_body(key, *number) == BodyKind::dynamic;
  keys_.forbid(!holds_moving_body, {"", "Joint"},
               "there is no dynamic body at its point. Move it onto one.",
               "it would hold nothing that can move. Put it on a body whose Kind is dynamic.");
  keys_.forbid(joint.bodies[0] == joint.bodies[1], {"", "Joint"},
               "both ends are on one body. Move one of them.");
}

void Schema::travel(JointDef& joint) {
  if (joint.slides()) keys_.stated({"angle", "Angle", limits::angle}, joint.axis_deg);
  const Key key = (joint.slides() ? Key{"limits", "From, to (m)", limits::coordinate}
                                  : Key{"limits", "From, to (°)", limits::angle})
                      .such_as("[0.0, 3.0]")
                      .ticked_as("Limits");
  const Range fresh = joint.slides() ? Range{0, 3} : Range{-45, 45};
  if (joint.kind != JointKind::piston) {
    keys_.maybe(key, joint.limits, fresh);
  } else if (Range stroke = joint.limits.value_or(fresh); keys_.required(key, stroke)) {
    joint.limits = stroke;
  }
  keys_.forbid(
      joint.limits && (joint.limits->low > 0 || joint.limits->high < 0), key,
      "it starts at 0, outside its limits. Make the first 0 or less, and the second 0 or more.");
}

void Schema::drive(JointDef& joint) {
  const JointDef usual;
  if (joint.slides()) {
    keys_.required(Key{"speed", "Metres a second", {-100, 100, "m/s"}}.such_as("2.0"), joint.speed);
    keys_.maybe(Key{"force", "Force, N", {0, 1e9, "N"}}.ticked_as("Its own force"), joint.effort,
                1000);
    return;
  }
  keys_.required(Key{"speed", "Degrees a second", limits::turning}.such_as("45.0").explained(
                     "Above zero is anticlockwise."),
                 joint.speed);
  keys_.maybe(Key{"torque", "Torque, N·m", {0, 1e9, "N·m"}}.ticked_as("Its own torque"),
              joint.effort, 1000);
  const bool can_rest = !joint.keys && !joint.limits;
  keys_.optional(Key{"rest", "Rest, seconds", {0, 3600, "seconds"}}.hidden(!can_rest), joint.rest_s,
                 0);
  keys_.optional(
      Key{"turn", "Turn, degrees", {1, 3600, "degrees"}}.hidden(!can_rest || joint.rest_s == 0),
      joint.turn_deg, usual.turn_deg);
}

void Schema::a_switch(SwitchDef& def) {
  keys_.required(Key{"name", "Name"}.such_as("\"gate\""), def.name);
  const auto first = std::ranges::find(scene_.switches, def.name, &SwitchDef::name);
  keys_.forbid(keys_->checks() && &*first != &def, {"", "Switch"},
               fmt::format("two are named \"{}\". Rename one.", printable(def.name)));
  keys_.required(Key{"kind", "Kind"}.such_as("\"plate\"").hidden(), def.kind);
  if (def.kind == SwitchKind::plate) {
    keys_.required(area_key().hidden(), def.area);
    keys_.optional({"stays_on", "Stays on once pressed"}, def.stays_on, true);
    return;
  }
  if (b2Vec2 position = def.area.GetCenter(); keys_.required(position_key().hidden(), position))
    def.area = {position, position};
  keys_.stated({"after", "On after, s", {0, 86'400, "seconds"}}, def.after_s);
  keys_.maybe(Key{"cycle", "On, off (s)", {0.02, 86'400, "seconds"}, Notation::any_order}.ticked_as(
                  "Then off and on again"),
              def.cycle_s, {2, 2});
}

void Schema::switch_named(std::optional<std::size_t>& index) {
  if (const Key key = Key{"switch", "Switch"}.hidden(); keys_.has(key, index, 0))
    keys_.chosen(key.among(names_of(scene_.switches)), *index);
}

}  // namespace salvo
