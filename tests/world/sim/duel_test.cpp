#include <gmock/gmock.h>

#include "helpers/duels.hpp"
#include "world/scene/shipped.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

std::vector<int> trap_owners(const Bout& bout) {
  std::vector<int> owners;
  for (const Traps::Trap& trap : bout.duel().traps().all()) owners.push_back(player_of(trap.shot));
  return owners;
}

// ---- Turns ----

TEST(DuelTurns, OnlyThePlayerWhoseTurnItIsIsHeardAndOnlyOnce) {
  Bout bout;
  const std::uint64_t before = bout.simulation.state_hash();
  for (const Command& command :
       {Command(Aim{{0, 9}, 1}), Command(Trigger{true, 1}), Command(Drive{KeyPair::a_d, 1, 1}),
        Command(SetWind{50}), Command(UseHand{HandAction::blast, {20, 0}}),
        Command(ResizePool{99})})
    bout.simulation.apply(command);
  EXPECT_EQ(bout.simulation.state_hash(), before);

  bout.fire("shell", {0, 0});
  for (int tick = 0; tick < 60; ++tick) {
    bout.simulation.apply(Trigger{tick % 2 == 0, 0});
    bout.tick();
  }
  bout.finish_turn();
  EXPECT_EQ(bout.simulation.cannons()[0].rounds_fired(), 1);
  EXPECT_EQ(bout.duel().player(), 1);
  EXPECT_EQ(bout.simulation.pool().def().size, 6);
}

TEST(DuelTurns, OutsideADuelTheSecondPlayerHasNoCannon) {
  Simulation alone(scene_of(""), {});
  alone.apply(Trigger{true, 1});
  alone.tick();
  EXPECT_EQ(alone.shots().counters().fired, 0);
}

TEST(DuelTurns, AMissEndsTheTurnSoonAfterItLandsAndLeavesAMark) {
  Bout bout;
  bout.fire("shell", {5, 0}, 3);
  EXPECT_LT(bout.finish_turn(), 3 * ticks_per_second + 40);
  EXPECT_NEAR(bout.duel().mark(0).value().landing.value().x, 5, 0.5);
}

TEST(DuelTurns, TheWindChangesAndCarriesEveryWeaponAlike) {
  Scene scene = level_field();
  scene.duel->wind = read_scene(assets_folder() / "duel.toml").duel->wind;
  Bout bout(scene);
  std::set<float> winds;
  for (int turn = 0; turn < 6; ++turn) {
    winds.insert(bout.simulation.shots().forces().wind().x);
    bout.take_turn("shell", {0, 0});
  }
  EXPECT_GE(winds.size(), 3);
  const ProjectileDef& shell = scene.projectiles[scene.cannon->weapons[0].projectile];
  for (const WeaponDef& weapon : scene.cannon->weapons) {
    const ProjectileDef& kind = scene.projectiles[weapon.projectile];
    EXPECT_NEAR(kind.radius_m * kind.density, shell.radius_m * shell.density, 1e-6) << weapon.name;
  }
}

TEST(DuelTurns, TheTimeTakenOverATurnChangesNothing) {
  const auto hash_after = [](int idle_ticks) {
    Bout bout(make_battlefield(3), 3);
    bout.run(idle_ticks);
    EXPECT_TRUE(bout.simulation.is_waiting());
    bout.take_turn("shell", {0, 0});
    return bout.simulation.state_hash();
  };
  EXPECT_EQ(hash_after(Turn::patience_steps), hash_after(Turn::patience_steps + 50'000));
}

TEST(DuelTurns, AWeaponThatIsUsedUpCannotBeChosen) {
  Bout bout;
  bout.take_turn("dirt", {0, 0});
  bout.pass();
  bout.simulation.apply(SelectWeapon{bout.weapon_called("dirt"), 0});
  EXPECT_EQ(bout.simulation.cannon().weapon().name, "shell");
}

// ---- Driving ----

TEST(DuelDriving, FuelLastsSixMetresAndATapUsesAnEighthOfIt) {
  Bout bout;
  bout.drive(1, 0);
  bout.run(60);
  EXPECT_EQ(bout.duel().fuel_steps(), Turn::fuel_steps - Turn::least_press_steps);
  bout.drive(1, 400);
  EXPECT_NEAR(bout.tank_at(0).x, -14.3, 0.6);
  EXPECT_EQ(bout.duel().tank(0).health(), 100);
  EXPECT_NEAR(bout.tank_at(1).x, 20, 0.01);
}

TEST(DuelDriving, ATankClimbsOutOfAShellHoleButNotUpACliff) {
  Bout holed;
  for (int shell = 0; shell < 2; ++shell) {
    holed.take_turn("shell", {16.5F - static_cast<float>(shell), 0});
    if (shell == 0) holed.pass();
  }
  holed.drive(-1, 200);
  holed.pass();
  holed.pass();
  holed.drive(-1, 200);
  EXPECT_LT(holed.tank_at(1).x, 12);
  EXPECT_NEAR(holed.tank_at(1).y, 0.6, 0.4);

  Scene scene = level_field();
  scene.grounds.emplace_back().area = {{-17, 0}, {-10, 4}};
  Bout walled(scene);
  walled.drive(1, 300);
  EXPECT_LT(walled.tank_at(0).y, 1.8);
  EXPECT_LT(std::abs(walled.duel().tank(0).prop().pose().angle_rad), 1.1);
}

TEST(DuelDriving, ATankDrivesOverSand) {
  Scene scene = level_field();
  hollow_out(scene, {{-26, -1}, {-10, 1}});
  FillDef& sand = scene.fills.emplace_back();
  sand.projectile = kind_called(scene, "sand").value();
  sand.area = {{-26, -1}, {-10, 0}};
  Bout bout(scene);
  bout.run(60);
  bout.drive(1, 130);
  EXPECT_GT(bout.tank_at(0).x, -17);
}

// ---- Harm ----

TEST(DuelHarm, ABlastHurtsLessWithDistanceAndNotAtAllPastItsRadius) {
  const auto harm_at = [](float x) {
    Bout bout;
    bout.take_turn("shell", {x, 0.3F});
    return bout.harm_to(1, Harm::blast);
  };
  EXPECT_NEAR(harm_at(20), 17, 1);
  EXPECT_NEAR(harm_at(16.3F), 9, 2);
  EXPECT_EQ(harm_at(13), 0);
}

TEST(DuelHarm, AFallHurtsByItsHeight) {
  const auto harm_from = [](float height_m) {
    Scene scene = level_field();
    scene.duel->rival.y += height_m;
    Bout bout(scene);
    bout.run(150);
    return bout.harm_to(1, Harm::fall);
  };
  EXPECT_EQ(harm_from(0.9F), 0);
  // 4 for each m/s past 4.5, at a speed of √(2 g h).
  EXPECT_NEAR(harm_from(3.2F), 14, 2);
  EXPECT_NEAR(harm_from(7.2F), 30, 2);
}

TEST(DuelHarm, FireHurtsAndTheTurnWaitsForIt) {
  Bout bout;
  bout.take_turn("firebomb", {20, 1});
  const int burnt = bout.harm_to(1, Harm::fire);
  EXPECT_GT(burnt, 15);
  bout.run(600);
  EXPECT_EQ(bout.harm_to(1, Harm::fire), burnt);
}

TEST(DuelHarm, ABuriedTankIsHurtOnceAndShootsItsWayOut) {
  Bout bout;
  bout.take_turn("dirt", {20, 1});
  EXPECT_EQ(bout.harm_to(1, Harm::burial), Tank::burial_harm);
  bout.take_turn("shell", {-20, 0.5F});
  EXPECT_EQ(bout.duel().tank(1).health(), 100 - Tank::burial_harm);
  EXPECT_GT(bout.harm_to(0, Harm::blast), 10);
}

Scene field_with_rival_in_a_pit() {
  Scene scene = level_field();
  hollow_out(scene, {{17.5F, -3.5F}, {22.5F, 1}});
  scene.duel->rival.y -= 3.5F;
  return scene;
}

TEST(DuelHarm, ATankInAFloodedPitDrownsEachTurnAndCanStillFire) {
  Bout bout(field_with_rival_in_a_pit());
  bout.fire("water", {20, -2}, 4.5F);
  bout.finish_turn();
  EXPECT_EQ(bout.harm_to(1, Harm::drowning), Tank::drowning_harm);
  bout.fire("shell", {-20, 0.5F}, 4.5F);
  bout.finish_turn();
  EXPECT_EQ(bout.duel().tank(1).health(), 100 - 2 * Tank::drowning_harm);
  EXPECT_GT(bout.harm_to(0, Harm::blast), 10);
}

TEST(DuelHarm, TheDiggerDropsATankIntoAPit) {
  Bout bout;
  bout.take_turn("digger", {17.4F, 0});
  EXPECT_LT(bout.tank_at(1).y, -1);
}

TEST(DuelEnd, RisingWaterEndsAMatchInWhichNobodyHitsAndTheStrongerWins) {
  Scene scene = level_field();
  scene.duel->dry_turns = 1;
  scene.duel->health = 45;
  scene.duel->flood.lowerBound.y = 0;
  Bout bout(scene);
  bout.take_turn("shell", {16, 0});
  while (bout.duel().phase() != Duel::Phase::over) bout.pass();
  EXPECT_EQ(bout.duel().winner(), 0);
  EXPECT_EQ(bout.duel().finish().value().harm, Harm::drowning);
  EXPECT_FALSE(bout.duel().finish().value().weapon);
  EXPECT_TRUE(bout.duel().tank(0).is_submerged()) << "The water is real.";
}

TEST(DuelEnd, ABlastThatDestroysBothIsADraw) {
  Scene scene = level_field();
  scene.duel->health = 5;
  scene.duel->rival.x = -15.5F;
  Bout bout(scene);
  bout.take_turn("shell", {-17.7F, 0});
  EXPECT_EQ(bout.duel().phase(), Duel::Phase::over);
  EXPECT_FALSE(bout.duel().winner());
}

// ---- One pool for both ----

TEST(DuelPool, MinesKeepTheirBodiesUntilAShotRecyclesTheOldestWhoeverLaidThem) {
  Bout bout;
  bout.take_turn("mines", {-8, 0});
  bout.take_turn("mines", {8, 0});
  EXPECT_THAT(trap_owners(bout), testing::ElementsAre(0, 0, 0, 1, 1, 1));
  EXPECT_EQ(bout.simulation.pool().bodies().reserved_count(), 0);

  bout.take_turn("shell", {30, 0});
  EXPECT_THAT(trap_owners(bout), testing::ElementsAre(0, 0, 1, 1, 1));

  const WeaponDef& volley = bout.simulation.cannon().weapons()[bout.weapon_called("volley")];
  EXPECT_EQ(forecast_pool(volley, bout.simulation.kinds(), bout.simulation.shots()).recycled, 5);
  bout.take_turn("volley", {-30, 0});
  EXPECT_THAT(trap_owners(bout), testing::IsEmpty());
  EXPECT_THAT(bout.duel().mark(1).value().recycled.mines, testing::ElementsAre(2, 3));
}

TEST(DuelPool, MinesStarveTheRivalsClusterAsForecast) {
  const auto bomblets_after = [](std::string_view first) {
    Bout bout;
    bout.take_turn(first, {5, 0});
    const WeaponDef& cluster = bout.simulation.cannon().weapons()[bout.weapon_called("cluster")];
    const PoolForecast forecast =
        forecast_pool(cluster, bout.simulation.kinds(), bout.simulation.shots());
    const std::size_t traps = bout.duel().traps().all().size();
    bout.take_turn("cluster", {-20, 0});
    EXPECT_EQ(bout.duel().mark(1).value().starved, forecast.starved);
    EXPECT_EQ(bout.duel().traps().all().size(), traps) << "A bomblet recycles nothing.";
    return bout.duel().mark(1).value().landed;
  };
  EXPECT_EQ(bomblets_after("shell"), 6);
  EXPECT_EQ(bomblets_after("mines"), 3);
}

TEST(DuelPool, AMineSparesATankThatStandsStillAndNotOneThatDrives) {
  Bout bout;
  bout.take_turn("mines", {16, 0});
  bout.pass();
  bout.pass();
  EXPECT_EQ(bout.duel().tank(1).health(), 100);
  bout.drive(-1, 120);
  EXPECT_GT(bout.harm_to(1, Harm::blast), 10);
}

TEST(DuelPool, MinesLieWhereTheyLandOnAHillsideAndInAnyWind) {
  Scene scene = level_field();
  scene.duel->wind = 0.8F;
  Bout bout(scene);
  bout.take_turn("dirt", {0, 0});
  bout.take_turn("mines", {2, 2});
  bout.pass();
  const auto traps = bout.duel().traps().all();
  const std::vector laid(traps.begin(), traps.end());
  ASSERT_EQ(laid.size(), 3);
  for (int turn = 0; turn < 8; ++turn) bout.pass();
  ASSERT_EQ(bout.duel().traps().all().size(), 3);
  for (std::size_t i = 0; i < laid.size(); ++i)
    EXPECT_LT(b2Distance(bout.duel().traps().all()[i].shot.position, laid[i].shot.position), 0.01);
}

TEST(DuelPool, AChargeGoesOffAfterTheRivalsTurnUnlessItIsEscaped) {
  const auto harm_after = [](const std::function<void(Bout&)>& answer) {
    Bout bout;
    bout.take_turn("charge", {17, 0});
    EXPECT_EQ(bout.duel().tank(1).health(), 100);
    answer(bout);
    EXPECT_EQ(std::ranges::count(trap_owners(bout), 0), 0);
    return 100 - bout.duel().tank(1).health();
  };
  EXPECT_GT(harm_after([](Bout& bout) { bout.pass(); }), 25);
  EXPECT_LT(harm_after([](Bout& bout) {
              bout.drive(1, 200);
              bout.pass();
            }),
            5);
}

TEST(DuelPool, AVolleyDefusesACharge) {
  Bout bout;
  bout.take_turn("charge", {17, 0});
  bout.take_turn("volley", {0, 0});
  EXPECT_EQ(bout.duel().tank(1).health(), 100);
  EXPECT_THAT(bout.duel().mark(1).value().recycled.charges, testing::ElementsAre(1, 0));
}

// ---- In a scene file ----

TEST(DuelScene, MistakesAreRefusedWithTheRemedy) {
  const std::string cannon = "[cannon]\nposition = [0, 2]\nweapons = [\"grenade\"]\n";
  const std::string duel = "[duel]\nrival = [9, 2]\nflood = [[-9, 0], [9, 5]]\n";
  const auto refusal_of = [](const std::string& lines) {
    return refusal([&] { scene_of(lines); });
  };
  EXPECT_EQ(refusal_of(cannon + duel), "nothing was refused");
  EXPECT_THAT(refusal_of(duel), HasSubstr("needs a [cannon]"));
  EXPECT_THAT(refusal_of(cannon + "ammo = { grenade = 3 }\n" + duel), HasSubstr("never runs out"));
  EXPECT_THAT(refusal_of(cannon + "[duel]\nrival = [9, 2]\nflood = [[-999, 0], [999, 99]]\n"),
              HasSubstr("limit of 100,000"));
  EXPECT_THAT(refusal_of("[projectile.dud]\nradius = 0.2\ntrap = { trip = 2 }\n"),
              HasSubstr("has a blast"));
}

}  // namespace
}  // namespace salvo::test
