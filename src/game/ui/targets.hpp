#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/ui/device.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

/// Something that can be pressed, as it was last drawn.
struct Target {
  Label label;
  const char* panel;  ///< ImGui's, which lasts as long as its context.
  Area area;
  Area shown;   ///< The part that is not scrolled out of sight.
  bool is_cut;  ///< Its words do not fit.
};

/// What the widgets share about the player's device, and about the frame that is being laid out.
struct Surface {
  Device device = Device::mouse;
  Fit fit;
  std::vector<Target> targets;
  bool has_dialog = false;  ///< A gamepad then moves among its buttons, and does not aim.
  /// The dialog's first target takes a gamepad's focus, and then the first that is lit.
  enum class Focus : std::uint8_t { settled, wanted, on_first } focus = Focus::settled;
};

/// That of the current ImGui context.
Surface& surface();

/// Every widget calls this after its item. `is_lit` if it is the one that Enter would press.
void note_target(std::string_view label, bool is_lit = false, bool is_cut = false);
/// The current window is a dialog.
void note_dialog();
/// The least height and width of a target.
float target_size();

/// The panels, the targets and the size of the smallest text, for a page's tests.
std::string layout_as_json();

}  // namespace salvo
