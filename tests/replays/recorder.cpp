// Plays a replay's commands under today's physics, and saves it with today's hashes:
//     salvo_recorder FILE
#include <fmt/core.h>

#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

bool diverges(const Replay& replay) {
  Session session(ReplayPlayer(std::make_shared<Replay>(replay), {}));
  while (session.simulation().ticks() < replay.ticks) session.tick();
  return session.summary().replay.value().diverged_at.has_value();
}

int record_again(const std::filesystem::path& path) {
  const Replay old = read_replay(path);
  if (old.physics == physics_number && diverges(old)) {
    fmt::print("{}: its hashes have changed. Raise physics_number first.\n", path.string());
    return 1;
  }
  Session session(old.scene, old.settings);
  session.keep_replay();
  const auto run_until = [&](std::uint64_t tick) {
    while (session.simulation().ticks() < tick) session.tick();
  };
  for (const auto& [tick, command] : old.commands) {
    run_until(tick);
    session.apply(command);
  }
  run_until(old.ticks);
  write_file_atomically(path, to_text(session.replay()));
  return 0;
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  if (argc == 2) return salvo::record_again(argv[1]);
  fmt::print(stderr, "usage: salvo_recorder FILE\n");
  return 2;
}
