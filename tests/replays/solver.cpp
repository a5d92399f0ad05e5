// Plays a level as people would. LEVEL is a shipped one's name or a file, and PLAN is a file.
//     salvo_solver naive LEVEL [RUNS]         how three players with no idea fare
//     salvo_solver jitter LEVEL PLAN [RUNS]   how often an unsteady hand wins by the plan
//     salvo_solver trace LEVEL PLAN [SEED]    what happens in one of those runs; 0 is exact
//     salvo_solver suggest LEVEL PLAN [TRIES] the best of some random moves to add to the plan
//     salvo_solver record LEVEL PLAN FILE     saves the first run that earns three stars
#include <fmt/core.h>

#include "lab/bench/bench_input.hpp"
#include "naive_players.hpp"
#include "plan.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo::test {
namespace {

/// A row of a table: for each player, its wins, and how many of those had three stars. Then the
/// median and the longest wait from the last round to the card of a loss.
int report_naive_players(const Scene& scene, int runs) {
  std::string row = fmt::format("| {} |", scene.name);
  std::vector<double> waits_s;
  for (const Naive player : naive_players) {
    std::array<int, 4> with_stars{};
    for (int seed = 0; seed < runs; ++seed) {
      Simulation simulation(scene, default_settings(scene));
      const NaiveRun run = play_naively(simulation, player, seed);
      ++with_stars.at(run.stars);
      if (simulation.level()->outcome() == Outcome::lost && run.ticks_without_ammo > 0)
        waits_s.push_back(static_cast<double>(run.ticks_without_ammo) / ticks_per_second);
    }
    row += fmt::format(" {} ({}) |", runs - with_stars[0], with_stars[3]);
  }
  std::ranges::sort(waits_s);
  if (!waits_s.empty())
    row += fmt::format(" {:.1f}, {:.1f}", waits_s[waits_s.size() / 2], waits_s.back());
  fmt::print("{} |\n", row);
  return 0;
}

Session play(const Scene& scene, const Plan& plan, std::uint64_t seed, float patience_s = 30) {
  Session session(scene, default_settings(scene));
  Person(session, seed).play(plan, patience_s);
  return session;
}

/// Likewise: the wins, those with three stars, and the seeds that were lost.
int report_jitter(const Scene& scene, const Plan& plan, std::string_view name, int runs) {
  std::array<int, 4> with_stars{};
  std::string lost;
  for (int seed = 1; seed <= runs; ++seed) {
    const int stars = play(scene, plan, seed).simulation().level()->stars();
    ++with_stars.at(stars);
    if (stars == 0) lost += fmt::format(" {}", seed);
  }
  fmt::print("| {} | {} | {} |{} |\n", name, runs - with_stars[0], with_stars[3], lost);
  return 5 * with_stars[0] <= runs ? 0 : 1;
}

Replay replay_of(const Scene& scene, const Plan& plan, std::uint64_t seed) {
  Session session(scene, default_settings(scene));
  session.keep_replay();
  Person(session, seed).play(plan);
  return session.replay();
}

void print_events(const Simulation& simulation) {
  for (const Event& event : simulation.events()) {
    const MaterialDef& material = simulation.scene().materials[event.material];
    std::string what;
    if (event.type == Event::Type::fired)
      what = "fired " + simulation.cannon().weapons()[event.weapon].name;
    if (event.type == Event::Type::pool_empty) what = "pool empty";
    if (event.type == Event::Type::blast) what = "blast";
    if (event.type == Event::Type::snapped) what = "snapped";
    if (event.type == Event::Type::switched) what = "switched";
    if (event.type == Event::Type::hurt) what = "cannon hit";
    if (event.type == Event::Type::broke && material.is_target)
      what = event.is_burnt ? "sentry burnt" : "sentry broken";
    if (!what.empty())
      fmt::print("{:6.2f} s  {} at {:.1f}, {:.1f}\n", in_seconds(simulation.ticks()), what,
                 event.position.x, event.position.y);
  }
}

int trace(const Scene& scene, const Plan& plan, int seed) {
  const auto replay = std::make_shared<Replay>(replay_of(scene, plan, seed));
  Session session(ReplayPlayer(replay, {}));
  const Simulation& simulation = session.simulation();
  while (simulation.ticks() < replay->ticks) {
    session.tick();
    print_events(simulation);
  }
  const LevelState& level = *simulation.level();
  fmt::print("{:6.2f} s  {}: {} stars, score {}, {} of {} bodies broken\n",
             in_seconds(replay->ticks), name_of(level.outcome()), level.stars(), level.score(),
             std::ranges::count_if(simulation.props(), &Prop::broken), simulation.props().size());
  for (const Prop& prop : simulation.props()) {
    if (prop.material->is_target && !prop.broken)
      fmt::print("a sentry is left at {:.1f}, {:.1f}, {:.0f}% worn\n", prop.pose().position.x,
                 prop.pose().position.y, 100 * prop.wear());
  }
  return 0;
}

/// At something that can break.
Move random_move(const Simulation& simulation, float at_s, Random& random) {
  const auto& weapons = simulation.cannon().weapons();
  std::size_t weapon = 0;
  do {
    weapon = random.bits() % weapons.size();
  } while (simulation.cannon().rounds_left(weapon) == 0U);
  const Prop* mark = nullptr;
  do {
    mark = &simulation.props()[random.bits() % simulation.props().size()];
  } while (mark->broken || mark->toughness == 0);
  const bool lobs =
      weapons[weapon].speed.low < weapons[weapon].speed.high && random.bits() % 2 == 0;
  return {at_s,
          weapons[weapon].name,
          lobs ? Move::Way::lob : Move::Way::flat,
          mark->pose().position,
          std::round(random.between(25, 70)),
          weapons[weapon].automatic ? 1 : Move().hold_s};
}

/// Each move is judged by three unsteady runs, so that a lucky collapse does not count for much.
int suggest(const Scene& scene, Plan plan, int tries) {
  constexpr float settling_s = 5;
  const Session so_far = play(scene, plan, 0, settling_s);
  if (!so_far.simulation().level()->accepts_fire() || so_far.simulation().cannon().out_of_ammo())
    return 1;
  const float at_s = plan.empty() ? 2 : plan.back().at_s + settling_s;
  Random random(tries);
  std::vector<std::pair<float, Move>> moves;
  plan.emplace_back();
  for (int attempt = 0; attempt < tries; ++attempt) {
    plan.back() = random_move(so_far.simulation(), at_s, random);
    float left = 0;
    for (int seed = 1; seed <= 3; ++seed)
      left += static_cast<float>(
                  play(scene, plan, seed, settling_s).simulation().level()->targets_left()) /
              3;
    moves.emplace_back(left, plan.back());
  }
  std::ranges::stable_sort(moves, {}, &std::pair<float, Move>::first);
  for (const auto& [left, move] : std::span(moves).first(std::min<std::size_t>(moves.size(), 8))) {
    fmt::print("{:.1f} sentries left by: {} {} {} {:.1f} {:.1f} hold {}\n", left, move.at_s,
               move.weapon,
               move.way == Move::Way::lob ? fmt::format("lob {}", move.elevation_deg) : "flat",
               move.point.x, move.point.y, move.hold_s);
  }
  return 0;
}

int record(const Scene& scene, const Plan& plan, const std::filesystem::path& file) {
  constexpr std::uint64_t most_seeds = 100;
  for (std::uint64_t seed = 0; seed <= most_seeds; ++seed) {
    if (play(scene, plan, seed).simulation().level()->stars() < 3) continue;
    write_file_atomically(file, to_text(replay_of(scene, plan, seed)));
    return 0;
  }
  fmt::print("{}: its plan no longer earns three stars.\n", scene.name);
  return 1;
}

int run(const std::vector<std::string>& words) {
  const auto number = [&](std::size_t place, int usual) {
    return place < words.size() ? parse_exactly<int>(words[place]).value_or(usual) : usual;
  };
  if (words.size() >= 2 && words[0] == "naive")
    return report_naive_players(load_scene(words[1]), number(2, 50));
  if (words.size() >= 3) {
    const Scene scene = load_scene(words[1]);
    const Plan plan = read_plan(words[2]);
    if (words[0] == "jitter")
      return report_jitter(scene, plan, std::filesystem::path(words[2]).stem().string(),
                           number(3, 50));
    if (words[0] == "trace") return trace(scene, plan, number(3, 0));
    if (words[0] == "suggest") return suggest(scene, plan, number(3, 30));
    if (words[0] == "record" && words.size() == 4) return record(scene, plan, words[3]);
  }
  throw InputError("the top of tests/replays/solver.cpp says how to use this");
}

}  // namespace
}  // namespace salvo::test

int main(int argc, char** argv) {
  try {
    return salvo::test::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "salvo_solver: {}\n", error.what());
    return 2;
  }
}
