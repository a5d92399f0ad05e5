#include "game/ui/inspector.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "game/ui/widgets.hpp"
#include "world/scene/projectile_numbers.hpp"

namespace salvo {
namespace {

constexpr NumberRule counting{.low = 0, .whole = true};

/// Fields that remember whether any of them was changed. The ranges are only for dragging; the
/// scene's reader has the last word.
class Form {
 public:
  explicit Form(Ui& ui) : ui_(ui) {}

  /// Asks for `change` to be made to the draft.
  template <class Change>
  void request(Change change) {
    ui_.requests.emplace_back(
        EditorChange{[change](Editor& editor) { change(editor.change_draft()); }});
  }
  /// Shows `fields` for a copy of a part of the draft, and if they change it asks for it to be put
  /// back. `find` gives that part of any scene.
  template <class Find, class Fields>
  void edit_copy(const Scene& draft, Find find, Fields fields) {
    auto copy = std::invoke(find, draft);
    Form form(ui_);
    fields(copy, form);
    if (form.changed()) request([find, copy](Scene& scene) { std::invoke(find, scene) = copy; });
  }

  bool note(bool edited) {
    changed_ = changed_ || edited;
    return edited;
  }
  bool number(const char* label, float& value, float low, float high) {
    const bool edited = drag(Label("##{}", label), value, {}, low, high);
    name(label);
    return edited;
  }
  bool count(const char* label, std::uint32_t& value) {
    const auto edited = ui_.numbers.drag(Label("##{}", label).c_str(), value, counting, 0.2F,
                                         counting.low, counting.high);
    if (edited) value = static_cast<std::uint32_t>(*edited);
    name(label);
    return note(edited.has_value());
  }
  bool pair(const char* label, float& first, float& second, const NumberRule& rule = {}) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::PushItemWidth((ImGui::CalcItemWidth() - gap) / 2);
    const bool first_edited = drag(Label("##{} 1", label), first, rule);
    ImGui::SameLine(0, gap);
    const bool second_edited = drag(Label("##{} 2", label), second, rule);
    ImGui::PopItemWidth();
    name(label);
    return first_edited || second_edited;
  }
  bool flag(const char* label, bool& value) { return note(ImGui::Checkbox(label, &value)); }
  /// A checkbox that makes or removes an optional part. True if it is there.
  template <class Part>
  bool part(const char* label, std::optional<Part>& value, const Part& fresh) {
    if (bool present = value.has_value(); flag(label, present))
      value = present ? std::optional(fresh) : std::nullopt;
    return value.has_value();
  }
  [[nodiscard]] bool changed() const { return changed_; }

 private:
  bool drag(const Label& id, float& value, const NumberRule& rule, float low = 0, float high = 0) {
    const auto edited = ui_.numbers.drag(id.c_str(), value, rule, step_for(value), low, high);
    if (edited) value = static_cast<float>(*edited);
    return note(edited.has_value());
  }
  static void name(const char* label) {
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::TextUnformatted(label);
  }
  static float step_for(float value) {
    return std::abs(value) < 10 ? 0.01F : (std::abs(value) < 500 ? 0.25F : 10);
  }

  Ui& ui_;
  bool changed_ = false;
};

/// For Form::edit_copy: one item of one of a scene's lists.
template <class List>
auto item_of(List Scene::*list, std::size_t index) {
  return [=](auto& scene) -> auto& {
    return (scene.*list)[index];
  };
}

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

void inspect_flight(ProjectileDef& kind, Form& form) {
  if (form.flag("Liquid", kind.liquid) && kind.liquid) kind.make_liquid();
  if (kind.liquid) return;
  form.flag("Hits other shots", kind.hits_projectiles);
  std::array<std::string_view, 1 + names<Flight>.size()> choices{"the pool's"};
  std::copy(names<Flight>.begin(), names<Flight>.end(), choices.begin() + 1);
  if (std::size_t chosen = kind.flight ? 1 + static_cast<std::size_t>(*kind.flight) : 0;
      form.note(choice_field("Its flight", chosen, choices)))
    kind.flight = chosen == 0 ? std::nullopt : std::optional(static_cast<Flight>(chosen - 1));
}

void inspect_kind(ProjectileDef& kind, Form& form) {
  form.number("Radius", kind.radius_m, 0.01F, 10);
  for (const ProjectileNumber& number : projectile_numbers)
    form.number(number.label, kind.*number.value, number.dragged.low, number.dragged.high);
  if (bool endless = std::isinf(kind.lifetime_s); form.flag("Never expires", endless))
    kind.lifetime_s = endless ? std::numeric_limits<float>::infinity() : ProjectileDef().lifetime_s;
  if (!std::isinf(kind.lifetime_s)) form.number("Lifetime", kind.lifetime_s, 0.02F, 3600);
  form.note(choice_field("On hit", kind.on_hit));
  if (form.part("Its own bounce threshold", kind.bounce_threshold_m_s, 1.0F))
    form.number("Metres a second", *kind.bounce_threshold_m_s, 0, max_launch_speed);
  inspect_flight(kind, form);
  if (form.part("Explodes", kind.blast, {5, 250}))
    form.pair("Radius, power", kind.blast->radius_m, kind.blast->power);
  if (form.changed()) kind.shipped = false;
}

void choose_kind(const Scene& scene, KindId& projectile, Form& form) {
  std::vector<std::string_view> kinds;
  kinds.reserve(scene.projectiles.size());
  for (const ProjectileDef& kind : scene.projectiles) kinds.emplace_back(kind.name);
  if (std::size_t kind = projectile; form.note(choice_field("Projectile", kind, kinds)))
    projectile = static_cast<KindId>(kind);
}

void inspect_fill(const Scene& scene, FillDef& fill, Form& form) {
  choose_kind(scene, fill.projectile, form);
  form.pair("Low corner", fill.area.lowerBound.x, fill.area.lowerBound.y);
  form.pair("High corner", fill.area.upperBound.x, fill.area.upperBound.y);
  ImGui::Separator();
  form.edit_copy(scene, item_of(&Scene::projectiles, fill.projectile), inspect_kind);
}

void inspect_emitter(const Scene& scene, EmitterDef& emitter, Form& form) {
  choose_kind(scene, emitter.projectile, form);
  if (auto rate = static_cast<float>(emitter.per_second); form.number("A second", rate, 0, 1e6F))
    emitter.per_second = std::round(100.0 * rate) / 100;
  form.pair("Angle", emitter.angle_deg.low, emitter.angle_deg.high);
  form.pair("Speed", emitter.speed.low, emitter.speed.high);
  form.number("Spin", emitter.spin_deg_s, -3600, 3600);
  ImGui::Separator();
  form.edit_copy(scene, item_of(&Scene::projectiles, emitter.projectile), inspect_kind);
}

void inspect_joint(JointDef& joint, Form& form) {
  text(name_of(joint.kind), palette::muted);
  form.flag("The two bodies collide", joint.collide);
  if (joint.kind == JointKind::rope) form.number("Length", joint.length_m, 0.01F, 1000);
  if (joint.kind != JointKind::motor) return;
  form.number("Degrees a second", joint.speed_deg_s, -3600, 3600);
  form.number("Torque", joint.torque, 0, 1e9F);
  form.number("Rest, seconds", joint.rest_s, 0, 3600);
  if (joint.rest_s > 0) form.number("Turn, degrees", joint.turn_deg, 1, 3600);
}

void inspect_cannon(CannonDef& cannon, Form& form) {
  std::vector<std::string> offered(shipped_weapons.begin(), shipped_weapons.end());
  for (const WeaponDef& weapon : cannon.weapons) {
    if (std::find(offered.begin(), offered.end(), weapon.name) == offered.end())
      offered.push_back(weapon.name);
  }
  for (const std::string& name : offered) {
    const auto weapon = std::find_if(cannon.weapons.begin(), cannon.weapons.end(),
                                     [&](const WeaponDef& one) { return one.name == name; });
    want_letters(name);
    ImGui::PushID(name.c_str());
    if (bool carried = weapon != cannon.weapons.end(); form.flag(name.c_str(), carried)) {
      carried ? cannon.weapons.push_back({.name = name, .shipped = true})
              : void(cannon.weapons.erase(weapon));
    } else if (std::uint32_t rounds = carried ? weapon->ammo.value_or(0) : 0; carried) {
      ImGui::SameLine(scaled(140));
      ImGui::SetNextItemWidth(scaled(70));
      ImGui::BeginGroup();
      if (form.count("rounds", rounds))
        weapon->ammo = rounds > 0 ? std::optional(rounds) : std::nullopt;
      ImGui::EndGroup();
      tooltip("0 for no limit.");
    }
    ImGui::PopID();
  }
}

void inspect_pool(PoolDef& pool, Form& form) {
  form.count("Pool size", pool.size);
  form.note(choice_field("Overflow", pool.overflow));
  form.note(choice_field("Flight", pool.flight));
}

void inspect_level(std::optional<LevelDef>& level, Form& form) {
  if (!form.part("A level: won by breaking every sentry", level, {})) return;
  form.note(text_field("Hint", level->hint));
  form.pair("2 and 3 stars", level->star_scores.low, level->star_scores.high, counting);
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

void inspect_scene(const Scene& scene, Form& form) {
  form.edit_copy(scene, &Scene::name,
                 [](std::string& name, Form& own) { own.note(text_field("Name", name)); });
  form.edit_copy(scene, &Scene::gravity,
                 [](b2Vec2& gravity, Form& own) { own.pair("Gravity", gravity.x, gravity.y); });
  form.edit_copy(scene, &Scene::wind,
                 [](float& wind, Form& own) { own.number("Wind", wind, -max_wind, max_wind); });
  form.edit_copy(scene, &Scene::pool, inspect_pool);
  form.edit_copy(scene, &Scene::level, inspect_level);
  text("Fields", palette::active);
  form.edit_copy(scene, &Scene::fields, [&](Fields& fields, Form& own) {
    inspect_fields(fields, scene.view.value_or(scene.bounds).GetCenter(), own);
  });
  text("Projectile kinds", palette::active);
  for (std::size_t i = 0; i < scene.projectiles.size(); ++i) {
    const ProjectileDef& kind = scene.projectiles[i];
    want_letters(kind.name);
    if (!ImGui::TreeNode(kind.name.c_str(), "%s", kind.name.c_str())) continue;
    form.edit_copy(scene, item_of(&Scene::projectiles, i), inspect_kind);
    ImGui::TreePop();
  }
}

void inspect_selection(const Scene& draft, const Selection& selection, Form& form) {
  const auto [type, index] = *selection.begin();
  switch (type) {
    case Item::Type::body: inspect_bodies(draft, selection, form); break;
    case Item::Type::emitter:
      form.edit_copy(draft, item_of(&Scene::emitters, index),
                     [&](EmitterDef& emitter, Form& own) { inspect_emitter(draft, emitter, own); });
      break;
    case Item::Type::shot:
      form.edit_copy(draft, item_of(&Scene::projectiles, draft.placed_shots[index].projectile),
                     inspect_kind);
      break;
    case Item::Type::cannon:
      form.edit_copy(draft, &Scene::cannon, [](std::optional<CannonDef>& cannon, Form& own) {
        inspect_cannon(*cannon, own);
      });
      break;
    case Item::Type::joint:
      form.edit_copy(draft, item_of(&Scene::joints, index), inspect_joint);
      break;
    case Item::Type::fill:
      form.edit_copy(draft, item_of(&Scene::fills, index),
                     [&](FillDef& fill, Form& own) { inspect_fill(draft, fill, own); });
      break;
  }
}

}  // namespace

bool draw_inspector(const Scene& draft, const Selection& selection, Ui& ui) {
  constexpr std::array headings{"Body", "Emitter", "Placed shot", "Cannon", "Joint", "Fill"};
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
  wrapped_text("Drag a number, or double-click it to type.", palette::muted, Font::small);
  ImGui::PopItemWidth();
  return ui.requests.size() > requests_before;
}

}  // namespace salvo
