#include "game/ui/machine_forms.hpp"

#include <algorithm>

#include "game/editor/joining.hpp"
#include "game/ui/weapon_forms.hpp"

namespace salvo {
namespace {

constexpr auto key_choices =
    std::to_array<std::string_view>({"keys A and D", "keys Z and X", "keys I and K"});
static_assert(key_choices.size() == names<KeyPair>.size());

/// `choices` come first, and then the scene's switches.
bool choose_control(const char* label, std::vector<std::string_view> choices, const Scene& scene,
                    std::size_t& chosen, Form& form) {
  for (const SwitchDef& def : scene.switches) choices.emplace_back(def.name);
  return form.choice(label, chosen, choices);
}

void inspect_control(const Scene& scene, JointDef& joint, Form& form) {
  std::vector<std::string_view> choices{joint.is_driven() ? "itself" : "nothing"};
  choices.insert(choices.end(), key_choices.begin(), key_choices.end());
  const std::size_t first_switch = choices.size();
  std::size_t chosen = joint.keys ? 1 + static_cast<std::size_t>(*joint.keys) : 0;
  if (joint.switched_by) chosen = first_switch + *joint.switched_by;
  if (!choose_control(joint.is_driven() ? "Run by" : "Released by", choices, scene, chosen, form))
    return;
  joint.keys.reset();
  joint.switched_by.reset();
  if (chosen >= first_switch) {
    joint.switched_by = chosen - first_switch;
  } else if (chosen > 0) {
    joint.keys = static_cast<KeyPair>(chosen - 1);
  }
}

void inspect_drive(JointDef& joint, Form& form) {
  form.number(joint.slides() ? "Metres a second" : "Degrees a second", joint.speed, -3600, 3600);
  if (joint.turns()) tooltip("Above zero is anticlockwise.");
  form.number(joint.slides() ? "Force" : "Torque", joint.effort, 0, 1e9F);
  if (joint.slides() || joint.keys || joint.limits) return;
  form.number("Rest, seconds", joint.rest_s, 0, 3600);
  if (joint.rest_s > 0) form.number("Turn, degrees", joint.turn_deg, 1, 3600);
}

void inspect_travel(JointDef& joint, Form& form) {
  if (joint.slides()) form.number("Angle", joint.axis_deg, -360, 360);
  const bool is_limited =
      joint.kind == JointKind::piston ||
      form.part("Limits", joint.limits, joint.slides() ? Range{0, 3} : Range{-45, 45});
  if (is_limited)
    form.pair(joint.slides() ? "From, to (m)" : "From, to (°)", joint.limits->low,
              joint.limits->high);
}

}  // namespace

void inspect_joint(const Scene& scene, JointDef& joint, Form& form) {
  wrapped_text(
      fmt::format("This {} joins {} to {}.", name_of(joint.kind),
                  describe_body(joint.bodies[1], scene), describe_body(joint.bodies[0], scene)),
      palette::text, Font::small);
  const bool joins_two = joint.bodies[0] && joint.bodies[1] && !joint.has_two_ends();
  if (joins_two && form.button("Pin it to the world instead")) joint.bodies[0].reset();
  inspect_control(scene, joint, form);
  if (joint.is_driven()) inspect_drive(joint, form);
  if (joint.turns() || joint.slides()) inspect_travel(joint, form);
  if (joint.has_two_ends()) {
    form.number("Length", joint.length_m, 0.01F, 1000);
    form.flag("A shot can cut it", joint.cuttable);
  }
  if (joint.kind == JointKind::spring) {
    form.number("Frequency, Hz", joint.frequency_hz, 0.05F, 30);
    form.number("Damping", joint.damping, 0, 10);
  }
  if (form.part("Breaks under load", joint.breaking_load_n, 500.0F))
    form.number("Breaking load, N", *joint.breaking_load_n, 1, 1e9F);
  form.flag("The two bodies collide", joint.collide);
}

void inspect_switch(const Scene& scene, std::size_t index, Form& form) {
  const auto wired = std::ranges::count(scene.joints, index, &JointDef::switched_by) +
                     std::ranges::count(scene.emitters, index, &EmitterDef::switched_by);
  if (wired == 0) {
    wrapped_text("It works nothing yet. Select a joint or an emitter, and choose it there.",
                 palette::alarm, Font::small);
  }
  form.edit_copy(scene, item_of(&Scene::switches, index), [](SwitchDef& def, Form& own) {
    own.note(text_field("Name", def.name));
    if (def.kind == SwitchKind::plate) {
      own.flag("Stays on once pressed", def.stays_on);
      return;
    }
    own.number("On after, s", def.after_s, 0, 3600);
    if (own.part("Then off and on again", def.cycle_s, {2, 2}))
      own.pair("On, off (s)", def.cycle_s->low, def.cycle_s->high);
  });
}

void inspect_emitter(const Scene& scene, EmitterDef& emitter, Form& form) {
  choose_kind("Projectile", scene, emitter.projectile, form);
  if (std::size_t chosen = emitter.switched_by ? 1 + *emitter.switched_by : 0;
      choose_control("Run by", {"itself"}, scene, chosen, form))
    emitter.switched_by = chosen == 0 ? std::nullopt : std::optional(chosen - 1);
  if (const auto under =
          emitter.carrier ? emitter.carrier : carrier_at(emitter.area.GetCenter(), scene))
    form.part(Label("Rides on {}", describe_body(under, scene)).c_str(), emitter.carrier, *under);
  form.number("A second", emitter.per_second, 0, 1e6F);
  form.pair("Angle", emitter.angle_deg.low, emitter.angle_deg.high);
  form.pair("Speed", emitter.speed.low, emitter.speed.high);
  form.number("Spin", emitter.spin_deg_s, -3600, 3600);
  ImGui::Separator();
  inspect_kind(scene, emitter.projectile, form);
}

}  // namespace salvo
