#pragma once

#include <algorithm>
#include <cstdint>
#include <salvo/flight/shot.hpp>

#include "game/render/daylight.hpp"
#include "game/render/pixel_field.hpp"
#include "game/render/streamed_image.hpp"

namespace salvo {

/// Draws liquids as one body with a surface. Each particle adds a bump to a field of density, and
/// the liquid is wherever that is above a level.
class LiquidLayer {
 public:
  /// A molten liquid gives its own light, so it is brightest inside, and has a dark skin and no
  /// foam.
  enum class Light : std::uint8_t { daylight, its_own };

  explicit LiquidLayer(Light light = Light::daylight) : light_(light) {}

  void begin(b2Vec2 size);
  /// For this frame, before any add(). `radius` is in window units.
  void prepare(GrainBrush& brush, Colour colour, float radius);

  /// Precondition: the brush's stamp reaches the screen.
  void add(const GrainBrush& brush, b2Vec2 centre, const Grain& grain) {
    density_.stamp(Bump(), centre, brush.stamp);
    const b2Vec2 reach(brush.stamp.reach(), brush.stamp.reach());
    if (colour_count_ > 1) nearest_.stamp(Claim{brush.colour}, centre, reach);
    if (const float foam = light_ == Light::its_own ? slag_of(grain) : foam_of(grain); foam > 0.03F)
      foam_.stamp(Bump{foam}, centre, reach);
    largest_radius_ = std::max(largest_radius_, brush.radius);
  }

  /// `scale` is the camera's. It does nothing if nothing was added.
  void present(Canvas& canvas, float scale);

  /// The box on screen that holds all of it. It is not valid if there is none.
  [[nodiscard]] b2AABB extent() const;
  /// Above zero if a body of liquid, and not a droplet, lies against a wall at this point.
  [[nodiscard]] float wetness_beside(b2Vec2 point, b2Vec2 outward) const;
  /// For what lies in the liquid that is nearest.
  [[nodiscard]] Colour tint_at(b2Vec2 point) const;

 private:
  /// From 0 to 1. Fast liquid is white where it is torn open, and has a few flecks inside, which
  /// show the current.
  static float foam_of(const Grain& grain) {
    constexpr float calm_m_s = 1;
    constexpr float white_m_s = 8;
    const float haste = std::min(
        (grain.velocity.LengthSquared() - calm_m_s * calm_m_s) / (white_m_s * white_m_s), 1.0F);
    const float torn = std::clamp(3 * (0.93F - grain.density), 0.0F, 1.0F);
    const float fleck = grain.id * 0x9E37'79B9U >> 28U == 0 ? std::min(3 * haste, 0.45F) : 0;
    return std::max(haste * torn, fleck);
  }
  /// From 0 to 1. It drifts with the particles, and there is less where they are on the move.
  static float slag_of(const Grain& grain) {
    return (grain.id * 0x9E37'79B9U >> 30U == 0 ? 0.9F : 0) / (1 + grain.velocity.LengthSquared());
  }

  PixelBox paint_row(int y, std::uint32_t* out);

  Light light_;
  PixelField density_;
  PixelField foam_;
  PixelField nearest_;  ///< Only needed, and only stamped, if there are several colours.
  pixels::ColourTable colours_;
  int colour_count_ = 0;
  float largest_radius_ = 0;
  Daylight daylight_;
  StreamedImage image_;
};

}  // namespace salvo
