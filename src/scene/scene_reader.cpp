#include "scene/scene_reader.hpp"

#include <box2d/b2_dynamic_tree.h>
#include <fmt/core.h>

#include "flight/sweep.hpp"
#include "scene/toml_table.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr Limits coordinate{-max_coordinate_m, max_coordinate_m, "m"};
constexpr Limits offset{-2 * max_coordinate_m, 2 * max_coordinate_m, "m"};
constexpr Limits length{0.01, 2 * max_coordinate_m, "m"};
constexpr Limits angle{-3600, 3600, "degrees"};
constexpr Limits speed{0, max_launch_speed, "m/s"};
constexpr Limits density{0.001, 100'000, "kg/m²"};
constexpr std::size_t max_projectile_kinds = 256;
constexpr std::size_t max_emitters = 10'000;

/// Counts the pairs of bodies that Box2D's broad-phase would find. A heap of bodies on one spot has
/// a quadratic number, enough to use up all memory in the first step.
class Crowding {
 public:
  static constexpr std::size_t max_pairs = 1'000'000;

  bool add(const b2AABB& box) {
    tree_.Query(this, inflated(box, b2_aabbExtension));
    tree_.CreateProxy(box, nullptr);
    return pairs_ <= max_pairs;
  }
  bool QueryCallback(int /*proxy*/) {  // NOLINT(readability-identifier-naming): Box2D's name
    return ++pairs_ <= max_pairs;
  }

 private:
  b2DynamicTree tree_;
  std::size_t pairs_ = 0;
};

b2AABB read_region(const TomlValue& value) {
  const b2AABB box = value.corners(coordinate);
  if (box.lowerBound.x >= box.upperBound.x || box.lowerBound.y >= box.upperBound.y) {
    value.fail("the region is empty. Give the low corner first, then a higher x and y.");
  }
  return box;
}

PoolDef read_pool(const TomlValue& table) {
  table.allow_only({"size", "overflow", "flight"});
  PoolDef pool;
  if (const auto v = table.find("size")) pool.size = v->whole_number({0, max_pool_size, "bodies"});
  if (const auto v = table.find("overflow")) pool.overflow = v->choice<Overflow>();
  if (const auto v = table.find("flight")) pool.flight = v->choice<Flight>();
  return pool;
}

ProjectileDef read_projectile(const std::string& name, const TomlValue& table) {
  table.allow_only({"radius", "density", "restitution", "lifetime", "on_hit", "hits_projectiles"});
  ProjectileDef kind{.name = name};
  kind.radius_m = table.require("radius", "0.1").number({0.001, 100, "m"});
  if (const auto v = table.find("density")) kind.density = v->number(density);
  if (const auto v = table.find("restitution")) kind.restitution = v->number({0, 1});
  if (const auto v = table.find("lifetime")) kind.lifetime_s = v->number({0.001, 1e6, "seconds"});
  if (const auto v = table.find("on_hit")) kind.on_hit = v->choice<OnHit>();
  if (const auto v = table.find("hits_projectiles")) kind.hits_projectiles = v->flag();
  return kind;
}

KindId read_projectile_name(const TomlValue& table, const Scene& scene) {
  std::vector<std::string_view> known;
  known.reserve(scene.projectiles.size());
  for (const ProjectileDef& kind : scene.projectiles) known.emplace_back(kind.name);
  return static_cast<KindId>(table.require("projectile", "\"pellet\"").one_of(known));
}

EmitterDef read_emitter(const TomlValue& table, const Scene& scene) {
  table.allow_only({"projectile", "area", "per_second", "angle", "speed"});
  const KindId projectile = read_projectile_name(table, scene);
  const b2AABB area = table.require("area", "[[-1.0, 2.0], [1.0, 3.0]]").corners(coordinate);
  return {projectile,
          {b2Min(area.lowerBound, area.upperBound), b2Max(area.lowerBound, area.upperBound)},
          table.require("per_second", "60").precise_number({0, max_shots_per_second}),
          table.require("angle", "[60.0, 120.0]").range(angle),
          table.require("speed", "[10.0, 20.0]").range(speed)};
}

CannonDef read_cannon(const TomlValue& table, const Scene& scene) {
  table.allow_only({"position", "projectile", "speed", "per_second"});
  CannonDef cannon;
  cannon.position = table.require("position", "[0.0, 2.0]").pair(coordinate);
  cannon.projectile = read_projectile_name(table, scene);
  if (const auto v = table.find("speed")) cannon.speed = v->range(speed);
  if (const auto v = table.find("per_second")) cannon.per_second = v->precise_number({0, 60});
  return cannon;
}

Shape read_shape(const TomlValue& table) {
  const auto circle = table.find("circle");
  if (!circle) return Box{table.require("box", "[1.0, 1.0] (or circle = 0.5)").pair(length)};
  if (table.find("box")) circle->fail("a body has one shape. Remove either box or circle.");
  return Circle{circle->number({0.005, max_coordinate_m, "m"})};
}

void read_grid(const TomlValue& table, BodyDef& body) {
  table.allow_only({"count", "step"});
  const auto counts = table.require("count", "[3, 2]").items("columns and rows, as in [3, 2]", 2);
  const Limits count{1, max_scene_bodies, "bodies"};
  body.grid_count = {counts[0].whole_number(count), counts[1].whole_number(count)};
  body.grid_step = table.require("step", "[1.0, 1.0]").pair(offset);
  const b2Vec2 last = b2Abs(body.position_of(body.copies() - 1));
  if (std::max(last.x, last.y) > max_coordinate_m) {
    table.fail(
        fmt::format("the last copy is past the limit of {} m from the origin. Lower count or step.",
                    max_coordinate_m));
  }
}

BodyDef read_body(const TomlValue& table) {
  table.allow_only({"kind", "box", "circle", "position", "angle", "density", "friction", "grid"});
  BodyDef body;
  body.kind = table.require("kind", "\"static\"").choice<BodyKind>();
  body.shape = read_shape(table);
  body.position = table.require("position", "[0.0, 0.0]").pair(coordinate);
  if (const auto v = table.find("angle")) body.angle_deg = v->number(angle);
  if (const auto v = table.find("density")) {
    // Zero is how Box2D's own examples write a static body.
    body.density =
        v->number({body.kind == BodyKind::fixed ? 0 : density.low, density.high, density.unit});
  }
  if (const auto v = table.find("friction")) body.friction = v->number({0, 100});
  if (const auto v = table.find("grid")) read_grid(*v, body);
  return body;
}

std::vector<BodyDef> read_bodies(const TomlValue& top) {
  std::vector<BodyDef> bodies;
  std::size_t total = 0;
  Crowding crowding;
  for (const TomlValue& table : top.tables("body")) {
    const BodyDef& body = bodies.emplace_back(read_body(table));
    const TomlValue culprit = table.find("grid").value_or(table);
    total += body.copies();
    if (total > max_scene_bodies) {
      culprit.fail(fmt::format("this makes {} bodies, past the limit of {}. Remove some.",
                               with_commas(total), with_commas(max_scene_bodies)));
    }
    for (std::size_t copy = 0; copy < body.copies(); ++copy) {
      if (crowding.add(body.box_of(copy))) continue;
      culprit.fail(
          fmt::format("the bodies overlap in more than the limit of {} pairs. Spread them out.",
                      with_commas(Crowding::max_pairs)));
    }
  }
  return bodies;
}

void check_format(const TomlValue& top) {
  const TomlValue format = top.require("format", "1");
  if (format.precise_number({-1e18, 1e18}) != scene_format) {
    format.fail(
        fmt::format("this Salvo reads format {0} only. Write format = {0}, or use a newer Salvo.",
                    scene_format));
  }
}

}  // namespace

Scene parse_scene(std::string text, const std::string& file) {
  Scene scene;
  scene.source = decode_text(std::move(text));
  const toml::table document = parse_toml(scene.source, file);
  const TomlValue top(document, "", file);
  // A newer format's keys are not mistakes, so its number is judged first.
  if (top.find("format")) check_format(top);
  top.allow_only({"format", "name", "gravity", "bounds", "view", "pool", "projectile", "emitter",
                  "body", "cannon"});
  check_format(top);

  const auto name = top.find("name");
  scene.name = name ? name->text() : std::filesystem::path(file).stem().string();
  if (const auto v = top.find("gravity")) scene.gravity = v->pair({-1000, 1000, "m/s²"});
  if (const auto v = top.find("bounds")) scene.bounds = read_region(*v);
  if (const auto v = top.find("view")) scene.view = read_region(*v);
  if (const auto v = top.find("pool")) scene.pool = read_pool(*v);
  if (const auto kinds = top.find("projectile")) {
    for (const auto& [key, table] : kinds->entries()) {
      if (scene.projectiles.size() == max_projectile_kinds) {
        table.fail(fmt::format("past the limit of {} kinds. Remove some.", max_projectile_kinds));
      }
      scene.projectiles.push_back(read_projectile(key, table));
    }
  }
  for (const TomlValue& table : top.tables("emitter")) {
    if (scene.emitters.size() == max_emitters) {
      table.fail(
          fmt::format("past the limit of {} emitters. Remove some.", with_commas(max_emitters)));
    }
    scene.emitters.push_back(read_emitter(table, scene));
  }
  scene.bodies = read_bodies(top);
  if (const auto v = top.find("cannon")) scene.cannon = read_cannon(*v, scene);
  return scene;
}

Scene read_scene(const std::filesystem::path& path) {
  return parse_scene(read_file(path, max_scene_file_bytes, "scene"), path.string());
}

}  // namespace salvo
