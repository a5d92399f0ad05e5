// The schema gives the fields of each table. This arranges them, and adds what is not one key.
#include "game/ui/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/editor/joining.hpp"
#include "game/ui/form.hpp"
#include "game/ui/widgets.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// Such as "my weapon 2".
template <class Named>
std::string unused_name(std::string_view stem, const std::vector<Named>& list) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (std::ranges::find(list, name, &Named::name) == list.end()) return name;
  }
}

void inspect_bodies(const Scene& draft, const Selection& selection, Ui& ui) {
  const BodyDef& first = draft.bodies[selection.begin()->index];
  BodyDef edited = first;
  Form form(ui);
  if (selection.size() > 1) {
    wrapped_text("These are the first body's values. What you set goes to them all.",
                 palette::muted, Font::small);
    form.stand_for_several({"box", "circle", "position", "angle"});
  }
  Schema(form, draft).body(edited);
  if (!form.changed()) return;
  if (edited.position != first.position || edited.angle_deg != first.angle_deg) {
    const Motion motion{.pivot = first.position,
                        .turn_deg = edited.angle_deg - first.angle_deg,
                        .shift = edited.position - first.position};
    // So that its joints go along.
    return form.request(
        [selection, motion](Scene& scene) { move_items(scene, selection, motion); });
  }
  form.request([selection, edit = form.edit()](Scene& scene) {
    KeyEdit same = edit;
    Schema schema(same, scene);
    for (const Item item : selection) {
      if (item.type == Item::Type::body) schema.body(scene.bodies[item.index]);
    }
  });
}

void inspect_kind(const Scene& scene, KindId kind, Form& form) {
  ImGui::PushID("kind");
  form.edit_copy(scene, item_of(&Scene::projectiles, kind), [&](ProjectileDef& def, Form& own) {
    Schema(own, scene).projectile(def);
    if (own.changed()) def.shipped = false;
  });
  ImGui::PopID();
}

/// One of a list of things that have a `projectile`, and then that kind.
template <class Def, class Fields>
void inspect_with_kind(const Scene& scene, std::vector<Def> Scene::*list, std::size_t index,
                       Form& form, const Fields& fields) {
  form.edit_copy(scene, item_of(list, index), fields);
  ImGui::Separator();
  const KindId kind = (scene.*list)[index].projectile;
  text(Label("All {} in this scene", scene.projectiles[kind].name), palette::active);
  inspect_kind(scene, kind, form);
}

void inspect_carried(const Scene& scene, WeaponDef& weapon, Form& form) {
  ImGui::Indent(scaled(16));
  Schema(form, scene).rounds(weapon);
  if (tree_node("Change it")) {
    Form own(form.ui());
    Schema(own, scene).weapon(weapon);
    if (form.note(own.changed())) weapon.shipped = false;
    ImGui::TreePop();
  }
  ImGui::Unindent(scaled(16));
}

void inspect_cannon(const Scene& scene, CannonDef& cannon, Form& form) {
  wrapped_text(cannon.carrier ? "It rides on " + describe_body(cannon.carrier, scene) + "."
                              : "It stays where it is. Put it on a moving body to ride on that.",
               palette::muted, Font::small);
  Schema(form, scene).cannon(cannon);
  std::vector<WeaponDef>& weapons = cannon.weapons;
  std::vector<WeaponDef> offered = shipped_weapons(scene);
  for (const WeaponDef& weapon : weapons) {
    if (std::ranges::count(offered, weapon.name, &WeaponDef::name) == 0) offered.push_back(weapon);
  }
  for (const WeaponDef& offer : offered) {
    const auto weapon = std::ranges::find(weapons, offer.name, &WeaponDef::name);
    want_letters(offer.name);
    ImGui::PushID(offer.name.c_str());
    if (bool carried = weapon != weapons.end(); form.flag(offer.name.c_str(), carried)) {
      carried ? weapons.push_back(offer) : void(weapons.erase(weapon));
    } else if (carried) {
      inspect_carried(scene, *weapon, form);
    }
    ImGui::PopID();
  }
  if (weapons.empty() || weapons.size() >= max_weapons || !form.button("+ A weapon of your own"))
    return;
  const std::string name = unused_name("my weapon", weapons);
  weapons.push_back({.name = name, .title = name, .projectile = weapons.front().projectile});
}

constexpr auto key_choices =
    std::to_array<std::string_view>({"keys A and D", "keys Z and X", "keys I and K"});
static_assert(key_choices.size() == names<KeyPair>.size());

/// For a joint or an emitter. `otherwise` is the choice of neither keys nor a switch.
template <class Controlled>
void inspect_control(const char* label, std::string_view otherwise, const Scene& scene,
                     Controlled& def, Form& form) {
  std::vector<std::string_view> choices{otherwise};
  choices.insert(choices.end(), key_choices.begin(), key_choices.end());
  const std::size_t first_switch = choices.size();
  for (const SwitchDef& one : scene.switches) choices.emplace_back(one.name);
  std::size_t chosen = def.keys ? 1 + static_cast<std::size_t>(*def.keys) : 0;
  if (def.switched_by) chosen = first_switch + *def.switched_by;
  if (!form.choice(label, chosen, choices)) return;
  def.keys.reset();
  def.switched_by.reset();
  if (chosen >= first_switch) {
    def.switched_by = chosen - first_switch;
  } else if (chosen > 0) {
    def.keys = static_cast<KeyPair>(chosen - 1);
  }
}

void inspect_joint(const Scene& scene, JointDef& joint, Form& form) {
  wrapped_text(
      fmt::format("This {} joins {} to {}.", name_of(joint.kind),
                  describe_body(joint.bodies[1], scene), describe_body(joint.bodies[0], scene)),
      palette::text, Font::small);
  const bool joins_two = joint.bodies[0] && joint.bodies[1] && !joint.has_two_ends();
  if (joins_two && form.button("Pin it to the world instead")) joint.bodies[0].reset();
  inspect_control(joint.is_driven() ? "Run by" : "Released by",
                  joint.is_driven() ? "itself" : "nothing", scene, joint, form);
  Schema(form, scene).joint(joint);
}

void inspect_switch(const Scene& scene, std::size_t index, Form& form) {
  const auto wired = std::ranges::count(scene.joints, index, &JointDef::switched_by) +
                     std::ranges::count(scene.emitters, index, &EmitterDef::switched_by);
  if (wired == 0) {
    wrapped_text("It works nothing yet. Select a joint or an emitter, and choose it there.",
                 palette::alarm, Font::small);
  }
  form.edit_copy(scene, item_of(&Scene::switches, index),
                 [&](SwitchDef& def, Form& own) { Schema(own, scene).a_switch(def); });
}

void inspect_emitter(const Scene& scene, EmitterDef& emitter, Form& form) {
  Schema(form, scene).emitter(emitter);
  inspect_control("Run by", "itself", scene, emitter, form);
  const auto under =
      emitter.carrier ? emitter.carrier : carrier_at(emitter.area.GetCenter(), scene);
  if (bool rides = emitter.carrier.has_value();
      under && form.flag(Label("Rides on {}", describe_body(under, scene)).c_str(), rides))
    emitter.carrier = rides ? under : std::nullopt;
  if (!emitter.carrier) emitter.thrust_n = 0;
}

/// A node for each item of a list, with buttons to remove it and to add `fresh`.
template <class Field, class Inspect>
void inspect_list(const char* name, std::vector<Field>& list, const Field& fresh, Form& form,
                  std::size_t most, const Inspect& inspect) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (!tree_node(Label("{} {}", name, i + 1).c_str())) continue;
    inspect(list[i]);
    if (form.note(button("Remove"))) list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
    ImGui::TreePop();
  }
  if (list.size() < most && form.note(button(Label("+ {}", name).c_str()))) list.push_back(fresh);
}

void inspect_scene(const Scene& scene, Form& form) {
  const auto world_of = []<class Whole>(Whole& whole)
      -> std::conditional_t<std::is_const_v<Whole>, const WorldDef&, WorldDef&> { return whole; };
  form.edit_copy(scene, world_of, [&](WorldDef& world, Form& own) {
    Schema schema(own, scene);
    schema.world(world);
    schema.rules(world);
    if (world.level) {
      inspect_list("Goal", world.level->goals, {GoalKind::shots}, own, LevelDef::goal_count,
                   [&](GoalDef& goal) { schema.goal(goal); });
    }
    text("Fields", palette::active);
    const b2Vec2 middle = world.view.value_or(world.bounds).GetCenter();
    inspect_list("Gravity well", world.fields.wells, {middle, 3, 30}, own, max_fields_of_a_sort,
                 [&](GravityWell& well) { schema.well(well); });
    const WindZone updraught{{middle - b2Vec2(3, 8), middle + b2Vec2(3, 8)}, {0, 10}};
    inspect_list("Wind zone", world.fields.winds, updraught, own, max_fields_of_a_sort,
                 [&](WindZone& zone) { schema.wind_zone(zone); });
  });
  text("Projectile kinds", palette::active);
  for (std::size_t i = 0; i < scene.projectiles.size(); ++i) {
    const std::string& name = scene.projectiles[i].name;
    want_letters(name);
    if (!tree_node(name.c_str())) continue;
    inspect_kind(scene, static_cast<KindId>(i), form);
    ImGui::TreePop();
  }
  if (!form.button("+ A kind of your own")) return;
  form.request([](Scene& draft) {
    draft.projectiles.emplace_back(unused_name("my shot", draft.projectiles),
                                   ShotKind{.radius_m = 0.3F, .on_hit = OnHit::bounce});
  });
}

void inspect_selection(const Scene& draft, const Selection& selection, Form& form) {
  const std::size_t index = selection.begin()->index;
  switch (selection.begin()->type) {
    case Item::Type::body: inspect_bodies(draft, selection, form.ui()); break;
    case Item::Type::emitter:
      inspect_with_kind(draft, &Scene::emitters, index, form, [&](EmitterDef& emitter, Form& own) {
        inspect_emitter(draft, emitter, own);
      });
      break;
    case Item::Type::shot:
      inspect_with_kind(draft, &Scene::placed_shots, index, form,
                        [&](PlacedShot& shot, Form& own) { Schema(own, draft).placed_shot(shot); });
      break;
    case Item::Type::fill:
      inspect_with_kind(draft, &Scene::fills, index, form,
                        [&](FillDef& fill, Form& own) { Schema(own, draft).fill(fill); });
      break;
    case Item::Type::ground:
      form.edit_copy(draft, item_of(&Scene::grounds, index),
                     [&](GroundDef& ground, Form& own) { Schema(own, draft).ground(ground); });
      break;
    case Item::Type::cannon:
      form.edit_copy(draft, &Scene::cannon, [&](std::optional<CannonDef>& cannon, Form& own) {
        inspect_cannon(draft, *cannon, own);
      });
      break;
    case Item::Type::joint:
      form.edit_copy(draft, item_of(&Scene::joints, index),
                     [&](JointDef& joint, Form& own) { inspect_joint(draft, joint, own); });
      break;
    case Item::Type::a_switch: inspect_switch(draft, index, form); break;
    case Item::Type::frame:
      wrapped_text("Play opens on what is inside it.", palette::muted, Font::small);
      form.edit_copy(draft, &Scene::view, [&](std::optional<b2AABB>& view, Form& own) {
        own.corners(view.emplace(opening_view(draft)));
      });
      break;
  }
}

}  // namespace

bool draw_inspector(const Scene& draft, const Selection& selection, Ui& ui) {
  constexpr std::array headings{"Body", "Emitter", "Placed shot", "Cannon", "Joint",
                                "Fill", "Switch",  "Ground",      "Frame"};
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
