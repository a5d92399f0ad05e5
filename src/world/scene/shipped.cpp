#include "world/scene/shipped.hpp"

#include <algorithm>

namespace salvo {
namespace {

/// Calls `visit(KindId&)` wherever anything but another kind names a kind.
template <class Visit>
void for_each_use_of_a_kind(Scene& scene, const Visit& visit) {
  for (EmitterDef& emitter : scene.emitters) visit(emitter.projectile);
  for (PlacedShot& shot : scene.placed_shots) visit(shot.projectile);
  for (FillDef& fill : scene.fills) visit(fill.projectile);
  if (scene.rubble) visit(*scene.rubble);
  if (!scene.cannon) return;
  for (WeaponDef& weapon : scene.cannon->weapons) visit(weapon.projectile);
}

}  // namespace

std::optional<KindId> kind_called(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.projectiles, name, &ProjectileDef::name);
  if (found == scene.projectiles.end()) return std::nullopt;
  return static_cast<KindId>(found - scene.projectiles.begin());
}

const ProjectileDef* definition_of(const Scene& scene, std::string_view name) {
  for (const auto* kinds : {&scene.projectiles, &scene.shipped->kinds}) {
    const auto found = std::ranges::find(*kinds, name, &ProjectileDef::name);
    if (found != kinds->end()) return &*found;
  }
  return nullptr;
}

std::vector<std::string_view> pourable_names(const Scene& scene) {
  std::vector<std::string_view> all(scene.shipped->substances.begin(),
                                    scene.shipped->substances.end());
  for (const ProjectileDef& kind : scene.projectiles) {
    if (kind.is_substance() && std::ranges::count(all, kind.name) == 0) all.emplace_back(kind.name);
  }
  return all;
}

void add_shipped_kinds(Scene& scene) {
  const std::vector<ProjectileDef>& shipped = scene.shipped->kinds;
  const std::size_t first = scene.projectiles.size();
  for (const ProjectileDef& kind : shipped) {
    if (!kind_called(scene, kind.name)) scene.projectiles.emplace_back(kind).shipped = true;
  }
  for (ProjectileDef& kind : std::span(scene.projectiles).subspan(first)) {
    if (kind.burst)
      kind.burst->projectile = *kind_called(scene, shipped[kind.burst->projectile].name);
  }
}

void drop_unused_shipped_kinds(Scene& scene) {
  const std::vector<ProjectileDef> all = std::exchange(scene.projectiles, {});
  std::vector<bool> is_kept(all.size());
  const auto keep = [&](std::size_t kind) {
    is_kept[kind] = true;
    if (all[kind].burst) is_kept[all[kind].burst->projectile] = true;
  };
  for_each_use_of_a_kind(scene, keep);
  for (std::size_t kind = 0; kind < all.size(); ++kind) {
    if (!all[kind].shipped) keep(kind);
  }
  std::vector<KindId> numbers(all.size());
  for (std::size_t kind = 0; kind < all.size(); ++kind) {
    numbers[kind] = static_cast<KindId>(scene.projectiles.size());
    if (is_kept[kind]) scene.projectiles.push_back(all[kind]);
  }
  const auto renumber = [&](KindId& kind) { kind = numbers[kind]; };
  for_each_use_of_a_kind(scene, renumber);
  for (ProjectileDef& kind : scene.projectiles) {
    if (kind.burst) renumber(kind.burst->projectile);
  }
}

std::vector<WeaponDef> shipped_weapons(const Scene& scene) {
  std::vector<WeaponDef> weapons;
  for (WeaponDef weapon : scene.shipped->weapons) {
    const auto kind = kind_called(scene, scene.shipped->kinds[weapon.projectile].name);
    if (!kind) continue;
    weapon.projectile = *kind;
    weapon.shipped = true;
    weapons.push_back(weapon);
  }
  return weapons;
}

}  // namespace salvo
