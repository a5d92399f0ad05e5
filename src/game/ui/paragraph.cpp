#include "game/ui/paragraph.hpp"

#include <cstddef>
#include <string>

#include "game/ui/widgets.hpp"
#include "support/text.hpp"

namespace salvo {

void paragraph(std::string_view words, Colour colour, Font which) {
  const float width = ImGui::GetContentRegionAvail().x - 1;
  std::string lines;
  std::size_t line_start = 0;
  while (!words.empty()) {
    const std::size_t word_start = lines.size();
    lines += take_until(words, ' ');
    if (word_start > line_start &&
        text_width(std::string_view(lines).substr(line_start), which) > width) {
      lines[word_start - 1] = '\n';
      line_start = word_start;
    }
    if (!words.empty()) lines += ' ';
  }
  wrapped_text(lines, colour, which);  // Which still breaks a word that is longer than a line.
}

}  // namespace salvo
