// What the game does when the player asks.
#include <algorithm>

#include "app/game.hpp"
#include "render/parking_painter.hpp"
#include "replay/replay_file.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

constexpr double slow_motion_speed = 0.25;
constexpr double bench_budget_s = 15;
constexpr double notice_s = 7;
constexpr std::int64_t seek_step_ticks = 2 * ticks_per_second;

b2AABB parking_view(const BodyPool& pool) {
  const b2AABB lot = parking_region(pool);
  return inflated(lot, 1.5F + 0.3F * lot.GetExtents().x);
}

}  // namespace

void Game::carry_out_requests() {
  for (const Request& request : requests_) {
    std::visit(Overloaded{[&](Action action) { perform(action); },
                          [&](const Command& command) { give(command); },
                          [&](SetSpeed change) { status_.speed = change.speed; },
                          [&](Seek target) { seek(static_cast<std::int64_t>(target.tick)); }},
               request);
  }
  requests_.clear();
}

void Game::give(const Command& command) {
  // Behind a panel the cannon is out of reach, though letting go of it still counts.
  const auto* trigger = std::get_if<Trigger>(&command);
  if (bench_ && (std::holds_alternative<Aim>(command) || (trigger != nullptr && trigger->down)))
    return;
  session_.apply(command);
}

void Game::perform(Action action) {
  const auto now = static_cast<std::int64_t>(status_.seeking_to.value_or(simulation().ticks()));
  switch (action) {
    case Action::quit: quit_ = true; break;
    case Action::restart: restart(); break;
    case Action::toggle_pause:
      if (at_end_of_replay()) restart();
      status_.paused = !status_.paused;
      break;
    case Action::single_step:
      status_.paused = true;
      step_once();
      break;
    case Action::toggle_slow_motion:
      status_.speed = status_.speed < 1 ? 1 : slow_motion_speed;
      break;
    case Action::seek_back: seek(now - seek_step_ticks); break;
    case Action::seek_forward: seek(now + seek_step_ticks); break;
    case Action::reset_view:
    case Action::toggle_parking_view:
      status_.parking_view = action == Action::toggle_parking_view && !status_.parking_view;
      camera_.glide_to(status_.parking_view ? parking_view(simulation().pool())
                                            : simulation().stage());
      break;
    case Action::toggle_overlay: status_.overlay_open = !status_.overlay_open; break;
    case Action::toggle_recording: toggle_recording(); break;
    case Action::save_replay: save_replay(); break;
    case Action::toggle_bench: toggle_bench(); break;
  }
}

void Game::restart() {
  session_.restart();
  effects_.clear();
  status_.seeking_to.reset();
}

void Game::seek(std::int64_t tick) {
  if (session_.player() == nullptr) return;
  const auto target =
      std::min<std::uint64_t>(std::max<std::int64_t>(tick, 0), session_.player()->replay().ticks);
  // Box2D's state cannot be saved, so the only way back is from the start.
  if (target < simulation().ticks()) restart();
  status_.seeking_to = target;
}

void Game::toggle_recording() {
  if (recording_.status().on) {
    recording_.stop();
  } else {
    start_recording(new_user_file("recordings", simulation().scene().name, "csv"),
                    IfExists::refuse);
  }
}

void Game::save_replay() {
  const std::filesystem::path path = new_user_file("replays", simulation().scene().name, "replay");
  try {
    write_file_atomically(path, to_text(session_.replay()));
    notify("Replay saved: " + path.string());
  } catch (const IoError& error) {
    notify(error.what(), true);
  }
}

void Game::toggle_bench() {
  if (bench_) {
    bench_.reset();
    return;
  }
  Replay input = session_.replay();
  input.settings.flight =
      simulation().settings().flight;  // The size advised is for the mode now in use.
  bench_ =
      std::make_unique<BackgroundBench>(std::move(input), BenchDef{.budget_s = bench_budget_s});
}

void Game::notify(std::string text, bool is_error) {
  status_.notice = {std::move(text), is_error, notice_s};
}

}  // namespace salvo
