// A top-down shooter that plays itself for a minute, and records its frames for `salvo report`.
#include <chrono>
#include <cstdio>
#include <optional>
#include <salvo/timing/frame_recorder.hpp>
#include <string_view>
#include <thread>

#include "autopilot.hpp"
#include "game.hpp"
#include "view.hpp"

namespace {

std::optional<salvo::Flight> flight_named(std::string_view name) {
  if (name == "held") return salvo::Flight::held;
  if (name == "coast") return salvo::Flight::coast;
  if (name == "bulk") return salvo::Flight::bulk;
  return std::nullopt;
}

void play_frame(Game& game, Autopilot& autopilot, salvo::FrameRecorder& recorder) {
  {
    const auto timer = recorder.time("player");
    game.play(autopilot.decide(game));
  }
  {
    const auto timer = recorder.time("ai");
    game.run_enemies();
  }
  {
    const auto timer = recorder.time("world");
    game.step();
  }
  {
    const auto timer = recorder.time("damage");
    game.apply_hits();
  }
  recorder.set_count("enemies", game.enemies().size());
  recorder.record_pool(game.shots());
}

void print(const Score& score) {
  std::printf("kills: %d\nhits taken: %d\n", score.kills, score.hits_taken);
  std::printf("friendly hits: %d\nself hits: %d\n", score.friendly_hits, score.self_hits);
  std::printf("missiles: %d\nmissile hits: %d\n", score.missiles, score.missile_hits);
  std::printf("hits after piercing: %d\n", score.hits_after_piercing);
  std::printf("shots reflected: %d\nshots bombed: %d\n", score.shots_reflected, score.shots_bombed);
}

}  // namespace

int main(int argc, char** argv) {
  const bool watch = argc == 4 && std::string_view(argv[3]) == "--watch";
  const auto flight = argc == 3 || watch ? flight_named(argv[1]) : std::nullopt;
  if (!flight) {
    std::fputs("usage: shooter held|coast|bulk RECORDING.csv [--watch]\n", stderr);
    return 2;
  }

  Game game(*flight);
  Autopilot autopilot;
  salvo::FrameRecorder recorder({.path = argv[2],
                                 .phases = {"player", "ai", "world", "damage", "view"},
                                 .counters = {"enemies"},
                                 .metadata = {{"flight", argv[1]}},
                                 .replace = true,
                                 .writing = salvo::Writing::wait_when_full});
  recorder.record_pool(game.shots());  // The pool's events count from here.

  while (game.tick() < 60 * ticks_per_second) {
    if (watch) std::this_thread::sleep_for(std::chrono::duration<float>(step_s));
    recorder.begin_frame();  // The sleep is no part of the frame.
    play_frame(game, autopilot, recorder);
    if (watch) {
      const auto timer = recorder.time("view");
      draw(game);
    }
    recorder.end_frame();
  }

  if (watch) std::puts("");
  print(game.score());
  const auto faults = game.faults();
  std::printf("obstacle faults: %zu\n", faults.size());
  for (const salvo::ObstacleFault& fault : faults) std::puts(fault.message().c_str());
  if (recorder.finish()) return 0;
  std::fprintf(stderr, "%s\n", recorder.error().c_str());
  return 1;
}
