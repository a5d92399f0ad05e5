#pragma once

#include <string>
#include <utility>

#include "game/ui/game_status.hpp"

namespace salvo {

/// The message that shows over whichever screen is in front.
class Notices {
 public:
  void show(std::string text, bool is_error = false);
  void update(double elapsed_s) { current_.seconds_left -= elapsed_s; }

  /// Stays up, above any other, until it is set to nothing.
  void set_warning(std::string text) { warning_ = std::move(text); }
  [[nodiscard]] const Notice& current() const { return current_; }
  [[nodiscard]] const std::string& warning() const { return warning_; }

 private:
  Notice current_;
  std::string warning_;
};

}  // namespace salvo
