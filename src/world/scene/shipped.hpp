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
  std::vector<WeaponDef> weapons;       ///< Each `projectile` is among `kinds`.
  std::vector<std::string> substances;  ///< The names of those kinds that are substances, in order.
  std::vector<ReactionDef> reactions;
};

/// The substances that the program asks for by name.
namespace substance {
inline constexpr const char* sand = "sand";
inline constexpr const char* water = "water";
inline constexpr const char* rubble = "rubble";
// The substances that an older replay stores lack these, and its world does without.
inline constexpr const char* soil = "soil";
inline constexpr const char* fire = "fire";
inline constexpr const char* steam = "steam";
inline constexpr const char* exhaust = "exhaust";
}  // namespace substance

std::optional<KindId> kind_called(const Scene& scene, std::string_view name);
/// The scene's kind of that name, or else the shipped one. Null if there is neither.
const ProjectileDef* definition_of(const Scene& scene, std::string_view name);

/// What the palette and the editor offer to pour: the shipped substances, and then the scene's own
/// liquids, gases and grains.
std::vector<std::string_view> pourable_names(const Scene& scene);

/// Adds each shipped kind to the scene's, unless one of those has its name.
void add_shipped_kinds(Scene& scene);
/// Takes out those that nothing in the scene names, and numbers the rest again.
void drop_unused_shipped_kinds(Scene& scene);
/// Those whose projectiles are among the scene's kinds, which they then fire.
std::vector<WeaponDef> shipped_weapons(const Scene& scene);

}  // namespace salvo
