#include "world/sim/fires.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

constexpr float usual_spacing_m = 0.6F;
/// A longer outline has them further apart.
constexpr float most_patches = 160;
constexpr BurnDef rope_burns{0.3F, 1.6F};
/// A body falls apart when this share of its fuel is gone, since some of it never gets air.
constexpr float fatal_share = 0.7F;

/// What a lit patch gives to each neighbour on its outline, where a flame gives 1.
constexpr float creeping_heat = 0.8F;
/// And to the patches of other bodies that it touches, by a flame that stays at it for a moment.
constexpr float flames_per_second = 3.5F;
/// Of `warmth`, toward zero from either side.
constexpr float cooling_per_s = 0.25F;
constexpr float soaked = -1.5F;

/// From the corners of a closed outline.
Fires::Fuel fuel_round(std::span<const b2Vec2> corners, const BurnDef& burns, float area_m2) {
  float length_m = 0;
  for (std::size_t i = 0; i < corners.size(); ++i)
    length_m += b2Distance(corners[i], corners[(i + 1) % corners.size()]);
  const float count = std::clamp(std::round(length_m / usual_spacing_m), 3.0F, most_patches);
  const float thickness_m = 2 * area_m2 / length_m;
  Fires::Fuel fuel{
      {burns.catches_s, burns.lasts_s * std::clamp(std::sqrt(thickness_m / 0.5F), 0.4F, 3.0F)},
      length_m / count,
      {}};
  fuel.patches.reserve(static_cast<std::size_t>(count));
  float next_m = fuel.spacing_m / 2;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    b2Vec2 along = corners[(i + 1) % corners.size()] - corners[i];
    const float side_m = along.Normalize();
    while (next_m < side_m)
      fuel.patches.push_back({corners[i] + std::exchange(next_m, next_m + fuel.spacing_m) * along});
    next_m -= side_m;
  }
  return fuel;
}

Fires::Fuel fuel_of_prop(const Prop& prop) {
  const Shape& shape = prop.def->shape;
  const b2Vec2 half = half_size_of(shape);
  const std::array box{-half, b2Vec2(half.x, -half.y), half, b2Vec2(-half.x, half.y)};
  std::array<b2Vec2, 24> circle{};
  for (std::size_t i = 0; i < circle.size(); ++i)
    circle.at(i) = half.x * b2Rot(b2_pi * static_cast<float>(i) / 12).GetXAxis();
  std::span<const b2Vec2> corners = corners_of(shape);
  if (std::holds_alternative<Box>(shape)) corners = box;
  if (std::holds_alternative<Circle>(shape)) corners = circle;
  return fuel_round(corners, prop.material->burns.value(), area_of(shape));
}

Fires::Fuel fuel_of_rope(const JointDef& rope) {
  const int count = static_cast<int>(std::clamp(rope.length_m / 0.4F, 1.0F, most_patches));
  Fires::Fuel fuel{rope_burns, rope.length_m / static_cast<float>(count), {}};
  for (int i = 0; i < count; ++i)
    fuel.patches.push_back({{(static_cast<float>(i) + 0.5F) / static_cast<float>(count), 0}});
  return fuel;
}

}  // namespace

bool Fires::exists(Owner owner) const {
  return owner.is_rope ? joints_.holds(owner.index) : !props_.all()[owner.index].broken;
}

void Fires::for_each_combustible(const b2AABB& region,
                                 CallbackRef<void(Owner, const b2AABB&)> visit) const {
  const auto offer = [&](Owner owner, const b2AABB& box) {
    if (b2TestOverlap(box, region)) visit(owner, box);
  };
  for (std::size_t index = 0; index < props_.all().size(); ++index) {
    const Prop& prop = props_.all()[index];
    if (prop.material->burns && !prop.broken)
      offer({false, index}, box_round(prop.def->shape, prop.body->GetTransform()));
  }
  for (std::size_t index = 0; index < scene_.joints.size(); ++index) {
    if (scene_.joints[index].kind == JointKind::rope && joints_.holds(index))
      offer({true, index}, box_round(joints_.curve(index, 1)));
  }
}

void Fires::for_each_place(Owner owner, const Fuel& fuel, float alpha,
                           CallbackRef<void(std::size_t, b2Vec2)> visit) const {
  if (!exists(owner)) return;
  if (!owner.is_rope) {
    const Pose pose = props_.all()[owner.index].pose_at(alpha);
    const b2Transform frame(pose.position, b2Rot(pose.angle_rad));
    for (std::size_t i = 0; i < fuel.patches.size(); ++i)
      visit(i, b2Mul(frame, fuel.patches[i].place));
    return;
  }
  const RopeCurve curve = joints_.curve(owner.index, alpha);
  for (std::size_t i = 0; i < fuel.patches.size(); ++i) {
    const float along = fuel.patches[i].place.x * (curve.size() - 1);
    const auto before = static_cast<std::size_t>(along);
    visit(i, curve.at(before) +
                 (along - static_cast<float>(before)) * (curve.at(before + 1) - curve.at(before)));
  }
}

Fires::Fuel& Fires::fuel_of(Owner owner) {
  if (const auto known = fuels_.find(owner); known != fuels_.end()) return known->second;
  return fuels_[owner] = owner.is_rope ? fuel_of_rope(scene_.joints[owner.index])
                                       : fuel_of_prop(props_.all()[owner.index]);
}

void Fires::warm(b2Vec2 point, float reach_m, float flame_s) {
  for_each_combustible(inflated({point, point}, reach_m),
                       [&](Owner owner, const b2AABB&) { warm(owner, point, reach_m, flame_s); });
}

void Fires::warm(std::size_t prop, b2Vec2 point, float reach_m, float flame_s) {
  if (props_.all()[prop].material->burns && exists({false, prop}))
    warm(Owner{false, prop}, point, reach_m, flame_s);
}

void Fires::warm(Owner owner, b2Vec2 point, float reach_m, float flame_s) {
  Fuel& fuel = fuel_of(owner);
  for_each_place(owner, fuel, 1, [&](std::size_t i, b2Vec2 place) {
    if (b2Distance(place, point) > reach_m + 0.6F * fuel.spacing_m) return;
    fuel.patches[i].warmth += flame_s / fuel.burns.catches_s;
    fuel.is_active = true;
  });
}

std::optional<b2AABB> Fires::active_region() const {
  std::optional<b2AABB> region;
  for (const auto& [owner, fuel] : fuels_) {
    if (!fuel.is_active) continue;
    const float reach_m = fuel.spacing_m;
    for_each_place(owner, fuel, 1, [&](std::size_t, b2Vec2 place) {
      include(region, inflated({place, place}, reach_m));
    });
  }
  return region;
}

void Fires::forget_broken() {
  std::erase_if(fuels_, [&](const auto& entry) { return !exists(entry.first); });
  lit_ = 0;
  for (const auto& [owner, fuel] : fuels_)
    lit_ += fuel.is_active ? std::ranges::count(fuel.patches, true, &Patch::is_lit) : 0;
}

void Fires::burn(NearbyShots& nearby, const std::optional<b2AABB>& hot_region, float elapsed_s,
                 Random& random, const Emissions& emit) {
  if (hot_region) {
    for_each_combustible(*hot_region, [&](Owner owner, const b2AABB& box) {
      if (const auto known = fuels_.find(owner); known != fuels_.end() && known->second.is_active)
        return;
      bool is_heated = false;
      nearby.for_each_in(
          overlap_of(inflated(box, 0.1F), *hot_region),
          [&](const NearbyShots::Entry& shot) { is_heated |= kinds_[shot.handle.kind].heat > 0; });
      if (is_heated) fuel_of(owner).is_active = true;
    });
  }
  for (auto& entry : fuels_) {
    Fuel& fuel = entry.second;
    if (!fuel.is_active) continue;
    for_each_place(entry.first, fuel, 1, [&](std::size_t i, b2Vec2 place) {
      feel(fuel, fuel.patches[i], place, nearby, elapsed_s, emit);
    });
    advance(entry.first, fuel, elapsed_s, random, emit);
    give_way(entry.first, fuel);
  }
}

void Fires::feel(const Fuel& fuel, Patch& patch, b2Vec2 place, NearbyShots& nearby, float elapsed_s,
                 const Emissions& emit) const {
  if (patch.burnt >= 1) return;
  float heat = 0;
  const ProjectileDef* quencher = nullptr;
  nearby.for_each_within(place, 0.5F * fuel.spacing_m, [&](const NearbyShots::Entry& shot) {
    const ProjectileDef& kind = kinds_[shot.handle.kind];
    heat += kind.heat;
    if (kind.puts_out_fire()) quencher = &kind;
  });
  if (quencher == nullptr) {
    patch.warmth += heat * elapsed_s / fuel.burns.catches_s;
    return;
  }
  // Cold wood that lies in water is left as it is, so that it can be forgotten.
  if (!patch.is_lit && patch.warmth <= 0) return;
  const bool is_liquid = quencher->liquid;
  patch.warmth = is_liquid && patch.is_lit ? soaked : 0;
  if (std::exchange(patch.is_lit, false) && is_liquid) emit.steam(place);
}

void Fires::advance(Owner owner, Fuel& fuel, float elapsed_s, Random& random,
                    const Emissions& emit) {
  const bool was_alight = std::ranges::any_of(fuel.patches, &Patch::is_lit);
  std::optional<b2Vec2> caught_at;
  for_each_place(owner, fuel, 1, [&](std::size_t i, b2Vec2 place) {
    Patch& patch = fuel.patches[i];
    if (!patch.is_lit && patch.warmth >= 1 && patch.burnt < 1 && lit_ < max_lit) {
      patch.is_lit = true;
      caught_at = place;
      ++lit_;
    }
    patch.warmth = std::min(patch.warmth, 1.0F);
    patch.warmth -= std::clamp(patch.warmth, -cooling_per_s * elapsed_s, cooling_per_s * elapsed_s);
    if (!patch.is_lit) return;
    patch.burnt = std::min(patch.burnt + elapsed_s / fuel.burns.lasts_s, 1.0F);
    patch.is_lit = patch.burnt < 1;
    if (random.between(0, 1) < flames_per_second * elapsed_s) emit.flame(place);
  });
  if (caught_at && !was_alight) add_if_few({Event::Type::caught, *caught_at}, events_);

  const std::size_t count = fuel.patches.size();
  const float crept = creeping_heat * elapsed_s / fuel.burns.catches_s *
                      std::min(usual_spacing_m / fuel.spacing_m, 1.0F);
  for (std::size_t i = 0; i < (owner.is_rope ? count - 1 : count); ++i) {
    Patch& one = fuel.patches[i];
    Patch& next = fuel.patches[(i + 1) % count];
    if (one.is_lit != next.is_lit) (one.is_lit ? next : one).warmth += crept;
  }
  fuel.is_active = std::ranges::any_of(
      fuel.patches, [](const Patch& patch) { return patch.is_lit || patch.warmth != 0; });
}

void Fires::give_way(Owner owner, const Fuel& fuel) {
  if (!owner.is_rope) {
    float burnt = 0;
    for (const Patch& patch : fuel.patches) burnt += patch.burnt;
    Prop& prop = props_.all()[owner.index];
    // One hole is enough to set off what explodes.
    prop.charring = prop.material->blast
                        ? std::ranges::max(fuel.patches, {}, &Patch::burnt).burnt
                        : burnt / (fatal_share * static_cast<float>(fuel.patches.size()));
    return;
  }
  std::optional<b2Vec2> parted;
  for_each_place(owner, fuel, 1, [&](std::size_t i, b2Vec2 place) {
    if (fuel.patches[i].burnt >= 1) parted = place;
  });
  if (parted) joints_.snap(owner.index, *parted, events_);
}

void Fires::add_state_to(Hasher& hasher) const {
  for (const auto& [owner, fuel] : fuels_) {
    hasher.add(owner.is_rope, owner.index);
    for (const Patch& patch : fuel.patches)
      hasher.add(b2Vec2(patch.warmth, patch.burnt), patch.is_lit);
  }
}

}  // namespace salvo
