#pragma once

#include <cstddef>
#include <cstdint>

#include "world/scene/names.hpp"

namespace salvo {

/// What the synthesiser can play. Materials and weapons name theirs.
enum class Sound : std::uint8_t {
  // Firing.
  cannon,
  gun,
  shotgun,
  lob,
  bolt,
  hose,
  dry_click,
  // Being struck.
  thud,
  wood_knock,
  stone_knock,
  glass_knock,
  steel_knock,
  // Breaking.
  wood_break,
  stone_break,
  glass_break,
  target_break,
  blast,
  burst,
  recycle,
  won,
  lost,
  denied,
  // Earth and fire.
  rumble,
  ignite,
  crackle,
  roar,
  sizzle,
  // Heard now and then behind a world.
  gust,
  surf,
  forge,
};
template <>
inline constexpr auto names<Sound> = std::to_array<std::string_view>(
    {"cannon",     "gun",         "shotgun",     "lob",          "bolt",        "hose",
     "dry_click",  "thud",        "wood_knock",  "stone_knock",  "glass_knock", "steel_knock",
     "wood_break", "stone_break", "glass_break", "target_break", "blast",       "burst",
     "recycle",    "won",         "lost",        "denied",       "rumble",      "ignite",
     "crackle",    "roar",        "sizzle",      "gust",         "surf",        "forge"});

inline constexpr std::size_t sound_count = names<Sound>.size();
static_assert(sound_count == static_cast<std::size_t>(Sound::forge) + 1);

}  // namespace salvo
