#pragma once

#include "game/ui/widgets.hpp"

namespace salvo {

/// Strokes on a square of 20 units, with y down. Each is a letter, its numbers and a semicolon: L
/// is a line through points, P a filled convex polygon, and O and D a ring and a disc.
struct Icon {
  const char* strokes;
  std::uint32_t colour;
};

/// Those that the editor and the sandbox share.
namespace icons {
inline constexpr std::uint32_t timber = 0xE6AC6E;
inline constexpr std::uint32_t metal = 0xC9D2F0;
inline constexpr Icon box{"P 3 4 17 4 17 16 3 16;", timber};
inline constexpr Icon circle{"D 10 10 8;", timber};
inline constexpr Icon sentry{"L 3 3 17 3 17 17 3 17 3 3; O 10 10 4; D 10 10 2;", 0x6BE8A4};
inline constexpr Icon barrel{"P 5 2 15 2 16 6 4 6; P 4 8 16 8 16 12 4 12; P 4 14 16 14 15 18 5 18;",
                             0xF2564B};
inline constexpr Icon cannon{"D 6 13 5; P 5 9 16 3 19 8 8 15;", metal};
inline constexpr Icon earth{"P 0 18 4 9 9 6 14 8 20 18; L 7 6 6 2; L 10 6 12 2;", 0xB9865C};
inline constexpr Icon wall{
    "P 1 4 9 4 9 9 1 9; P 11 4 19 4 19 9 11 9; P 6 11 14 11 14 16 6 16; P 1 11 4 11 4 16 1 16; P "
    "16 11 19 11 19 16 16 16;",
    0x9D96D6};
inline constexpr Icon dig{"L 17 2 9 11; L 14 0 19 5; P 6 8 12 14 6 19 1 19 1 13;", metal};
inline constexpr Icon erase{"P 12 2 19 9 14 14 7 7; L 7 7 2 13 6 17 11 17 14 14;", 0xFF8FB8};
inline constexpr Icon liquid{"P 10 1 15 11 5 11; D 10 13 5;", 0x58B4F0};
inline constexpr Icon flame{"D 10 14 5; P 12 0 15 13 6 12; P 5 5 10 12 5 14;", 0xFF9A3D};
}  // namespace icons

/// A button with an icon above its name, and a frame while it is chosen. True if it was clicked.
bool icon_button(std::string_view name, const Icon& icon, bool is_chosen, float width);

}  // namespace salvo
