// The weapons and substances that a scene can name without defining them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

struct Shipped {
  // The texts that they were read from, which a replay stores.
  std::string substances_text;
  std::string weapons_text;

  std::vector<ProjectileDef> kinds;
  std::vector<WeaponDef> weapons;  ///< Each `projectile` is among `kinds`.
};

/// The substances that the program asks for by name, and so are always shipped.
namespace substance {
inline constexpr const char* sand = "sand";
inline constexpr const char* water = "water";
inline constexpr const char* rubble = "rubble";
}  // namespace substance

std::optional<KindId> kind_called(const Scene& scene, std::string_view name);
/// Adds each shipped kind to the scene's, unless one of those has its name.
void add_shipped_kinds(Scene& scene);
/// Takes out those that nothing in the scene names, and numbers the rest again.
void drop_unused_shipped_kinds(Scene& scene);
/// Those whose projectiles are among the scene's kinds, which they then fire.
std::vector<WeaponDef> shipped_weapons(const Scene& scene);

}  // namespace salvo
