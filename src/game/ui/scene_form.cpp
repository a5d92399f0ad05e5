#include "game/ui/scene_form.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/weapon_forms.hpp"

namespace salvo {
namespace {

void inspect_pool(PoolDef& pool, Form& form) {
  form.count("Pool size", pool.size);
  form.note(choice_field("Overflow", pool.overflow));
  form.note(choice_field("Flight", pool.flight));
}

void inspect_level(std::optional<LevelDef>& level, Form& form) {
  if (!form.part("A level: won by breaking every sentry", level, {})) return;
  form.note(text_field("Hint", level->hint));
  tooltip("It is shown after a try has failed.");
  form.pair("2 and 3 stars", level->star_scores.low, level->star_scores.high, Form::counting);
  if (form.part("Time limit", level->time_s, 30.0F))
    form.number("Seconds", *level->time_s, 1, 3600);
  form.flag("The pool is fixed", level->fixed_pool);
}

/// A node for each item of a list, with buttons to remove it and to add `fresh`.
template <class Field, class Inspect>
void inspect_list(const char* name, std::vector<Field>& list, const Field& fresh, Form& form,
                  const Inspect& inspect) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (!ImGui::TreeNode(Label("{} {}", name, i + 1).c_str())) continue;
    inspect(list[i]);
    if (form.note(ImGui::Button("Remove")))
      list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
    ImGui::TreePop();
  }
  if (list.size() < max_fields_of_a_sort && form.note(ImGui::Button(Label("+ {}", name).c_str())))
    list.push_back(fresh);
}

void inspect_fields(Fields& fields, b2Vec2 middle, Form& form) {
  inspect_list("Gravity well", fields.wells, {middle, 3, 30}, form, [&](GravityWell& well) {
    form.pair("Position", well.centre.x, well.centre.y);
    form.number("Radius", well.radius_m, 0.1F, 1000);
    form.number("Pull", well.pull_m_s2, -max_gravity, max_gravity);
    if (bool ends = !std::isinf(well.range_m); form.flag("Limited range", ends))
      well.range_m = ends ? 4 * well.radius_m : GravityWell().range_m;
    if (!std::isinf(well.range_m)) form.number("Range", well.range_m, 0.1F, max_coordinate_m);
  });
  const WindZone updraught{{middle - b2Vec2(3, 8), middle + b2Vec2(3, 8)}, {0, 10}};
  inspect_list("Wind zone", fields.winds, updraught, form, [&](WindZone& zone) {
    form.pair("From", zone.area.lowerBound.x, zone.area.lowerBound.y);
    form.pair("To", zone.area.upperBound.x, zone.area.upperBound.y);
    form.pair("Wind", zone.wind.x, zone.wind.y);
  });
}

/// Offered once the scene has some sand to crumble into.
void inspect_rubble(const Scene& scene, Form& form) {
  const auto sand = std::ranges::find_if(scene.projectiles, [&](const ProjectileDef& kind) {
    return kind.is_grain_under(scene.pool.flight) && !kind.liquid;
  });
  if (!scene.rubble && sand == scene.projectiles.end()) return;
  form.edit_copy(scene, &Scene::rubble, [&](std::optional<KindId>& rubble, Form& own) {
    if (bool stays = rubble.has_value(); own.flag("Rubble stays", stays)) {
      rubble.reset();
      if (stays) rubble = static_cast<KindId>(sand - scene.projectiles.begin());
    }
    if (rubble) choose_kind("Rubble", scene, *rubble, own);
  });
}

}  // namespace

void inspect_corners(b2AABB& box, Form& form) {
  form.pair("Low corner", box.lowerBound.x, box.lowerBound.y);
  form.pair("High corner", box.upperBound.x, box.upperBound.y);
}

void inspect_scene(const Scene& scene, Form& form) {
  form.edit_copy(scene, &Scene::name,
                 [](std::string& name, Form& own) { own.note(text_field("Name", name)); });
  form.edit_copy(scene, &Scene::gravity,
                 [](b2Vec2& gravity, Form& own) { own.pair("Gravity", gravity.x, gravity.y); });
  form.edit_copy(scene, &Scene::wind,
                 [](float& wind, Form& own) { own.number("Wind", wind, -max_wind, max_wind); });
  form.edit_copy(scene, &Scene::pool, inspect_pool);
  form.edit_copy(scene, &Scene::level, inspect_level);
  form.edit_copy(scene, &Scene::backdrop, [&](std::optional<Backdrop>& backdrop, Form& own) {
    if (Backdrop shown = scene.shown_backdrop(); own.note(choice_field("Backdrop", shown)))
      backdrop = shown;
  });
  inspect_rubble(scene, form);
  form.edit_copy(scene, &Scene::about,
                 [](std::string& about, Form& own) { own.note(text_field("About", about)); });
  if (ImGui::TreeNode("World limits")) {
    form.edit_copy(scene, &Scene::bounds, inspect_corners);
    ImGui::TreePop();
  }
  text("Fields", palette::active);
  form.edit_copy(scene, &Scene::fields, [&](Fields& fields, Form& own) {
    inspect_fields(fields, scene.view.value_or(scene.bounds).GetCenter(), own);
  });
  text("Projectile kinds", palette::active);
  inspect_kinds(scene, form);
}

}  // namespace salvo
