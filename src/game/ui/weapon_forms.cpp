#include "game/ui/weapon_forms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "game/editor/joining.hpp"
#include "game/render/looks.hpp"
#include "world/scene/projectile_numbers.hpp"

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

void inspect_payload(const Scene& scene, ProjectileDef& kind, Form& form) {
  if (form.part("Explodes", kind.blast, {5, 250})) {
    form.pair("Radius, power", kind.blast->radius_m, kind.blast->power);
    form.number("Scatters shots", kind.blast->scatter, -max_launch_speed, max_launch_speed);
  }
  const auto plain = std::ranges::find_if(scene.projectiles, [&](const ProjectileDef& other) {
    return !other.burst && other.name != kind.name;
  });
  if (plain == scene.projectiles.end()) return;
  if (!form.part("Bursts", kind.burst,
                 {static_cast<KindId>(plain - scene.projectiles.begin()), 8, 6}))
    return;
  choose_kind("Fragments", scene, kind.burst->projectile, form);
  form.count("How many", kind.burst->count, 1);
  form.number("Their speed", kind.burst->speed, 0, max_launch_speed);
}

void inspect_physics(ProjectileDef& kind, Form& form) {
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
}

void inspect_weapon(const Scene& scene, WeaponDef& weapon, Form& form) {
  Form own(form.ui());
  own.note(text_field("Title", weapon.title));
  own.note(text_field("About", weapon.about));
  choose_kind("Fires", scene, weapon.projectile, own);
  own.pair("Speed", weapon.speed.low, weapon.speed.high);
  own.number("A second", weapon.per_second, 0, 60);
  own.flag("Automatic", weapon.automatic);
  own.count("Shots a round", weapon.count, 1);
  own.number("Spread", weapon.spread_deg, 0, 360);
  own.note(choice_field("Icon", weapon.icon));
  own.note(choice_field("Sound", weapon.sound));
  if (form.note(own.changed())) weapon.shipped = false;
}

void inspect_carried(const Scene& scene, WeaponDef& weapon, Form& form) {
  ImGui::Indent(scaled(16));
  if (form.part("Limit its rounds", weapon.ammo, 5U)) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(scaled(64));
    form.count("Rounds", *weapon.ammo, 1);
  }
  if (ImGui::TreeNode("Change it")) {
    inspect_weapon(scene, weapon, form);
    ImGui::TreePop();
  }
  ImGui::Unindent(scaled(16));
}

void inspect_weapons(const Scene& scene, std::vector<WeaponDef>& weapons, Form& form) {
  std::vector<std::string> offered(shipped_weapons.begin(), shipped_weapons.end());
  for (const WeaponDef& weapon : weapons) {
    if (std::ranges::find(offered, weapon.name) == offered.end()) offered.push_back(weapon.name);
  }
  for (const std::string& name : offered) {
    const auto weapon = std::ranges::find(weapons, name, &WeaponDef::name);
    want_letters(name);
    ImGui::PushID(name.c_str());
    if (bool carried = weapon != weapons.end(); form.flag(name.c_str(), carried)) {
      carried ? weapons.push_back({.name = name, .shipped = true}) : void(weapons.erase(weapon));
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

}  // namespace

void choose_kind(const char* label, const Scene& scene, KindId& projectile, Form& form) {
  std::vector<std::string_view> kinds;
  kinds.reserve(scene.projectiles.size());
  for (const ProjectileDef& kind : scene.projectiles) kinds.emplace_back(kind.name);
  if (std::size_t kind = projectile; form.choice(label, kind, kinds))
    projectile = static_cast<KindId>(kind);
}

void inspect_kind(const Scene& scene, KindId kind, Form& form) {
  form.edit_copy(scene, item_of(&Scene::projectiles, kind), [&](ProjectileDef& def, Form& own) {
    own.colour(def.colour, colour_of(scene, kind));
    inspect_physics(def, own);
    inspect_payload(scene, def, own);
    if (own.changed()) def.shipped = false;
  });
}

void inspect_kinds(const Scene& scene, Form& form) {
  for (std::size_t i = 0; i < scene.projectiles.size(); ++i) {
    const std::string& name = scene.projectiles[i].name;
    want_letters(name);
    if (!ImGui::TreeNode(name.c_str(), "%s", name.c_str())) continue;
    inspect_kind(scene, static_cast<KindId>(i), form);
    ImGui::TreePop();
  }
  if (!form.button("+ A kind of your own")) return;
  form.request([](Scene& draft) {
    draft.projectiles.emplace_back(unused_name("my shot", draft.projectiles),
                                   ShotKind{.radius_m = 0.3F, .on_hit = OnHit::bounce});
  });
}

void inspect_cannon(const Scene& scene, Form& form) {
  form.edit_copy(scene, &Scene::cannon, [&](std::optional<CannonDef>& cannon, Form& own) {
    wrapped_text(cannon->carrier ? "It rides on " + describe_body(cannon->carrier, scene) + "."
                                 : "It stays where it is. Put it on a moving body to ride on that.",
                 palette::muted, Font::small);
    if (own.part("Its own reach", cannon->reach_m, 24.0F))
      own.number("Full power, m", *cannon->reach_m, 0.1F, 1000);
    inspect_weapons(scene, cannon->weapons, own);
  });
}

}  // namespace salvo
