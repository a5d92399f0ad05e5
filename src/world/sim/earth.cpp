#include "world/sim/earth.hpp"

#include <algorithm>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"

namespace salvo {
namespace {

using earth::Crust;
using earth::Stencil;

/// New ground keeps this far from a moving body, which clears the corners that cells cut.
constexpr float room_for_bodies_m = 0.6F * earth::cell_m;
constexpr float room_for_cannon_m = 2.2F;
constexpr float wall_friction = 0.6F;
/// A joint holds while there is earth within this distance of it.
constexpr float grip_reach_m = 0.45F;
/// Meshing a tile and telling Box2D takes about as long as looking at this many samples.
constexpr std::uint64_t work_per_tile = 2000;

/// The row of the lowest ground in a scene. Below it there is nothing to fall onto.
std::int32_t floor_row_of(const Scene& scene) {
  float lowest_m = scene.bounds.upperBound.y;
  for (const GroundDef& ground : scene.grounds) {
    if (ground.kind != GroundKind::hollow) lowest_m = std::min(lowest_m, ground.area.lowerBound.y);
  }
  for (const BodyDef& body : scene.bodies) {
    if (scene.is_ground(body))
      lowest_m = std::min(
          {lowest_m, body.box_of(0).lowerBound.y, body.box_of(body.copies() - 1).lowerBound.y});
  }
  return earth::sample_at({0, std::max(lowest_m, scene.bounds.lowerBound.y)}).y + 1;
}

b2AABB box_of_samples(std::span<const earth::Index> part) {
  b2AABB box{earth::place_of(part[0]), earth::place_of(part[0])};
  for (const earth::Index sample : part)
    box.Combine({earth::place_of(sample), earth::place_of(sample)});
  return inflated(box, earth::cell_m / 2);
}

std::uint64_t samples_in(const b2AABB& box) {
  const b2Vec2 half = box.GetExtents();
  return static_cast<std::uint64_t>(4 * half.x * half.y / earth::cell_m2);
}

}  // namespace

Earth::Earth(const Scene& scene, b2World& world, Props& props, Projectiles& shots,
             const Cannon& cannon, Joints& joints, Refitter& refitter, Events& events)
    : scene_(scene),
      world_(world),
      props_(props),
      shots_(shots),
      cannon_(cannon),
      joints_(joints),
      refitter_(refitter),
      events_(events),
      landscape_(scene, mesher_),
      floor_row_(floor_row_of(scene)) {
  for (std::size_t prop = 0, count = props.all().size(); prop < count; ++prop) {
    if (props.all()[prop].is_meshed) start_with(prop);
  }
  for (const auto& [index, tile] : landscape_.earth.tiles())
    refit_tile(tile, earth_tiles_, *scene.materials.earth());
  for (const auto& [index, tile] : landscape_.walls.tiles())
    refit_tile(tile, wall_tiles_, no_material);
  if (!earth::has_ground_to_dig(scene)) return;
  spoil_.places.reserve(1024);
  changed_.reserve(1024);
  refitter_.reserve();
}

void Earth::start_with(std::size_t prop) {
  const BodyDef& def = *props_.all()[prop].def;
  if (def.kind == BodyKind::fixed) {
    const auto witness = landscape_.earth.find_solid(
        stencil_of(earth::PlacedShape::of(def, props_.all()[prop].copy)));
    if (witness) remnants_.push_back({prop, *witness});
    return;
  }
  Clod& clod = clods_.emplace_back(Clod{{}, prop, {0, 0}});
  clod.field.add(stencil_of(earth::PlacedShape{def.shape, {{0, 0}, b2Rot(0)}}), Crust::turf);
  refit_clod(clod);
}

// ---- Changes ----

const Earth::Spoil& Earth::dig(const Stencil& stencil, Crust crust) {
  spoil_.places.clear();
  work_ = samples_in(stencil.box);
  const double before_m2 = area_m2();
  auto clod = clods_.begin();
  for (std::size_t left = clods_.size(); left > 0; --left) dig_clod(*clod++, stencil, crust);

  earth::Field& ground = landscape_.earth;
  changed_.clear();
  ground.cut(stencil, crust, &changed_);
  for (const earth::Index sample : changed_) spoil_.places.push_back(earth::place_of(sample));
  loose_parts_.after_cut(
      ground, changed_,
      {floor_row_, [&](std::span<const earth::Index> part) { return rests_on_rock(part); }},
      [&](std::span<const earth::Index> part) { set_free(ground, part, nullptr); });
  work_ += loose_parts_.work();
  refit_ground();
  spoil_.area_m2 = before_m2 - area_m2();
  check_remnants();
  check_grips();
  std::erase_if(clods_, [](const Clod& one) { return one.field.area_m2() == 0; });
  return spoil_;
}

void Earth::dig_clod(Clod& clod, const Stencil& stencil, Crust crust) {
  const Prop& prop = props_.all()[clod.prop];
  const b2Transform pose = prop.body->GetTransform();
  if (prop.broken ||
      !b2TestOverlap(stencil.box, inflated({pose.p, pose.p}, prop.reach_m + earth::cell_m)))
    return;
  const auto in_world = [&](b2Vec2 point) { return b2Mul(pose, point - clod.origin); };
  const b2Vec2 centre = b2MulT(pose, stencil.box.GetCenter()) + clod.origin;
  const std::uint64_t hash = clod.field.hash();
  changed_.clear();
  clod.field.cut({inflated({centre, centre}, stencil.box.GetExtents().Length()),
                  [&](b2Vec2 point) {
                    return contains(stencil.box, in_world(point)) &&
                           stencil.covers(in_world(point));
                  }},
                 crust, &changed_);
  for (const earth::Index sample : changed_)
    spoil_.places.push_back(in_world(earth::place_of(sample)));
  loose_parts_.after_cut(
      clod.field, changed_, {.is_held = [](std::span<const earth::Index>) { return false; }},
      [&](std::span<const earth::Index> part) { set_free(clod.field, part, &clod); });
  work_ += loose_parts_.work();
  clod.field.remesh(mesher_);
  if (clod.field.hash() != hash) refit_clod(clod);
}

bool Earth::rests_on_rock(std::span<const earth::Index> part) const {
  const auto is_rock = [&](b2Body& body) {
    return body.GetType() == b2_staticBody && Props::number_of(body) != earth_tiles_.prop;
  };
  bool has_rock_near = false;
  for_each_fixture_in(world_, box_of_samples(part),
                      [&](b2Fixture& fixture) { has_rock_near |= is_rock(*fixture.GetBody()); });
  return has_rock_near && std::ranges::any_of(part, [&](earth::Index sample) {
           return is_near_prop(world_, earth::place_of(sample), earth::cell_m, is_rock);
         });
}

void Earth::set_free(earth::Field& field, std::span<const earth::Index> part, const Clod* parent) {
  const b2Body* from = parent == nullptr ? nullptr : props_.all()[parent->prop].body;
  const auto in_world = [&](b2Vec2 point) {
    return from == nullptr ? point : from->GetWorldPoint(point - parent->origin);
  };
  if (static_cast<double>(part.size()) * earth::cell_m2 < least_clod_m2 ||
      clods_.size() >= max_clods || props_.is_full()) {
    field.erase(part);
    for (const earth::Index sample : part)
      spoil_.places.push_back(in_world(earth::place_of(sample)));
    return;
  }

  const b2AABB box = box_of_samples(part);
  BodyDef def = *props_.all()[parent == nullptr ? *earth_tiles_.prop : parent->prop].def;
  def.kind = BodyKind::dynamic;
  def.shape = Box{2 * box.GetExtents()};
  def.position = in_world(box.GetCenter());
  def.angle_deg = from == nullptr ? 0 : from->GetAngle() / to_radians(1);
  Clod& clod = clods_.emplace_back(Clod{
      field.take(part), props_.add_live(def, world_, shots_.obstacles(), true), box.GetCenter()});
  refit_clod(clod);
  if (from == nullptr) return;
  b2Body& body = *props_.all()[clod.prop].body;
  body.SetLinearVelocity(from->GetLinearVelocityFromWorldPoint(body.GetWorldCenter()));
  body.SetAngularVelocity(from->GetAngularVelocity());
}

void Earth::add_earth(const Stencil& stencil, Crust crust, bool may_fall) {
  if (!scene_.materials.earth()) return;
  earth::Field& ground = landscape_.earth;
  spoil_.places.clear();
  prop_of(earth_tiles_, *scene_.materials.earth());
  fill(ground, stencil, crust);
  if (may_fall) {
    loose_parts_.after_adding(
        ground, changed_,
        {.is_held = [&](std::span<const earth::Index> part) { return rests_on_rock(part); }},
        [&](std::span<const earth::Index> part) { set_free(ground, part, nullptr); });
  }
  refit_ground();
}

void Earth::add_wall(const Stencil& stencil) {
  fill(landscape_.walls, stencil, Crust::bare);
  refit_ground();
}

void Earth::cut_wall(const Stencil& stencil) {
  landscape_.walls.cut(stencil, Crust::bare);
  refit_ground();
}

void Earth::fill(earth::Field& field, const Stencil& stencil, Crust crust) {
  const auto moves = [](b2Body& body) { return body.GetType() == b2_dynamicBody; };
  const auto is_free = [&](b2Vec2 point) {
    return stencil.covers(point) && contains(scene_.bounds, point) &&
           (scene_.duel || b2Distance(point, cannon_.position()) > room_for_cannon_m) &&
           !is_near_prop(world_, point, room_for_bodies_m, moves);
  };
  work_ = 4 * samples_in(stencil.box);
  changed_.clear();
  field.add({stencil.box, is_free}, crust, &changed_);
  shots_.end_within(inflated(stencil.box, earth::cell_m), [&](const Shot& shot) {
    return field.is_solid_at(shot.position) ? stencil.covers(shot.position)
                                            : is_free(shot.position);
  });
}

double Earth::finish_layers() {
  const double before_m2 = landscape_.earth.area_m2();
  refit_ground();
  return landscape_.earth.area_m2() - before_m2;
}

void Earth::forget_lost_clods() {
  std::erase_if(clods_, [&](const Clod& clod) {
    const bool is_lost = props_.all()[clod.prop].broken;
    if (is_lost) lost_m2_ += clod.field.area_m2();
    return is_lost;
  });
}

// ---- What depends on the earth being there ----

void Earth::check_remnants() {
  for (Remnant& remnant : remnants_) {
    Prop& prop = props_.all()[remnant.prop];
    if (prop.broken || landscape_.earth.cursor()[remnant.witness].is_solid) continue;
    const earth::PlacedShape shape = earth::PlacedShape::of(*prop.def, prop.copy);
    if (const auto witness = landscape_.earth.find_solid(stencil_of(shape))) {
      remnant.witness = *witness;
      continue;
    }
    // A clod that is where it was made has the ground's coordinates.
    for (const Clod& clod : clods_) {
      if (props_.all()[clod.prop].body->GetPosition() == clod.origin &&
          clod.field.find_solid(stencil_of(shape)))
        remnant.clod = clod.prop;
    }
    Props::remove(prop, shots_.obstacles());
  }
}

const Prop* Earth::clod_made_of(std::size_t prop) const {
  const auto remnant = std::ranges::find(remnants_, prop, &Remnant::prop);
  if (remnant == remnants_.end() || !remnant->clod) return nullptr;
  const Prop& clod = props_.all()[*remnant->clod];
  return clod.broken ? nullptr : &clod;
}

void Earth::grip_joints() {
  for (std::size_t joint = 0; joint < scene_.joints.size(); ++joint) {
    for (const std::size_t end : {0U, 1U}) {
      const auto prop = scene_.joints[joint].bodies.at(end);
      if (prop && props_.all()[*prop].is_meshed && holds({joint, end}))
        grips_.push_back({joint, end});
    }
  }
}

bool Earth::holds(const Grip& grip) const {
  const std::size_t prop = *scene_.joints[grip.joint].bodies.at(grip.end);
  b2Vec2 anchor = joints_.anchors(grip.joint, 1).at(grip.end);
  const auto clod = std::ranges::find(clods_, prop, &Clod::prop);
  if (clod != clods_.end()) anchor = props_.all()[prop].body->GetLocalPoint(anchor) + clod->origin;
  const earth::Field& field = clod == clods_.end() ? landscape_.earth : clod->field;
  return field.find_solid(stencil_of(earth::Capsule{{anchor, anchor}, grip_reach_m})).has_value();
}

void Earth::check_grips() {
  for (const Grip& grip : grips_) {
    if (joints_.holds(grip.joint) && !holds(grip))
      joints_.snap(grip.joint, joints_.anchors(grip.joint, 1).at(grip.end), events_);
  }
}

// ---- Box2D's side ----

std::size_t Earth::prop_of(Tiling& tiling, MaterialId material) {
  if (!tiling.prop) {
    const MaterialDef& made_of = scene_.materials[material];
    tiling.prop =
        props_.add_live({.shape = Box(),
                         .density = made_of.density,
                         .friction = material == no_material ? wall_friction : made_of.friction,
                         .material = material},
                        world_, shots_.obstacles(), true);
  }
  return *tiling.prop;
}

void Earth::refit_ground() {
  landscape_.earth.remesh(mesher_, [&](const earth::Tile& tile) {
    refit_tile(tile, earth_tiles_, *scene_.materials.earth());
  });
  landscape_.walls.remesh(
      mesher_, [&](const earth::Tile& tile) { refit_tile(tile, wall_tiles_, no_material); });
}

void Earth::refit_tile(const earth::Tile& tile, Tiling& tiling, MaterialId material) {
  work_ += work_per_tile;
  if (tile.mesh.pieces.empty() && !tiling.bodies.contains(tile.index)) return;
  const std::size_t prop = prop_of(tiling, material);
  b2Body*& body = tiling.bodies[tile.index];
  if (body == nullptr) {
    b2BodyDef def;
    def.position = tile.origin();
    def.userData = props_.all()[prop].body->GetUserData();
    body = world_.CreateBody(&def);
  }
  refitter_.add(tile, {0, 0});
  const auto made_of = [&](b2Vec2 place) -> const Prop& {
    return material == no_material ? props_.all()[prop] : prop_at(place);
  };
  if (refitter_.fit(*body, made_of)) shots_.obstacles().add(*body);
}

void Earth::refit_clod(Clod& clod) {
  clod.field.remesh(mesher_);
  Prop& prop = props_.all()[clod.prop];
  work_ += work_per_tile * clod.field.tiles().size();
  // Box2D could not find the inertia of so little, if it is far from the body's origin.
  if (clod.field.area_m2() < 4 * earth::cell_m2 && prop.body->GetFixtureList() != nullptr)
    clod.field = {};
  if (clod.field.area_m2() == 0) return Props::remove(prop, shots_.obstacles());
  for (const auto& [index, tile] : clod.field.tiles())
    refitter_.add(tile, tile.origin() - clod.origin);
  prop.measure(static_cast<float>(clod.field.area_m2()), refitter_.half_size());
  const b2Vec2 centre = prop.body->GetLocalCenter();
  refitter_.fit(*prop.body, [&](b2Vec2) -> const Prop& { return prop; });
  joints_.recentre(clod.prop, prop.body->GetLocalCenter() - centre);
  prop.obstacle = shots_.obstacles().add(*prop.body);
}

const Prop& Earth::prop_at(b2Vec2 place) const {
  for (const Remnant& remnant : remnants_) {
    const Prop& prop = props_.all()[remnant.prop];
    if (earth::PlacedShape::of(*prop.def, prop.copy)(place)) return prop;
  }
  return props_.all()[*earth_tiles_.prop];
}

// ---- Reading ----

bool Earth::owns(b2Fixture& fixture) const {
  const auto prop = Props::number_of(*fixture.GetBody());
  return prop && props_.all()[*prop].material->diggable;
}

bool Earth::has_any_in(const b2AABB& box) const {
  bool is_found = false;
  if (earth_tiles_.prop || !clods_.empty())
    for_each_fixture_in(world_, box,
                        [&](b2Fixture& fixture) { is_found = is_found || owns(fixture); });
  return is_found;
}

double Earth::area_m2() const {
  double total = landscape_.earth.area_m2();
  for (const Clod& clod : clods_) total += clod.field.area_m2();
  return total;
}

void Earth::add_state_to(Hasher& hasher) const {
  hasher.add(landscape_.earth.hash(), landscape_.walls.hash());
  for (const Clod& clod : clods_) hasher.add(clod.field.hash());
}

}  // namespace salvo
