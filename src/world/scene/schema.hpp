// Every key of a scene is stated once, in a schema*.cpp, with its label, unit, range, default and
// rules. A visitor walks those statements to read a file, write one, check a scene or show fields.
//
// The order of the keys is that in which they are written and shown. Progress on the player's own
// levels is saved under a hash of their text, so a key that is there keeps its place.
#pragma once

#include <array>
#include <optional>
#include <salvo/pool/light_types.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "world/scene/key.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// Walks the keys of a scene's tables with one visitor. It changes a value only where the visitor
/// does.
class Schema {
 public:
  /// Names and numbers in the tables refer to `scene`.
  Schema(KeyVisitor& visitor, const Scene& scene) : keys_(visitor), scene_(scene) {}

  /// All of it. Precondition: it is the scene that this was made with.
  void scene(Scene& scene);
  /// The `[projectile.NAME]`, `[[reaction]]` and `[weapon.NAME]` tables. Gives the weapons that are
  /// not shipped.
  std::vector<WeaponDef> named_tables(Scene& scene);

  // One table each:
  void world(WorldDef& world);
  void rules(WorldDef& world);
  void goal(GoalDef& goal);
  void projectile(ProjectileDef& kind);
  void weapon(WeaponDef& weapon);
  void cannon(CannonDef& cannon, std::span<const WeaponDef> own_weapons = {});
  void rounds(WeaponDef& weapon);
  void emitter(EmitterDef& emitter);
  void placed_shot(PlacedShot& shot);
  void fill(FillDef& fill);
  void ground(GroundDef& ground);
  void well(GravityWell& well);
  void wind_zone(WindZone& zone);
  void body(BodyDef& body);
  void joint(JointDef& joint);
  void a_switch(SwitchDef& def);

 private:
  void duel(Scene& scene);
  void bodies(Scene& scene);
  void fills(Scene& scene);
  void grounds(Scene& scene);
  void region(Region& region);
  /// Refuses `key` if the ground in this box would be more than a scene may have.
  void count_ground(const Key& key, const b2AABB& box, double copies);
  void earth(const BodyDef& body);
  void reaction(ReactionDef& reaction);
  void substance(ProjectileDef& kind);
  void shape(BodyDef& body);
  void grid(BodyDef& body);
  void flight(ProjectileDef& kind);
  void payload(ProjectileDef& kind);
  void trap(ProjectileDef& kind);
  void carried_weapons(CannonDef& cannon, std::span<const WeaponDef> own_weapons);
  void firing(WeaponDef& weapon);
  void ammo(CannonDef& cannon);
  void joined_bodies(JointDef& joint);
  void travel(JointDef& joint);
  void drive(JointDef& joint);
  void kind_named(KindId& kind, const char* label = "Projectile",
                  std::string_view example = "\"bullet\"");
  void switch_named(std::optional<std::size_t>& index);
  void carrier(std::optional<std::size_t>& number, const char* label);
  /// Nothing, and a refusal of `key`, if the scene has no body of this number.
  std::optional<BodyKind> kind_of_body(const Key& key, std::size_t number);

  Keys keys_;
  const Scene& scene_;
  std::vector<std::string_view> materials_ = scene_.materials.names();
  std::vector<BodyKind> body_kinds_;  ///< With grids expanded. Listed when first needed.
  // Of the tables that have been checked so far:
  double ground_m2_ = 0;
  std::size_t earth_bodies_ = 0;
};

/// The keys of a `blast` table, which materials have too.
void describe_blast(Keys& keys, std::optional<BlastDef>& blast);

}  // namespace salvo
