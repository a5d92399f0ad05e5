// The keys of the scene as a whole: its world, its rules and its fields.
#include "world/scene/schema.hpp"
#include <algorithm>
#include "flight/geometry/boxes.hpp"
#include "flight/grains/fill_lattice.hpp"
#include "world/scene/schema_keys.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {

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

}  // namespace salvo
