#pragma once

#include <cstdint>
#include <vector>

#include "game/render/canvas.hpp"
#include "game/render/pixel_field.hpp"

namespace salvo {

/// A picture that is made afresh in memory for each frame, with a pixel for each window unit, and
/// laid over the scene. It is sent in bands, each only as wide as what shows in it.
class StreamedImage {
 public:
  void resize(b2Vec2 size);

  /// Calls `paint_row(y, pixels)` for each row of `box`, from the top. That must write all of the
  /// box's columns, in whole sets of lanes, and give the box of what is not clear.
  template <class PaintRow>
  void show(Canvas& canvas, const PixelBox& box, const PaintRow& paint_row) {
    sent_.clear();
    for (int top = box.top; top < box.bottom; top += band_rows) {
      PixelBox shown;
      for (int y = top; y < std::min(top + band_rows, box.bottom); ++y)
        shown.include(paint_row(y, &band_[(y - top) * stride_]));
      if (!shown.is_empty()) send(canvas, shown, top);
    }
    show_again(canvas, 1);
  }

  /// Lays what was last shown over the scene once more, as `opacity` times as solid.
  void show_again(Canvas& canvas, float opacity);

 private:
  static constexpr int band_rows = 32;

  void send(Canvas& canvas, const PixelBox& shown, int band_top);

  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;
  std::vector<std::uint32_t> band_;
  std::vector<SDL_Rect> sent_;
  SdlOwned<SDL_Texture> texture_;
};

}  // namespace salvo
