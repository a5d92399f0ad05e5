#include "game/ui/level_picker.hpp"

#include "game/render/looks.hpp"
#include "game/render/placement.hpp"
#include "game/ui/widgets.hpp"
#include "platform/page.hpp"
#include "support/random.hpp"
#include "world/sim/emitters.hpp"

namespace salvo {
namespace {

/// In columns of one unit.
void draw_miniature_fill(const Scene& scene, const FillDef& fill, const Camera& camera,
                         const Area& area) {
  const b2Vec2 low = camera.to_screen(fill.area.lowerBound);
  const auto first = static_cast<int>(std::max(low.x, 0.0F));
  const auto last =
      static_cast<int>(std::min(camera.to_screen(fill.area.upperBound).x, area.width()));
  for (int column = first; column <= last; ++column) {
    const auto x = static_cast<float>(column);
    const float top = camera.to_screen({0, fill.top_at(camera.to_world({x, 0}).x)}).y;
    ImGui::GetWindowDrawList()->AddRectFilled({area.low.x + x, area.low.y + top},
                                              {area.low.x + x + 1, area.low.y + low.y},
                                              packed(colour_of(scene, fill.projectile)));
  }
}

/// Roughly, and as if it met nothing.
b2Vec2 position_after(float time_s, Emission shot, const Scene& scene) {
  const int steps = scene.fields.wells.empty() ? 1 : 8;
  const float step_s = time_s / static_cast<float>(steps);
  for (int step = 0; step < steps; ++step) {
    shot.position += 0.5F * step_s * shot.velocity;
    shot.velocity += step_s * (scene.gravity + pull_at(scene.fields, shot.position));
    shot.position += 0.5F * step_s * shot.velocity;
  }
  return shot.position;
}

void draw_miniature(const Scene& scene, const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(area.low, area.high, true);
  const ImU32 zenith = packed(rgb(0x221F4C));
  const ImU32 horizon = packed(rgb(scene.is_in_space() ? 0x2F2A5C : 0x8F4F7A));
  list.AddRectFilledMultiColor(area.low, area.high, zenith, zenith, horizon, horizon);
  Camera camera;
  camera.set_viewport({area.width(), area.height()}, 0);
  b2AABB view = opening_view(scene);
  view.lowerBound +=
      b2Vec2(4, 4);  // Less of the empty ground, which the weapon bar covers in play.
  camera.frame(view);
  const auto on_card = [&](b2Vec2 point) {
    return ImVec2(area.low.x + point.x, area.low.y + point.y);
  };
  for (const FillDef& fill : scene.fills) draw_miniature_fill(scene, fill, camera, area);
  for (const BodyDef& body : scene.bodies) {
    const ImU32 colour =
        packed(body.is_terrain() ? palette::night : look_of(scene.materials[body.material]).light);
    for (std::size_t copy = 0; copy < body.copies(); ++copy) {
      const Placement place(camera, {body.position_of(copy), to_radians(body.angle_deg)},
                            half_size_of(body.shape));
      const auto corners = place.corners(0);
      if (std::holds_alternative<Circle>(body.shape)) {
        list.AddCircleFilled(on_card(place.centre), place.half.x, colour);
      } else if (const auto* polygon = std::get_if<Polygon>(&body.shape)) {
        for (const b2Vec2 corner : polygon->corners())
          list.PathLineTo(on_card(place.at(camera.scale() * corner.x, -camera.scale() * corner.y)));
        list.PathFillConvex(colour);
      } else {
        list.AddQuadFilled(on_card(corners[0]), on_card(corners[1]), on_card(corners[2]),
                           on_card(corners[3]), colour);
      }
    }
  }
  for (const JointDef& joint : scene.joints) {
    list.AddLine(on_card(camera.to_screen(joint.anchors[0])),
                 on_card(camera.to_screen(joint.anchors[1])), packed(palette::muted));
  }
  for (const PlacedShot& shot : scene.placed_shots) {
    list.AddCircleFilled(on_card(camera.to_screen(shot.position)),
                         scene.projectiles[shot.projectile].radius_m * camera.scale(),
                         packed(colour_of(scene, shot.projectile)));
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
                         packed(colour_of(scene, emitter.projectile)));
    }
  }
  list.PopClipRect();
}

bool draw_card(const ShippedScene& level, std::size_t index, const BestResult& best, bool focused,
               float width) {
  const float picture_height = std::round(0.5F * width);
  const bool clicked = ImGui::InvisibleButton(
      level.id.c_str(), {width, picture_height + scaled(level.scene.level ? 46 : 28)});
  const Area card = Area::of_last_item();
  const bool lit = focused || ImGui::IsItemHovered();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(card.low, card.high, packed(lit ? palette::button : palette::well), scaled(4));
  draw_miniature(level.scene, {card.low, {card.high.x, card.low.y + picture_height}});
  if (lit)
    list.AddRect(card.low, card.high, packed(focused ? palette::active : palette::text), scaled(4),
                 0, scaled(2));

  const ImVec2 foot(card.low.x + scaled(9), card.low.y + picture_height + scaled(5));
  text_at(list, foot, 0,
          level.scene.level ? Label("{}  {}", index + 1, level.scene.name)
                            : Label("{}", level.scene.name),
          palette::text, width > scaled(150) ? Font::body : Font::small);
  if (!level.scene.level) return clicked;
  for (int star = 0; star < 3; ++star) {
    draw_star({foot.x + scaled(7) + scaled(17) * static_cast<float>(star), foot.y + scaled(28)},
              scaled(8), star < best.stars ? palette::active : rgb(0x464D80));
  }
  const ImVec2 right(card.high.x - scaled(9), foot.y + scaled(21));
  if (best.stars > 0) {
    text_at(list, right, 1, count_label(best.score), palette::muted, Font::small);
  } else if (level.scene.level->fixed_pool && width > scaled(150)) {
    text_at(list, right, 1, "pool puzzle", palette::reserved, Font::small);
  }
  return clicked;
}

}  // namespace

void draw_level_picker(std::span<const ShippedScene> levels, const Profile& profile,
                       std::size_t focus, Requests& requests) {
  begin_dialog("levels", 900, ImGui::GetIO().DisplaySize.x);
  int stars = 0;
  for (const ShippedScene& level : levels) stars += profile.best(level.id).stars;
  text("Levels", palette::text, Font::heading);
  ImGui::SameLine(0, scaled(16));
  text(Label("{} of {} stars", stars, 3 * levels.size()), palette::active, Font::heading);

  const float width = std::max(share_of_row(level_picker_columns), 1.0F);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (i % level_picker_columns != 0) ImGui::SameLine();
    if (draw_card(levels[i], i, profile.best(levels[i].id), i == focus, width))
      requests.emplace_back(OpenLevel{i});
  }
  ImGui::Spacing();
  if (toggle_button("Playground", focus == levels.size(), palette::active, width))
    requests.emplace_back(OpenLevel{levels.size()});
  ImGui::SameLine();
  if (ImGui::Button("Close (Esc)", {width, 0})) requests.emplace_back(Navigation::back);
  ImGui::End();
}

void draw_gallery(std::span<const ShippedScene> scenes, std::size_t focus, Requests& requests) {
  begin_dialog("gallery", 900, ImGui::GetIO().DisplaySize.x);
  text("Scenes", palette::text, Font::heading);
  const float width = std::max(share_of_row(level_picker_columns), 1.0F);
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (i % level_picker_columns != 0) ImGui::SameLine();
    if (draw_card(scenes[i], i, {}, i == focus, width)) requests.emplace_back(OpenFromGallery{i});
  }
  ImGui::Spacing();
  for (const auto& [label, action] :
       {std::pair<const char*, Request>{"Build a new one", FileAction::new_scene},
        {"Open a file", FileAction::open_scene},
        {"Copy link to this scene", PageAction::copy_link},
        {"Close (Esc)", Navigation::back}}) {
    if (is(action, PageAction::copy_link) && platform::page == nullptr) continue;
    if (ImGui::Button(label, {width, 0})) requests.emplace_back(action);
    ImGui::SameLine();
  }
  ImGui::End();
}

}  // namespace salvo
