#pragma once

#include <box2d/b2_collision.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <salvo/flight/forces.hpp>
#include <salvo/flight/shot.hpp>
#include <string>
#include <utility>
#include <vector>

#include "world/scene/level_defs.hpp"
#include "world/scene/machine_defs.hpp"
#include "world/scene/materials.hpp"
#include "world/scene/names.hpp"
#include "world/scene/region.hpp"
#include "world/scene/shape.hpp"
#include "world/scene/sound.hpp"

namespace salvo {

inline constexpr int scene_format = 1;
inline constexpr int ticks_per_second = 60;
/// Over 500 years.
inline constexpr std::uint64_t max_ticks = 1'000'000'000'000;
inline constexpr float tick_s = 1.0F / ticks_per_second;

/// Box2D moves a body at most 2 m in a step.
inline constexpr float max_launch_speed = 120;
/// Here a float still resolves a millimetre, a fifth of Box2D's contact tolerance.
inline constexpr float max_coordinate_m = 10'000;
/// Of a scene's first liquid, if that has none.
inline constexpr std::uint32_t usual_liquid_colour = 0x3FA7F5;
inline constexpr float max_gravity = 1000;
inline constexpr float max_wind = 1000;
/// Of wells, and of wind zones. Every shot feels each of them in every tick.
inline constexpr std::size_t max_fields_of_a_sort = 32;
inline constexpr std::size_t max_scene_bodies = 50'000;
/// Enough to fill the world with shots in a single tick.
inline constexpr double max_shots_per_second = 120'000'000;

constexpr float to_radians(float degrees) {
  return degrees * (b2_pi / 180);
}

struct BurstDef {
  KindId projectile = 0;
  std::uint32_t count = 0;
  float speed = 0;      ///< Of the fragments, relative to the shell.
  bool on_hit = false;  ///< It bursts when it ends on a hit, and not only when it expires.
  /// The fragments start spread over a disc of this radius above the shell, as a liquid needs to.
  float radius_m = 0;

  bool operator==(const BurstDef&) const = default;
};

/// What a shot bores, if it ends on earth.
struct TunnelDef {
  float radius_m = 0;
  float length_m = 0;

  bool operator==(const TunnelDef&) const = default;
};

/// In a duel, what sets off a shot that stays where it lands. Zero is for never.
struct TrapDef {
  float trip_m = 0;         ///< A tank that moves this near.
  std::uint32_t turns = 0;  ///< The end of this many turns after the one in which it was fired.

  bool operator==(const TrapDef&) const = default;
};

/// How the shots of a kind look and sound: one by one, or as a mass. A file chooses between the
/// first four.
enum class Appearance : std::uint8_t { balls, sand, flame, vapour, liquid };
template <>
inline constexpr auto names<Appearance> = std::to_array<std::string_view>({"balls", "sand", "flame",
                                                                           "vapour"});

/// The library's kind, and what the game adds to it. The simulation works out `filter`,
/// `homing_rad_s` and the piercing itself.
struct ProjectileDef : ShotKind {
  explicit ProjectileDef(std::string its_name = {}, const ShotKind& physics = {})
      : ShotKind(physics), name(std::move(its_name)) {}

  std::string name;
  bool hits_projectiles = false;
  std::optional<std::uint32_t> colour = {};  ///< 0xRRGGBB.
  float damage = 1;  ///< Multiplies the impulse of its hits, as far as damage goes.
  /// If above zero, it passes through what is pierceable and does this much.
  float pierce_damage = 0;
  float homing_deg_s = 0;
  std::optional<Appearance> appearance = {};
  std::optional<BlastDef> blast = {};
  std::optional<BurstDef> burst = {};
  std::optional<TunnelDef> tunnel = {};
  float mound_radius_m = 0;  ///< Of the earth that it leaves where it ends.
  std::optional<TrapDef> trap = {};
  bool passes_liquid = false;

  bool gas = false;             ///< It meets only the ground, and pushes nothing.
  bool settles = false;         ///< A grain that comes to rest on earth becomes earth.
  float heat = 0;               ///< That it gives to what it touches, where a flame gives 1.
  float flames_per_second = 0;  ///< That each shot gives off in the open air.
  std::optional<bool> quenches = {};
  bool shipped = false;  ///< As the shipped files define it, so the scene need not.

  /// The mode that its shots are in while the pool is in `pool_flight`.
  [[nodiscard]] Flight flight_under(Flight pool_flight) const {
    return flight_when(pool_flight, hits_projectiles);
  }
  /// Whether its shots pile up or flow, as grains, while the pool is in `pool_flight`.
  [[nodiscard]] bool is_grain_under(Flight pool_flight) const {
    return hits_projectiles && on_hit == OnHit::bounce && flight_under(pool_flight) == Flight::bulk;
  }
  /// Of its grains. Unless it says, those that bounce well are balls.
  [[nodiscard]] Appearance grain_appearance() const {
    if (liquid) return Appearance::liquid;
    if (gas) return appearance.value_or(heat > 0 ? Appearance::flame : Appearance::vapour);
    return appearance.value_or(restitution < 0.2F ? Appearance::sand : Appearance::balls);
  }
  [[nodiscard]] bool is_substance() const { return gas || is_grain_under(Flight::held); }
  /// Whether anything happens where it ends.
  [[nodiscard]] bool has_payload() const { return blast || burst || tunnel || mound_radius_m > 0; }
  /// Whether it puts out a burning body that it touches. Unless it says, a cold liquid does.
  [[nodiscard]] bool puts_out_fire() const { return quenches.value_or(liquid && heat == 0); }
  /// Sets `gas` and what goes with it.
  void make_gas() {
    gas = true;
    flight = Flight::bulk;
    on_hit = OnHit::bounce;
  }
  /// Sets `liquid` and what goes with it.
  void make_liquid() {
    liquid = hits_projectiles = true;
    flight = Flight::bulk;
    on_hit = OnHit::bounce;
  }

  bool operator==(const ProjectileDef&) const = default;
};

struct EmitterDef {
  KindId projectile = 0;
  b2AABB area{};
  double per_second = 0;
  Range angle_deg;
  Range speed;
  float spin_deg_s = 0;                         ///< How fast its angles turn.
  std::optional<std::size_t> switched_by = {};  ///< Among the scene's switches.
  /// The body that it rides on, and stops with. Its shots pass through that.
  std::optional<std::size_t> carrier = {};
  /// If it has these, it runs while the second is held, and the other way while the first is.
  std::optional<KeyPair> keys = {};
  float thrust_n = 0;  ///< On its carrier, against the way that it fires.
  /// If it has this, it answers the cannon's first round by lobbing its shots to within so many
  /// metres of the cannon.
  std::optional<float> aims_within_m = {};

  bool operator==(const EmitterDef&) const = default;
};

/// A shot that is there from the start, at rest.
struct PlacedShot {
  KindId projectile = 0;
  b2Vec2 position{0, 0};

  bool operator==(const PlacedShot&) const = default;
};

/// A region that is packed with resting shots at the start.
struct FillDef : Region {
  KindId projectile = 0;

  bool operator==(const FillDef&) const = default;
};

/// A wall is ground that nothing digs. A hollow cuts away the ground that came before it.
enum class GroundKind : std::uint8_t { earth, wall, hollow };
template <>
inline constexpr auto names<GroundKind> = std::to_array<std::string_view>({"earth", "wall",
                                                                           "hollow"});

/// One `[[ground]]` table.
struct GroundDef : Region {
  GroundKind kind = GroundKind::earth;

  bool operator==(const GroundDef&) const = default;
};

/// One `[[reaction]]` table. It names kinds, since a world may have one substance in several sizes.
struct ReactionDef {
  /// In place of a kind's name, for `with` and for the two products.
  static constexpr std::string_view any_heat = "heat";
  static constexpr std::string_view nothing = "nothing";

  std::string of;
  std::optional<std::string> with = {};  ///< Without it, `of` changes by itself as it ages.
  std::string becomes = {};
  std::optional<std::string> other_becomes = {};
  float seconds = 0;  ///< The mean time that it takes.
  bool needs_air = false;

  bool operator==(const ReactionDef&) const = default;
};

inline constexpr std::size_t max_weapons = 12;

enum class WeaponIcon : std::uint8_t {
  ball,
  bullets,
  pellets,
  spray,
  bomb,
  cluster,
  arrow,
  missile,
  flame,
  drill,
  mound,
  mine,
  charge,
  drop
};
template <>
inline constexpr auto names<WeaponIcon> = std::to_array<std::string_view>(
    {"ball", "bullets", "pellets", "spray", "bomb", "cluster", "arrow", "missile", "flame", "drill",
     "mound", "mine", "charge", "drop"});

struct WeaponDef {
  std::string name = {};
  std::string title = {};
  std::string about = {};
  WeaponIcon icon = WeaponIcon::ball;
  Sound sound = Sound::cannon;
  KindId projectile = 0;
  Range speed{12, 40};  ///< With the cursor at the cannon, and far from it.
  double per_second = 12;
  bool automatic = false;   ///< Repeats at once, with no pause to tell a click from a hold.
  std::uint32_t count = 1;  ///< Shots in each round.
  float spread_deg = 0;
  float speed_spread = 0.15F;  ///< How much slower than the fastest a shot of a round may be.
  std::optional<std::uint32_t> ammo = {};  ///< Rounds; without it there is no end to them.
  bool shipped = false;

  bool operator==(const WeaponDef&) const = default;
};

struct CannonDef {
  b2Vec2 position{0, 0};
  std::vector<WeaponDef> weapons;           ///< Never empty.
  std::optional<float> reach_m = {};        ///< How far off the cursor gives full power.
  std::optional<std::size_t> carrier = {};  ///< The body that it rides on, counted as for a joint.

  bool operator==(const CannonDef&) const = default;
};

enum class BodyKind : std::uint8_t { fixed, dynamic };
template <>
inline constexpr auto names<BodyKind> = std::to_array<std::string_view>({"static", "dynamic"});

/// What the sandbox drops, and the editor places.
inline const Box usual_barrel{{1.1F, 1.4F}};
inline const Box usual_sentry{{1.2F, 1.2F}};

/// One `[[body]]` table: a body and its copies.
struct BodyDef {
  BodyKind kind = BodyKind::fixed;
  Shape shape;
  b2Vec2 position{0, 0};
  float angle_deg = 0;
  float density = 1;
  float friction = 0.2F;
  MaterialId material = no_material;
  float strength = 1;                             ///< Multiplies the material's toughness.
  std::array<std::uint32_t, 2> grid_count{1, 1};  ///< Columns and rows.
  b2Vec2 grid_step{0, 0};
  float restitution = 0;
  std::optional<std::uint32_t> colour = {};  ///< 0xRRGGBB, in place of the material's.
  std::uint32_t group = 0;  ///< The editor selects bodies of one group together. 0 for none.

  [[nodiscard]] bool is_terrain() const {
    return kind == BodyKind::fixed && material == no_material;
  }
  [[nodiscard]] std::size_t copies() const { return std::size_t{grid_count[0]} * grid_count[1]; }
  /// Copies are numbered along each row in turn.
  [[nodiscard]] b2Vec2 position_of(std::size_t copy) const;
  [[nodiscard]] b2AABB box_of(std::size_t copy) const;
  /// Whether its first copy comes within `slack_m` of a point in the world.
  [[nodiscard]] bool is_at(b2Vec2 point, float slack_m) const;

  bool operator==(const BodyDef&) const = default;
};

/// Counts from 0. Outside a duel there is only the first.
using PlayerId = std::uint8_t;

/// Puts the cannon on a tank, and a second one with the same weapons on another.
struct DuelDef {
  b2Vec2 rival{0, 0};  ///< Where the second cannon is.
  bool rival_starts = false;
  std::uint32_t health = 100;
  float wind = 0;  ///< The strongest, as Scene::wind.
  /// The water rises through this, by `rise_m` after each turn but the first `dry_turns`.
  b2AABB flood{};
  float rise_m = 1.5F;
  std::uint32_t dry_turns = 16;

  bool operator==(const DuelDef&) const = default;
};

struct PoolDef {
  std::uint32_t size = 256;
  Overflow overflow = Overflow::grow;
  Flight flight = Flight::held;

  bool operator==(const PoolDef&) const = default;
};

enum class Backdrop : std::uint8_t { dusk, desert, harbour, foundry, space, highlands };
template <>
inline constexpr auto names<Backdrop> =
    std::to_array<std::string_view>({"dusk", "desert", "harbour", "foundry", "space", "highlands"});

/// What holds for a scene as a whole.
struct WorldDef {
  std::string name;
  std::string about;
  std::optional<Backdrop> backdrop;
  b2Vec2 gravity{0, -10};
  float wind = 0;  ///< Toward +x, in newtons for each metre of a thing's width.
  Fields fields;
  b2AABB bounds{{-128, -32}, {128, 96}};
  std::optional<b2AABB> view;
  PoolDef pool;
  std::optional<LevelDef> level;
  std::optional<DuelDef> duel;
  std::optional<KindId> rubble;  ///< The kind of shot that broken bodies crumble into.

  /// Without one of its own, a scene where things fall toward wells alone is in space.
  [[nodiscard]] Backdrop shown_backdrop() const {
    const bool is_in_space = gravity == b2Vec2(0, 0) && !fields.wells.empty();
    return backdrop.value_or(is_in_space ? Backdrop::space : Backdrop::dusk);
  }

  [[nodiscard]] bool has_fixed_pool() const { return duel || (level && level->fixed_pool); }

  bool operator==(const WorldDef&) const = default;
};

struct Shipped;

/// Once it has been read, or has passed validate(), every value in it is safe to give to Box2D.
/// Schema gives the key for each.
struct Scene : WorldDef {
  std::vector<ProjectileDef> projectiles;  ///< Indexed by KindId.
  std::vector<EmitterDef> emitters;
  std::vector<BodyDef> bodies;
  std::vector<JointDef> joints;
  std::vector<SwitchDef> switches;
  std::vector<PlacedShot> placed_shots;
  std::vector<FillDef> fills;
  std::vector<GroundDef> grounds;
  std::vector<ReactionDef> reactions;  ///< Its own, which come before the shipped ones.
  std::optional<CannonDef> cannon;

  // What it can name without defining:
  Materials materials;
  std::shared_ptr<const Shipped> shipped;

  std::string source;  ///< The text that it was read from. Empty once it has been edited.

  /// Whether a body is part of the ground that can be dug, and has no fixtures of its own.
  [[nodiscard]] bool is_fixed_earth(const BodyDef& body) const {
    return body.kind == BodyKind::fixed && materials[body.material].diggable;
  }
  /// Whether a body is static, and either never breaks or is earth.
  [[nodiscard]] bool is_ground(const BodyDef& body) const {
    return body.is_terrain() || is_fixed_earth(body);
  }

  bool operator==(const Scene&) const = default;
};

/// A scene that is being played never changes, so all who use it can hold the same one.
using SharedScene = std::shared_ptr<const Scene>;

double emitters_per_second(const Scene& scene);

/// Of all the earth and walls in a scene, counting 4 m round each piece, and the pieces themselves.
inline constexpr double max_ground_m2 = 400'000;
inline constexpr std::size_t max_earth_bodies = 1000;
/// Earth is sampled this far apart, and anything thinner may be missed.
inline constexpr float earth_cell_m = 0.25F;

/// In all of a scene's fills, counting the places that bodies take.
inline constexpr std::size_t max_fill_places = 1'000'000;
/// About how many places the part of a fill inside the bounds has. It does not list them.
double count_places(const FillDef& fill, const Scene& scene);

/// What a camera should show at first: the scene's `view`, or else where things will happen.
b2AABB opening_view(const Scene& scene);

}  // namespace salvo
