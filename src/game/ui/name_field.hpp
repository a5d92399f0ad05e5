#pragma once

#include <string>
#include <utility>

#include "game/ui/requests.hpp"

namespace salvo {

/// A field for a file's name, which takes the keyboard as it appears.
class NameField {
 public:
  explicit NameField(std::string text = {}) : text_(std::move(text)) {}

  /// It asks for TypeFileName as its text changes, and for Navigation::back on Esc. True if Enter
  /// was pressed. `typed` gets the text as of this frame.
  bool draw(float width, std::string& typed, Requests& requests) const;
  void take(const TypeFileName& typed);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  bool wants_focus_ = true;
};

}  // namespace salvo
