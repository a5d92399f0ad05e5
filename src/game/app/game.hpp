#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "game/app/controls.hpp"
#include "game/render/world_view.hpp"
#include "game/screens/game_state.hpp"
#include "game/ui/hints.hpp"
#include "game/ui/imgui_bridge.hpp"
#include "game/ui/ui.hpp"

namespace salvo {

struct GameDef {
  LiveWorldDef world = {};
  /// In place of the one from the window's size and the settings.
  std::optional<float> ui_scale = {};
  std::filesystem::path scene_file = {};  ///< If the scene is from a file of the user's.
  std::filesystem::path other_file = {};  ///< A timing log or an export, to open over the scene.
  std::string link = {};                  ///< Likewise.
  Match match = {};                       ///< If the scene is a duel.
  std::uint64_t luck = 1;                 ///< Seeds the battlefields of new matches.
  std::string display = {};               ///< For recordings' metadata.
};

/// The game, less its window and clock: it hands events, elapsed time and drawing to the screens.
/// A frame is handle() for each event, advance(), draw_world(), draw_ui(), then end_frame().
class Game {
 public:
  Game(Session& session, SDL_Renderer& renderer, const Viewport& viewport, const GameDef& def,
       Profile profile = {});

  void set_viewport(const Viewport& viewport);
  void handle(const SDL_Event& event);
  /// It waits, with those of the last drawing, for the next handle() or advance().
  void request(const Request& request) { ui_.requests.push_back(request); }
  /// Lets the panels act at once on all the input that they would take over the next frames. It
  /// draws nothing, and runs no tick.
  void settle_input();
  /// Runs the ticks that are due after this much real time.
  void advance(double elapsed_s);
  /// Neither changes state().
  void draw_world();
  void draw_ui();
  /// Saves what has been drawn, if a screenshot was asked for. Call it before presenting.
  void capture_if_asked();
  /// Completes `row`, which has the frame's phases, with the simulation's figures, and files it.
  void end_frame(FrameRow row);

  /// Offers the scene that a crashed run left unsaved, if there is one.
  void offer_recovery();
  /// Saves unsaved edits, settings and progress, and gives the reason for each that it could not.
  std::vector<std::string> save_before_exit();
  void start_recording(const std::filesystem::path& path, IfExists if_exists);
  /// Waits for every recording's file to be complete.
  void finish_recording() { state_.recording.finish(); }

  [[nodiscard]] const GameState& state() const { return state_; }
  [[nodiscard]] const WidgetAreas& widget_areas() const { return ui_.areas; }
  [[nodiscard]] bool finished() const { return quit_ || state_.world.at_tick_limit(); }
  [[nodiscard]] bool minimised() const { return minimised_; }
  /// Whether frames should be few, to leave the processor to something else.
  [[nodiscard]] bool throttled() const { return minimised_ || state_.screens.needs_processor(); }
  /// Whether frames should keep to the display's rate. Even an uncapped run's do while it waits.
  [[nodiscard]] bool capped() const;

 private:
  void handle_window_event(const SDL_WindowEvent& event);
  void handle_input(const SDL_Event& event);
  void finish_typing();
  void lay_out_ui(double elapsed_s);
  void carry_out_requests();
  void perform(AppAction action);
  void toggle_recording();
  /// To the room that the panels left when they were last drawn.
  void fit_camera();
  void note_use_of(Control control);
  /// Opens and closes the screens that follow from the state and not from a request.
  void refresh_screens();

  GameState state_;
  SDL_Renderer& renderer_;
  std::string display_;
  WorldView world_view_;
  ImGuiBridge imgui_;
  Ui ui_;
  Controls controls_{imgui_, state_.view.camera, ui_.requests};
  double elapsed_s_ = 0;
  bool minimised_ = false;
  bool screenshot_wanted_ = false;
  bool recorded_by_player_ = false;  ///< And not by --record, whose script expects no card.
  bool quit_ = false;
};

}  // namespace salvo
