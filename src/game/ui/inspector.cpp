#include "game/ui/inspector.hpp"

#include "game/render/looks.hpp"
#include "game/ui/machine_forms.hpp"
#include "game/ui/scene_form.hpp"
#include "game/ui/weapon_forms.hpp"

namespace salvo {
namespace {

void inspect_bodies(const Scene& draft, const Selection& selection, Form& form) {
  BodyDef first = draft.bodies[selection.begin()->index];
  const auto share = [&](bool edited, auto field) {
    if (!edited) return;
    form.request([selection, field, value = first.*field](Scene& scene) {
      for (const Item item : selection) {
        if (item.type == Item::Type::body) scene.bodies[item.index].*field = value;
      }
    });
  };
  // Through move_items, so that its joints go along.
  const auto move = [&](const Motion& motion) {
    form.request([selection, motion](Scene& scene) { move_items(scene, selection, motion); });
  };
  if (std::size_t chosen = first.material;
      choice_field("Material", chosen, draft.materials.names())) {
    first.material = static_cast<MaterialId>(chosen);
    first.density = draft.materials[first.material].density;
    first.friction = draft.materials[first.material].friction;
    share(true, &BodyDef::material);
    share(true, &BodyDef::density);
    share(true, &BodyDef::friction);
  }
  share(choice_field("Kind", first.kind), &BodyDef::kind);
  share(form.number("Density", first.density, 0.01F, 1000), &BodyDef::density);
  share(form.number("Friction", first.friction, 0, 10), &BodyDef::friction);
  share(form.number("Strength", first.strength, 0.01F, 1000), &BodyDef::strength);
  share(form.number("Bounciness", first.restitution, 0, 1), &BodyDef::restitution);
  share(form.colour(first.colour, look_of(first, draft.materials[first.material]).light),
        &BodyDef::colour);
  if (selection.size() > 1) return;
  if (b2Vec2 to = first.position; form.pair("Position", to.x, to.y))
    move({.shift = to - first.position});
  if (float to = first.angle_deg; form.number("Angle", to, -360, 360)) {
    move({.pivot = first.position, .turn_deg = to - first.angle_deg});
  }
  if (auto* box = std::get_if<Box>(&first.shape))
    share(form.pair("Size", box->size.x, box->size.y), &BodyDef::shape);
  if (auto* circle = std::get_if<Circle>(&first.shape))
    share(form.number("Radius", circle->radius_m, 0.01F, 1000), &BodyDef::shape);
}

void inspect_fill(const Scene& scene, FillDef& fill, Form& form) {
  choose_kind("Projectile", scene, fill.projectile, form);
  if (fill.stroke.empty()) {
    inspect_corners(fill.area, form);
  } else if (form.number("Width", fill.stroke_width_m, 0.3F, 50)) {
    fill.fit_area_to_stroke();
  }
  ImGui::Separator();
  inspect_kind(scene, fill.projectile, form);
}

void inspect_selection(const Scene& draft, const Selection& selection, Form& form) {
  const std::size_t index = selection.begin()->index;
  switch (selection.begin()->type) {
    case Item::Type::body: inspect_bodies(draft, selection, form); break;
    case Item::Type::emitter:
      form.edit_copy(draft, item_of(&Scene::emitters, index),
                     [&](EmitterDef& emitter, Form& own) { inspect_emitter(draft, emitter, own); });
      break;
    case Item::Type::shot: inspect_kind(draft, draft.placed_shots[index].projectile, form); break;
    case Item::Type::cannon: inspect_cannon(draft, form); break;
    case Item::Type::joint:
      form.edit_copy(draft, item_of(&Scene::joints, index),
                     [&](JointDef& joint, Form& own) { inspect_joint(draft, joint, own); });
      break;
    case Item::Type::fill:
      form.edit_copy(draft, item_of(&Scene::fills, index),
                     [&](FillDef& fill, Form& own) { inspect_fill(draft, fill, own); });
      break;
    case Item::Type::a_switch: inspect_switch(draft, index, form); break;
    case Item::Type::frame:
      wrapped_text("Play opens on what is inside it.", palette::muted, Font::small);
      form.edit_copy(draft, &Scene::view, [&](std::optional<b2AABB>& view, Form& own) {
        inspect_corners(view.emplace(opening_view(draft)), own);
      });
      break;
  }
}

}  // namespace

bool draw_inspector(const Scene& draft, const Selection& selection, Ui& ui) {
  constexpr std::array headings{"Body",  "Emitter", "Placed shot", "Cannon",
                                "Joint", "Fill",    "Switch",      "Frame"};
  const std::size_t requests_before = ui.requests.size();
  Form form(ui);
  ImGui::PushItemWidth(scaled(150));
  if (selection.empty()) {
    text("Scene", palette::active);
    inspect_scene(draft, form);
  } else {
    const Item::Type type = selection.begin()->type;
    text(selection.size() > 1 ? Label("{} selected", fmt::group_digits(selection.size()))
                              : Label("{}", headings.at(static_cast<std::size_t>(type))),
         palette::active);
    inspect_selection(draft, selection, form);
  }
  wrapped_text(
      selection.empty()
          ? "Drag a number, or double-click it to type."
          : "Drag a number, or double-click it to type. Esc shows the scene's own settings.",
      palette::muted, Font::small);
  ImGui::PopItemWidth();
  return ui.requests.size() > requests_before;
}

}  // namespace salvo
