#include "game/app/frame_loop.hpp"

#include <algorithm>

#include "platform/interrupt.hpp"
#include "platform/page.hpp"
#include "platform/scheduling.hpp"

namespace salvo {
namespace {

constexpr double throttled_period_s = 1.0 / 20;

}  // namespace

FrameLoop::FrameLoop(Game& game, Window& window) : game_(game), window_(window) {
  if (platform::page == nullptr) return;
  platform::page->on_gesture = [this] {
    take_events();
    game_.settle_input();
  };
  platform::page->describe_layout = layout_as_json;
}

FrameLoop::~FrameLoop() {
  if (platform::page == nullptr) return;
  platform::page->on_gesture = {};
  platform::page->describe_layout = {};
}

void FrameLoop::take_events() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) game_.handle(event);
}

Clock::time_point FrameLoop::frame() {
  finish();
  const double elapsed_s = filed_.frame_ms / 1000;
  FrameRow row{.frame = filed_.frame + 1, .time_s = filed_.time_s + elapsed_s};
  take_events();
  window_.set_fullscreen(game_.state().profile.preferences().fullscreen);
  game_.set_viewport(window_.viewport());
  game_.advance(elapsed_s);
  row.input_ms = stopwatch_.lap_ms();

  if (!game_.minimised()) draw(row);
  const bool throttled = game_.throttled();
  row.throttled = throttled ? 1 : 0;
  unfiled_ = row;
  return next_deadline(throttled);
}

std::optional<Clock::time_point> FrameLoop::frame_unless_over() {
  if (!game_.finished() && !platform::interrupted()) return frame();
  finish();
  return std::nullopt;
}

void FrameLoop::finish() {
  if (!unfiled_) return;
  FrameRow& row = filed_ = *std::exchange(unfiled_, std::nullopt);
  row.wait_ms = stopwatch_.lap_ms();
  row.frame_ms = row.input_ms + row.render_ms + row.ui_ms + row.present_ms + row.wait_ms;
  game_.end_frame(row);
}

void FrameLoop::draw(FrameRow& row) {
  // SDL only queues drawing. Flushing charges each part with handing its own to the driver.
  game_.draw_world();
  SDL_RenderFlush(&window_.renderer());
  row.render_ms = stopwatch_.lap_ms();
  game_.draw_ui();
  game_.capture_if_asked();
  SDL_RenderFlush(&window_.renderer());
  row.ui_ms = stopwatch_.lap_ms();
  SDL_RenderPresent(&window_.renderer());
  row.present_ms = stopwatch_.lap_ms();
}

Clock::time_point FrameLoop::next_deadline(bool throttled) {
  if (!throttled && !game_.capped()) return deadline_;  // Which has passed.
  // Vsync cannot be relied on to wait: a hidden or off-screen window returns at once.
  const std::chrono::duration<double> period(throttled ? throttled_period_s
                                                       : window_.frame_period_s());
  // Each deadline follows the last, so oversleeping does not add up; a late frame starts afresh.
  deadline_ =
      std::max(deadline_ + std::chrono::duration_cast<Clock::duration>(period), Clock::now());
  return deadline_;
}

void run_frames(Game& game, Window& window) {
  FrameLoop loop(game, window);
  platform::run_loop([&] { return loop.frame_unless_over(); });
}

}  // namespace salvo
