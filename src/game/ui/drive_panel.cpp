#include "game/ui/drive_panel.hpp"

#include <algorithm>
#include <cctype>

namespace salvo {
namespace {

void draw_key_pair(const Simulation& simulation, KeyPair keys, Ui& ui) {
  for (const int direction : {-1, 1}) {
    const char letter = direction < 0 ? name_of(keys).front() : name_of(keys).back();
    toggle_button(Label("{}", static_cast<char>(std::toupper(letter))).c_str(),
                  simulation.switches().held(keys) == direction, palette::active, scaled(40));
    // Again if a restart has forgotten it.
    if (ImGui::IsItemActivated() ||
        (ImGui::IsItemActive() && simulation.switches().held(keys) == 0))
      ui.requests.emplace_back(Command(Drive{keys, direction}));
    if (ImGui::IsItemDeactivated()) ui.requests.emplace_back(Command(Drive{keys, 0}));
    ImGui::SameLine(0, scaled(5));
  }
  const bool drives = std::ranges::any_of(simulation.scene().joints, [&](const JointDef& joint) {
    return joint.keys == keys && joint.is_driven();
  });
  const bool fires = std::ranges::count(simulation.scene().emitters, keys, &EmitterDef::keys) > 0;
  text(drives || fires ? " hold to drive" : " press to let go", palette::text, Font::small);
}

}  // namespace

bool uses_keys(const Scene& scene, KeyPair keys) {
  return std::ranges::find(scene.joints, keys, &JointDef::keys) != scene.joints.end() ||
         std::ranges::count(scene.emitters, keys, &EmitterDef::keys) > 0;
}

float draw_drive_panel(const Simulation& simulation, float top, Ui& ui) {
  constexpr std::array pairs{KeyPair::a_d, KeyPair::z_x, KeyPair::i_k};
  if (std::ranges::none_of(pairs,
                           [&](KeyPair keys) { return uses_keys(simulation.scene(), keys); }))
    return top;
  begin_panel("drive", {scaled(20), top}, {0, 0});
  for (const KeyPair keys : pairs) {
    if (uses_keys(simulation.scene(), keys)) draw_key_pair(simulation, keys, ui);
  }
  return end_panel() + scaled(6);
}

}  // namespace salvo
