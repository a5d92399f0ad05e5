#include "game/ui/drive_panel.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "game/ui/targets.hpp"

namespace salvo {
namespace {

constexpr std::array key_pairs{KeyPair::a_d, KeyPair::z_x, KeyPair::i_k};
constexpr float key_width = 44;

}  // namespace

bool uses_keys(const Scene& scene, KeyPair keys) {
  return std::ranges::find(scene.joints, keys, &JointDef::keys) != scene.joints.end() ||
         std::ranges::count(scene.emitters, keys, &EmitterDef::keys) > 0;
}

float key_pair_width() {
  return scaled(2 * key_width + 3);
}

void draw_key_pair(KeyPair keys, int held, bool reminds, std::string_view tip, Ui& ui) {
  for (const int direction : {-1, 1}) {
    if (direction > 0) ImGui::SameLine(0, scaled(3));
    const auto letter = static_cast<char>(
        std::toupper(direction < 0 ? name_of(keys).front() : name_of(keys).back()));
    const char* arrow = direction < 0 ? "←" : "→";
    const bool has_letter = keys != KeyPair::a_d || surface().device == Device::mouse;
    toggle_button(Label("{}{}###{}", keys == KeyPair::a_d ? arrow : "",
                        has_letter ? std::string_view(&letter, 1) : "", letter)
                      .c_str(),
                  held == direction, palette::active, scaled(key_width));
    if (ImGui::IsItemActivated() || (reminds && ImGui::IsItemActive() && held == 0))
      ui.requests.emplace_back(Command(Drive{keys, direction}));
    if (ImGui::IsItemDeactivated()) ui.requests.emplace_back(Command(Drive{keys, 0}));
    tooltip_above(tip);
  }
}

float drive_bar_width(const Scene& scene) {
  const auto pairs = static_cast<float>(
      std::ranges::count_if(key_pairs, [&](KeyPair keys) { return uses_keys(scene, keys); }));
  return pairs == 0 ? 0 : pairs * (key_pair_width() + scaled(10)) + scaled(6);
}

void draw_drive_bar(const Simulation& simulation, const Area& area, Ui& ui) {
  const Scene& scene = simulation.scene();
  begin_bar("drive", area);
  for (const KeyPair keys : key_pairs) {
    if (!uses_keys(scene, keys)) continue;
    const bool drives = std::ranges::any_of(scene.joints, [&](const JointDef& joint) {
      return joint.keys == keys && joint.is_driven();
    });
    const bool fires = std::ranges::count(scene.emitters, keys, &EmitterDef::keys) > 0;
    draw_key_pair(keys, simulation.switches().held(keys), true,
                  drives || fires ? "Hold to drive." : "Press to let go.", ui);
    ImGui::SameLine(0, scaled(10));
  }
  ImGui::End();
}

}  // namespace salvo
