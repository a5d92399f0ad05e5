#pragma once

#include <optional>
#include <span>

#include "game/editor/stamps.hpp"
#include "game/editor/tool.hpp"

namespace salvo {

/// A gesture with a tool that adds something.
struct Stroke {
  std::span<const b2Vec2> path;  ///< Where the pointer has been. One point for a click.
  b2Vec2 from;                   ///< Its ends, on the grid.
  b2Vec2 to;
  float slack_m;
  bool snaps;

  [[nodiscard]] bool is_click() const { return path.size() == 1; }
};

/// Adds to a scene what a tool makes of a stroke. A click makes something of a usual size.
void draw_with(Tool tool, const Stroke& stroke, const Brush& brush, Scene& scene);

/// What it would add, if the tool makes a joint.
std::optional<JointDef> joint_drawn_with(Tool tool, const Stroke& stroke, const Scene& scene);

}  // namespace salvo
