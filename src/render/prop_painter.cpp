#include "render/prop_painter.hpp"

#include <algorithm>

#include "render/looks.hpp"
#include "render/surface_marks.hpp"

namespace salvo {
namespace {

/// In window units: below these a body is a plain quad, and has no pattern.
constexpr float smallest_outlined = 1.5F;
constexpr float smallest_patterned = 3;

/// A line along each side, brightest on those that face up, as if lit by the sky.
void paint_rim(Canvas& canvas, const Placement& box, float width, Colour colour, float dimmest) {
  const auto corners = box.corners(width / 2);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Vec2 from = corners.at(i);
    const b2Vec2 to = corners.at((i + 1) % corners.size());
    canvas.line(from, to, width, faded(colour, dimmest + std::max(heading_of(to - from).x, 0.0F)));
  }
}

void paint_fill(Canvas& canvas, const Placement& body, const BodyDef& def, const Look& look) {
  const float thickness = std::min(body.half.x, body.half.y);
  const float outline = std::min(0.25F * thickness, 1.5F);
  if (std::holds_alternative<Circle>(def.shape)) {
    canvas.disc(body.centre, thickness, look.edge, look.edge);
    canvas.disc(body.centre, thickness - outline, look.light, look.dark);
  } else if (def.is_terrain() || def.material == Material::glass) {
    canvas.polygon(body.corners(0), look.light, look.dark);
    paint_rim(canvas, body, std::min(def.is_terrain() ? 2.0F : 1.2F, thickness), look.edge,
              def.is_terrain() ? 0.2F : 0.6F);
  } else {
    canvas.polygon(body.corners(0), look.edge, look.edge);
    canvas.polygon(body.corners(outline), look.light, look.dark);
  }
}

void paint_prop(Canvas& canvas, const Camera& camera, const Prop& prop, Placement body,
                b2Vec2 watched, std::uint64_t index) {
  const BodyDef& def = *prop.def;
  Look look = look_of(def);
  const float thickness = std::min(body.half.x, body.half.y);
  if (std::max(body.half.x, body.half.y) < smallest_outlined) {
    canvas.quad(body.corners(std::min(thickness - 0.5F, 0.0F)),
                def.is_terrain() ? look.edge : look.light, look.dark);
    return;
  }
  // No two planks are quite the same shade, and all darken as they wear.
  if (!def.is_terrain())
    look.light = blend(look.light, look.dark, Random(index).between(0, 0.4F) + 0.5F * prop.wear());
  paint_fill(canvas, body, def, look);
  if (thickness < smallest_patterned) return;

  if (std::holds_alternative<Circle>(def.shape) && def.material != Material::target)
    body.half *= 0.7F;  // The square inside it.
  if (def.is_terrain()) {
    paint_veins(canvas, body, camera.scale(), Random(index, 1));
    return;
  }
  paint_pattern(canvas, body, def.material, heading_of(watched - body.centre), Random(index, 1));
  paint_cracks(canvas, body, def.material, prop.wear(), Random(index, 2));
}

void paint_debris(Canvas& canvas, const Camera& camera, const Debris& debris, float alpha) {
  constexpr float shrinking_ticks = 25;
  debris.for_each([&](const Debris::Piece& piece, const Pose& now, std::uint32_t slot) {
    const float radius_m =
        piece.radius_m * std::min(static_cast<float>(piece.ticks_left) / shrinking_ticks, 1.0F);
    const bool splinter = piece.material == Material::wood || piece.material == Material::glass;
    const Placement shard(camera, between(piece.previous, now, alpha),
                          radius_m * (splinter ? b2Vec2(2.2F, 0.8F) : b2Vec2(1.3F, 1.2F)));
    if (!shard.on_screen(camera)) return;
    const Look look = look_of(piece.material);
    const float lean = Random(slot).between(-0.5F, 0.5F);
    canvas.polygon(std::array{shard.across(-1, 0), shard.across(lean, -1), shard.across(1, lean),
                              shard.across(-lean, 0.8F)},
                   piece.material == Material::glass ? look.edge : look.light, look.dark);
  });
}

}  // namespace

void paint_props(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  const b2Vec2 watched = camera.to_screen(simulation.cannon().target());
  const auto props = simulation.props();
  for (std::size_t i = 0; i < props.size(); ++i) {
    const Prop& prop = props[i];
    if (prop.broken) continue;
    const Placement body(camera, prop.pose_at(alpha), half_size_of(prop.def->shape));
    if (!body.on_screen(camera)) continue;
    if (prop.def->material == Material::target) {
      canvas.sprite(Sprite::glow, body.centre, 3.2F * body.half.x,
                    faded(look_of(Material::target).dark, 0.7F));
    }
    paint_prop(canvas, camera, prop, body, watched, i);
  }
  paint_debris(canvas, camera, simulation.debris(), alpha);
}

}  // namespace salvo
