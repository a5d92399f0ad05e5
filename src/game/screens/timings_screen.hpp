#pragma once

#include <filesystem>

#include "game/screens/screen.hpp"

namespace salvo {

/// The results card of a timing log, Salvo's or another tool's.
class TimingsScreen : public Screen {
 public:
  /// Never throws: the card itself says what is wrong with a file.
  explicit TimingsScreen(std::filesystem::path log);
  /// For the recording that has just been stopped, whose file may not be complete yet.
  TimingsScreen();

  bool handle(const Request& request, GameState& game) override;
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;

  /// Empty until a recording that has just been stopped is complete.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace salvo
