#pragma once

#include <vector>

#include "game/render/canvas.hpp"

namespace salvo {

/// The glow that fire and lava cast on all that is near. Light is summed on a coarse grid and
/// blurred, so a thousand flames cost one pass over the part of the window that they light.
class Firelight {
 public:
  /// Starts a frame in the dark. `scale` is the camera's.
  void begin(b2Vec2 size, float scale);
  /// A flame has a brightness of about 1.
  void add(b2Vec2 point, float brightness);
  void present(Canvas& canvas);

 private:
  void blur(std::size_t step);

  float cell_ = 1;       ///< In window units.
  float per_flame_ = 1;  ///< Light on a cell.
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
  std::vector<float> light_;
  bool is_lit_ = false;
};

}  // namespace salvo
