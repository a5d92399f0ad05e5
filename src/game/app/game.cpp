#include "game/app/game.hpp"

#include <utility>

#include "game/app/shortcuts.hpp"
#include "game/render/screenshot.hpp"
#include "game/screens/duel_menu.hpp"
#include "game/screens/files_screen.hpp"
#include "game/screens/link_screen.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/screens/opening.hpp"
#include "game/screens/page_traffic.hpp"
#include "game/screens/places.hpp"
#include "game/screens/play_screen.hpp"
#include "game/screens/prompt_screens.hpp"
#include "game/screens/result_screen.hpp"
#include "game/screens/timings_screen.hpp"
#include "game/screens/watch_screen.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/imgui_versions.hpp"
#include "lab/session/metadata.hpp"
#include "platform/page.hpp"
#include "support/locations.hpp"
#include "support/output_kinds.hpp"

namespace salvo {

Game::Game(Session& session, SDL_Renderer& renderer, const Viewport& viewport, const GameDef& def,
           Profile profile)
    : state_(session, def.world, {viewport, def.ui_scale}, def.scene_file, std::move(profile)),
      renderer_(renderer),
      display_(def.display),
      world_view_(renderer),
      imgui_(renderer),
      ui_(renderer) {
  state_.match_seeds = Random(def.luck);
  if (platform::page != nullptr && platform::page->is_handheld())
    state_.view.device = Device::touch;
  set_viewport(viewport);
  state_.screens.open<PlayScreen>();
  if (state_.world.is_replay()) {
    state_.screens.set_aside();
    state_.screens.open<WatchScreen>();
  } else {
    state_.match = def.match;
    state_.open_play_screen();
  }
  note_saved_matches(state_);
  state_.enter_scene();
  if (!def.other_file.empty()) open_file(def.other_file, state_);
  if (!def.link.empty()) open_link(def.link, state_);
  // ImGui lays a new window out unseen for a frame, and the first frame may be the only one.
  draw_ui();
  fit_camera();
}

void Game::set_viewport(const Viewport& viewport) {
  if (viewport.size != state_.view.viewport.size) state_.view.settle();
  state_.view.viewport = viewport;
  state_.view.camera.set_viewport(viewport.size);
}

void Game::handle(const SDL_Event& event) {
  carry_out_requests();  // The last drawing's come first, since they may change what a press means.
  if (event.type == SDL_WINDOWEVENT) handle_window_event(event.window);
  if (event.type == SDL_DROPFILE) {
    request(OpenFile{event.drop.file});
    SDL_free(event.drop.file);
  } else {
    handle_input(event);
  }
  carry_out_requests();
}

void Game::handle_window_event(const SDL_WindowEvent& event) {
  const Uint8 change = event.event;
  if (change == SDL_WINDOWEVENT_MINIMIZED || change == SDL_WINDOWEVENT_HIDDEN) minimised_ = true;
  if (change == SDL_WINDOWEVENT_HIDDEN) {  // A tab that is closed gets no other warning.
    for (std::string& failure : save_before_exit()) request(ShowError{std::move(failure)});
  }
  if (change == SDL_WINDOWEVENT_RESTORED || change == SDL_WINDOWEVENT_MAXIMIZED ||
      change == SDL_WINDOWEVENT_SHOWN) {
    minimised_ = false;
  }
}

void Game::handle_input(const SDL_Event& event) {
  const bool is_key = event.type == SDL_KEYDOWN;
  if (is_key && event.key.keysym.sym == SDLK_ESCAPE && imgui::is_popup_open())
    return imgui::close_popups();
  if (event.type == SDL_QUIT || (is_key && ends_typing(event.key))) finish_typing();

  controls_.set_pointing(state_.screens.uses_pointer());
  // What a gamepad means to the panels is for the controls to say.
  if (event.type != SDL_CONTROLLERBUTTONDOWN && event.type != SDL_CONTROLLERBUTTONUP)
    imgui_.handle(event);
  controls_.handle(event, state_.simulation().cannon());
  state_.view.device = controls_.device().value_or(state_.view.device);
  state_.view.has_finger_down = controls_.has_finger_down();
}

void Game::settle_input() {
  while (imgui_.has_waiting_input()) {
    lay_out_ui(0);
    carry_out_requests();
  }
}

void Game::finish_typing() {
  // A name that is half typed in a dialog is no edit of the scene.
  if (!imgui_.is_typing() || state_.screens.hides(Layer::editor)) return;
  settle_input();
  imgui_.leave_field();
  lay_out_ui(0);
  carry_out_requests();
}

void Game::advance(double elapsed_s) {
  take_page_events(state_, ui_.requests);
  carry_out_requests();
  elapsed_s_ = elapsed_s;
  fit_camera();
  if (!state_.view.camera.framed()) note_use_of(Control::view);
  state_.view.camera.update(static_cast<float>(elapsed_s));
  controls_.update(state_.simulation(), static_cast<float>(elapsed_s));
  carry_out_requests();
  state_.notices.update(elapsed_s);
  state_.store.update();
  state_.documents.update(elapsed_s);
  state_.sandbox.update(elapsed_s, state_);
  state_.profile.update(elapsed_s);
  for (const std::string& notice : state_.profile.take_notices()) state_.notices.show(notice, true);
  state_.world.set_reduced_motion(state_.profile.preferences().reduced_motion);
  if (!quit_) state_.screens.update(elapsed_s, state_);
  refresh_screens();
}

void Game::carry_out_requests() {
  for (const Request& request : ui_.requests) {
    if (const auto control = control_behind(request);
        control && !state_.screens.hides(Layer::world))
      note_use_of(*control);
    if (!state_.screens.handle(request, state_)) {
      dispatch(
          request, [&](AppAction action) { perform(action); },
          [&](Place place) { go_to(place, state_); },
          [&](FileAction action) { perform_file_action(action, state_); },
          [&](PageAction action) { perform_page_action(action, state_); },
          [&](DuelAction action) { perform_duel_action(action, state_); },
          [&](EditAction action) {
            if (action == EditAction::paste && !state_.screens.hides(Layer::menu))
              paste_link(state_);
          },
          [&](const DownloadFile& file) { download_file(file.path, state_); },
          [&](const OpenFile& file) { open_file(file.path, state_); },
          [&](const ShowError& error) { state_.notices.show(error.text, true); });
    }
    refresh_screens();
  }
  ui_.requests.clear();
}

void Game::perform(AppAction action) {
  Preferences preferences = state_.profile.preferences();
  switch (action) {
    case AppAction::quit:
      state_.documents.when_saved_or_discarded([this] {
        state_.world.forget_sandbox_effort();
        quit_ = true;
      });
      break;
    case AppAction::reset_view:
      state_.view.show_parking_lot(false, state_.simulation(), preferences);
      break;
    case AppAction::toggle_menu: state_.screens.toggle<MainMenuScreen>(); break;
    case AppAction::toggle_help: state_.screens.toggle<HelpScreen>(); break;
    case AppAction::toggle_settings: state_.screens.toggle<SettingsScreen>(); break;
    case AppAction::toggle_fullscreen:
      preferences.fullscreen = !preferences.fullscreen;
      state_.profile.set_preferences(preferences);
      break;
    case AppAction::toggle_recording: toggle_recording(); break;
    case AppAction::toggle_files: state_.screens.toggle<FilesScreen>(); break;
    case AppAction::screenshot: screenshot_wanted_ = true; break;
  }
}

void Game::fit_camera() {
  if (!ui_.shows_world) return;
  const Area& room = ui_.dock.room();
  state_.view.take_room({room.low.x, room.low.y}, {room.high.x, room.high.y},
                        state_.profile.preferences());
}

void Game::note_use_of(Control control) {
  const std::uint32_t bit = bit_of(control, state_.view.device);
  if ((state_.profile.preferences().used_controls & bit) != 0) return;
  Preferences preferences = state_.profile.preferences();
  preferences.used_controls |= bit;
  state_.profile.set_preferences(preferences);
}

void Game::refresh_screens() {
  state_.screens.set_open<ResultScreen>(ResultScreen::is_due(state_));
  show_current_prompt(state_);
  if (state_.screens.take_news()) {
    imgui_.note_new_screen();
    ui_.shows_world = false;  // That room was another screen's.
  }
  state_.screens.destroy_closed();
}

void Game::draw_world() {
  state().screens.draw_world(state(), world_view_);
}

void Game::draw_ui() {
  lay_out_ui(elapsed_s_);
  imgui_.paint();
}

void Game::lay_out_ui(double elapsed_s) {
  const GameState& game = state();
  const auto& [size, pixel_ratio] = game.view.viewport;
  imgui_.begin_frame(size, pixel_ratio, game.view.fit(game.profile.preferences()), game.view.device,
                     static_cast<float>(elapsed_s));
  ui_.dock.clear();
  ui_.shows_world = false;
  game.screens.draw_ui(game, ui_);
  if (auto refusal = ui_.numbers.take_refusal()) request(ShowError{std::move(*refusal)});
  draw_notice(game.notices.warning(), game.notices.current(), ui_.dock.room());
  imgui_.end_frame();
}

void Game::capture_if_asked() {
  if (!std::exchange(screenshot_wanted_, false)) return;
  state_.save_user_file("screenshots", "png", output_kinds::screenshot,
                        [this](const TextSink& sink) { sink(to_png(read_pixels(renderer_))); });
}

void Game::end_frame(FrameRow row) {
  state_.world.finish_row(row);
  const bool ran_a_benchmark = row.throttled != 0 && !minimised_;
  if (row.rewound == 0 && !ran_a_benchmark) state_.history.add(row);
  state_.recording.add(row);
}

void Game::offer_recovery() {
  state_.documents.offer_recovery();
  state_.sandbox.offer_recovery();
  refresh_screens();
}

std::vector<std::string> Game::save_before_exit() {
  carry_out_requests();  // The last drawing may have finished an edit.
  finish_typing();
  state_.profile.take_notices();  // Only what is still wrong matters now.
  state_.profile.save_changes();
  std::vector<std::string> failures = state_.profile.take_notices();
  if (const auto failure = state_.documents.autosave()) failures.push_back(*failure);
  if (const auto failure = state_.sandbox.autosave(state_)) failures.push_back(*failure);
  return failures;
}

void Game::start_recording(const std::filesystem::path& path, IfExists if_exists) {
  state_.recording.start(path, if_exists, recording_metadata(state_.simulation(), display_));
}

void Game::toggle_recording() {
  if (state_.recording.status().on) {
    state_.recording.stop();
    if (recorded_by_player_) state_.screens.open<TimingsScreen>();
  } else {
    start_recording(new_user_file("recordings", state_.simulation().scene().name, "csv"),
                    IfExists::refuse);
    recorded_by_player_ = true;
  }
}

bool Game::capped() const {
  return !state_.world.def().uncapped || (state_.world.paused() && !state_.world.is_travelling()) ||
         state_.screens.hides(Layer::editor);
}

}  // namespace salvo
