#pragma once

#include <cstdint>
#include <string>

#include "game/ui/ui.hpp"

namespace salvo {

/// What the lesson shows at one moment.
struct LessonPage {
  enum class Pointer : std::uint8_t {
    none,
    counts,
    pool_size,
    grow,
    drop,
    recycle,
    park,
    stacked,
    held,
    coast,
    record,
    rewind,
    compare
  };

  int step = 1;
  int steps = 1;
  const char* title = "";
  std::string text;
  Pointer points_at = Pointer::none;
  bool is_done = false;  ///< The step's result is showing, and the player may go on.
};

/// At the top of the dock.
void draw_lesson(const LessonPage& page, bool overlay_open, bool shows_details, Ui& ui);
/// In the top right corner of `room`. Gives the width that it took.
float draw_lesson_offer(const Area& room, Ui& ui);

}  // namespace salvo
