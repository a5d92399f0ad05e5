#include "game/ui/miniature.hpp"

#include "game/render/fill_painter.hpp"
#include "game/render/looks.hpp"
#include "game/render/placement.hpp"
#include "game/render/scenery.hpp"
#include "support/random.hpp"
#include "world/sim/emitters.hpp"

namespace salvo {
namespace {

void draw_miniature_region(const Region& region, Colour colour, const Camera& camera,
                           const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (region.is_stroke()) {
    // Piece by piece, since one wide path would have spikes at its corners.
    const float width = region.stroke_width_m * camera.scale();
    ImVec2 before;
    for (const b2Vec2& point : region.points) {
      const ImVec2 at(area.low.x + camera.to_screen(point).x,
                      area.low.y + camera.to_screen(point).y);
      list.AddCircleFilled(at, width / 2, packed(colour));
      if (&point != region.points.data()) list.AddLine(before, at, packed(colour), width);
      before = at;
    }
    return;
  }
  for_each_column_of(region, camera, [&](b2Vec2 top_left, b2Vec2 bottom_right) {
    list.AddRectFilled({area.low.x + top_left.x, area.low.y + top_left.y},
                       {area.low.x + bottom_right.x, area.low.y + bottom_right.y}, packed(colour));
  });
}

/// Roughly, and as if it met nothing.
b2Vec2 position_after(float time_s, Emission shot, const Scene& scene) {
  const int steps = scene.fields.wells.empty() ? 1 : 8;
  const float step_s = time_s / static_cast<float>(steps);
  for (int step = 0; step < steps; ++step) {
    shot.position += 0.5F * step_s * shot.velocity;
    shot.velocity += step_s * (scene.gravity + scene.fields.pull_at(shot.position));
    shot.position += 0.5F * step_s * shot.velocity;
  }
  return shot.position;
}

void draw_miniature_body(const BodyDef& body, std::size_t copy, const Camera& camera,
                         const Area& area, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Placement place(camera, {body.position_of(copy), to_radians(body.angle_deg)},
                  half_size_of(body.shape));
  place.centre += b2Vec2(area.low.x, area.low.y);
  const auto line_to = [&](b2Vec2 point) { list.PathLineTo({point.x, point.y}); };
  if (std::holds_alternative<Circle>(body.shape))
    list.AddCircleFilled({place.centre.x, place.centre.y}, place.half.x, colour);
  if (std::holds_alternative<Box>(body.shape)) {
    for (const b2Vec2 corner : place.corners(0)) line_to(corner);
    list.PathFillConvex(colour);
  }
  for (const Polygon& piece : pieces_of(body.shape)) {
    for (const b2Vec2 corner : piece.corners())
      line_to(place.at(camera.scale() * corner.x, -camera.scale() * corner.y));
    list.PathFillConvex(colour);
  }
}

}  // namespace

void draw_miniature(const Scene& scene, const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(area.low, area.high, true);
  const auto& sky = scenery_of(scene.shown_backdrop()).sky;
  const ImU32 zenith = packed(blend(sky[3].colour, sky[4].colour, 0.5F));
  const ImU32 horizon =
      packed(scene.shown_backdrop() == Backdrop::space ? sky[3].colour
                                                       : blend(sky[1].colour, sky[2].colour, 0.6F));
  list.AddRectFilledMultiColor(area.low, area.high, zenith, zenith, horizon, horizon);
  Camera camera;
  camera.set_viewport({area.width(), area.height()});
  camera.frame(opening_view(scene));
  const auto on_card = [&](b2Vec2 point) {
    return ImVec2(area.low.x + point.x, area.low.y + point.y);
  };
  const Look earth = look_of(scene.materials[scene.materials.earth().value_or(no_material)]);
  for (const FillDef& fill : scene.fills)
    draw_miniature_region(fill, colour_of(scene.projectiles, fill.projectile), camera, area);
  for (const GroundDef& ground : scene.grounds)
    draw_miniature_region(ground,
                          std::array{earth.light, rock_look.light, earth.edge}.at(
                              static_cast<std::size_t>(ground.kind)),
                          camera, area);
  for (const BodyDef& body : scene.bodies) {
    const Colour colour =
        body.is_terrain() && !body.colour
            ? blend(scenery_of(scene.shown_backdrop()).rock, palette::night, 0.55F)
            : look_of(body, scene.materials[body.material]).light;
    for (std::size_t copy = 0; copy < body.copies(); ++copy)
      draw_miniature_body(body, copy, camera, area, packed(colour));
  }
  for (const JointDef& joint : scene.joints) {
    list.AddLine(on_card(camera.to_screen(joint.anchors[0])),
                 on_card(camera.to_screen(joint.anchors[1])), packed(palette::muted));
  }
  for (const PlacedShot& shot : scene.placed_shots) {
    list.AddCircleFilled(on_card(camera.to_screen(shot.position)),
                         scene.projectiles[shot.projectile].radius_m * camera.scale(),
                         packed(colour_of(scene.projectiles, shot.projectile)));
  }
  Random random(1);
  const float longest_s = scene.gravity == b2Vec2(0, 0) ? 6 : 2.5F;
  for (const EmitterDef& emitter : scene.emitters) {
    // A sample of where its shots would be, if they met nothing.
    for (std::size_t i = 0; i < 240 / scene.emitters.size(); ++i) {
      const float age_s =
          random.between(0, std::min(scene.projectiles[emitter.projectile].lifetime_s, longest_s));
      const Emission shot = emit_from(emitter, -emitter.spin_deg_s * age_s, Random(random.bits()));
      const ImVec2 dot = on_card(camera.to_screen(position_after(age_s, shot, scene)));
      list.AddRectFilled(dot, {dot.x + 1.5F, dot.y + 1.5F},
                         packed(colour_of(scene.projectiles, emitter.projectile)));
    }
  }
  list.PopClipRect();
}

}  // namespace salvo
