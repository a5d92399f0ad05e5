#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "world/scene/names.hpp"
#include "world/scene/sound.hpp"

namespace salvo {

struct BlastDef {
  float radius_m = 0;
  /// The impulse, in N·s, that it would give to a shell of walls close around it.
  float power = 0;
  /// The speed, in m/s, that it adds to a shot at its centre. Below zero it draws shots in.
  float scatter = 0;

  bool operator==(const BlastDef&) const = default;
};

/// How a material burns.
struct BurnDef {
  float catches_s = 0;  ///< The time in one flame that sets it alight.
  float lasts_s = 0;    ///< The time that a body half a metre thick burns for.
};

enum class Pattern : std::uint8_t { slash, grain, bricks, glints, rivets, warning, eye };
template <>
inline constexpr auto names<Pattern> = std::to_array<std::string_view>({"slash", "grain", "bricks",
                                                                        "glints", "rivets",
                                                                        "warning", "eye"});

enum class Finish : std::uint8_t { matte, glassy, glowing };
template <>
inline constexpr auto names<Finish> = std::to_array<std::string_view>({"matte", "glassy",
                                                                       "glowing"});

enum class DebrisShape : std::uint8_t { chunks, splinters };
template <>
inline constexpr auto names<DebrisShape> = std::to_array<std::string_view>({"chunks", "splinters"});

enum class BreakEffect : std::uint8_t { dust, sparks, flash };
template <>
inline constexpr auto names<BreakEffect> = std::to_array<std::string_view>({"dust", "sparks",
                                                                            "flash"});

/// One `[material.NAME]` table.
struct MaterialDef {
  std::string name;

  float density = 1;   ///< A body's default, in kg/m².
  float friction = 0;  ///< Likewise.
  /// The total impulse, in N·s, that breaks a body of one square metre. It grows with the square
  /// root of the area. Zero for never.
  float toughness = 0;
  std::uint32_t points = 0;
  bool pierceable = false;
  bool is_target = false;         ///< A level is won by breaking every such body.
  std::optional<BlastDef> blast;  ///< Set off by breaking.
  std::optional<BurnDef> burns;
  bool diggable = false;  ///< It is earth, which is dug and does not break.

  std::uint32_t light_rgba = 0;
  std::uint32_t dark_rgba = 0;
  std::uint32_t edge_rgba = 0;
  Pattern pattern = Pattern::slash;
  Finish finish = Finish::matte;
  DebrisShape debris = DebrisShape::chunks;
  BreakEffect break_effect = BreakEffect::dust;

  Sound knock_sound = Sound::thud;
  Sound break_sound = Sound::thud;
};

/// An index into a scene's Materials.
using MaterialId = std::uint8_t;
/// That of terrain, and of any other body that never breaks.
inline constexpr MaterialId no_material = 0;

/// The materials that the program asks for by name, and so every list has.
namespace material_name {
inline constexpr const char* none = "none";
inline constexpr const char* wood = "wood";  ///< What the sandbox drops and the editor starts with.
inline constexpr const char* target = "target";  ///< What the editor's target tool places.
inline constexpr const char* barrel = "barrel";  ///< Likewise, but a list may lack it.
inline constexpr const char* earth =
    "earth";  ///< The ground of a new scene. A list may lack it too.
}  // namespace material_name

/// The materials that a scene can use, in the order of their file.
class Materials {
 public:
  Materials() = default;
  Materials(std::vector<MaterialDef> defs, std::string source)
      : defs_(std::move(defs)), source_(std::move(source)) {}

  [[nodiscard]] const MaterialDef& operator[](MaterialId id) const { return defs_[id]; }
  [[nodiscard]] std::optional<MaterialId> find(std::string_view name) const;
  /// Precondition: there is one.
  [[nodiscard]] const MaterialDef& named(std::string_view name) const {
    return defs_[find(name).value()];
  }
  /// The one that is diggable. A list that was stored by Salvo 0.2 has none.
  [[nodiscard]] std::optional<MaterialId> earth() const;
  /// By MaterialId.
  [[nodiscard]] std::vector<std::string_view> names() const;
  /// The text that they were read from.
  [[nodiscard]] const std::string& source() const { return source_; }

  bool operator==(const Materials& other) const { return source_ == other.source_; }

 private:
  std::vector<MaterialDef> defs_;
  std::string source_;
};

/// Both throw InputError naming the file, line, key and remedy. `file` is only for that message.
Materials parse_materials(std::string text, const std::string& file);
/// Those of materials.toml among the assets.
Materials shipped_materials();

}  // namespace salvo
