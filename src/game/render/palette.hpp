#pragma once

#include <SDL_pixels.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace salvo {

using Colour = SDL_Color;

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<Uint8>(hex >> 16U), static_cast<Uint8>(hex >> 8U), static_cast<Uint8>(hex),
          255};
}

constexpr Colour rgba(std::uint32_t hex) {
  Colour colour = rgb(hex >> 8U);
  colour.a = static_cast<Uint8>(hex);
  return colour;
}

/// Multiplies the colour's opacity.
constexpr Colour faded(Colour colour, float opacity) {
  colour.a = static_cast<Uint8>(static_cast<float>(colour.a) * std::clamp(opacity, 0.0F, 1.0F));
  return colour;
}

constexpr Colour blend(Colour from, Colour to, float share) {
  const auto channel = [t = std::clamp(share, 0.0F, 1.0F)](float a, float b) {
    return static_cast<Uint8>(a + (b - a) * t);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

/// Dusk: a cool, dark world in which whatever is warm and bright is in play. Active and reserved
/// are amber and blue, a pair that survives every common kind of colour-blindness.
namespace palette {
inline constexpr Colour white = rgb(0xFFFFFF);
inline constexpr Colour night = rgb(0x0D1022);
inline constexpr Colour text = rgb(0xEEF0FA);
inline constexpr Colour muted = rgb(0x9BA1C2);
inline constexpr Colour active = rgb(0xFFB547);
inline constexpr Colour reserved = rgb(0x58B4F0);
inline constexpr Colour alarm = rgb(0xFF6B7A);
inline constexpr Colour flame = rgb(0xFFE3A6);
inline constexpr Colour ember = rgb(0xFF7A3D);
inline constexpr Colour past = rgb(0x9BF0E1);  ///< Whatever has to do with rewinding.
inline constexpr Colour smoke = rgb(0xB9A8C4);
/// Red and teal, which differ in lightness too.
inline constexpr std::array players{rgb(0xFF6A5C), rgb(0x5FEBD2)};

constexpr Colour shot(std::size_t kind) {
  constexpr std::array colours{rgb(0xFFC15E), rgb(0x7FE3FF), rgb(0xFF8FB8), rgb(0xB8F28A),
                               rgb(0xC9A8FF)};
  return colours.at(kind % colours.size());
}
}  // namespace palette

}  // namespace salvo
