#include "game/render/terrain_painter.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/render/looks.hpp"
#include "game/render/scenery.hpp"
#include "game/render/strata.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

constexpr float masonry_side_m = 8;
constexpr int masonry_side_px = 320;
/// SDL's textures do not repeat, so a slab is drawn in cells that each lie within one copy.
constexpr float terrain_cell_m = 4;
/// In window units for each metre. Below this a texture would only shimmer.
constexpr float least_textured_scale = 4;

/// Courses of blocks, in greys. It tiles in both directions.
std::vector<Colour> masonry_pixels() {
  constexpr int block_width = 40;
  constexpr int block_height = 20;
  std::vector<Colour> pixels;
  pixels.reserve(std::size_t{masonry_side_px} * masonry_side_px);
  Random grit(3);
  for (int y = 0; y < masonry_side_px; ++y) {
    const int course = y / block_height;
    for (int x = 0; x < masonry_side_px; ++x) {
      const int along = (x + (course % 2) * block_width / 2 + 7) % masonry_side_px;
      float shade =
          Random(course, along / block_width).between(0.7F, 0.9F) + grit.between(-0.03F, 0.03F);
      if (y % block_height >= block_height - 2) shade += 0.1F;  // Its top edge catches the sky.
      if (y % block_height < 2 || along % block_width < 2) shade = 0.46F;
      pixels.push_back(blend(rgb(0), palette::white, shade));
    }
  }
  return pixels;
}

/// A convex polygon that can be cut by the sides of a box (Sutherland and Hodgman, 1974).
struct Cutting {
  static constexpr std::size_t most_corners = Polygon::max_corners + 4;

  std::array<b2Vec2, most_corners> corners{};
  std::size_t count = 0;

  /// Keeps what is at least `least` along `axis`.
  void keep(b2Vec2 axis, float least) {
    const Cutting whole = *this;
    count = 0;
    for (std::size_t i = 0; i < whole.count; ++i) {
      const b2Vec2 from = whole.corners.at(i);
      const b2Vec2 to = whole.corners.at((i + 1) % whole.count);
      const float here = b2Dot(from, axis) - least;
      const float there = b2Dot(to, axis) - least;
      if (here >= 0 && count < corners.size()) corners.at(count++) = from;
      if (here * there < 0 && count < corners.size())
        corners.at(count++) = from + here / (here - there) * (to - from);
    }
  }
};

Cutting part_within(std::span<const b2Vec2> corners, const b2AABB& box) {
  Cutting part{.count = corners.size()};
  std::ranges::copy(corners, part.corners.begin());
  part.keep({1, 0}, box.lowerBound.x);
  part.keep({0, 1}, box.lowerBound.y);
  part.keep({-1, 0}, -box.upperBound.x);
  part.keep({0, -1}, -box.upperBound.y);
  return part;
}

/// Zigzags between two lines, as in a truss.
void paint_bracing(Canvas& canvas, b2Vec2 from, b2Vec2 to, b2Vec2 across, float width,
                   Colour colour) {
  const float bays =
      std::clamp(std::round(b2Distance(from, to) / (1.2F * across.Length())), 1.0F, 80.0F);
  for (int bay = 0; bay < static_cast<int>(bays); ++bay) {
    const b2Vec2 start = from + static_cast<float>(bay) / bays * (to - from);
    const b2Vec2 end = start + 1 / bays * (to - from);
    bay % 2 == 0 ? canvas.line(start, end + across, width, colour)
                 : canvas.line(start + across, end, width, colour);
  }
}

}  // namespace

void TerrainPainter::begin(Canvas& canvas, const Camera& camera, const Scene& scene,
                           const b2AABB& stage) {
  canvas_ = &canvas;
  camera_ = &camera;
  const auto bodies =
      std::span(scene.bodies).first(Terrain::suits(scene) ? scene.bodies.size() : 0);
  if (backdrop_ == scene.shown_backdrop() && floor_y_ == stage.lowerBound.y &&
      gravity_ == scene.gravity && std::ranges::equal(bodies, bodies_))
    return;
  backdrop_ = scene.shown_backdrop();
  floor_y_ = stage.lowerBound.y;
  gravity_ = scene.gravity;
  bodies_.assign(bodies.begin(), bodies.end());
  terrain_ = Terrain(scene, floor_y_);
}

void TerrainPainter::paint_piers() {
  constexpr float width_m = 0.9F;
  const Colour colour = scenery_of(backdrop_).pier;
  const float scale = camera_->scale();
  canvas_->set_blend(Canvas::Blend::over);
  for (const Terrain::Pier& pier : terrain_.piers) {
    const b2Vec2 top = camera_->to_screen(pier.top - b2Vec2(width_m / 2, 0));
    const b2Vec2 foot(top.x, camera_->to_screen({0, pier.foot_y}).y);
    const b2Vec2 across(width_m * scale, 0);
    paint_bracing(*canvas_, top, foot, across, 0.08F * scale, colour);
    for (const float side : {0.0F, 1.0F})
      canvas_->line(top + side * across, foot + side * across, 0.15F * scale, colour);
  }
}

void TerrainPainter::paint() {
  canvas_->set_blend(Canvas::Blend::over);
  // The masses last, so that walls are set into the ground and not on it.
  for (const auto make : {Terrain::Make::girder, Terrain::Make::masonry, Terrain::Make::rock}) {
    for (const Terrain::Slab& slab : terrain_.slabs) {
      if (slab.make == make) make == Terrain::Make::girder ? paint_girder(slab) : paint_slab(slab);
    }
  }
  for (const Terrain::Face& face : terrain_.faces) paint_face(face);
  for (const Terrain::Face& face : terrain_.faces) {
    if (face.is_ground) paint_ground(face);
  }
}

SDL_Texture* TerrainPainter::texture_of(Terrain::Make make) {
  auto& texture = textures_.at(static_cast<std::size_t>(make));
  if (texture) return texture.get();
  const bool is_rock = make == Terrain::Make::rock;
  const int side = is_rock ? Strata::side_px : masonry_side_px;
  const std::vector<Colour> pixels =
      is_rock ? Strata::paint({rgb(0xE6E6EE), rgb(0x84849A), rgb(0x4A4A5E)}) : masonry_pixels();
  texture = make_texture(canvas_->renderer(), pixels.data(), side, side);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_NONE);
  return texture.get();
}

Colour TerrainPainter::tint_of(const Terrain::Slab& slab) const {
  const Scenery& scenery = scenery_of(backdrop_);
  const bool is_mass = std::min(box_round(slab.corners).GetExtents().x,
                                box_round(slab.corners).GetExtents().y) > 1.25F;
  const Colour usual = is_mass ? scenery.rock : scenery.wall;
  if (!slab.colour) return usual;
  // A dark colour is taken as a shade of the world's own rock, and a bright one as paint.
  const Colour own = rgb(*slab.colour);
  return blend(usual, own, (static_cast<float>(std::max({own.r, own.g, own.b})) - 70) / 70);
}

void TerrainPainter::paint_slab(const Terrain::Slab& slab) {
  const bool is_textured = camera_->scale() >= least_textured_scale;
  SDL_Texture* const texture = is_textured ? texture_of(slab.make) : nullptr;
  const float side_m = slab.make == Terrain::Make::rock ? Strata::side_m : masonry_side_m;
  const Colour tint = blend(tint_of(slab), rgb(0), is_textured ? 0 : 0.25F);
  const auto paint_part = [&](const b2AABB& cell) {
    const Cutting part = part_within(slab.corners, cell);
    const b2Vec2 middle = 1 / side_m * cell.GetCenter();
    std::array<SDL_Vertex, Cutting::most_corners> vertices{};
    for (std::size_t i = 0; i < part.count; ++i) {
      const b2Vec2 point = part.corners.at(i);
      const b2Vec2 place = camera_->to_screen(point);
      // It darkens with depth, so that what stands on it stands out.
      const float depth = 0.8F * std::clamp((floor_y_ + 4 - point.y) / 12, 0.0F, 1.0F);
      vertices.at(i) = {{place.x, place.y},
                        blend(tint, palette::night, depth),
                        {std::clamp(point.x / side_m - std::floor(middle.x), 0.0F, 1.0F),
                         std::clamp(point.y / side_m - std::floor(middle.y), 0.0F, 1.0F)}};
    }
    if (part.count >= 3) canvas_->fan(std::span(vertices).first(part.count), texture);
  };
  const b2AABB whole = box_round(slab.corners);
  const b2AABB shown{b2Max(whole.lowerBound, camera_->visible().lowerBound),
                     b2Min(whole.upperBound, camera_->visible().upperBound)};
  if (!shown.IsValid()) return;
  if (!is_textured) return paint_part(shown);
  const auto cell_at = [](float place_m) {
    return static_cast<int>(std::floor(place_m / terrain_cell_m));
  };
  for (int row = cell_at(shown.lowerBound.y); row <= cell_at(shown.upperBound.y); ++row) {
    for (int column = cell_at(shown.lowerBound.x); column <= cell_at(shown.upperBound.x);
         ++column) {
      const b2Vec2 corner =
          terrain_cell_m * b2Vec2(static_cast<float>(column), static_cast<float>(row));
      paint_part({corner, corner + b2Vec2(terrain_cell_m, terrain_cell_m)});
    }
  }
}

/// Precondition: it is a box, whose first side is a long one.
void TerrainPainter::paint_girder(const Terrain::Slab& slab) {
  std::array<b2Vec2, 4> corners{};
  std::ranges::transform(slab.corners, corners.begin(),
                         [&](b2Vec2 point) { return camera_->to_screen(point); });
  const Colour paint = slab.colour && std::max(rgb(*slab.colour).r, rgb(*slab.colour).b) > 130
                           ? rgb(*slab.colour)
                           : scenery_of(backdrop_).girder;
  const Colour web = blend(paint, palette::night, 0.62F);
  canvas_->polygon(corners, web, web);
  const b2Vec2 across = corners[3] - corners[0];
  const float flange = 0.2F * across.Length();
  paint_bracing(*canvas_, corners[0], corners[1], across, 0.7F * flange,
                blend(paint, palette::night, 0.2F));
  for (const float side : {0.1F, 0.9F})
    canvas_->line(corners[0] + side * across, corners[1] + side * across, flange, paint);
}

void TerrainPainter::paint_face(const Terrain::Face& face) {
  const Terrain::Slab& slab = terrain_.slabs[face.slab];
  if (slab.make == Terrain::Make::girder) return;
  const float upward = heading_of(face.from - face.to).x;
  const Colour lit = blend(tint_of(slab), palette::white, 0.35F);
  canvas_->line(camera_->to_screen(face.from), camera_->to_screen(face.to), 1.5F,
                upward > 0.3F ? lit : faded(palette::night, 0.7F));
}

void TerrainPainter::paint_ground(const Terrain::Face& face) {
  constexpr float step_m = 0.3F;
  const Turf turf = scenery_of(backdrop_).turf;
  const float scale = camera_->scale();
  const b2AABB view = camera_->visible();
  const float left = std::max(face.to.x, view.lowerBound.x);
  const float right = std::min(face.from.x, view.upperBound.x);
  if (left >= right || scale < least_textured_scale) return;
  const auto at = [&](float x, float down_m) {
    const float y = std::lerp(face.to.y, face.from.y, (x - face.to.x) / (face.from.x - face.to.x));
    return camera_->to_screen({x, y - down_m});
  };
  canvas_->quad({at(left, 0.25F), at(right, 0.25F), at(right, 0.9F), at(left, 0.9F)},
                faded(palette::night, 0.45F), faded(palette::night, 0));
  if (terrain_.slabs[face.slab].make == Terrain::Make::masonry) {
    canvas_->quad({at(left, 0), at(right, 0), at(right, 0.32F), at(left, 0.32F)},
                  blend(tint_of(terrain_.slabs[face.slab]), palette::white, 0.45F),
                  tint_of(terrain_.slabs[face.slab]));
    return;
  }
  for (auto step = static_cast<std::int64_t>(std::floor(left / step_m));
       static_cast<float>(step) * step_m < right; ++step) {
    const auto noise = [step](std::int64_t ahead, std::uint64_t stream) {
      return Random(static_cast<std::uint64_t>(step + ahead), stream).between(0, 1);
    };
    const float from = std::max(static_cast<float>(step) * step_m, left);
    const float to = std::min(static_cast<float>(step + 1) * step_m, right);
    canvas_->quad({at(from, 0), at(to, 0), at(to, 0.26F + 0.2F * noise(1, 0)),
                   at(from, 0.26F + 0.2F * noise(0, 0))},
                  turf.top, turf.root);
    if (const float height_m = 0.36F * noise(0, 1) - 0.1F; turf.has_blades && height_m > 0.05F) {
      canvas_->ribbon(
          std::array{RibbonPoint{at((from + to) / 2, 0), std::max(0.07F * scale, 1.0F), turf.top},
                     RibbonPoint{at(from + step_m * noise(0, 2), -height_m), 0.5F, turf.top}});
    }
  }
}

}  // namespace salvo
