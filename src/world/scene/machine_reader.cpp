#include "world/scene/machine_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "support/text.hpp"
#include "world/scene/joined_bodies.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_joints = 2000;
constexpr std::size_t max_switches = 64;
constexpr Limits switch_seconds{0, 86'400, "seconds"};

SwitchDef read_switch(const TomlValue& table) {
  SwitchDef def{table.require("name", "\"gate\"").text()};
  def.kind = table.require("kind", "\"plate\"").choice<SwitchKind>();
  if (def.kind == SwitchKind::plate) {
    table.allow_only({"name", "kind", "area", "stays_on"});
    const b2AABB area =
        table.require("area", "[[0.0, 0.0], [2.0, 0.3]]").corners(limits::coordinate);
    def.area = box_between(area.lowerBound, area.upperBound);
    if (const auto v = table.find("stays_on")) def.stays_on = v->flag();
    return def;
  }
  table.allow_only({"name", "kind", "position", "after", "cycle"});
  const b2Vec2 position = table.require("position", "[0.0, 5.0]").pair(limits::coordinate);
  def.area = {position, position};
  if (const auto v = table.find("after")) def.after_s = v->number(switch_seconds);
  if (const auto v = table.find("cycle")) {
    const b2Vec2 times = v->pair({0.02, switch_seconds.high, "seconds"});
    def.cycle_s = Range{times.x, times.y};
  }
  return def;
}

void allow_keys_of(const JointDef& joint, const TomlValue& table) {
  std::vector<std::string_view> keys{"kind", "collide", "bodies", "breaks_at", "keys", "switch"};
  const auto allow_if = [&](bool has, std::initializer_list<std::string_view> more) {
    if (has) keys.insert(keys.end(), more);
  };
  allow_if(!joint.has_two_ends(), {"at"});
  allow_if(joint.has_two_ends(), {"from", "to", "length", "cuttable"});
  allow_if(joint.kind == JointKind::spring, {"frequency", "damping"});
  allow_if(joint.turns() || joint.slides(), {"limits"});
  allow_if(joint.slides(), {"angle"});
  allow_if(joint.kind == JointKind::motor, {"speed", "torque", "rest", "turn"});
  allow_if(joint.kind == JointKind::piston, {"speed", "force"});
  table.allow_only(keys);
}

void read_line(const TomlValue& table, JointDef& joint) {
  joint.anchors = {table.require("from", "[0.0, 9.0]").pair(limits::coordinate),
                   table.require("to", "[0.0, 5.0]").pair(limits::coordinate)};
  const auto given = table.find("length");
  joint.length_m = given ? given->number(limits::length)
                         : std::max(b2Distance(joint.anchors[0], joint.anchors[1]), 0.01F);
  if (const auto v = table.find("cuttable")) joint.cuttable = v->flag();
  // Past half the rate of the ticks, a spring is no stiffer.
  if (const auto v = table.find("frequency")) joint.frequency_hz = v->number({0.01, 30, "Hz"});
  if (const auto v = table.find("damping")) joint.damping = v->number({0, 10});
}

void read_pin(const TomlValue& table, JointDef& joint) {
  joint.anchors.fill(table.require("at", "[0.0, 5.0]").pair(limits::coordinate));
  if (const auto v = table.find("angle")) joint.axis_deg = v->number(limits::angle);
  const auto range = joint.kind == JointKind::piston ? table.require("limits", "[0.0, 3.0]")
                                                     : table.find("limits");
  if (!range) return;
  joint.limits = range->range(joint.slides() ? limits::coordinate : limits::angle);
  if (joint.limits->low > 0 || joint.limits->high < 0)
    range->fail(
        "it starts at 0, outside its limits. Make the first 0 or less, and the second 0 or more.");
}

void read_drive(const TomlValue& table, JointDef& joint) {
  if (joint.slides()) {
    joint.speed = table.require("speed", "2.0").number({-100, 100, "m/s"});
    if (const auto v = table.find("force")) joint.effort = v->number({0, 1e9, "N"});
    return;
  }
  joint.speed = table.require("speed", "45.0").number({-3600, 3600, "degrees a second"});
  if (const auto v = table.find("torque")) joint.effort = v->number({0, 1e9, "N·m"});
  if (const auto v = table.find("rest")) joint.rest_s = v->number({0, 3600, "seconds"});
  if (const auto v = table.find("turn")) joint.turn_deg = v->number({1, 3600, "degrees"});
}

std::size_t read_body_number(const TomlValue& value, std::span<const BodyDef> bodies) {
  const std::size_t number = value.whole_number({0, max_scene_bodies});
  if (body_numbered(number, bodies) == nullptr)
    value.fail(fmt::format("there is no body {}. Count them from 0, in the file's order.", number));
  return number;
}

JoinedBodies read_joined(const TomlValue& list, std::span<const BodyDef> bodies) {
  constexpr std::array<std::string_view, 1> world{"world"};
  JoinedBodies joined;
  const auto items = list.items("two bodies, as in [\"world\", 3]", 2);
  for (std::size_t end = 0; end < joined.size(); ++end) {
    if (!items[end].is_text() || items[end].one_of(world) != 0)
      joined.at(end) = read_body_number(items[end], bodies);
  }
  return joined;
}

JointDef read_joint(const TomlValue& table, const Scene& scene) {
  JointDef joint{table.require("kind", "\"hinge\"").choice<JointKind>()};
  allow_keys_of(joint, table);
  joint.has_two_ends() ? read_line(table, joint) : read_pin(table, joint);
  if (joint.is_driven()) read_drive(table, joint);
  const auto collide = table.find("collide");
  joint.collide = collide ? collide->flag() : joint.has_two_ends();
  if (const auto v = table.find("breaks_at")) joint.breaking_load_n = v->number({0.01, 1e9, "N"});
  if (const auto v = table.find("keys")) joint.keys = v->choice<KeyPair>();
  joint.switched_by = read_switch_name(table, scene);
  if (joint.keys && joint.switched_by) table.fail("it has both keys and a switch. Remove one.");

  const auto listed = table.find("bodies");
  joint.bodies =
      listed ? read_joined(*listed, scene.bodies) : bodies_at_anchors(joint, scene.bodies);
  const auto moves = [&](std::optional<std::size_t> number) {
    return number && body_numbered(*number, scene.bodies)->kind == BodyKind::dynamic;
  };
  if (!moves(joint.bodies[0]) && !moves(joint.bodies[1]))
    table.fail("there is no dynamic body at its point. Move it onto one.");
  if (joint.bodies[0] == joint.bodies[1])
    table.fail("both ends are on one body. Move one of them.");
  return joint;
}

}  // namespace

std::vector<SwitchDef> read_switches(const TomlValue& top) {
  std::vector<SwitchDef> switches;
  for (const TomlValue& table : top.tables("switch", max_switches)) {
    const SwitchDef def = read_switch(table);
    if (std::ranges::find(switches, def.name, &SwitchDef::name) != switches.end())
      table.fail(fmt::format("two are named \"{}\". Rename one.", printable(def.name)));
    switches.push_back(def);
  }
  return switches;
}

std::vector<JointDef> read_joints(const TomlValue& top, const Scene& scene) {
  std::vector<JointDef> joints;
  for (const TomlValue& table : top.tables("joint", max_joints))
    joints.push_back(read_joint(table, scene));
  return joints;
}

std::optional<std::size_t> read_switch_name(const TomlValue& table, const Scene& scene) {
  const auto name = table.find("switch");
  if (!name) return std::nullopt;
  std::vector<std::string_view> known;
  known.reserve(scene.switches.size());
  for (const SwitchDef& def : scene.switches) known.emplace_back(def.name);
  return name->one_of(known);
}

std::size_t read_carrier(const TomlValue& value, std::span<const BodyDef> bodies) {
  const std::size_t number = read_body_number(value, bodies);
  if (body_numbered(number, bodies)->kind != BodyKind::dynamic)
    value.fail("the body that it rides on is static. Make that dynamic, or move it off.");
  return number;
}

}  // namespace salvo
