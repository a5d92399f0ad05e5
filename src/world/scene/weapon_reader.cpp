#include "world/scene/weapon_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "support/text.hpp"
#include "world/scene/machine_reader.hpp"
#include "world/scene/projectile_numbers.hpp"
#include "world/scene/value_limits.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_named_tables = 256;
constexpr Limits shots_at_once{1, 1000, "shots"};

using NamedTables = std::vector<std::pair<std::string, TomlValue>>;

/// The `[key.NAME]` tables of all the files.
NamedTables named_tables(std::span<const TomlValue> files, std::string_view key) {
  NamedTables tables;
  for (const TomlValue& file : files) {
    const auto group = file.find(key);
    std::size_t in_this_file = 0;
    for (const auto& entry : group ? group->entries() : NamedTables()) {
      if (std::any_of(tables.begin(), tables.end(),
                      [&](const auto& known) { return known.first == entry.first; }))
        continue;
      if (++in_this_file > max_named_tables)
        entry.second.fail(
            fmt::format("past the limit of {} kinds. Remove some.", max_named_tables));
      tables.push_back(entry);
    }
  }
  return tables;
}

void read_flight(const TomlValue& table, ProjectileDef& kind) {
  if (const auto v = table.find("liquid"); v && v->flag()) kind.make_liquid();
  if (const auto v = table.find("hits_projectiles")) {
    kind.hits_projectiles = v->flag();
    if (kind.liquid && !kind.hits_projectiles)
      v->fail("a liquid always hits projectiles. Remove this line.");
  }
  if (const auto v = table.find("flight")) {
    kind.flight = v->choice<Flight>();
    if (kind.liquid && kind.flight != Flight::bulk)
      v->fail("a liquid is always in bulk. Remove this line.");
    if (kind.hits_projectiles && kind.flight == Flight::coast)
      v->fail("a kind that hits projectiles cannot coast. Remove one of the two, or use \"bulk\".");
  }
}

ProjectileDef read_projectile(const std::string& name, const TomlValue& table) {
  std::vector<std::string_view> keys{"radius", "lifetime",        "on_hit", "hits_projectiles",
                                     "liquid", "flight",          "colour", "blast",
                                     "burst",  "bounce_threshold"};
  for (const ProjectileNumber& number : projectile_numbers) keys.emplace_back(number.key);
  table.allow_only(keys);
  ProjectileDef kind(name);
  kind.radius_m = table.require("radius", "0.1").number({0.001, 100, "m"});
  for (const ProjectileNumber& number : projectile_numbers) {
    if (const auto v = table.find(number.key)) kind.*number.value = v->number(number.limits);
  }
  if (const auto v = table.find("lifetime"))
    kind.lifetime_s = v->number_or_infinity({0.001, 1e6, "seconds"});
  if (const auto v = table.find("bounce_threshold"))
    kind.bounce_threshold_m_s = v->number(limits::speed);
  read_flight(table, kind);
  if (const auto v = table.find("on_hit")) kind.on_hit = v->choice<OnHit>();
  if (const auto v = table.find("colour")) kind.colour = v->colour();
  if (const auto v = table.find("blast")) kind.blast = read_blast(*v);
  return kind;
}

/// For a weapon that names none, as in every file that 0.1 saved: those of the shipped weapon that
/// it is most like.
std::pair<WeaponIcon, Sound> default_icon_and_sound(const WeaponDef& weapon, const Scene& scene) {
  const ProjectileDef& kind = scene.projectiles[weapon.projectile];
  if (weapon.count > 1 && weapon.automatic) return {WeaponIcon::spray, Sound::hose};
  if (weapon.count > 1) return {WeaponIcon::pellets, Sound::shotgun};
  if (kind.homing_deg_s > 0) return {WeaponIcon::missile, Sound::bolt};
  if (kind.pierce_damage > 0) return {WeaponIcon::arrow, Sound::bolt};
  if (kind.burst) return {WeaponIcon::cluster, Sound::lob};
  if (kind.blast) return {WeaponIcon::bomb, Sound::lob};
  if (weapon.automatic) return {WeaponIcon::bullets, Sound::gun};
  return {WeaponIcon::ball, Sound::cannon};
}

/// The keys that a `[weapon.NAME]` shares with a `[cannon]` that has one weapon.
WeaponDef read_firing(const TomlValue& table, const Scene& scene) {
  WeaponDef weapon;
  weapon.projectile = read_projectile_name(table, scene.projectiles);
  weapon.title = scene.projectiles[weapon.projectile].name;
  if (const auto v = table.find("speed")) weapon.speed = v->range(limits::speed);
  if (const auto v = table.find("per_second")) weapon.per_second = v->precise_number({0, 60});
  return weapon;
}

WeaponDef read_weapon(const std::string& name, const TomlValue& table, const Scene& scene) {
  table.allow_only({"title", "about", "icon", "sound", "projectile", "speed", "per_second",
                    "automatic", "count", "spread"});
  WeaponDef weapon = read_firing(table, scene);
  weapon.name = weapon.title = name;
  if (const auto v = table.find("title")) weapon.title = v->text();
  if (const auto v = table.find("about")) weapon.about = v->text();
  if (const auto v = table.find("automatic")) weapon.automatic = v->flag();
  if (const auto v = table.find("count")) weapon.count = v->whole_number(shots_at_once);
  if (const auto v = table.find("spread")) weapon.spread_deg = v->number({0, 360, "degrees"});
  std::tie(weapon.icon, weapon.sound) = default_icon_and_sound(weapon, scene);
  if (const auto v = table.find("icon")) weapon.icon = v->choice<WeaponIcon>();
  if (const auto v = table.find("sound")) weapon.sound = v->choice<Sound>();
  return weapon;
}

void read_ammo(const TomlValue& table, std::vector<WeaponDef>& weapons) {
  for (const auto& entry : table.entries()) {
    const auto weapon = std::find_if(weapons.begin(), weapons.end(),
                                     [&](const WeaponDef& one) { return one.name == entry.first; });
    if (weapon == weapons.end())
      entry.second.fail("the cannon has no such weapon. Add it to weapons, or remove this.");
    weapon->ammo = entry.second.whole_number({1, 1e6, "rounds"});
  }
}

}  // namespace

BlastDef read_blast(const TomlValue& table) {
  table.allow_only({"radius", "power", "scatter"});
  const auto scatter = table.find("scatter");
  return {table.require("radius", "5.0").number({0.1, 100, "m"}),
          table.require("power", "250").number({0, 1e6, "N·s"}),
          scatter ? scatter->number({-max_launch_speed, max_launch_speed, "m/s"}) : 0};
}

std::vector<ProjectileDef> read_projectiles(std::span<const TomlValue> files) {
  const NamedTables tables = named_tables(files, "projectile");
  std::vector<ProjectileDef> kinds;
  kinds.reserve(tables.size());
  for (const auto& [name, table] : tables)
    kinds.emplace_back(read_projectile(name, table)).shipped = !table.shares_file_with(files[0]);
  // A burst may name a kind that is defined after it.
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const auto burst = tables[i].second.find("burst");
    if (!burst) continue;
    burst->allow_only({"projectile", "count", "speed"});
    const KindId fragment = read_projectile_name(*burst, kinds);
    if (tables[fragment].second.find("burst"))
      burst->fail("its fragments would burst too, without end. Name a kind that has no burst.");
    kinds[i].burst = {fragment, burst->require("count", "8").whole_number(shots_at_once),
                      burst->require("speed", "6.0").number(limits::speed)};
  }
  return kinds;
}

CannonDef read_cannon(const TomlValue& table, std::span<const TomlValue> files,
                      const Scene& scene) {
  const auto listed = table.find("weapons");
  table.allow_only(
      {"position", "reach", "weapons", "ammo", "projectile", "speed", "per_second", "rides_on"});
  CannonDef cannon{table.require("position", "[0.0, 2.0]").pair(limits::coordinate), {}};
  if (const auto v = table.find("reach")) cannon.reach_m = v->number({0.1, max_coordinate_m, "m"});
  if (const auto v = table.find("rides_on")) cannon.carrier = read_carrier(*v, scene.bodies);
  if (listed) {
    for (const char* key : {"projectile", "speed", "per_second"}) {
      if (const auto v = table.find(key))
        v->fail("with a list of weapons, this belongs in a [weapon.NAME] table. Move it there.");
    }
    std::vector<WeaponDef> defined;
    for (const auto& [name, weapon] : named_tables(files, "weapon"))
      defined.emplace_back(read_weapon(name, weapon, scene)).shipped =
          !weapon.shares_file_with(files[0]);
    std::vector<std::string_view> known;
    known.reserve(defined.size());
    for (const WeaponDef& weapon : defined) known.emplace_back(weapon.name);
    for (const TomlValue& name : listed->items("a list of names, as in [\"cannonball\"]")) {
      const WeaponDef& weapon = defined[name.one_of(known)];
      if (std::any_of(cannon.weapons.begin(), cannon.weapons.end(),
                      [&](const WeaponDef& one) { return one.name == weapon.name; })) {
        name.fail(fmt::format("\"{}\" is listed twice. Remove one.", printable(weapon.name)));
      }
      cannon.weapons.push_back(weapon);
    }
    if (cannon.weapons.empty() || cannon.weapons.size() > max_weapons)
      listed->fail(fmt::format("list from 1 to {} weapons, one for each number key.", max_weapons));
  } else {
    WeaponDef& weapon = cannon.weapons.emplace_back(read_firing(table, scene));
    weapon.name = weapon.title;
    std::tie(weapon.icon, weapon.sound) = default_icon_and_sound(weapon, scene);
  }
  if (const auto v = table.find("ammo")) read_ammo(*v, cannon.weapons);
  return cannon;
}

KindId read_projectile_name(const TomlValue& table, const std::vector<ProjectileDef>& kinds) {
  std::vector<std::string_view> known;
  known.reserve(kinds.size());
  for (const ProjectileDef& kind : kinds) known.emplace_back(kind.name);
  return static_cast<KindId>(table.require("projectile", "\"pellet\"").one_of(known));
}

}  // namespace salvo
