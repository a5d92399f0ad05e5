// The order of the keys is that in which they are written and shown. Progress on the player's own
// levels is saved under a hash of their text, so a key that is there keeps its place.
#include "world/scene/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "flight/geometry/boxes.hpp"
#include "flight/grains/fill_lattice.hpp"
#include "support/text.hpp"
#include "world/scene/joined_bodies.hpp"
#include "world/scene/overlaps.hpp"
#include "world/scene/reaction_loops.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {

namespace limits {
constexpr Limits coordinate{-max_coordinate_m, max_coordinate_m, "m"};
constexpr Limits length{0.01, 2 * max_coordinate_m, "m"};
constexpr Limits angle{-3600, 3600, "degrees"};
constexpr Limits turning{-3600, 3600, "degrees a second"};
constexpr Limits speed{0, max_launch_speed, "m/s"};
constexpr Limits gravity{-max_gravity, max_gravity, "m/s²"};
constexpr Limits wind{-max_wind, max_wind, "N/m"};
constexpr Limits share{0, 1};
constexpr Limits drag{0, 1000, "a second"};
constexpr Limits shots{1, 1000, "shots"};
constexpr Limits body_number{0, max_scene_bodies};
}  // namespace limits

namespace {

constexpr std::string_view too_thin_for_earth =
    "earth must be at least 0.25 m thick. Make it thicker.";

template <class Named>
std::vector<std::string_view> names_of(const std::vector<Named>& list) {
  std::vector<std::string_view> all;
  all.reserve(list.size());
  for (const Named& one : list) all.emplace_back(one.name);
  return all;
}

Key position_key(std::string_view name = "position") {
  return Key{name, "Position", limits::coordinate}.such_as("[0.0, 5.0]");
}

Key area_key() {
  return Key{"area", "Area", limits::coordinate, Notation::any_order}.such_as(
      "[[-1.0, 0.0], [1.0, 3.0]]");
}

Key colour_key() {
  return Key{"colour", "Colour", {}, Notation::rgb}.ticked_as("Its own colour");
}

/// The key that says where a region is.
Key key_of(const Region& region) {
  if (region.points.empty()) return area_key();
  return region.is_stroke() ? Key{"stroke", "Brush"} : Key{"outline", "Outline"};
}

void forbid_empty(Keys& keys, const Key& key, const b2AABB& box) {
  keys.forbid(box.lowerBound.x >= box.upperBound.x || box.lowerBound.y >= box.upperBound.y, key,
              "the region is empty. Give the low corner first, then a higher x and y.",
              "the region is empty. Give it some width and height.");
}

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

// ---- The scene as a whole ----

void Schema::scene(Scene& scene) {
  const auto each = [&]<class Def>(const Key& key, std::vector<Def>& list,
                                   void (Schema::*table)(Def&)) {
    keys_.list(key, list, [&](Def& def) { (this->*table)(def); });
  };
  std::uint32_t format = scene_format;
  keys_.required(Key{"format", "Format", {0, 1000}}.such_as("1"), format);
  world(scene);
  // What is named comes before what names it.
  const std::vector<WeaponDef> own_weapons = named_tables(scene);
  each({"switch", "Switches", {0, 64}}, scene.switches, &Schema::a_switch);
  bodies(scene);
  grounds(scene);
  each({"joint", "Joints", {0, 2000}}, scene.joints, &Schema::joint);
  each({"emitter", "Emitters", {0, 10'000}}, scene.emitters, &Schema::emitter);
  each({"shot", "Placed shots", {0, 1000}}, scene.placed_shots, &Schema::placed_shot);
  fills(scene);
  each({"well", "Gravity wells", {0, max_fields_of_a_sort}}, scene.fields.wells, &Schema::well);
  each({"wind_zone", "Wind zones", {0, max_fields_of_a_sort}}, scene.fields.winds,
       &Schema::wind_zone);
  if (const Key key{"cannon", "Cannon"}; keys_.has(key, scene.cannon, {}))
    keys_->table(key, [&] { cannon(*scene.cannon, own_weapons); });
  keys_.forbid(!scene.cannon && !own_weapons.empty(), {"weapon", "Weapons"},
               "no cannon carries these. Name them under [cannon], as in weapons = [\"mine\"].");
  rules(scene);
  duel(scene);
}

void Schema::world(WorldDef& world) {
  keys_.stated({"name", "Name"}, world.name);
  keys_.optional({"about", "About"}, world.about, "");
  keys_.overriding({"backdrop", "Backdrop"}, world.backdrop, world.shown_backdrop());
  keys_.stated({"gravity", "Gravity", limits::gravity}, world.gravity);
  keys_.optional({"wind", "Wind", limits::wind}, world.wind, 0);

  const Key pool{"pool", "Pool"};
  if (keys_->is_present(pool, true)) {
    keys_->table(pool, [&] {
      keys_.stated({"size", "Pool size", {0, max_pool_size, "bodies"}}, world.pool.size);
      keys_.optional({"overflow", "Overflow"}, world.pool.overflow, Overflow::grow);
      keys_.optional({"flight", "Flight"}, world.pool.flight, Flight::held);
    });
  }

  const Key bounds{"bounds", "World limits", limits::coordinate};
  keys_.stated(bounds, world.bounds);
  forbid_empty(keys_, bounds, world.bounds);
  const Key view = Key{"view", "Frame", limits::coordinate}.hidden();
  keys_.maybe(view, world.view, {});
  if (!world.view) return;
  forbid_empty(keys_, view, *world.view);
  keys_.forbid(!b2TestOverlap(*world.view, world.bounds), view,
               "it shows nothing inside the bounds. Move it, or widen bounds.",
               "it shows nothing inside the world. Move it, or widen the scene's World limits.");
}

void Schema::rules(WorldDef& world) {
  const Key level = Key{"level", "Level"}.ticked_as("A level: won by breaking every sentry");
  if (keys_.has(level, world.level, {})) {
    keys_->table(level, [&] {
      LevelDef& def = *world.level;
      keys_.optional(Key{"hint", "Hint"}.explained("It is shown after a try has failed."), def.hint,
                     "");
      keys_.stated(Key{"stars", "2 and 3 stars", {0, 1e7, "points"}}.hidden(def.goals.size() >=
                                                                            LevelDef::goal_count),
                   def.star_scores);
      keys_.maybe(Key{"time", "Seconds", {1, 3600, "seconds"}}.ticked_as("Time limit"), def.time_s,
                  30);
      keys_.optional({"fixed_pool", "The pool is fixed"}, def.fixed_pool, false);
      keys_.maybe(Key{"health", "Health", {1, 100, "blasts"}}.ticked_as("Blasts hurt the cannon"),
                  def.health, 3);
    });
    const auto is_target = [&](const BodyDef& def) {
      return scene_.materials[def.material].is_target;
    };
    keys_.forbid(keys_->checks() && std::ranges::none_of(scene_.bodies, is_target), level,
                 "a level needs something to destroy. Give a body material = \"target\".",
                 "a level needs something to destroy. Add one with the Sentry tool first, or leave "
                 "\"A level\" unticked.");
  }
  const Key goals = Key{"goal", "Goal", {0, LevelDef::goal_count}}.hidden();
  std::vector<GoalDef> strays;
  keys_.list(goals, world.level ? world.level->goals : strays, [&](GoalDef& one) { goal(one); });
  keys_.forbid(!strays.empty(), goals, "only a level has goals. Add a [level] table.");
  const Key rubble = Key{"rubble", "Rubble"}.ticked_as("Rubble stays");
  if (keys_.has(rubble, world.rubble, kind_called(scene_, substance::rubble).value_or(0)))
    keys_->table(rubble, [&] { kind_named(*world.rubble, "Rubble", "\"rubble\""); });
}

void Schema::goal(GoalDef& goal) {
  keys_.required(Key{"kind", "Kind"}.such_as("\"shots\""), goal.kind);
  if (goal.kind <= GoalKind::burn) {
    keys_.required(Key{"count", "Count", {1, 1e7}}.such_as("1"), goal.count);
  } else if (goal.kind == GoalKind::without) {
    const Key weapon = Key{"weapon", "Weapon"}.such_as("\"grenade\"");
    keys_.required(weapon, goal.weapon);
    keys_.forbid(!scene_.cannon ||
                     std::ranges::count(scene_.cannon->weapons, goal.weapon, &WeaponDef::name) == 0,
                 weapon, "the cannon has no such weapon. Name one of its weapons.");
  } else if (goal.kind != GoalKind::unhurt) {
    keys_.chosen(Key{"material", "Material"}.among(materials_).such_as("\"barrel\""),
                 goal.material);
  }
}

void Schema::duel(Scene& scene) {
  const Key key = Key{"duel", "Duel"}.hidden();
  if (!keys_.has(key, scene.duel, {})) return;
  keys_->table(key, [&] {
    const DuelDef usual;
    DuelDef& def = *scene.duel;
    const Key rival = position_key("rival");
    keys_.required(rival, def.rival);
    keys_.forbid(!contains(scene.bounds, def.rival), rival,
                 "it lies outside the bounds. Move it, or widen bounds.");
    keys_.optional({"rival_starts", "The rival starts"}, def.rival_starts, false);
    keys_.optional({"health", "Health", {1, 1000}}, def.health, usual.health);
    keys_.optional({"wind", "Strongest wind", {0, max_wind, "N/m"}}, def.wind, 0);

    const Key flood =
        Key{"flood", "Flood", limits::coordinate}.such_as("[[-40.0, 0.0], [40.0, 20.0]]");
    constexpr double most_flooded = 100'000;
    keys_.required(flood, def.flood);
    forbid_empty(keys_, flood, def.flood);
    keys_.forbid(keys_->checks() && count_places(*definition_of(scene, substance::water),
                                                 def.flood) > most_flooded,
                 flood, "it holds more than the limit of 100,000 drops of water. Shrink it.");
    keys_.optional({"rise", "Rise", {0.1, 100, "m"}}, def.rise_m, usual.rise_m);
    keys_.optional({"dry_turns", "Dry turns", {0, 1000, "turns"}}, def.dry_turns, usual.dry_turns);
  });
  keys_.forbid(scene.level.has_value(), key, "a level cannot be a duel too. Remove one of them.");
  keys_.forbid(!scene.cannon || scene.cannon->carrier || scene.cannon->weapons.empty() ||
                   scene.cannon->weapons.front().ammo,
               key,
               "a duel needs a [cannon] that rides on nothing, and whose first weapon never runs "
               "out. Give it one.");
}

void Schema::well(GravityWell& well) {
  keys_.required(position_key(), well.centre);
  keys_.required(Key{"radius", "Radius", {0.01, max_coordinate_m, "m"}}.such_as("4.0"),
                 well.radius_m);
  keys_.required(Key{"pull", "Pull", limits::gravity}.such_as("20.0"), well.pull_m_s2);
  keys_.optional(
      Key{"range", "Range", {0.01, 3 * max_coordinate_m, "m (or inf)"}, Notation::or_infinity}
          .ticked_as("It reaches everywhere"),
      well.range_m, GravityWell().range_m);
}

void Schema::wind_zone(WindZone& zone) {
  keys_.required(area_key(), zone.area);
  forbid_empty(keys_, area_key(), zone.area);
  keys_.required(Key{"wind", "Wind", limits::wind}.such_as("[0.0, 5.0]"), zone.wind);
}

// ---- Shots, and what fires them ----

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

void Schema::fill(FillDef& fill) {
  kind_named(fill.projectile, "Projectile", "\"sand\"");
  region(fill);
}

void Schema::region(Region& region) {
  const bool is_stroke = keys_->is_present({"stroke", "Brush"}, region.is_stroke());
  if (!is_stroke && !keys_->is_present({"outline", "Outline"}, region.is_outline())) {
    keys_.required(area_key(), region.area);
    keys_.optional(Key{"surface", "Surface", {0, 1, "of the area's height"}}.hidden(),
                   region.surface, {});
    return;
  }
  const Key points =
      Key{is_stroke ? "stroke" : "outline", is_stroke ? "Brush" : "Outline", limits::coordinate}
          .hidden();
  const std::size_t fewest = is_stroke ? 1 : 3;
  bool is_set = keys_.required(points, region.points);
  keys_.forbid(region.points.size() < fewest || region.points.size() > Region::max_points, points,
               fmt::format("{} has from {} to {} points.", is_stroke ? "a stroke" : "an outline",
                           fewest, Region::max_points));
  if (is_stroke)
    is_set |=
        keys_.required(Key{"width", "Width", limits::length}.such_as("2.0"), region.stroke_width_m);
  if (is_set && !region.points.empty()) region.fit_area_to_points();
}

void Schema::fills(Scene& scene) {
  double total = 0;
  keys_.list({"fill", "Fills", {0, 256}}, scene.fills, [&](FillDef& def) {
    fill(def);
    if (!keys_->checks()) return;
    const Key key = key_of(def);
    keys_.forbid(!b2TestOverlap(def.area, scene.bounds), key,
                 "it lies outside the bounds. Move it, or widen bounds.",
                 "it lies outside the world. Move it, or widen the scene's World limits.");
    const double places = count_places(def, scene);
    keys_.forbid(places == 0, key, "it is too small for one shot. Widen it, or lower the radius.");
    total += places;
    keys_.forbid(
        total > max_fill_places, key,
        fmt::format("this makes about {} shots, past the limit of {} for all fills. Shrink the "
                    "area, or raise the radius.",
                    with_commas(static_cast<std::uint64_t>(total)), with_commas(max_fill_places)));
  });
}

// ---- Ground ----

void Schema::ground(GroundDef& ground) {
  const Key kind = Key{"kind", "Kind"}.such_as("\"earth\"");
  keys_.required(kind, ground.kind);
  keys_.forbid(!scene_.materials.earth(), kind,
               "materials.toml has no material that is diggable. Put earth back.");
  region(ground);
}

void Schema::grounds(Scene& scene) {
  keys_.list({"ground", "Ground", {0, 1000}}, scene.grounds, [&](GroundDef& def) {
    ground(def);
    const b2Vec2 half = def.area.GetExtents();
    keys_.forbid(def.is_stroke() && def.stroke_width_m < earth_cell_m, {"width", "Width"},
                 too_thin_for_earth);
    keys_.forbid(2 * std::min(half.x, half.y) < 0.999F * earth_cell_m, key_of(def),
                 too_thin_for_earth);
    count_ground(key_of(def), def.area, 1);
  });
}

void Schema::earth(const BodyDef& body) {
  const Key key{"material", "Material"};
  const b2Vec2 half = half_size_of(body.shape);
  keys_.forbid(2 * std::min(half.x, half.y) < earth_cell_m, key, too_thin_for_earth);
  earth_bodies_ += body.copies();
  keys_.forbid(earth_bodies_ > max_earth_bodies, key,
               fmt::format("past the limit of {} bodies of earth. Use fewer, larger ones.",
                           with_commas(max_earth_bodies)));
  count_ground(key, body.box_of(0), static_cast<double>(body.copies()));
}

void Schema::count_ground(const Key& key, const b2AABB& box, double copies) {
  if (!keys_->checks()) return;
  const b2Vec2 half = inflated(box, 4).GetExtents();
  ground_m2_ += 4 * copies * half.x * half.y;
  keys_.forbid(ground_m2_ > max_ground_m2, key,
               fmt::format("this makes about {} m² of ground, past the limit of {}. Make the earth "
                           "shallower, and put a plain static body under it.",
                           with_commas(static_cast<std::uint64_t>(ground_m2_)),
                           with_commas(static_cast<std::uint64_t>(max_ground_m2))));
}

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
