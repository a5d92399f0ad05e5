#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <salvo/flight/shot.hpp>
#include <vector>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"

namespace salvo {

/// Draws very many very small things by adding light to pixels in memory, then showing them as one
/// texture. A dot costs a few nanoseconds this way, and as a quad several hundred.
class CrowdLayer {
 public:
  /// Starts a frame with a dark layer of one pixel for each window unit.
  void begin(b2Vec2 size);

  /// A colour in the form that add() takes.
  static std::uint32_t light(Colour colour, float brightness) {
    // Light added to a lit sky drifts toward white, so the colour is deepened first.
    const auto deep = [](Uint8 channel) { return static_cast<Uint8>(channel * channel / 255); };
    const Colour dimmed =
        blend(rgb(0), {deep(colour.r), deep(colour.g), deep(colour.b), 255}, brightness);
    return std::uint32_t{dimmed.r} << 16U | std::uint32_t{dimmed.g} << 8U | dimmed.b;
  }

  void add(b2Vec2 screen_point, std::uint32_t light) {
    if (!(screen_point.x >= 0 && screen_point.x < size_.x && screen_point.y >= 0 &&
          screen_point.y < size_.y))
      return;
    const auto x = static_cast<int>(screen_point.x);
    const auto y = static_cast<int>(screen_point.y);
    brighten(pixels_[y * width_ + x], light);
    note_lit({x, y, x, y});
  }
  /// A pixel for each shot, where it was `seconds_ago`. Several times faster than add() for each.
  void add_all(const ShotArrays& shots, float seconds_ago, const Camera& camera,
               std::uint32_t light);
  /// Precondition: the disc is no further than its radius from the screen.
  void add_disc(b2Vec2 screen_point, float radius, std::uint32_t light);

  /// Does nothing if nothing was added.
  void present(Canvas& canvas);

 private:
  /// Edges included; empty as it starts.
  struct Region {
    int left = INT_MAX, top = INT_MAX, right = -1, bottom = -1;
  };

  /// Adds the three channels at once; each that carries is then filled to 255.
  static void brighten(std::uint32_t& pixel, std::uint32_t light) {
    const std::uint32_t carries =
        (((pixel & light) + (((pixel ^ light) >> 1U) & 0x7F7F7FU)) & 0x808080U) << 1U;
    pixel = (pixel + light - carries) | (carries - (carries >> 8U));
  }
  void note_lit(const Region& part) {
    lit_ = {std::min(lit_.left, part.left), std::min(lit_.top, part.top),
            std::max(lit_.right, part.right), std::max(lit_.bottom, part.bottom)};
  }

  b2Vec2 size_{0, 0};
  int width_ = 0;
  int height_ = 0;
  Region lit_;  ///< The only part that needs sending, blending and clearing.
  std::vector<std::uint32_t> pixels_;
  SdlOwned<SDL_Texture> texture_;
};

}  // namespace salvo
