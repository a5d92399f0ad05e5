#pragma once

#include <array>
#include <cstdint>

#include "world/scene/names.hpp"

namespace salvo {

/// Who plays a tank: a person, or the computer at one of three levels.
enum class Seat : std::uint8_t { human, easy, normal, hard };

template <>
inline constexpr auto names<Seat> = std::to_array<std::string_view>({"human", "easy", "normal",
                                                                     "hard"});

/// By player.
using Seats = std::array<Seat, 2>;

}  // namespace salvo
