#include "world/scene/scene_reader.hpp"

#include <fmt/core.h>

#include "flight/geometry/boxes.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"
#include "world/scene/body_reader.hpp"
#include "world/scene/field_reader.hpp"
#include "world/scene/fill_lattice.hpp"
#include "world/scene/machine_reader.hpp"
#include "world/scene/material_reader.hpp"
#include "world/scene/value_limits.hpp"
#include "world/scene/weapon_reader.hpp"

namespace salvo {
namespace {

using limits::coordinate;
constexpr std::size_t max_emitters = 10'000;
constexpr std::size_t max_placed_shots = 1000;
constexpr std::size_t max_fills = 256;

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

EmitterDef read_emitter(const TomlValue& table, const Scene& scene) {
  table.allow_only(
      {"projectile", "area", "per_second", "angle", "speed", "spin", "switch", "rides_on"});
  const auto carrier = table.find("rides_on");
  const auto spin = table.find("spin");
  const KindId projectile = read_projectile_name(table, scene.projectiles);
  const b2AABB area = table.require("area", "[[-1.0, 2.0], [1.0, 3.0]]").corners(coordinate);
  return {projectile,
          box_between(area.lowerBound, area.upperBound),
          table.require("per_second", "60").precise_number({0, max_shots_per_second}),
          table.require("angle", "[60.0, 120.0]").range(limits::angle),
          table.require("speed", "[10.0, 20.0]").range(limits::speed),
          spin ? spin->number({-3600, 3600, "degrees a second"}) : 0,
          read_switch_name(table, scene),
          carrier ? std::optional(read_carrier(*carrier, scene.bodies)) : std::nullopt};
}

PlacedShot read_placed_shot(const TomlValue& table, const Scene& scene) {
  table.allow_only({"projectile", "position"});
  return {read_projectile_name(table, scene.projectiles),
          table.require("position", "[0.0, 1.0]").pair(coordinate)};
}

std::vector<float> read_surface(const TomlValue& fill) {
  std::vector<float> shares;
  if (const auto surface = fill.find("surface")) {
    for (const TomlValue& share : surface->items("[0.2, 1.0, 0.5]"))
      shares.push_back(share.number({0, 1, "of the area's height"}));
  }
  return shares;
}

FillDef read_fill(const TomlValue& table, const Scene& scene) {
  const auto stroke = table.find("stroke");
  stroke ? table.allow_only({"projectile", "stroke", "width"})
         : table.allow_only({"projectile", "area", "surface", "stroke"});
  FillDef fill{read_projectile_name(table, scene.projectiles)};
  if (!stroke) {
    const b2AABB corners = table.require("area", "[[-5.0, 0.0], [5.0, 3.0]]").corners(coordinate);
    fill.area = box_between(corners.lowerBound, corners.upperBound);
    fill.surface = read_surface(table);
    return fill;
  }
  fill.stroke = stroke->points(coordinate);
  if (fill.stroke.empty() || fill.stroke.size() > FillDef::max_stroke_points)
    stroke->fail(fmt::format("a stroke has from 1 to {} points.", FillDef::max_stroke_points));
  fill.stroke_width_m = table.require("width", "2.0").number(limits::length);
  fill.fit_area_to_stroke();
  return fill;
}

std::vector<FillDef> read_fills(const TomlValue& top, const Scene& scene) {
  std::vector<FillDef> fills;
  double total = 0;
  for (const TomlValue& table : top.tables("fill", max_fills)) {
    const FillDef& fill = fills.emplace_back(read_fill(table, scene));
    const TomlValue area = table.require(fill.stroke.empty() ? "area" : "stroke", "");
    if (!b2TestOverlap(fill.area, scene.bounds))
      area.fail("it lies outside the bounds. Move it, or widen bounds.");
    const double places = count_places(fill, scene);
    if (places == 0) area.fail("it is too small for one shot. Widen it, or lower the radius.");
    total += places;
    if (total > max_fill_places) {
      area.fail(fmt::format(
          "this makes about {} shots, past the limit of {} for all fills. Shrink the area, or "
          "raise the radius.",
          with_commas(static_cast<std::uint64_t>(total)), with_commas(max_fill_places)));
    }
  }
  return fills;
}

LevelDef read_level(const TomlValue& table, const Scene& scene) {
  table.allow_only({"hint", "stars", "time", "fixed_pool"});
  if (std::none_of(scene.bodies.begin(), scene.bodies.end(),
                   [&](const BodyDef& body) { return scene.materials[body.material].is_target; })) {
    table.fail("a level needs something to destroy. Give a body material = \"target\".");
  }
  LevelDef level;
  if (const auto v = table.find("hint")) level.hint = v->text();
  if (const auto v = table.find("stars")) level.star_scores = v->range({0, 1e7, "points"});
  if (const auto v = table.find("time")) level.time_s = v->number({1, 3600, "seconds"});
  if (const auto v = table.find("fixed_pool")) level.fixed_pool = v->flag();
  return level;
}

void read_world(const TomlValue& top, Scene& scene) {
  if (const auto v = top.find("gravity"))
    scene.gravity = v->pair({-max_gravity, max_gravity, "m/s²"});
  if (const auto v = top.find("wind")) scene.wind = v->number({-max_wind, max_wind, "N/m"});
  scene.fields = read_fields(top);
  if (const auto v = top.find("bounds")) scene.bounds = read_region(*v);
  if (const auto v = top.find("view")) {
    scene.view = read_region(*v);
    if (!b2TestOverlap(*scene.view, scene.bounds))
      v->fail("it shows nothing inside the bounds. Move it, or widen bounds.");
  }
  if (const auto v = top.find("pool")) scene.pool = read_pool(*v);
}

void check_format(const TomlValue& top) {
  const TomlValue format = top.require("format", "1");
  if (format.precise_number({0, 1000}) != scene_format) {
    format.fail(
        fmt::format("this Salvo reads format {0} only. Write format = {0}, or use a newer Salvo.",
                    scene_format));
  }
}

}  // namespace

Scene parse_scene(std::string text, const std::string& file, const StoredAssets& stored) {
  Scene scene;
  scene.source = std::move(text);
  const toml::table document = parse_toml(scene.source, file);
  const TomlValue top(document, "", file);
  // A newer format's keys are not mistakes, so its number is checked first.
  if (top.find("format")) check_format(top);
  top.allow_only({"format", "name",       "gravity",  "wind",  "bounds", "view",
                  "pool",   "projectile", "emitter",  "body",  "joint",  "shot",
                  "fill",   "weapon",     "cannon",   "level", "well",   "wind_zone",
                  "switch", "about",      "backdrop", "rubble"});
  check_format(top);

  const auto name = top.find("name");
  scene.name = name ? name->text() : std::filesystem::path(file).stem().string();
  if (const auto v = top.find("about")) scene.about = v->text();
  if (const auto v = top.find("backdrop")) scene.backdrop = v->choice<Backdrop>();
  read_world(top, scene);

  const auto cannon = top.find("cannon");
  const std::string armoury_file =
      stored.armoury ? "its weapons" : (assets_folder() / "weapons.toml").string();
  if (cannon && cannon->find("weapons")) {
    scene.armoury =
        stored.armoury
            ? *stored.armoury
            : decode_text(read_file(armoury_file, max_scene_file_bytes, "list of weapons"));
  }
  const toml::table armoury_document = parse_toml(scene.armoury, armoury_file);
  const std::array files{top, TomlValue(armoury_document, "", armoury_file)};
  scene.projectiles = read_projectiles(files);
  scene.switches = read_switches(top);
  for (const TomlValue& table : top.tables("shot", max_placed_shots))
    scene.placed_shots.push_back(read_placed_shot(table, scene));
  scene.fills = read_fills(top, scene);
  if (const auto table = top.find("rubble")) {
    table->allow_only({"projectile"});
    scene.rubble = read_projectile_name(*table, scene.projectiles);
  }
  scene.materials = stored.materials ? *stored.materials : shipped_materials();
  scene.bodies = read_bodies(top, scene.bounds, scene.materials);
  for (const TomlValue& table : top.tables("emitter", max_emitters))
    scene.emitters.push_back(read_emitter(table, scene));
  scene.joints = read_joints(top, scene);
  if (cannon) scene.cannon = read_cannon(*cannon, files, scene);
  if (const auto v = top.find("weapon"); v && !(cannon && cannon->find("weapons"))) {
    v->fail("no cannon carries these. Name them under [cannon], as in weapons = [\"mine\"].");
  }
  if (const auto v = top.find("level")) scene.level = read_level(*v, scene);
  return scene;
}

Scene read_scene(const std::filesystem::path& path) {
  return parse_scene(decode_text(read_file(path, max_scene_file_bytes, "scene")), path.string());
}

}  // namespace salvo
