#include "app/game.hpp"

#include "app/demo.hpp"
#include "render/parking_painter.hpp"
#include "session/metadata.hpp"
#include "support/locations.hpp"
#include "support/stopwatch.hpp"
#include "ui/hud.hpp"

namespace salvo {
namespace {

constexpr double slow_motion_speed = 0.2;
/// Once a frame's ticks have taken this long the rest are skipped, to keep the window responsive.
constexpr double tick_budget_ms = 20;
/// The overlay's figure for how slow time is running is a mean over about this long.
constexpr double pace_smoothing_s = 1;

b2AABB parking_view(const BodyPool& pool) {
  const b2AABB lot = parking_region(pool);
  return inflated(lot, 1.5F + 0.3F * lot.GetExtents().x);
}

}  // namespace

Game::Game(Session& session, SDL_Renderer& renderer, const Viewport& viewport, GameDef def)
    : session_(session), def_(std::move(def)), world_view_(renderer), imgui_(renderer) {
  set_viewport(viewport);
  camera_.frame(simulation().stage());
  // ImGui lays a new window out unseen for a frame, and the first frame may be the only one.
  draw_ui();
}

void Game::set_viewport(const Viewport& viewport) {
  viewport_ = viewport;
  camera_.set_viewport(viewport.size, covered_width());
}

void Game::handle(const SDL_Event& event) {
  if (event.type == SDL_WINDOWEVENT) {
    const Uint8 change = event.window.event;
    if (change == SDL_WINDOWEVENT_MINIMIZED || change == SDL_WINDOWEVENT_HIDDEN) minimised_ = true;
    if (change == SDL_WINDOWEVENT_RESTORED || change == SDL_WINDOWEVENT_MAXIMIZED ||
        change == SDL_WINDOWEVENT_SHOWN) {
      minimised_ = false;
    }
  }
  imgui_.handle(event);
  controls_.handle(event, imgui_, camera_, requests_);
  carry_out_requests();
}

void Game::advance(double elapsed_s) {
  elapsed_s_ = elapsed_s;
  camera_.update(static_cast<float>(elapsed_s));
  controls_.follow_pointer(simulation(), camera_, requests_);
  carry_out_requests();
  if (status_.paused) return;
  if (def_.uncapped) {
    tick();
    effects_.update(tick_s);
    alpha_ = 1;
  } else {
    run_ticks(elapsed_s * (status_.slow_motion ? slow_motion_speed : 1));
  }
}

void Game::run_ticks(double game_s) {
  const TickClock::Due due = clock_.advance(game_s);
  const Stopwatch spent;
  int done = 0;
  for (; done < due.ticks && (done == 0 || spent.elapsed_ms() < tick_budget_ms); ++done) tick();
  skipped_s_ = due.skipped_s + static_cast<double>(due.ticks - done) / ticks_per_second;
  alpha_ = clock_.alpha();
  effects_.update(static_cast<float>(std::max(game_s - skipped_s_, 0.0)));
  if (game_s > 0) {
    // One long stall, such as a suspend, says little about whether the machine keeps up.
    const double weight = std::min(elapsed_s_ / pace_smoothing_s, 0.1);
    status_.pace += weight * (1 - skipped_s_ / game_s - status_.pace);
  }
}

void Game::tick() {
  if (finished()) return;
  if (def_.demo) play_demo(session_);
  session_.tick();
  effects_.observe(simulation());
}

void Game::draw_world() {
  world_view_.paint(
      simulation(), camera_, effects_,
      {.alpha = alpha_, .pixel_ratio = viewport_.pixel_ratio, .preview = !status_.parking_view});
}

void Game::draw_ui() {
  status_.recording = recording_.status();
  imgui_.begin_frame(viewport_.size, viewport_.pixel_ratio, def_.ui_scale,
                     static_cast<float>(elapsed_s_));
  draw_hud(simulation(), status_, viewport_.size.x - covered_width());
  overlay_.draw(simulation(), history_, status_, requests_);
  imgui_.end_frame();
}

void Game::end_frame(FrameRow row) {
  session_.fill_in(row);
  // What advance() spent outside its ticks went on requests and effects.
  row.input_ms -= row.sim_ms;
  row.work_ms = row.input_ms + row.sim_ms + row.render_ms + row.ui_ms;
  row.skipped_ms = 1000 * std::exchange(skipped_s_, 0);
  row.minimised = minimised_ ? 1 : 0;
  if (!minimised_) session_.note_frame(row.frame_ms);
  history_.add(row);
  recording_.add(row);
}

void Game::start_recording(const std::filesystem::path& path, IfExists if_exists) {
  recording_.start(path, if_exists, recording_metadata(simulation(), def_.display));
}

bool Game::finished() const {
  return quit_ || (def_.tick_limit && simulation().ticks() >= *def_.tick_limit);
}

void Game::carry_out_requests() {
  for (const Request& request : requests_) {
    std::visit(Overloaded{[&](Action action) { perform(action); },
                          [&](const Command& command) { session_.apply(command); }},
               request);
  }
  requests_.clear();
}

void Game::perform(Action action) {
  switch (action) {
    case Action::quit: quit_ = true; break;
    case Action::restart:
      session_.restart();
      effects_.clear();
      break;
    case Action::toggle_pause: status_.paused = !status_.paused; break;
    case Action::single_step:
      status_.paused = true;
      tick();
      effects_.update(tick_s);
      alpha_ = 1;
      break;
    case Action::toggle_slow_motion: status_.slow_motion = !status_.slow_motion; break;
    case Action::reset_view:
    case Action::toggle_parking_view:
      status_.parking_view = action == Action::toggle_parking_view && !status_.parking_view;
      camera_.glide_to(status_.parking_view ? parking_view(simulation().pool())
                                            : simulation().stage());
      break;
    case Action::toggle_overlay: status_.overlay_open = !status_.overlay_open; break;
    case Action::toggle_recording:
      if (recording_.status().on) {
        recording_.stop();
      } else {
        start_recording(new_user_file("recordings", simulation().scene().name, "csv"),
                        IfExists::refuse);
      }
      break;
  }
}

float Game::covered_width() const {
  return status_.overlay_open ? Overlay::footprint * def_.ui_scale : 0;
}

}  // namespace salvo
