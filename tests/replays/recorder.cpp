// Plays a replay's commands under today's physics, and saves it with today's hashes:
//     salvo_recorder FILE
// One that is named after a shipped level plays today's version of that, and must win three stars.
#include <fmt/core.h>

#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

bool diverges(const Replay& replay) {
  Session session(ReplayPlayer(std::make_shared<Replay>(replay), {}));
  while (session.simulation().ticks() < replay.ticks) session.tick();
  return session.summary().replay.value().diverged_at.has_value();
}

int record_again(const std::filesystem::path& path) {
  Replay plan = read_replay(path);
  if (plan.physics == physics_number && diverges(plan)) {
    fmt::print("{}: its hashes have changed. Raise physics_number first.\n", path.string());
    return 1;
  }
  const std::vector<std::filesystem::path> levels = shipped_levels();
  const auto level =
      std::ranges::find(levels, path.stem(), [](const auto& one) { return one.stem(); });
  if (level != levels.end()) {
    plan.scene = read_scene(*level);
    plan.settings = default_settings(plan.scene);
  }

  Session session(plan.scene, plan.settings);
  session.keep_replay();
  const Simulation& simulation = session.simulation();
  const auto run_until = [&](std::uint64_t tick) {
    while (simulation.ticks() < tick) session.tick();
  };
  for (const auto& [tick, command] : plan.commands) {
    run_until(tick);
    session.apply(command);
  }
  run_until(plan.ticks);
  // A win may now come later than it did.
  constexpr std::uint64_t most_extra_ticks = 900;
  const LevelState* state = simulation.level();
  while (state != nullptr && state->outcome() == Outcome::playing &&
         simulation.ticks() < plan.ticks + most_extra_ticks)
    session.tick();
  write_file_atomically(path, to_text(session.replay()));

  if (state == nullptr || state->stars() == 3) return 0;
  fmt::print(
      "{}: no longer wins three stars ({}, score {}, {} targets left). Run tests/replays/solve for "
      "it.\n",
      path.stem().string(), name_of(state->outcome()), state->score(), state->targets_left());
  return 1;
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  if (argc == 2) return salvo::record_again(argv[1]);
  fmt::print(stderr, "usage: salvo_recorder FILE\n");
  return 2;
}
