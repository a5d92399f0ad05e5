#pragma once

#include <cstddef>
#include <cstdint>

namespace salvo {

/// In the order of their buttons.
enum class Tool : std::uint8_t {
  select,
  box,
  circle,
  polygon,
  freehand,
  tower,
  pyramid,
  bridge,
  target,
  barrel,
  sand,
  water,
  hinge,
  motor,
  weld,
  rope,
  spring,
  slider,
  piston,
  plate,
  timer,
  emitter,
  cannon
};
inline constexpr std::size_t tool_count = static_cast<std::size_t>(Tool::cannon) + 1;

}  // namespace salvo
