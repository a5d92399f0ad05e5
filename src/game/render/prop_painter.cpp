#include "game/render/prop_painter.hpp"

#include <algorithm>

#include "game/render/looks.hpp"
#include "game/render/sentry_painter.hpp"
#include "game/render/surface_marks.hpp"
#include "game/render/terrain.hpp"

namespace salvo {
namespace {

/// In window units: below these a body is a plain quad, and has no pattern.
constexpr float smallest_outlined = 1.5F;
constexpr float smallest_patterned = 3;
/// Among more bodies than this, small boxes are plain quads too: two triangles, and not thirty.
constexpr std::size_t crowd_bodies = 800;
constexpr float smallest_detailed_in_crowd = 10;

/// A line along each side, brightest on those that face up, as if lit by the sky.
void paint_rim(Canvas& canvas, const Placement& box, float width, Colour colour, float dimmest) {
  const auto corners = box.corners(width / 2);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Vec2 from = corners.at(i);
    const b2Vec2 to = corners.at((i + 1) % corners.size());
    canvas.line(from, to, width, faded(colour, dimmest + std::max(heading_of(to - from).x, 0.0F)));
  }
}

void paint_pieces(Canvas& canvas, const Placement& body, const Shape& shape, const Look& look,
                  float outline) {
  const float scale = body.half.x / half_size_of(shape).x;
  const auto on_screen = [&](b2Vec2 corner) {
    return body.at(scale * corner.x, -scale * corner.y);
  };
  const auto pieces = pieces_of(shape);
  // Shading each piece by itself would show the cuts.
  const Colour flat = blend(look.light, look.dark, 0.4F);
  for (const Polygon& piece : pieces) {
    std::array<b2Vec2, Polygon::max_corners> corners{};
    std::ranges::transform(piece.corners(), corners.begin(), on_screen);
    canvas.polygon(std::span(corners).first(piece.count), pieces.size() > 1 ? flat : look.light,
                   pieces.size() > 1 ? flat : look.dark);
    for (std::size_t i = 0; pieces.size() > 1 && i < piece.count; ++i)
      canvas.line(corners.at(i), corners.at((i + 1) % piece.count), 1, flat);  // Hides the seam.
  }
  const auto corners = corners_of(shape);
  for (std::size_t i = 0; i < corners.size(); ++i)
    canvas.line(on_screen(corners[i]), on_screen(corners[(i + 1) % corners.size()]), outline,
                look.edge);
}

void paint_fill(Canvas& canvas, const Placement& body, const BodyDef& def, Finish finish,
                const Look& look) {
  const float thickness = std::min(body.half.x, body.half.y);
  const float outline = std::min(0.25F * thickness, 1.5F);
  if (std::holds_alternative<Circle>(def.shape)) {
    canvas.disc(body.centre, thickness, look.edge, look.edge);
    canvas.disc(body.centre, thickness - outline, look.light, look.dark);
  } else if (!corners_of(def.shape).empty()) {
    paint_pieces(canvas, body, def.shape, look, outline);
  } else if (def.is_terrain() || finish == Finish::glassy) {
    canvas.polygon(body.corners(0), look.light, look.dark);
    paint_rim(canvas, body, std::min(def.is_terrain() ? 2.0F : 1.2F, thickness), look.edge,
              def.is_terrain() ? 0.2F : 0.6F);
  } else {
    canvas.polygon(body.corners(0), look.edge, look.edge);
    canvas.polygon(body.corners(outline), look.light, look.dark);
  }
}

void paint_body(Canvas& canvas, const Camera& camera, const BodyDef& def,
                const MaterialDef& material, const Pose& pose, float wear, float charring,
                const Expression& expression, std::uint64_t index, std::size_t total) {
  Placement body(camera, pose, half_size_of(def.shape));
  if (!body.on_screen(camera)) return;
  if (expression.mood == Expression::Mood::flinching) {  // It ducks.
    body.centre = body.at(0, 0.14F * body.half.y);
    body.half = {1.06F * body.half.x, 0.86F * body.half.y};
  }
  Look look = charred(look_of(def, material), charring);
  const bool glows = material.finish == Finish::glowing;
  if (glows) canvas.sprite(Sprite::glow, body.centre, 3.2F * body.half.x, faded(look.dark, 0.7F));
  const float thickness = std::min(body.half.x, body.half.y);
  if (std::max(body.half.x, body.half.y) < smallest_outlined) {
    canvas.quad(body.corners(std::min(thickness - 0.5F, 0.0F)),
                def.is_terrain() ? look.edge : look.light, look.dark);
    return;
  }
  const bool in_crowd =
      total > crowd_bodies && std::max(body.half.x, body.half.y) < smallest_detailed_in_crowd;
  if (in_crowd && std::holds_alternative<Box>(def.shape) && !glows) {
    canvas.quad(body.corners(std::min(0.5F, 0.2F * thickness)), look.light, look.dark);
    return;
  }
  // No two planks are quite the same shade, and all darken as they wear.
  if (!def.is_terrain())
    look.light = blend(look.light, look.dark, Random(index).between(0, 0.4F) + 0.5F * wear);
  paint_fill(canvas, body, def, material.finish, look);
  if (thickness < smallest_patterned || std::holds_alternative<Freeform>(def.shape)) return;

  if (std::holds_alternative<Circle>(def.shape) && material.pattern != Pattern::eye)
    body.half *= 0.7F;  // The square inside it.
  if (std::holds_alternative<Polygon>(def.shape)) {
    // Marks are laid out on a box, so it is shrunk to one that is surely inside.
    b2Vec2 half = half_size_of(def.shape);
    const auto fits = [&] {
      return reaches(def.shape, half, 0) && reaches(def.shape, -half, 0) &&
             reaches(def.shape, {half.x, -half.y}, 0) && reaches(def.shape, {-half.x, half.y}, 0);
    };
    while (!fits() && half.y * camera.scale() >= smallest_patterned) half *= 0.8F;
    if (!fits()) return;
    body.half = camera.scale() * half;
  }
  if (def.is_terrain()) {
    paint_veins(canvas, body, camera.scale(), Random(index, 1));
    return;
  }
  paint_pattern(canvas, body, material, Random(index, 1));
  paint_cracks(canvas, body, material, wear, Random(index, 2));
  if (material.pattern == Pattern::eye)
    paint_sentry(canvas, body, def, look.edge, expression, index);
}

void paint_debris(Canvas& canvas, const Camera& camera, const Debris& debris,
                  const Materials& materials, float alpha) {
  constexpr float shrinking_ticks = 25;
  debris.for_each([&](const Debris::Piece& piece, const Pose& now, std::uint32_t slot) {
    const float radius_m =
        piece.radius_m * std::min(static_cast<float>(piece.ticks_left) / shrinking_ticks, 1.0F);
    const MaterialDef& material = materials[piece.material];
    const bool splinter = material.debris == DebrisShape::splinters;
    const Placement shard(camera, between(piece.previous, now, alpha),
                          radius_m * (splinter ? b2Vec2(2.2F, 0.8F) : b2Vec2(1.3F, 1.2F)));
    if (!shard.on_screen(camera)) return;
    const Look look = charred(look_of(material), piece.charring);
    const float lean = Random(slot).between(-0.5F, 0.5F);
    canvas.polygon(std::array{shard.across(-1, 0), shard.across(lean, -1), shard.across(1, lean),
                              shard.across(-lean, 0.8F)},
                   material.finish == Finish::glassy ? look.edge : look.light, look.dark);
  });
}

}  // namespace

void paint_props(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  const bool has_terrain = Terrain::suits(simulation.scene());
  const auto props = simulation.props();
  for (std::size_t i = 0; i < props.size(); ++i) {
    const Prop& prop = props[i];
    const bool is_tank = simulation.duel() != nullptr && simulation.duel()->is_tank(i);
    if (prop.broken || prop.is_meshed || is_tank || (has_terrain && Terrain::takes(*prop.def)))
      continue;
    const bool has_face = prop.material->pattern == Pattern::eye && props.size() <= crowd_bodies;
    paint_body(canvas, camera, *prop.def, *prop.material, prop.pose_at(alpha), prop.wear(),
               prop.charring, has_face ? expression_of(i, simulation) : Expression(), i,
               props.size());
  }
  paint_debris(canvas, camera, simulation.debris(), simulation.scene().materials, alpha);
}

void paint_built_bodies(Canvas& canvas, const Camera& camera, const Scene& scene) {
  const std::vector<BodyDef>& bodies = scene.bodies;
  const bool has_terrain = Terrain::suits(scene);
  canvas.set_blend(Canvas::Blend::over);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (scene.is_fixed_earth(bodies[i]) || (has_terrain && Terrain::takes(bodies[i]))) continue;
    paint_body(canvas, camera, bodies[i], scene.materials[bodies[i].material],
               {bodies[i].position, to_radians(bodies[i].angle_deg)}, 0, 0, {}, i, bodies.size());
  }
}

}  // namespace salvo
