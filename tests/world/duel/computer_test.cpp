#include <gmock/gmock.h>

#include "helpers/duels.hpp"
#include "world/scene/shipped.hpp"

namespace salvo::test {
namespace {

TEST(Battlefield, EverySeedGivesEqualCampsThatStandUntilTheFirstShot) {
  std::set<Backdrop> looks;
  std::set<std::string> pools;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const Scene scene = make_battlefield(seed);
    looks.insert(scene.shown_backdrop());
    for (const FillDef& fill : scene.fills) pools.insert(scene.projectiles[fill.projectile].name);
    Bout bout(scene, seed);
    bout.run(150);
    EXPECT_EQ(bout.duel().player(), (seed + 1) % 2);
    EXPECT_NEAR(bout.tank_at(0).x, -bout.tank_at(1).x, 0.02) << seed;
    EXPECT_NEAR(bout.tank_at(0).y, bout.tank_at(1).y, 0.02) << seed;
    EXPECT_EQ(bout.duel().tank(0).health() + bout.duel().tank(1).health(), 2 * scene.duel->health)
        << seed;
    EXPECT_EQ(bout.duel().traps().all().size(), 2) << seed;
    for (const Prop& prop : bout.simulation.props())
      EXPECT_LT(b2Distance(prop.pose().position, prop.origin), 0.2) << seed;
  }
  EXPECT_EQ(looks.size(), 4);
  EXPECT_THAT(pools, testing::ElementsAre("oil", "sand", "water"));
}

TEST(Gunnery, TheSolvedAimLandsOnItsTargetInAWind) {
  Scene scene = level_field();
  scene.duel->wind = 2;
  Bout bout(scene, 2);
  ASSERT_NE(bout.duel().wind_share(), 0);
  bout.take_turn("shell", {9, 0.3F});
  EXPECT_NEAR(bout.duel().mark(0).value().landing.value().x, 9, 0.1);
}

TEST(TheComputer, ClosesInOverTurnsAndIsCloserAtEachLevel) {
  const auto mean_miss = [](Seat seat, int turns_before) {
    constexpr int seeds = 20;
    Scene scene = level_field();
    scene.cannon->weapons.resize(1);
    float sum = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      Bout bout(scene, seed);
      for (int turn = 0; turn < turns_before; ++turn) bout.pass();
      bout.let_play(seat);
      bout.finish_turn();
      sum += std::abs(bout.duel().mark(0).value().landing.value().x - 20);
    }
    return sum / seeds;
  };
  const float easy = mean_miss(Seat::easy, 0);
  const float hard = mean_miss(Seat::hard, 0);
  EXPECT_GT(easy, 1.3 * hard);
  EXPECT_GT(hard, 2) << "Even the hard one has to find its range.";
  EXPECT_LT(mean_miss(Seat::hard, 8), 0.6 * hard);
}

/// Of some seeds, how many have the computer choose one weapon over the shell, late in a match.
int times_chosen(std::string_view weapon, Seat seat, Scene scene) {
  std::erase_if(scene.cannon->weapons,
                [&](const WeaponDef& one) { return one.name != "shell" && one.name != weapon; });
  int times = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Bout bout(scene, seed);
    for (int turn = 0; turn < 4; ++turn) bout.pass();
    times += bout.let_play(seat) == weapon ? 1 : 0;
  }
  return times;
}

TEST(TheComputer, WhenHardDigsUnderATankThenFloodsOrBurnsItsPit) {
  Scene pit = level_field();
  hollow_out(pit, {{17, -3}, {23, 1}});
  pit.duel->rival.y -= 3;
  EXPECT_EQ(times_chosen("digger", Seat::hard, level_field()), 4);
  EXPECT_EQ(times_chosen("water", Seat::hard, pit), 4);
  EXPECT_EQ(times_chosen("water", Seat::hard, level_field()), 0);
  EXPECT_EQ(times_chosen("firebomb", Seat::hard, pit), 4);
  EXPECT_EQ(times_chosen("firebomb", Seat::hard, level_field()), 0);
  EXPECT_EQ(times_chosen("water", Seat::normal, pit), 0);
}

TEST(TheComputer, DrivesAwayFromACharge) {
  Bout bout;
  bout.take_turn("charge", {17, 0});
  bout.let_play(Seat::normal);
  bout.finish_turn();
  EXPECT_GT(bout.tank_at(1).x, 23);
  EXPECT_GT(bout.duel().tank(1).health(), 85);
}

TEST(TheComputer, SeesSandInTheWay) {
  Scene scene = level_field();
  FillDef& dune = scene.fills.emplace_back();
  dune.projectile = kind_called(scene, "sand").value();
  dune.area = {{-5, 0}, {5, 3}};
  dune.surface = {0, 0.5F, 1, 0.5F, 0};
  Bout bout(scene);
  bout.run(120);
  const WeaponDef& shell = bout.simulation.cannon().weapon();
  std::vector<b2Vec2> path;
  const b2Vec2 aim = aim_to_reach(bout.simulation, shell, {8, 0}, 0.95F, 0).value();
  EXPECT_LT(predict_landing(bout.simulation, shell, aim, path).value().point.x, 1);
}

}  // namespace
}  // namespace salvo::test
