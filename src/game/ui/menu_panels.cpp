#include "game/ui/menu_panels.hpp"

#include "game/ui/buttons.hpp"
#include "game/ui/imgui_versions.hpp"
#include "game/ui/targets.hpp"
#include "game/ui/widgets.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

using KeyList = std::initializer_list<std::pair<const char*, const char*>>;

void key_list(const char* heading, KeyList keys) {
  text(heading, palette::active);
  const float left = ImGui::GetCursorPosX();
  for (const auto& [key, effect] : keys) {
    text(key, palette::text, Font::small);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + scaled(108));
    wrapped_text(effect, palette::muted, Font::small);
  }
  ImGui::Spacing();
}

/// `is_lit` if Enter presses it.
void close_button(bool is_lit, Requests& requests) {
  ImGui::Spacing();
  if (toggle_button("Close (Esc)", is_lit, palette::active, scaled(130)))
    requests.emplace_back(Navigation::back);
}

float stepped(float value, int step, float low, float high) {
  return std::clamp(std::round(10 * value + static_cast<float>(step)) / 10, low, high);
}

void explain_touch() {
  key_list("By touch", {{"Drag", "aim; further from the cannon is harder"},
                        {"Lift", "fire one round. Lift over a bar to fire none"},
                        {"Hold Fire", "rapid fire"},
                        {"Two fingers", "pan and zoom, until Reset view"},
                        {"Hold an arrow", "drive, while another finger aims"},
                        {"Timeline", "drag it to rewind"},
                        {"Counts", "tap them to fold or open the pool's bar"}});
}

void explain_gamepad() {
  key_list("With a gamepad", {{"Left stick", "up and down aim; left and right set the power"},
                              {"D-pad", "the same, finely, and moves in menus"},
                              {"A, right trigger", "fire, and choose in menus"},
                              {"Bumpers", "choose a weapon"},
                              {"Right stick", "drive"},
                              {"X, Y", "hold to rewind, restart"},
                              {"Start, B", "the menu, and back"}});
}

/// False if that is a mouse and keys.
bool explain_own_device() {
  if (surface().device == Device::touch) explain_touch();
  if (surface().device == Device::gamepad) explain_gamepad();
  return surface().device != Device::mouse;
}

void explain_game() {
  text("How to play", palette::text, Font::heading);
  wrapped_text(
      "Knock out the green sentries. Each of a level's three goals earns a star. Glass is brittle, "
      "wood "
      "splinters, stone takes a pounding, steel all but never gives, and red barrels explode. "
      "Every shot borrows a body from the pool that the overlay shows.",
      palette::muted, Font::small);
  ImGui::Spacing();
  if (explain_own_device()) return;
  if (ImGui::BeginTable("keys", fitting_in_row(300, 2), ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableNextColumn();
    key_list("Fire", {{"Mouse", "aim; further is harder"},
                      {"Click, hold", "one round, rapid fire"},
                      {"1 to 0, - and =", "choose a weapon"},
                      {"↑ ↓", "aim up and down (Shift: finely)"},
                      {"← →", "less and more power"},
                      {"Enter or F", "fire"},
                      {"A D, Z X, I K", "drive a machine or a tank"}});
    key_list("Game",
             {{"R", "restart"},
              {"Esc, U", "levels, duel"},
              {"Space, .", "pause, one tick"},
              {"S, T", "slow motion, fast-forward"},
              {"Backspace, C", "hold to rewind, take over"},
              platform::page != nullptr ? KeyList::value_type{"Alt+L", "copy a link to this scene"}
                                        : KeyList::value_type{"Ctrl+Q", "quit"}});
    key_list("Build", {{"G", "the sandbox: pour, dig, burn, drop"},
                       {"E", "build on the scene, and play it"},
                       {"Ctrl+Z, Y", "undo, redo"}});
    ImGui::TableNextColumn();
    key_list("View", {{"Right-drag", "pan"},
                      {"Wheel", "zoom"},
                      {"Home", "reset the view"},
                      {"F11, Alt+Enter", "fullscreen"},
                      {platform::page != nullptr ? "Alt+P" : "F12", "screenshot"},
                      {"O, M", "settings, mute"}});
    key_list("Pool and timing", {{"Tab", "fold or open the overlay"},
                                 {"L", "show the parking lot"},
                                 {"F9", "record frame timings"},
                                 {"F10", "save a replay"},
                                 {"B", "benchmark what you played"}});
    key_list("Edit and files", {{"Ctrl+A, C, V", "select all, copy, paste"},
                                {"Ctrl+D, M, G", "duplicate, mirror, group"},
                                {"Arrows, Delete", "nudge, delete"},
                                {"F3", "your files"},
                                {platform::page != nullptr ? "Alt+N" : "Ctrl+N", "a new scene"},
                                {"Ctrl+O, S", "open, save (Shift: as)"}});
    ImGui::EndTable();
  }
}

void explain_duel() {
  text("How to duel", palette::text, Font::heading);
  wrapped_text(
      "A turn is a short drive and one shot. The arrow on the ground is where your last shot fell, "
      "and the ring is where you aimed it. Blasts, falls, fire, burial and drowning all hurt, and "
      "late in a match the water rises.",
      palette::muted, Font::small);
  wrapped_text(
      "Both sides share the pool of bodies at the top right. A shot cannot fly without one, and "
      "mines and charges keep theirs. If none is spare, a shot recycles the oldest, whoever laid "
      "it, so a volley clears the field. Bomblets get only spare ones, so mines starve a cluster.",
      palette::muted, Font::small);
  ImGui::Spacing();
  if (explain_own_device()) return;
  key_list("Keys", {{"Mouse, click", "aim, where further is harder, and fire"},
                    {"Arrows, Enter", "aim and fire by keyboard (Shift: finely)"},
                    {"A, D", "drive"},
                    {"1 to 9", "choose a weapon"},
                    {"T", "fast-forward to your turn"},
                    {"Esc", "choose an opponent, or a saved match"},
                    {"Ctrl+C, V", "copy and paste a link"},
                    {"Tab, F9", "open the overlay, record frame timings"}});
}

}  // namespace

void dim_world() {
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                                                packed(faded(palette::night, 0.6F)));
}

void draw_help(bool in_duel, Requests& requests) {
  begin_dialog("help", in_duel || surface().device != Device::mouse ? 560 : 720);
  in_duel ? explain_duel() : explain_game();
  close_button(true, requests);
  ImGui::SameLine();
  if (button("Take the lesson", scaled(160))) {
    requests.emplace_back(Navigation::back);
    requests.emplace_back(LessonAction::start);
  }
  tooltip("Three minutes on what a pool does, in the live game.");
  ImGui::End();
}

void draw_settings(const Preferences& preferences, std::size_t focus, Requests& requests) {
  struct Row {
    const char* name;
    std::optional<float> amount;  ///< Or else it is a switch.
    bool on = false;
  };
  const std::array<Row, settings_rows> rows{
      Row{"Volume", preferences.volume}, Row{"Mute", {}, preferences.muted},
      Row{"Fullscreen", {}, preferences.fullscreen}, Row{"UI scale", preferences.ui_scale},
      Row{"Reduced motion", {}, preferences.reduced_motion}};
  begin_dialog("settings", 360);
  text("Settings", palette::text, Font::heading);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows.at(i);
    ImGui::PushID(row.name);
    ImGui::AlignTextToFramePadding();
    text(row.name,
         i == focus && surface().device == Device::mouse ? palette::active : palette::text);
    const float side = ImGui::GetFrameHeight();
    const float right = imgui::content_right();
    ImGui::SameLine(right - 2 * side - scaled(64));
    int step = 0;
    if (row.amount) {
      if (button("–", side)) step = -1;
      ImGui::SameLine(right - side - scaled(52));
      text(Label("{:.0f}%", 100 * *row.amount));
      ImGui::SameLine(right - side);
      if (button("+", side)) step = 1;
    } else if (toggle_button(row.on ? "on###switch" : "off###switch", row.on, palette::active,
                             -FLT_MIN)) {
      step = 1;
    }
    if (step != 0) requests.emplace_back(adjusted(preferences, i, step));
    ImGui::PopID();
  }
  wrapped_text("Reduced motion turns off screen shake, flashes and camera glides.", palette::muted,
               Font::small);
  close_button(false, requests);
  ImGui::End();
}

Preferences adjusted(Preferences preferences, std::size_t row, int step) {
  switch (row) {
    case 0: preferences.volume = stepped(preferences.volume, step, 0, 1); break;
    case 1: preferences.muted = !preferences.muted; break;
    case 2: preferences.fullscreen = !preferences.fullscreen; break;
    case 3:
      preferences.ui_scale =
          stepped(preferences.ui_scale, step, Preferences::min_ui_scale, Preferences::max_ui_scale);
      break;
    default: preferences.reduced_motion = !preferences.reduced_motion;
  }
  return preferences;
}

}  // namespace salvo
