#pragma once

#include <algorithm>

#include "game/render/camera.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

/// Draws under the panels, at places given in metres. Widths and radii are in window units.
class Pen {
 public:
  explicit Pen(const Camera& camera) : camera_(camera) {}

  void line(b2Vec2 from, b2Vec2 to, Colour colour, float width = 1.5F) const {
    list_.AddLine(at(from), at(to), packed(colour), width);
  }
  void dashes(b2Vec2 from, b2Vec2 to, Colour colour) const {
    const int count =
        static_cast<int>(std::clamp(b2Distance(from, to) * scale() / 12, 1.0F, 200.0F));
    const b2Vec2 step = 1 / static_cast<float>(count) * (to - from);
    for (int i = 0; i < count; ++i, from += step) line(from, from + 0.55F * step, colour);
  }
  void disc(b2Vec2 centre, float radius, Colour colour) const {
    list_.AddCircleFilled(at(centre), radius, packed(colour));
  }
  void dot(b2Vec2 centre, float radius, Colour colour) const {
    disc(centre, radius + 1.5F, palette::night);
    disc(centre, radius, colour);
  }
  void ring(b2Vec2 centre, float radius, Colour colour, float width = 1.5F) const {
    list_.AddCircle(at(centre), radius, packed(colour), 0, width);
  }
  void frame(const b2AABB& box, Colour colour, float width = 1) const {
    list_.AddRect(at({box.lowerBound.x, box.upperBound.y}),
                  at({box.upperBound.x, box.lowerBound.y}), packed(colour), 0, 0, width);
  }
  /// On a dark ground, with `point` at its top left.
  void label(b2Vec2 point, std::string_view words, Colour colour) const {
    const ImVec2 corner = at(point);
    list_.AddRectFilled(
        corner, {corner.x + text_width(words, Font::small) + scaled(12), corner.y + scaled(21)},
        packed(faded(palette::night, 0.85F)), scaled(4));
    text_at(list_, {corner.x + scaled(6), corner.y + scaled(3)}, 0, words, colour, Font::small);
  }

  [[nodiscard]] float scale() const { return camera_.scale(); }

 private:
  [[nodiscard]] ImVec2 at(b2Vec2 world) const {
    return {camera_.to_screen(world).x, camera_.to_screen(world).y};
  }

  const Camera& camera_;
  ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
};

}  // namespace salvo
