#pragma once

#include <box2d/b2_math.h>

#include <span>
#include <vector>

#include "game/render/palette.hpp"
#include "game/render/sprites.hpp"

namespace salvo {

/// A point along a ribbon.
struct RibbonPoint {
  b2Vec2 position;
  float half_width;
  Colour colour;
};

/// Draws smooth-edged shapes in window units. Triangles are collected and handed to SDL in one call
/// for each run of shapes that share a texture and a blend mode, so draw like with like.
class Canvas {
 public:
  enum class Blend : std::uint8_t { opaque, over, add };

  explicit Canvas(SDL_Renderer& renderer);

  /// Starts a frame. `pixel_ratio` is pixels for each window unit.
  void begin(float pixel_ratio);
  void set_blend(Blend blend);
  void flush();

  /// Hard-edged. Corners go round the quad; the first two take the first colour.
  void quad(const std::array<b2Vec2, 4>& corners, Colour first, Colour second);
  /// Hard-edged and upright.
  void rectangle(b2Vec2 top_left, b2Vec2 bottom_right, Colour top, Colour bottom);
  /// Hard-edged and convex. The texture may be null, and keeps its own blend mode.
  void fan(std::span<const SDL_Vertex> corners, SDL_Texture* texture);
  /// Convex, shaded from its highest point on screen to its lowest.
  void polygon(std::span<const b2Vec2> corners, Colour top, Colour bottom);
  /// As polygon(). Unlike a sprite, it is sharp at any size and shares a batch with other shapes.
  void disc(b2Vec2 centre, float radius, Colour top, Colour bottom);
  /// An outline, fading to both sides.
  void circle(b2Vec2 centre, float radius, float half_width, Colour colour);
  void line(b2Vec2 from, b2Vec2 to, float width, Colour colour);
  /// Brightest along its middle and fading to its sides.
  void ribbon(std::span<const RibbonPoint> points);
  /// `axis` is the unit direction of the sprite's x, along which it is `stretch` times as long.
  void sprite(Sprite sprite, b2Vec2 centre, float radius, Colour colour, b2Vec2 axis = {1, 0},
              float stretch = 1);

  [[nodiscard]] SDL_Renderer& renderer() const { return renderer_; }
  [[nodiscard]] float pixel_ratio() const { return pixel_ratio_; }

 private:
  /// Makes ready for a shape, and gives the index that its first vertex will have.
  int start_shape(SDL_Texture* texture);
  void add_vertex(b2Vec2 position, Colour colour, SDL_FPoint uv = {0, 0}) {
    vertices_.push_back({{position.x, position.y}, colour, uv});
  }
  void add_quad(int a, int b, int c, int d) { indices_.insert(indices_.end(), {a, b, c, a, c, d}); }

  SDL_Renderer& renderer_;
  SpriteSheet sprites_;
  float pixel_ratio_ = 1;
  Blend blend_ = Blend::over;
  SDL_Texture* texture_ = nullptr;
  std::vector<SDL_Vertex> vertices_;
  std::vector<int> indices_;
};

/// The unit vector along `vector`, or +x if it has no length.
inline b2Vec2 heading_of(b2Vec2 vector) {
  return vector.Normalize() > 0 ? vector : b2Vec2(1, 0);
}

}  // namespace salvo
