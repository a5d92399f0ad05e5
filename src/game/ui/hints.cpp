#include "game/ui/hints.hpp"

#include <algorithm>
#include <array>

#include "game/ui/drive_panel.hpp"
#include "game/ui/targets.hpp"

namespace salvo {
namespace {

/// By Control, and then by Device. Null where there is nothing to explain.
constexpr auto hint_words = std::to_array<std::array<const char*, 3>>({
    {"Click to fire", "Drag to aim, and lift to fire", "The left stick aims, and A fires"},
    {"A and D drive", "Hold an arrow to drive", "The right stick drives"},
    {"Number keys choose a weapon", nullptr, "The bumpers choose a weapon"},
    {"Hold Backspace to rewind", nullptr, "Hold X to rewind"},
    {"The wheel zooms", "Two fingers pan and zoom", nullptr},
    {"F1 for help", nullptr, "Start opens the menu"},
});

constexpr int most_hints_at_once = 2;
/// A player who has fired this many rounds has found their way.
constexpr std::uint64_t rounds_before_no_hints = 6;
constexpr float fading_s = 0.4F;
constexpr float weapon_line_s = 5;

bool applies(Control control, const Simulation& simulation) {
  const bool is_duel = simulation.duel() != nullptr;
  if (control == Control::drive) return is_duel || uses_keys(simulation.scene(), KeyPair::a_d);
  if (control == Control::weapon) return simulation.cannon().weapons().size() > 1;
  return control != Control::rewind || !is_duel;
}

/// Gives the width that it took.
float draw_weapon_line(const Cannon& cannon, bool can_burst, ImVec2 corner, float room,
                       Fades& fades) {
  fades.weapon = std::max(fades.weapon - ImGui::GetIO().DeltaTime / fading_s, 0.0F);
  if (std::exchange(fades.weapon_shown, cannon.selected()) != cannon.selected() ||
      (cannon.rounds_fired() == 0 && !is_compact()))
    fades.weapon = weapon_line_s / fading_s;
  if (can_burst && cannon.has_shells_in_flight())
    return text_on_world(corner, 0, "Fire again to burst it!", palette::active, 1);
  const WeaponDef& weapon = cannon.weapon();
  if (fades.weapon == 0 || weapon.about.empty()) return 0;
  const Label whole("{}: {}", weapon.title, weapon.about);
  // Its first sentence is the one that says what it does.
  const std::string_view all = whole;
  const std::string_view line = text_width(all, Font::small) + scaled(16) <= room
                                    ? all
                                    : all.substr(0, all.find_first_of(".,"));
  return text_on_world(corner, 0, shortened(line, room - scaled(16), Font::small), palette::text,
                       fades.weapon);
}

}  // namespace

std::optional<Control> control_behind(const Request& request) {
  if (std::holds_alternative<HoldRewind>(request) && std::get<HoldRewind>(request).held)
    return Control::rewind;
  if (is(request, AppAction::toggle_help) || is(request, AppAction::toggle_menu))
    return Control::help;
  const auto* command = std::get_if<Command>(&request);
  if (const auto* trigger = std::get_if<Trigger>(command); trigger != nullptr && trigger->down)
    return Control::fire;
  if (std::get_if<Drive>(command) != nullptr) return Control::drive;
  if (std::get_if<SelectWeapon>(command) != nullptr) return Control::weapon;
  return std::nullopt;
}

void draw_hints(const Simulation& simulation, const Cannon& cannon, std::uint32_t used_controls,
                Ui& ui) {
  const Area& room = ui.dock.room();
  if (room.height() < scaled(170)) return;
  ImVec2 corner(room.high.x, room.high.y - scaled(21));
  const float left = room.low.x + draw_weapon_line(cannon, simulation.duel() == nullptr,
                                                   {room.low.x, corner.y}, room.width(), ui.fades);
  const Device device = surface().device;
  int shown = 0;
  for (std::size_t i = 0; i < hint_words.size(); ++i) {
    const auto control = static_cast<Control>(i);
    const char* words = hint_words.at(i).at(static_cast<std::size_t>(device));
    if (words == nullptr) continue;
    const bool is_wanted = (used_controls & bit_of(control, device)) == 0 &&
                           applies(control, simulation) &&
                           shown < (is_compact() ? 1 : most_hints_at_once) &&
                           cannon.rounds_fired() < rounds_before_no_hints;
    float& opacity = ui.fades.hints.at(i);
    opacity = std::clamp(opacity + (is_wanted ? 1.0F : -1.0F) * ImGui::GetIO().DeltaTime / fading_s,
                         0.0F, 1.0F);
    if (opacity == 0) continue;
    ++shown;
    if (corner.x - text_width(words, Font::small) - scaled(24) < left)
      corner = {room.high.x, corner.y - scaled(24)};
    corner.x -= text_on_world(corner, 1, words, palette::flame, opacity) + scaled(6);
  }
}

}  // namespace salvo
