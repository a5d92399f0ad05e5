#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/controls.hpp"
#include "app/recording.hpp"
#include "app/timeline.hpp"
#include "app/window.hpp"
#include "render/world_view.hpp"
#include "session/session.hpp"
#include "ui/bench_panel.hpp"
#include "ui/overlay.hpp"

namespace salvo {

struct GameDef {
  std::optional<std::uint64_t> tick_limit = {};
  bool uncapped = false;  ///< One tick a frame, whatever the clock says.
  bool demo = false;      ///< The cannon fires by itself.
  float ui_scale = 1;
  std::string display = {};  ///< For recordings' metadata.
};

/// The game, less its window and clock: events and elapsed time go in, and drawing comes out.
/// A frame is handle() for each event, advance(), draw_world(), draw_ui(), then end_frame().
class Game {
 public:
  Game(Session& session, SDL_Renderer& renderer, const Viewport& viewport, GameDef def);

  void set_viewport(const Viewport& viewport);
  void handle(const SDL_Event& event);
  void request(const Request& request) { requests_.push_back(request); }
  /// Runs the ticks that are due after this much real time.
  void advance(double elapsed_s);
  void draw_world();
  void draw_ui();
  /// Completes `row`, which has the frame's phases, with the simulation's figures, and files it.
  void end_frame(FrameRow row);

  void start_recording(const std::filesystem::path& path, IfExists if_exists);
  [[nodiscard]] Recording& recording() { return recording_; }

  [[nodiscard]] bool finished() const;
  [[nodiscard]] bool minimised() const { return minimised_; }
  /// Whether frames should be few, to leave the processor to something else.
  [[nodiscard]] bool resting() const { return minimised_ || (bench_ && bench_->running()); }
  [[nodiscard]] bool paced() const { return !def_.uncapped || status_.paused || bench_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const Overlay& overlay() const { return overlay_; }
  [[nodiscard]] const BenchPanel& bench_panel() const { return bench_panel_; }
  [[nodiscard]] const FrameHistory& history() const { return history_; }

 private:
  // Running and drawing: game.cpp.
  void tick();
  void step_once();
  void continue_seeking();
  [[nodiscard]] bool at_end_of_replay() const;
  [[nodiscard]] float covered_width() const;
  [[nodiscard]] const Simulation& simulation() const { return session_.simulation(); }

  // Doing what the player asks: game_requests.cpp.
  void carry_out_requests();
  void give(const Command& command);
  void perform(Action action);
  void restart();
  void seek(std::int64_t tick);
  void toggle_recording();
  void save_replay();
  void toggle_bench();
  void notify(std::string text, bool is_error = false);

  Session& session_;
  GameDef def_;
  Viewport viewport_;
  Camera camera_;
  Effects effects_;
  WorldView world_view_;
  ImGuiBridge imgui_;
  Overlay overlay_;
  BenchPanel bench_panel_;
  Controls controls_;
  Requests requests_;
  GameStatus status_;
  FrameHistory history_;
  Recording recording_;
  std::unique_ptr<BackgroundBench> bench_;  ///< While its panel is open.
  Timeline timeline_;
  double elapsed_s_ = 0;
  bool minimised_ = false;
  bool quit_ = false;
};

}  // namespace salvo
