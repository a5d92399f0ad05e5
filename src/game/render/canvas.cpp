#include "game/render/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// Batches end at about this size, so that the buffers need never grow.
constexpr std::size_t batch_vertices = 32'768;
constexpr std::size_t max_sides = 64;

/// Enough that a circle strays less than a quarter of a pixel from round.
std::size_t sides_for(float radius) {
  return static_cast<std::size_t>(
      std::clamp<float>(4.5F * std::sqrt(std::max(radius, 0.0F)), 5, max_sides));
}

b2Vec2 spoke(std::size_t index, std::size_t sides) {
  return b2Rot(2 * b2_pi * static_cast<float>(index) / static_cast<float>(sides)).GetXAxis();
}

}  // namespace

Canvas::Canvas(SDL_Renderer& renderer) : renderer_(renderer), sprites_(renderer) {
  vertices_.reserve(batch_vertices + 1024);
  indices_.reserve(6 * batch_vertices);
}

void Canvas::begin(float pixel_ratio) {
  pixel_ratio_ = pixel_ratio;
  SDL_RenderSetScale(&renderer_, pixel_ratio, pixel_ratio);
}

void Canvas::set_blend(Blend blend) {
  if (blend != blend_) flush();
  blend_ = blend;
}

void Canvas::flush() {
  if (!indices_.empty()) {
    constexpr std::array modes{SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD};
    const SDL_BlendMode mode = modes.at(static_cast<std::size_t>(blend_));
    SDL_SetRenderDrawBlendMode(&renderer_, mode);
    SDL_SetTextureBlendMode(sprites_.texture(), mode);
    SDL_RenderGeometry(&renderer_, texture_, vertices_.data(), static_cast<int>(vertices_.size()),
                       indices_.data(), static_cast<int>(indices_.size()));
  }
  vertices_.clear();
  indices_.clear();
}

int Canvas::start_shape(SDL_Texture* texture) {
  if (texture != texture_ || vertices_.size() > batch_vertices) flush();
  texture_ = texture;
  return static_cast<int>(vertices_.size());
}

void Canvas::quad(const std::array<b2Vec2, 4>& corners, Colour first, Colour second) {
  const int base = start_shape(nullptr);
  for (std::size_t i = 0; i < corners.size(); ++i)
    add_vertex(corners.at(i), i < 2 ? first : second);
  add_quad(base, base + 1, base + 2, base + 3);
}

void Canvas::rectangle(b2Vec2 top_left, b2Vec2 bottom_right, Colour top, Colour bottom) {
  quad({top_left, {bottom_right.x, top_left.y}, bottom_right, {top_left.x, bottom_right.y}}, top,
       bottom);
}

void Canvas::fan(std::span<const SDL_Vertex> corners, SDL_Texture* texture) {
  const int base = start_shape(texture);
  vertices_.insert(vertices_.end(), corners.begin(), corners.end());
  for (int i = 2; i < std::ssize(corners); ++i)
    indices_.insert(indices_.end(), {base, base + i - 1, base + i});
}

void Canvas::polygon(std::span<const b2Vec2> corners, Colour top, Colour bottom) {
  const int count = static_cast<int>(corners.size());
  if (count < 3) return;
  const auto [highest, lowest] = std::minmax_element(corners.begin(), corners.end(),
                                                     [](b2Vec2 a, b2Vec2 b) { return a.y < b.y; });
  const float height = std::max(lowest->y - highest->y, 1e-3F);
  float area = 0;
  for (int i = 1; i + 1 < count; ++i)
    area += b2Cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
  const float half_pixel_outward = (area > 0 ? -0.5F : 0.5F) / pixel_ratio_;

  // Each corner is a solid vertex half a pixel inside and a clear one half a pixel outside.
  const int base = start_shape(nullptr);
  b2Vec2 normal_before = heading_of(corners[0] - corners[count - 1]).Skew();
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    const b2Vec2 normal = heading_of(corners[next] - corners[i]).Skew();
    const float mitre = 1 / std::max(1 + b2Dot(normal, normal_before), 0.25F);
    const b2Vec2 outward = half_pixel_outward * mitre * (normal + normal_before);
    const Colour colour = blend(top, bottom, (corners[i].y - highest->y) / height);
    add_vertex(corners[i] - outward, colour);
    add_vertex(corners[i] + outward, faded(colour, 0));
    add_quad(base + 2 * i, base + 2 * i + 1, base + 2 * next + 1, base + 2 * next);
    if (i >= 2) indices_.insert(indices_.end(), {base, base + 2 * i - 2, base + 2 * i});
    normal_before = normal;
  }
}

void Canvas::disc(b2Vec2 centre, float radius, Colour top, Colour bottom) {
  std::array<b2Vec2, max_sides> rim;
  const std::size_t sides = sides_for(radius);
  for (std::size_t i = 0; i < sides; ++i) rim.at(i) = centre + radius * spoke(i, sides);
  polygon(std::span(rim).first(sides), top, bottom);
}

void Canvas::circle(b2Vec2 centre, float radius, float half_width, Colour colour) {
  std::array<RibbonPoint, max_sides + 1> rim;
  const std::size_t sides = sides_for(radius);
  for (std::size_t i = 0; i <= sides; ++i)
    rim.at(i) = {centre + radius * spoke(i, sides), half_width, colour};
  ribbon(std::span(rim).first(sides + 1));
}

void Canvas::line(b2Vec2 from, b2Vec2 to, float width, Colour colour) {
  const float pixel = 1 / pixel_ratio_;
  if (width <= 1.5F * pixel) {
    const Colour thinned = faded(colour, width / pixel);
    const float half_width = std::max(width, pixel);
    ribbon(
        std::array{RibbonPoint{from, half_width, thinned}, RibbonPoint{to, half_width, thinned}});
    return;
  }
  const b2Vec2 side = 0.5F * width * heading_of(to - from).Skew();
  polygon(std::array{from + side, to + side, to - side, from - side}, colour, colour);
}

void Canvas::ribbon(std::span<const RibbonPoint> points) {
  if (points.size() < 2) return;
  int at = start_shape(nullptr);
  for (std::size_t i = 0; i < points.size(); ++i, at += 3) {
    const RibbonPoint& point = points[i];
    const b2Vec2 along =
        points[std::min(i + 1, points.size() - 1)].position - points[i == 0 ? 0 : i - 1].position;
    const b2Vec2 side = point.half_width * heading_of(along).Skew();
    add_vertex(point.position + side, faded(point.colour, 0));
    add_vertex(point.position, point.colour);
    add_vertex(point.position - side, faded(point.colour, 0));
    if (i == 0) continue;
    add_quad(at - 3, at - 2, at + 1, at);
    add_quad(at - 2, at - 1, at + 2, at + 1);
  }
}

void Canvas::sprite(Sprite sprite, b2Vec2 centre, float radius, Colour colour, b2Vec2 axis,
                    float stretch) {
  const auto [uv, padding] = SpriteSheet::cell(sprite, 2 * radius * pixel_ratio_);
  const b2Vec2 x = radius * padding * stretch * axis;
  const b2Vec2 y = radius * padding * axis.Skew();
  const int base = start_shape(sprites_.texture());
  add_vertex(centre - x - y, colour, {uv.x, uv.y});
  add_vertex(centre + x - y, colour, {uv.x + uv.w, uv.y});
  add_vertex(centre + x + y, colour, {uv.x + uv.w, uv.y + uv.h});
  add_vertex(centre - x + y, colour, {uv.x, uv.y + uv.h});
  add_quad(base, base + 1, base + 2, base + 3);
}

}  // namespace salvo
