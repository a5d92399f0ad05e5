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
  pour,
  bucket,
  earth,
  wall,
  dig,
  erase,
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
  thruster,
  cannon
};
/// Whether it is a brush.
inline bool has_width(Tool tool) {
  return tool >= Tool::pour && tool <= Tool::erase && tool != Tool::bucket;
}

inline constexpr std::size_t tool_count = static_cast<std::size_t>(Tool::cannon) + 1;

}  // namespace salvo
