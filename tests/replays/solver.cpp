// Searches for a way to win a level, and saves it as a replay:
//     salvo_solver LEVEL FILE [TRIES [WEAPON]]
// Given a weapon's number, from 1, it opens with that one, which finds another way to win.
// It also shows how naive players fare:
//     salvo_solver --naive LEVEL [RUNS]
//
// It is greedy: for each round it tries random plausible moves, and keeps the one that scores most.
#include <fmt/core.h>

#include "lab/session/session.hpp"
#include "naive_players.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace {

struct Move {
  std::uint8_t weapon;
  b2Vec2 target;
  int wait_ticks;  ///< Before pressing.
  int hold_ticks;
  int burst_ticks;  ///< Until the second click; zero for none.
};
using Plan = std::vector<Move>;

void run(Session& session, int ticks) {
  for (int i = 0; i < ticks && session.simulation().level()->outcome() == Outcome::playing; ++i)
    session.tick();
}

bool is_busy(const Simulation& simulation) {
  const auto rolls = [](const Prop& prop) {
    return prop.body->GetJointList() == nullptr && prop.body->GetLinearVelocity().Length() > 0.5F;
  };
  bool fuse_burning = false;
  simulation.shots().for_each([&](const Shot& shot) {
    fuse_burning = fuse_burning || simulation.kinds()[shot.kind].blast;
  });
  return fuse_burning || std::any_of(simulation.props().begin(), simulation.props().end(), rolls);
}

Session play(const Scene& scene, const Plan& plan, bool keep_replay) {
  Session session(scene, default_settings(scene));
  if (keep_replay) session.keep_replay();
  for (const Move& move : plan) {
    session.apply(SelectWeapon{move.weapon});
    session.apply(Aim{move.target});
    run(session, move.wait_ticks);
    for (const int ticks : {move.burst_ticks, 0}) {
      session.apply(Trigger{true});
      run(session, move.hold_ticks);
      session.apply(Trigger{false});
      run(session, ticks);
      if (ticks == 0) break;
    }
    run(session, scene.level->time_s ? 130 : 200);
    for (int wait = 0; wait < 16 && !scene.level->time_s && is_busy(session.simulation()); ++wait)
      run(session, 30);
  }
  return session;
}

bool passes_near_a_weak_point(const std::vector<b2Vec2>& path, const Simulation& simulation,
                              float near_m) {
  const Scene& scene = simulation.scene();
  const auto is_near = [&](b2Vec2 place) {
    return std::ranges::any_of(path,
                               [&](b2Vec2 point) { return b2Distance(point, place) < near_m; });
  };
  return std::any_of(simulation.props().begin(), simulation.props().end(),
                     [&](const Prop& prop) {
                       return !prop.broken && prop.material->pierceable &&
                              is_near(prop.pose().position);
                     }) ||
         std::ranges::any_of(scene.switches,
                             [&](const SwitchDef& def) { return is_near(def.area.GetCenter()); }) ||
         std::ranges::any_of(scene.joints, [&](const JointDef& joint) {
           return joint.cuttable && is_near(0.5F * (joint.anchors[0] + joint.anchors[1]));
         });
}

Move random_move(const Simulation& simulation, std::optional<std::size_t> weapon, Random& random) {
  Cannon cannon = simulation.cannon();
  do {
    cannon.select(weapon.value_or(random.bits()) % cannon.weapons().size());
  } while (cannon.rounds_left(cannon.selected()) == 0U);
  const ProjectileDef& kind = simulation.kinds()[cannon.weapon().projectile];
  std::vector<b2Vec2> path;
  for (int attempt = 0; attempt < 200; ++attempt) {
    const b2Rot elevation(to_radians(random.between(-25, 80)));
    cannon.aim(cannon.position() +
               random.between(0.15F, 1) * cannon.full_power_m() * elevation.GetXAxis());
    const ShotDef launch = cannon.launch(simulation.shots());
    simulation.shots().predict({launch.kind, launch.position, launch.velocity}, path);
    if (passes_near_a_weak_point(path, simulation, kind.blast || kind.burst ? 5 : 1.1F)) break;
  }
  const int wait_ticks = 20 + static_cast<int>(random.bits() % 60);
  const int hold_ticks = cannon.weapon().automatic ? 25 + static_cast<int>(random.bits() % 60) : 3;
  return {static_cast<std::uint8_t>(cannon.selected()), cannon.target(), wait_ticks, hold_ticks,
          kind.burst
              ? static_cast<int>(random.between(0.5F, 0.9F) * static_cast<float>(path.size()))
              : 0};
}

int solve(const std::string& level, const std::string& file, int tries,
          std::optional<std::size_t> first_weapon) {
  const Scene scene = load_scene(level);
  Random random(tries);
  Plan plan;
  while (plan.size() < 12) {
    const Session so_far = play(scene, plan, false);
    if (!so_far.simulation().level()->accepts_fire() || so_far.simulation().cannon().out_of_ammo())
      break;
    Plan best;
    std::uint32_t best_score = 0;
    int good_tries = 0;
    for (int attempt = 0; attempt < tries; ++attempt) {
      Plan longer = plan;
      longer.push_back(
          random_move(so_far.simulation(), plan.empty() ? first_weapon : std::nullopt, random));
      const Session tried = play(scene, longer, false);
      const LevelState& state = *tried.simulation().level();
      good_tries += state.targets_left() < so_far.simulation().level()->targets_left() ? 1 : 0;
      // Cutting something loose scores little, but is usually the point.
      const int joints_cut =
          static_cast<int>(scene.joints.size()) - tried.simulation().world().GetJointCount();
      const std::uint32_t score = state.score() + 400 * joints_cut;
      if (!best.empty() && score <= best_score) continue;
      best = longer;
      best_score = score;
    }
    plan = best;
    fmt::print("  move {}: score {}; {} of {} tries took a target\n", plan.size(), best_score,
               good_tries, tries);
  }
  Session session = play(scene, plan, true);
  run(session, 900);
  const LevelState& state = *session.simulation().level();
  fmt::print("{}: {}, score {}, {} targets left\n", level, name_of(state.outcome()), state.score(),
             state.targets_left());
  write_file_atomically(file, to_text(session.replay()));
  return state.outcome() == Outcome::won ? 0 : 1;
}

/// A row of a table: for each player, its wins, and how many of those had three stars.
int report_naive_players(const std::string& level, int runs) {
  const Scene scene = load_scene(level);
  fmt::print("| {} |", scene.name);
  for (const test::Naive player : test::naive_players) {
    std::array<int, 4> with_stars{};
    for (int seed = 0; seed < runs; ++seed) {
      Simulation simulation(scene, default_settings(scene));
      ++with_stars.at(test::play_naively(simulation, player, seed));
    }
    fmt::print(" {} ({}) |", runs - with_stars[0], with_stars[3]);
  }
  fmt::print("\n");
  return 0;
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  if (argc < 3) {
    fmt::print(stderr,
               "usage: salvo_solver LEVEL FILE [TRIES [WEAPON]], or "
               "salvo_solver --naive LEVEL [RUNS]\n");
    return 2;
  }
  const int count = std::max(argc > 3 ? salvo::parse_exactly<int>(argv[3]).value_or(1) : 60, 1);
  if (std::string_view(argv[1]) == "--naive") return salvo::report_naive_players(argv[2], count);
  std::optional<std::size_t> first_weapon;
  if (argc > 4) first_weapon = salvo::parse_exactly<std::size_t>(argv[4]).value_or(1) - 1;
  return salvo::solve(argv[1], argv[2], count, first_weapon);
}
