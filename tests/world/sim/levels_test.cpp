#include <gtest/gtest.h>

#include <map>
#include <set>

#include "helpers/arena.hpp"
#include "helpers/replays.hpp"
#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

std::string one_target_level(const std::string& rules = "") {
  return test::cannon_with("bolt", 2) + test::ground() + test::body("target", {10, -0.48F}) +
         "[level]\nstars = [2000, 4000]\n" + rules;
}

TEST(LevelRules, AWinScoresTargetsAndUnusedAmmunition) {
  test::Arena arena(one_target_level());
  arena.click({10, -0.3F}, 30);
  arena.click({10, 5}, 120);  // Too late: the level is decided, and the round is not spent.
  const LevelState& level = *arena.simulation.level();
  EXPECT_EQ(level.outcome(), Outcome::won);
  EXPECT_EQ(level.score(), 1000 + LevelState::full_ammo_bonus / 2);
  EXPECT_EQ(level.stars(), 2);
}

TEST(LevelRules, ItIsLostOnlyOnceTheLastShotHasHadItsChance) {
  test::Arena arena(one_target_level());
  arena.click({-1, 0});
  arena.click({-1, 0}, 60);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::playing);
  arena.run(120);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::lost);
}

TEST(LevelRules, ALongFuseIsWaitedFor) {
  test::Arena arena(test::cannon_with("grenade", 1) + test::ground() +
                    test::body("target", {0, -0.48F}, {1, 1}, "static") +
                    "[level]\n[projectile.grenade]\nradius = 0.3\nlifetime = 15\non_hit = "
                    "'bounce'\ndamage = 0\nblast = { radius = 9, power = 900 }");
  arena.click({0, 1}, 17 * ticks_per_second);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::won);
}

TEST(LevelRules, TheClockStartsWithTheFirstShot) {
  test::Arena arena(one_target_level("time = 1"));
  arena.run(120);
  arena.click({-1, 0}, 59);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::playing);
  arena.run(1);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::lost);
}

TEST(LevelRules, AFixedPoolCannotBeChangedInPlay) {
  test::Arena arena(one_target_level("fixed_pool = true"));
  arena.simulation.apply(ResizePool{9});
  arena.simulation.apply(Overflow::drop);
  EXPECT_EQ(arena.simulation.settings(), default_settings(arena.scene));
}

TEST(LevelRules, ALossIsDeclaredSoonThoughAMachineRunsOn) {
  test::Arena arena(one_target_level() + test::body("steel", {-20, 10}, {6, 0.5F}) +
                    test::body("wood", {-23, 10}) +
                    "[[joint]]\nkind = 'weld'\nat = [-22.8, 10]\n[[joint]]\nkind = 'motor'\nat = "
                    "[-20, 10]\nspeed = 90\n");
  arena.click({0, -9});
  arena.click({0, -9}, 4 * ticks_per_second);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::lost);
}

int stars_by(const std::string& goal, int misses) {
  test::Arena arena(test::cannon_with("bolt", 3) + test::ground() +
                    test::body("glass", {6, -0.48F}) + test::body("target", {10, -0.48F}) +
                    test::body("stone", {-9, -0.48F}) + "[level]\nstars = [0, 1e6]\n[[goal]]\n" +
                    goal);
  for (int miss = 0; miss < misses; ++miss) arena.click({0, 9}, 90);
  arena.click({10, -0.3F}, 150);
  return arena.simulation.level()->stars();
}

TEST(Goals, EachGivesAStarOnlyIfItIsMet) {
  for (const char* limit : {"kind = 'shots'\ncount = 1", "kind = 'seconds'\ncount = 1"}) {
    EXPECT_EQ(stars_by(limit, 0), 2) << limit;
    EXPECT_EQ(stars_by(limit, 1), 1) << limit;
  }
  for (const char* met :
       {"kind = 'spare'\nmaterial = 'stone'", "kind = 'wreck'\nmaterial = 'glass'",
        "kind = 'breaks'\ncount = 2", "kind = 'at_once'\ncount = 1", "kind = 'unhurt'"})
    EXPECT_EQ(stars_by(met, 0), 2) << met;
  for (const char* missed :
       {"kind = 'spare'\nmaterial = 'glass'", "kind = 'wreck'\nmaterial = 'stone'",
        "kind = 'breaks'\ncount = 3", "kind = 'at_once'\ncount = 2", "kind = 'burn'\ncount = 1",
        "kind = 'without'\nweapon = 'bolt'"})
    EXPECT_EQ(stars_by(missed, 0), 1) << missed;
}

TEST(Goals, TheirCountsRunFromTheFirstRound) {
  test::Arena arena(one_target_level());
  const Tally& tally = arena.simulation.level()->tally();
  arena.run(120);
  EXPECT_EQ(tally.count_for({GoalKind::seconds}), 0U);
  arena.click({-1, 0}, 150);
  EXPECT_EQ(tally.count_for({GoalKind::seconds}), 2U);
  EXPECT_EQ(tally.count_for({GoalKind::shots}), 1U);
  EXPECT_EQ(tally.count_for({GoalKind::breaks}), 0U);
  EXPECT_EQ(tally.count_for({GoalKind::unhurt}), std::nullopt);
}

TEST(Goals, OneThatCouldNeverBeJudgedIsRefused) {
  EXPECT_THROW(stars_by("kind = 'without'\nweapon = 'grenade'", 0), InputError);
  EXPECT_THROW(stars_by("kind = 'unhurt'\n[[goal]]\nkind = 'unhurt'\n[[goal]]\nkind = 'unhurt'", 0),
               InputError);
  EXPECT_THROW(test::Arena("[[goal]]\nkind = 'unhurt'"), InputError);
}

std::string gunner_level(const std::string& shelter = "") {
  return test::cannon_with("bolt", 9) + test::ground() + test::body("target", {30, -0.48F}) +
         shelter +
         "[level]\nhealth = 2\n[projectile.bomb]\nradius = 0.2\nlifetime = 9\nblast = { radius = "
         "3, power = 1 }\n"
         "[[emitter]]\nprojectile = 'bomb'\narea = [[30, 0], [30, 0]]\nper_second = 0.5\nangle = "
         "[120, 140]\n"
         "speed = [5, 40]\nrides_on = 1\naims = 0.5\n";
}

TEST(Gunners, WaitForTheFirstRoundAndThenDestroyTheCannon) {
  test::Arena arena(gunner_level());
  arena.run(10 * ticks_per_second);
  EXPECT_EQ(arena.simulation.shots().counters().fired, 0U);
  arena.click({-1, 0}, 8 * ticks_per_second);
  EXPECT_EQ(arena.simulation.level()->health(), 0U);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::lost);
}

TEST(Gunners, DoNotHurtThroughARoof) {
  test::Arena arena(gunner_level(test::body("none", {0, 1.5F}, {14, 0.5F}, "static")));
  arena.click({-1, 0}, 12 * ticks_per_second);
  EXPECT_GT(arena.simulation.shots().counters().fired, 4U);
  EXPECT_EQ(arena.simulation.level()->health(), 2U);
}

TEST(ShippedLevels, MakeFourWorldsThatEachHaveAPoolPuzzleAndAFifthOfSieges) {
  std::map<Backdrop, int> levels;
  std::set<Backdrop> with_pool_puzzle;
  for (const auto& path : shipped_levels()) {
    const Scene scene = read_scene(path);
    SCOPED_TRACE(scene.name);
    ++levels[scene.shown_backdrop()];
    if (scene.level->fixed_pool) with_pool_puzzle.insert(scene.shown_backdrop());
    EXPECT_EQ(scene.level->goals.size(), LevelDef::goal_count);
    if (scene.shown_backdrop() != Backdrop::highlands) continue;
    const Simulation simulation(scene, default_settings(scene));
    EXPECT_GE(std::ranges::count_if(simulation.props(),
                                    [](const Prop& prop) { return prop.toughness > 0; }),
              200);
    EXPECT_TRUE(earth::has_ground_to_dig(scene));
    EXPECT_EQ(std::ranges::count(scene.cannon->weapons, "incendiary", &WeaponDef::name), 1);
    EXPECT_TRUE(scene.level->health &&
                std::ranges::any_of(scene.emitters, [](const EmitterDef& emitter) {
                  return emitter.aims_within_m.has_value();
                }));
  }
  EXPECT_EQ(with_pool_puzzle.size(), 4U);
  EXPECT_EQ(levels.size(), 5U);
  for (const auto& [world, count] : levels) EXPECT_EQ(count, world == Backdrop{} ? 12 : 6);
}

class ShippedLevel : public testing::TestWithParam<std::filesystem::path> {
 protected:
  Scene scene = read_scene(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Each, ShippedLevel, testing::ValuesIn(shipped_levels()),
                         [](const auto& level) {
                           return "Level" + level.param.stem().string().substr(0, 2);
                         });

TEST_P(ShippedLevel, IsWonWithThreeStarsByItsReplay) {
  const auto replay = std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/" + GetParam().stem().string() + ".replay"));
  // It is today's level, weapons and materials that are won.
  replay->scene = scene;
  replay->settings = default_settings(scene);
  Session session(ReplayPlayer(replay, {}));
  test::expect_same_physics(session);
  EXPECT_EQ(session.summary().level->outcome, Outcome::won);
  EXPECT_EQ(session.summary().level->stars, 3);
}

TEST_P(ShippedLevel, NeitherEndsNorCollapsesByItself) {
  Simulation simulation(scene, default_settings(scene));
  for (int tick = 0; tick < 30 * ticks_per_second; ++tick) simulation.tick();
  EXPECT_EQ(simulation.level()->outcome(), Outcome::playing);
  const bool has_pistons = std::ranges::count(scene.joints, JointKind::piston, &JointDef::kind) > 0;
  for (const Prop& prop : simulation.props()) {
    // Grains settle on what they bury, and water and machines keep things on the move.
    EXPECT_LE(prop.wear(), scene.fills.empty() ? 0 : 0.05F);
    if (prop.body->GetJointList() != nullptr && has_pistons) continue;
    EXPECT_LT(b2Distance(prop.pose().position, prop.origin), 0.5F);
  }
}

}  // namespace
}  // namespace salvo
