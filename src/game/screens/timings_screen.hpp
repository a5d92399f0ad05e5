#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "game/screens/screen.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/timings_panel.hpp"
#include "lab/report/card.hpp"
#include "support/background_work.hpp"

namespace salvo {

/// The results card of a timing log, Salvo's or another tool's. Closing it cancels the reading.
class TimingsScreen : public Screen {
 public:
  /// Never throws: the card itself says what is wrong with a file.
  explicit TimingsScreen(std::filesystem::path log);
  /// For the recording that has just been stopped, whose file may not be complete yet.
  TimingsScreen();

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;

  /// Empty until a recording that has just been stopped is complete.
  [[nodiscard]] const std::filesystem::path& path() const { return view_.log; }
  [[nodiscard]] const TimingsView& view() const { return view_; }

 private:
  void take_recording(const RecordingStatus& recording);
  void start_reading();
  void finish_reading(const GameState& game);
  void navigate(Navigation key, GameState& game);
  /// Precondition for these: there is a card.
  void carry_out(const TimingsRequest& request, GameState& game);
  void show_run(std::size_t index);
  void open_report(GameState& game);

  TimingsView view_;
  bool just_recorded_ = false;
  std::optional<TimingsCard> read_;  ///< Belongs to `reading_` while that runs.
  std::optional<BackgroundWork> reading_;
};

}  // namespace salvo
