#include "world/scene/scene_writer.hpp"

#include <fmt/format.h>

#include "world/scene/joined_bodies.hpp"
#include "world/scene/projectile_numbers.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

std::string in_quotes(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\') literal += '\\';
    literal += byte < ' ' || byte == 0x7F ? fmt::format("\\u{:04X}", byte)
                                          : std::string(1, static_cast<char>(byte));
  }
  return literal + '"';
}

std::string as_key(const std::string& name) {
  const bool bare =
      !name.empty() &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") ==
          std::string::npos;
  return bare ? name : in_quotes(name);
}

template <class Value>
std::string literal(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return in_quotes(name_of(value));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return in_quotes(value);
  } else if constexpr (std::is_same_v<Value, b2Vec2>) {
    return fmt::format("[{}, {}]", literal(value.x), literal(value.y));
  } else if constexpr (std::is_same_v<Value, Range>) {
    return literal(b2Vec2(value.low, value.high));
  } else if constexpr (std::is_same_v<Value, b2AABB>) {
    return fmt::format("[{}, {}]", literal(value.lowerBound), literal(value.upperBound));
  } else {
    return value == 0 && !std::is_same_v<Value, bool> ? "0" : fmt::format("{}", value);
  }
}

class SceneWriter {
 public:
  explicit SceneWriter(const Scene& scene) : scene_(scene) {}

  std::string write() {
    key("format", scene_format);
    key("name", scene_.name);
    key_unless("about", scene_.about, std::string());
    key_if("backdrop", scene_.backdrop);
    key("gravity", scene_.gravity);
    key_unless("wind", scene_.wind, 0.0F);
    key("bounds", scene_.bounds);
    key_if("view", scene_.view);
    if (scene_.level) write_level(*scene_.level);
    text_ += "\n[pool]\n";
    key("size", scene_.pool.size);
    key_unless("overflow", scene_.pool.overflow, Overflow::grow);
    key_unless("flight", scene_.pool.flight, Flight::held);
    if (scene_.cannon) write_cannon(*scene_.cannon);
    for (const ProjectileDef& kind : scene_.projectiles) write_projectile(kind);
    for (const EmitterDef& emitter : scene_.emitters) write_emitter(emitter);
    for (const PlacedShot& shot : scene_.placed_shots) {
      text_ += "\n[[shot]]\n";
      key("projectile", name_of_kind(shot.projectile));
      key("position", shot.position);
    }
    for (const FillDef& fill : scene_.fills) write_fill(fill);
    if (scene_.rubble) {
      text_ += "\n[rubble]\n";
      key("projectile", name_of_kind(*scene_.rubble));
    }
    for (const SwitchDef& def : scene_.switches) write_switch(def);
    write_fields(scene_.fields);
    for (const BodyDef& body : scene_.bodies) write_body(body);
    for (const JointDef& joint : scene_.joints) write_joint(joint);
    return std::move(text_);
  }

 private:
  void line(std::string_view name, std::string_view value) {
    text_.append(name).append(" = ").append(value) += '\n';
  }
  template <class Value>
  void key(std::string_view name, const Value& value) {
    line(name, literal(value));
  }
  template <class Value>
  void key_unless(std::string_view name, const Value& value, const Value& usual) {
    if (value != usual) key(name, value);
  }
  template <class Value>
  void key_if(std::string_view name, const std::optional<Value>& value) {
    if (value) key(name, *value);
  }
  void points(std::string_view name, std::span<const b2Vec2> list) {
    std::vector<std::string> each;
    for (const b2Vec2 point : list) each.push_back(literal(point));
    line(name, fmt::format("[{}]", fmt::join(each, ", ")));
  }
  void colour_if(std::optional<std::uint32_t> colour) {
    if (colour) key("colour", fmt::format("#{:06X}", *colour));
  }
  void switch_if(std::optional<std::size_t> index) {
    if (index) key("switch", scene_.switches[*index].name);
  }
  [[nodiscard]] const std::string& name_of_kind(KindId kind) const {
    return scene_.projectiles[kind].name;
  }

  void write_level(const LevelDef& level) {
    text_ += "\n[level]\n";
    key_unless("hint", level.hint, std::string());
    key("stars", level.star_scores);
    key_if("time", level.time_s);
    key_unless("fixed_pool", level.fixed_pool, false);
  }

  void write_cannon(const CannonDef& cannon) {
    std::vector<std::string> carried;
    std::vector<std::string> ammo;
    for (const WeaponDef& weapon : cannon.weapons) {
      carried.push_back(in_quotes(weapon.name));
      if (weapon.ammo) ammo.push_back(fmt::format("{} = {}", as_key(weapon.name), *weapon.ammo));
    }
    text_ += "\n[cannon]\n";
    key("position", cannon.position);
    key_if("reach", cannon.reach_m);
    key_if("rides_on", cannon.carrier);
    line("weapons", fmt::format("[{}]", fmt::join(carried, ", ")));
    if (!ammo.empty()) line("ammo", fmt::format("{{ {} }}", fmt::join(ammo, ", ")));
    for (const WeaponDef& weapon : cannon.weapons) {
      if (weapon.shipped) continue;
      text_ += fmt::format("\n[weapon.{}]\n", as_key(weapon.name));
      key_unless("title", weapon.title, weapon.name);
      key_unless("about", weapon.about, std::string());
      key("icon", weapon.icon);
      key("sound", weapon.sound);
      key("projectile", name_of_kind(weapon.projectile));
      key("speed", weapon.speed);
      key("per_second", weapon.per_second);
      key_unless("automatic", weapon.automatic, false);
      key_unless("count", weapon.count, 1U);
      key_unless("spread", weapon.spread_deg, 0.0F);
    }
  }

  void write_projectile(const ProjectileDef& kind) {
    if (kind.shipped) return;
    ProjectileDef usual;
    if (kind.liquid) usual.make_liquid();
    text_ += fmt::format("\n[projectile.{}]\n", as_key(kind.name));
    key("radius", kind.radius_m);
    for (const ProjectileNumber& number : projectile_numbers)
      key_unless(number.key, kind.*number.value, usual.*number.value);
    key_if("bounce_threshold", kind.bounce_threshold_m_s);
    key_unless("liquid", kind.liquid, false);
    key_unless("lifetime", kind.lifetime_s, usual.lifetime_s);
    key_unless("on_hit", kind.on_hit, usual.on_hit);
    key_unless("hits_projectiles", kind.hits_projectiles, usual.hits_projectiles);
    if (!kind.liquid) key_if("flight", kind.flight);
    colour_if(kind.colour);
    if (kind.blast) {
      const auto [radius_m, power, scatter] = *kind.blast;
      line("blast", fmt::format("{{ radius = {}, power = {}{} }}", radius_m, power,
                                scatter == 0 ? "" : fmt::format(", scatter = {}", scatter)));
    }
    if (kind.burst) {
      line("burst", fmt::format("{{ projectile = {}, count = {}, speed = {} }}",
                                in_quotes(name_of_kind(kind.burst->projectile)), kind.burst->count,
                                kind.burst->speed));
    }
  }

  void write_fields(const Fields& fields) {
    for (const GravityWell& well : fields.wells) {
      text_ += "\n[[well]]\n";
      key("position", well.centre);
      key("radius", well.radius_m);
      key("pull", well.pull_m_s2);
      key_unless("range", well.range_m, GravityWell().range_m);
    }
    for (const WindZone& zone : fields.winds) {
      text_ += "\n[[wind_zone]]\n";
      key("area", zone.area);
      key("wind", zone.wind);
    }
  }

  void write_emitter(const EmitterDef& emitter) {
    text_ += "\n[[emitter]]\n";
    key("projectile", name_of_kind(emitter.projectile));
    key("area", emitter.area);
    key("per_second", emitter.per_second);
    key("angle", emitter.angle_deg);
    key("speed", emitter.speed);
    key_unless("spin", emitter.spin_deg_s, 0.0F);
    switch_if(emitter.switched_by);
    key_if("rides_on", emitter.carrier);
  }

  void write_fill(const FillDef& fill) {
    text_ += "\n[[fill]]\n";
    key("projectile", name_of_kind(fill.projectile));
    if (!fill.stroke.empty()) {
      points("stroke", fill.stroke);
      key("width", fill.stroke_width_m);
      return;
    }
    key("area", fill.area);
    if (!fill.surface.empty()) line("surface", fmt::format("[{}]", fmt::join(fill.surface, ", ")));
  }

  void write_switch(const SwitchDef& def) {
    text_ += "\n[[switch]]\n";
    key("name", def.name);
    key("kind", def.kind);
    if (def.kind == SwitchKind::plate) {
      key("area", def.area);
      key_unless("stays_on", def.stays_on, true);
      return;
    }
    key("position", def.area.GetCenter());
    key("after", def.after_s);
    key_if("cycle", def.cycle_s);
  }

  void write_body(const BodyDef& body) {
    text_ += "\n[[body]]\n";
    key("kind", body.kind);
    const MaterialDef& material = scene_.materials[body.material];
    if (body.material != no_material) key("material", material.name);
    if (const auto* box = std::get_if<Box>(&body.shape)) key("box", box->size);
    if (const auto* circle = std::get_if<Circle>(&body.shape)) key("circle", circle->radius_m);
    if (const auto corners = corners_of(body.shape); !corners.empty())
      points(std::holds_alternative<Polygon>(body.shape) ? "polygon" : "outline", corners);
    key("position", body.position);
    key_unless("angle", body.angle_deg, 0.0F);
    key_unless("strength", body.strength, 1.0F);
    key_unless("density", body.density, material.density);
    key_unless("friction", body.friction, material.friction);
    key_unless("restitution", body.restitution, 0.0F);
    colour_if(body.colour);
    key_unless("group", body.group, 0U);
    if (body.copies() > 1)
      line("grid", fmt::format("{{ count = [{}], step = {} }}", fmt::join(body.grid_count, ", "),
                               literal(body.grid_step)));
  }

  void write_joint(const JointDef& joint) {
    text_ += "\n[[joint]]\n";
    key("kind", joint.kind);
    key(joint.has_two_ends() ? "from" : "at", joint.anchors[0]);
    const JointDef usual;
    if (joint.has_two_ends()) {
      key("to", joint.anchors[1]);
      key_unless("length", joint.length_m, b2Distance(joint.anchors[0], joint.anchors[1]));
      key_unless("cuttable", joint.cuttable, false);
    }
    if (joint.bodies != bodies_at_anchors(joint, scene_.bodies)) {
      const auto named = [](std::optional<std::size_t> body) {
        return body ? literal(*body) : in_quotes("world");
      };
      line("bodies", fmt::format("[{}, {}]", named(joint.bodies[0]), named(joint.bodies[1])));
    }
    key_unless("frequency", joint.frequency_hz, usual.frequency_hz);
    key_unless("damping", joint.damping, usual.damping);
    if (joint.slides()) key("angle", joint.axis_deg);
    key_if("limits", joint.limits);
    if (joint.is_driven()) {
      key("speed", joint.speed);
      key_unless(joint.slides() ? "force" : "torque", joint.effort, usual.effort);
      key_unless("rest", joint.rest_s, usual.rest_s);
      key_unless("turn", joint.turn_deg, usual.turn_deg);
    }
    key_if("breaks_at", joint.breaking_load_n);
    key_if("keys", joint.keys);
    switch_if(joint.switched_by);
    key_unless("collide", joint.collide, joint.has_two_ends());
  }

  const Scene& scene_;
  std::string text_;
};

}  // namespace

std::string to_toml(const Scene& scene) {
  return SceneWriter(scene).write();
}

}  // namespace salvo
