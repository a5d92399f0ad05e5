// The keys of shots, and of what fires them.
#include <fmt/core.h>
#include <algorithm>
#include <tuple>
#include "support/text.hpp"
#include "world/scene/reaction_loops.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/schema_keys.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// For a weapon that names none: those of the shipped weapon that it is most like.
std::pair<WeaponIcon, Sound> default_icon_and_sound(const WeaponDef& weapon,
                                                    const ProjectileDef& kind) {
  if (weapon.count > 1 && weapon.automatic) return {WeaponIcon::spray, Sound::hose};
  if (weapon.count > 1) return {WeaponIcon::pellets, Sound::shotgun};
  if (kind.homing_deg_s > 0) return {WeaponIcon::missile, Sound::bolt};
  if (kind.pierce_damage > 0) return {WeaponIcon::arrow, Sound::bolt};
  if (kind.heat > 0) return {WeaponIcon::flame, weapon.automatic ? Sound::hose : Sound::lob};
  if (kind.trap) return {kind.trap->turns > 0 ? WeaponIcon::charge : WeaponIcon::mine, Sound::lob};
  if (kind.tunnel) return {WeaponIcon::drill, Sound::lob};
  if (kind.mound_radius_m > 0) return {WeaponIcon::mound, Sound::lob};
  if (kind.burst) return {WeaponIcon::cluster, Sound::lob};
  if (kind.blast) return {WeaponIcon::bomb, Sound::lob};
  if (weapon.automatic) return {WeaponIcon::bullets, Sound::gun};
  return {WeaponIcon::ball, Sound::cannon};
}

}  // namespace

std::vector<WeaponDef> Schema::named_tables(Scene& scene) {
  const auto each_own = [&]<class Def>(const Key& key, std::vector<Def>& list,
                                       void (Schema::*table)(Def&)) {
    const auto own = static_cast<double>(std::ranges::count(list, false, &Def::shipped));
    keys_.forbid(own > key.limits.high, key, too_many_tables(key));
    for (Def& def : list) {
      if (!def.shipped) keys_->named_table(key, def.name, [&] { (this->*table)(def); });
    }
  };
  const Key kinds{"projectile", "Projectile kinds", {0, 256}};
  if (const std::vector<std::string> added = keys_->names_under(kinds); !added.empty()) {
    scene.projectiles = std::vector<ProjectileDef>(added.begin(), added.end());
    add_shipped_kinds(scene);
  }
  each_own(kinds, scene.projectiles, &Schema::projectile);
  keys_.list({"reaction", "Reactions", {0, 256}}, scene.reactions,
             [&](ReactionDef& def) { reaction(def); });

  const Key weapons{"weapon", "Weapons", {0, 256}};
  std::vector<WeaponDef> own = scene.cannon ? scene.cannon->weapons : std::vector<WeaponDef>();
  std::erase_if(own, std::mem_fn(&WeaponDef::shipped));
  for (const std::string& name : keys_->names_under(weapons)) own.push_back({.name = name});
  each_own(weapons, own, &Schema::weapon);
  return own;
}

void Schema::projectile(ProjectileDef& kind) {
  const ProjectileDef usual;
  keys_.required(Key{"radius", "Radius", {0.001, 100, "m"}}.such_as("0.1"), kind.radius_m);
  keys_.optional({"density", "Density", limits::density}, kind.density, usual.density);
  keys_.optional({"restitution", "Bounciness", limits::share}, kind.restitution, 0);
  keys_.optional({"friction", "Friction", limits::friction}, kind.friction, usual.friction);
  keys_.optional({"drag", "Drag", limits::drag}, kind.drag, 0);
  keys_.optional({"angular_drag", "Angular drag", limits::drag}, kind.angular_drag, 0);
  keys_.optional(Key{"homing", "Homing", {0, 3600, "degrees a second"}}.hidden(
                     kind.is_substance() && kind.homing_deg_s == 0),
                 kind.homing_deg_s, 0);
  keys_.optional({"gravity_scale", "Gravity scale", {-100, 100}}, kind.gravity_scale, 1);
  keys_.optional({"damage", "Damage", {0, 1000}}, kind.damage, 1);
  keys_.optional(Key{"pierce", "Pierce", {0, 1e6, "N·s"}}.hidden(kind.is_substance() &&
                                                                 kind.pierce_damage == 0),
                 kind.pierce_damage, 0);
  keys_.maybe(Key{"bounce_threshold", "Metres a second", limits::speed}.ticked_as(
                  "Its own bounce threshold"),
              kind.bounce_threshold_m_s, 1);
  flight(kind);
  keys_.maybe(colour_key(), kind.colour, kind.liquid ? usual_liquid_colour : 0xFFC15E);
  keys_.overriding(
      Key{"appearance", "Drawn as"}.hidden(kind.liquid || !(kind.hits_projectiles || kind.gas)),
      kind.appearance, kind.grain_appearance());
  const bool is_drawn_as_gas =
      kind.appearance == Appearance::flame || kind.appearance == Appearance::vapour;
  keys_.forbid(kind.appearance && is_drawn_as_gas != kind.gas, {"appearance", "Drawn as"},
               "a gas is drawn as \"flame\" or \"vapour\", and anything else as \"balls\" or "
               "\"sand\". Choose one of those.");
  payload(kind);
  trap(kind);
  keys_.optional(Key{"passes_liquid", "Passes through liquids"}.hidden(kind.is_substance()),
                 kind.passes_liquid, false);
  substance(kind);
}

void Schema::substance(ProjectileDef& kind) {
  keys_.optional(
      Key{"heat", "Heat", {0, 100}}.explained("It lights what it touches. A flame has 1."),
      kind.heat, 0);
  const Key flames{"flames", "Flames a second", {0, 60, "a second"}};
  keys_.optional(flames, kind.flames_per_second, 0);
  keys_.forbid(kind.flames_per_second > 0 && std::isinf(kind.lifetime_s), flames,
               "it would burn without end. Give it a lifetime.");
  keys_.forbid(kind.flames_per_second > 0 && (kind.gas || kind.name == substance::fire), flames,
               "flames that give off flames would multiply without end. Remove this line.",
               "flames that give off flames would multiply without end. Set this to 0.");
  keys_.overriding({"quenches", "Puts out fire"}, kind.quenches, kind.puts_out_fire());
  const Key settles =
      Key{"settles", "Becomes earth at rest"}.hidden(!kind.hits_projectiles || kind.liquid);
  keys_.optional(settles, kind.settles, false);
  keys_.forbid(kind.settles && (kind.liquid || !kind.is_grain_under(Flight::held)), settles,
               "only solid grains settle. Give it hits_projectiles = true, on_hit = \"bounce\" and "
               "flight = \"bulk\", or remove this line.",
               "only solid grains settle. Untick this first.");
}

void Schema::reaction(ReactionDef& reaction) {
  const auto name = [&](const char* key, std::string& value, std::string_view also) {
    std::vector<std::string_view> known = names_of(scene_.projectiles);
    for (const ProjectileDef& kind : scene_.shipped->kinds) {
      if (!kind_called(scene_, kind.name)) known.emplace_back(kind.name);
    }
    if (!also.empty()) known.push_back(also);
    auto index = static_cast<std::size_t>(std::ranges::find(known, value) - known.begin());
    if (keys_.chosen(Key{key, key}.among(known).such_as("\"water\""), index)) value = known[index];
  };
  name("of", reaction.of, {});
  if (keys_.has({"with", "With"}, reaction.with, {}))
    name("with", *reaction.with, ReactionDef::any_heat);
  name("becomes", reaction.becomes, ReactionDef::nothing);
  const Key other{"other_becomes", "The other becomes"};
  if (keys_.has(other, reaction.other_becomes, {}))
    name("other_becomes", *reaction.other_becomes, ReactionDef::nothing);
  keys_.forbid(reaction.other_becomes && reaction.with.value_or(std::string(
                                             ReactionDef::any_heat)) == ReactionDef::any_heat,
               other, "there is no other. Name a substance in `with`, or remove this line.");
  keys_.required(Key{"seconds", "Seconds", {0.01, 86'400, "seconds"}}.such_as("0.1"),
                 reaction.seconds);
  keys_.optional({"needs_air", "Needs air"}, reaction.needs_air, false);
  if (!keys_->checks()) return;
  if (const auto loop = loop_closed_by(reaction, scene_))
    keys_->refuse(
        {"becomes", "Becomes"},
        {fmt::format("this would never end: {}. Make one of those become something else.", *loop)});
}

void Schema::flight(ProjectileDef& kind) {
  if (keys_.optional({"liquid", "Liquid"}, kind.liquid, false) && kind.liquid) kind.make_liquid();
  const Key gas = Key{"gas", "Gas"}.hidden(kind.liquid);
  if (keys_.optional(gas, kind.gas, false) && kind.gas) kind.make_gas();
  keys_.forbid(kind.gas && kind.liquid, gas, "it cannot be a liquid too. Remove one of the two.");
  for (const auto& [key, value] :
       {std::pair(Key{"viscosity", "Viscosity", {0, 1000, "m²/s"}}, &kind.viscosity),
        std::pair(Key{"cohesion", "Cohesion", {0, ShotKind::max_cohesion}}, &kind.cohesion)}) {
    keys_.optional(key.hidden(!kind.liquid), *value, 0);
    keys_.forbid(!kind.liquid && *value != 0, key,
                 "only a liquid has this. Add liquid = true, or remove this line.",
                 "only a liquid has this. Set it to 0 first.");
  }
  keys_.optional(
      Key{"lifetime", "Lifetime", {0.001, 1e6, "seconds (or inf)"}, Notation::or_infinity}
          .ticked_as("Never expires"),
      kind.lifetime_s, ShotKind().lifetime_s);
  keys_.optional({"on_hit", "On hit"}, kind.on_hit,
                 kind.liquid || kind.gas ? OnHit::bounce : OnHit::release);

  const Key hits = Key{"hits_projectiles", "Hits other shots"}.hidden(kind.liquid);
  keys_.optional(hits, kind.hits_projectiles, kind.liquid);
  keys_.forbid(kind.liquid && !kind.hits_projectiles, hits,
               "a liquid always hits projectiles. Remove this line.");

  keys_.forbid(kind.gas && kind.hits_projectiles, hits,
               "a gas meets no other shots. Remove this line.",
               "a gas meets no other shots. Untick this first.");
  const bool is_fluid = kind.liquid || kind.gas;
  const Key flight = Key{"flight", "Its flight"}.ticked_as("Its own flight").hidden(is_fluid);
  if (!is_fluid || keys_->is_present(flight, false)) keys_.maybe(flight, kind.flight, Flight::bulk);
  keys_.forbid(
      is_fluid && kind.flight != Flight::bulk, flight,
      fmt::format("a {} is always in bulk. Remove this line.", kind.gas ? "gas" : "liquid"));
  keys_.forbid(
      kind.hits_projectiles && kind.flight == Flight::coast, flight,
      "a kind that hits projectiles cannot coast. Remove one of the two, or use \"bulk\".",
      "a kind that hits other shots cannot coast. Untick \"Hits other shots\", or choose bulk.");
}

void describe_blast(Keys& keys, std::optional<BlastDef>& blast) {
  const Key key = Key{"blast", "Blast", {}, Notation::one_line}.ticked_as("Explodes");
  if (!keys.has(key, blast, {5, 250})) return;
  keys->table(key, [&] {
    keys.required(Key{"radius", "Blast radius", {0.1, 100, "m"}}.such_as("5.0"), blast->radius_m);
    keys.required(Key{"power", "Power", {0, 1e6, "N·s"}}.such_as("250"), blast->power);
    keys.optional({"scatter", "Scatters shots", {-max_launch_speed, max_launch_speed, "m/s"}},
                  blast->scatter, 0);
  });
}

void Schema::payload(ProjectileDef& kind) {
  describe_blast(keys_, kind.blast);
  const Key tunnel =
      Key{"tunnel", "Tunnel", {}, Notation::one_line}.ticked_as("Bores through earth");
  if (keys_.has(tunnel, kind.tunnel, {0.9F, 12})) {
    keys_->table(tunnel, [&] {
      keys_.required(Key{"radius", "Tunnel radius", {earth_cell_m, 5, "m"}}.such_as("0.9"),
                     kind.tunnel->radius_m);
      keys_.required(Key{"length", "Tunnel length", {0.1, 100, "m"}}.such_as("12.0"),
                     kind.tunnel->length_m);
    });
  }
  keys_.optional(
      Key{"mound", "Mound radius", {0, 10, "m"}}.explained("Of the earth that it leaves."),
      kind.mound_radius_m, 0);
  const auto& kinds = scene_.projectiles;
  const auto plain = std::ranges::find_if(
      kinds, [&](const ProjectileDef& other) { return !other.burst && other.name != kind.name; });
  const auto fragment = static_cast<KindId>(plain == kinds.end() ? 0 : plain - kinds.begin());
  const Key burst = Key{"burst", "Bursts", {}, Notation::one_line}.ticked_as("Bursts");
  if (!keys_.has(burst, kind.burst, {fragment, 8, 6})) return;
  keys_->table(burst, [&] {
    kind_named(kind.burst->projectile, "Fragments");
    keys_.required(Key{"count", "How many", limits::shots}.such_as("8"), kind.burst->count);
    keys_.required(Key{"speed", "Their speed", limits::speed}.such_as("6.0"), kind.burst->speed);
    keys_.optional({"on_hit", "Also on a hit"}, kind.burst->on_hit, false);
    keys_.optional({"radius", "Spread over, m", {0, 100, "m"}}, kind.burst->radius_m, 0);
  });
  keys_.forbid(kinds[kind.burst->projectile].burst.has_value(), burst,
               "its fragments would burst too, without end. Choose a kind that has no burst.");
  // That other kind may be shipped, or come earlier in the file.
  keys_.forbid(std::ranges::any_of(kinds,
                                   [&](const ProjectileDef& other) {
                                     return other.burst &&
                                            kinds[other.burst->projectile].name == kind.name;
                                   }),
               burst,
               "it is another kind's fragment, and those may not burst, or they might without end. "
               "Remove one burst.");
}

void Schema::trap(ProjectileDef& kind) {
  const Key key = Key{"trap", "Trap", {}, Notation::one_line}.hidden();
  if (!keys_.has(key, kind.trap, {})) return;
  keys_->table(key, [&] {
    keys_.optional(Key{"trip", "Trip", {0, 100, "m"}}.hidden(), kind.trap->trip_m, 0);
    keys_.optional(Key{"turns", "Turns", {0, 1000, "turns"}}.hidden(), kind.trap->turns, 0);
  });
  keys_.forbid(!kind.blast || kind.burst || kind.on_hit != OnHit::bounce, key,
               "a trap has a blast, no burst, and on_hit = \"bounce\". Give it those.");
}

void Schema::kind_named(KindId& kind, const char* label, std::string_view example) {
  keys_.chosen(Key{"projectile", label}.among(names_of(scene_.projectiles)).such_as(example), kind);
}

void Schema::weapon(WeaponDef& weapon) {
  keys_.optional({"title", "Title"}, weapon.title, weapon.name);
  keys_.optional({"about", "About"}, weapon.about, "");
  const Key icon{"icon", "Icon"};
  const Key sound{"sound", "Sound"};
  keys_.stated(icon, weapon.icon);
  keys_.stated(sound, weapon.sound);
  firing(weapon);
  keys_.optional({"automatic", "Automatic"}, weapon.automatic, false);
  keys_.optional({"count", "Shots a round", limits::shots}, weapon.count, 1);
  keys_.optional({"spread", "Spread", {0, 360, "degrees"}}, weapon.spread_deg, 0);
  keys_.optional(Key{"speed_spread", "Spread of speed", limits::share}.hidden(weapon.count == 1),
                 weapon.speed_spread, WeaponDef().speed_spread);
  const auto usual = default_icon_and_sound(weapon, scene_.projectiles[weapon.projectile]);
  if (!keys_->is_present(icon, true)) weapon.icon = usual.first;
  if (!keys_->is_present(sound, true)) weapon.sound = usual.second;
}

/// The keys that a `[weapon.NAME]` shares with a `[cannon]` that has one plain weapon.
void Schema::firing(WeaponDef& weapon) {
  kind_named(weapon.projectile, "Fires");
  keys_.stated({"speed", "Speed", limits::speed}, weapon.speed);
  keys_.stated({"per_second", "A second", {0, 60}}, weapon.per_second);
}

void Schema::cannon(CannonDef& cannon, std::span<const WeaponDef> own_weapons) {
  keys_.required(position_key().hidden(), cannon.position);
  keys_.maybe(
      Key{"reach", "Full power, m", {0.1, max_coordinate_m, "m"}}.ticked_as("Its own reach"),
      cannon.reach_m, 24);
  carrier(cannon.carrier, "Cannon");
  if (keys_->is_present({"weapons", "Weapons"}, true)) {
    carried_weapons(cannon, own_weapons);
  } else {
    keys_.forbid(
        !own_weapons.empty(), {"", "Cannon"},
        "it carries none of the [weapon.NAME] tables. Name them here, as in weapons = [\"mine\"].");
    WeaponDef& only = cannon.weapons.emplace_back();
    firing(only);
    only.name = only.title = scene_.projectiles[only.projectile].name;
    std::tie(only.icon, only.sound) =
        default_icon_and_sound(only, scene_.projectiles[only.projectile]);
  }
  ammo(cannon);
}

void Schema::carried_weapons(CannonDef& cannon, std::span<const WeaponDef> own_weapons) {
  for (const char* name : {"projectile", "speed", "per_second"}) {
    keys_.forbid(keys_->is_present({name, "Cannon"}, false), {name, "Cannon"},
                 "with a list of weapons, this belongs in a [weapon.NAME] table. Move it there.");
  }
  std::vector<WeaponDef> defined = shipped_weapons(scene_);
  std::erase_if(defined, [&](const WeaponDef& one) {
    return std::ranges::count(own_weapons, one.name, &WeaponDef::name) > 0;
  });
  defined.insert(defined.begin(), own_weapons.begin(), own_weapons.end());
  const std::vector<std::string_view> known = names_of(defined);
  const Key key = Key{"weapons", "Weapons"}.among(known).hidden();
  std::vector<std::string> carried;
  carried.reserve(cannon.weapons.size());
  for (const WeaponDef& one : cannon.weapons) carried.push_back(one.name);
  const bool is_set = keys_.required(key, carried);
  if (carried.empty() || carried.size() > max_weapons)
    return keys_.forbid(
        true, key,
        fmt::format("choose from 1 to {} weapons, one for each key from 1 to =.", max_weapons));
  for (const std::string& name : carried) {
    if (is_set) cannon.weapons.push_back(*std::ranges::find(defined, name, &WeaponDef::name));
    keys_.forbid(std::ranges::count(carried, name) > 1, key,
                 fmt::format("\"{}\" is listed twice. Remove one.", printable(name)));
  }
}

void Schema::ammo(CannonDef& cannon) {
  const Key key = Key{"ammo", "Rounds", {0, max_weapons}, Notation::one_line}.hidden();
  const auto is_limited = [](const WeaponDef& one) { return one.ammo.has_value(); };
  if (!keys_->is_present(key, std::ranges::any_of(cannon.weapons, is_limited))) return;
  const std::vector<std::string> listed = keys_->names_under(key);
  keys_->table(key, [&] {
    for (const std::string& name : listed) {
      keys_.forbid(std::ranges::count(cannon.weapons, name, &WeaponDef::name) == 0,
                   {name, "Rounds"},
                   "the cannon has no such weapon. Add it to weapons, or remove this.");
    }
    for (WeaponDef& one : cannon.weapons) rounds(one);
  });
}

void Schema::rounds(WeaponDef& weapon) {
  keys_.maybe(Key{weapon.name, "Rounds", {1, 1e6, "rounds"}}.ticked_as("Limit its rounds"),
              weapon.ammo, 5);
}

void Schema::emitter(EmitterDef& emitter) {
  kind_named(emitter.projectile);
  keys_.required(area_key().hidden(), emitter.area);
  keys_.required(Key{"per_second", "A second", {0, max_shots_per_second}}.such_as("60"),
                 emitter.per_second);
  keys_.required(Key{"angle", "Angle", limits::angle}.such_as("[60.0, 120.0]"), emitter.angle_deg);
  keys_.required(Key{"speed", "Speed", limits::speed}.such_as("[10.0, 20.0]"), emitter.speed);
  keys_.optional({"spin", "Spin", limits::turning}, emitter.spin_deg_s, 0);
  switch_named(emitter.switched_by);
  carrier(emitter.carrier, "Emitter");
  keys_.maybe(Key{"keys", "Keys"}.hidden(), emitter.keys, {});
  keys_.forbid(emitter.keys && emitter.switched_by, {"", "Emitter"},
               "it has both keys and a switch. Remove one.");
  const Key thrust = Key{"thrust", "Thrust, N", {0, 1e9, "N"}}.hidden(!emitter.carrier);
  keys_.optional(thrust, emitter.thrust_n, 0);
  keys_.forbid(emitter.thrust_n > 0 && !emitter.carrier, thrust,
               "there is no body for it to push. Name one in rides_on.",
               "a thruster needs a body to push. Put it on one whose Kind is dynamic.");
  keys_.maybe(Key{"aims", "Within, m", {0, 100, "m"}}.ticked_as("It shoots back at the cannon"),
              emitter.aims_within_m, 3);
}

void Schema::placed_shot(PlacedShot& shot) {
  kind_named(shot.projectile);
  keys_.required(position_key().hidden(), shot.position);
}

}  // namespace salvo
