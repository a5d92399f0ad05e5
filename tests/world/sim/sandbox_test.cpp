#include <gtest/gtest.h>

#include "helpers/landscapes.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

TEST(Sandbox, CoastingShotsObeyGravityWindRateAndBlastsExactlyAsHeldOnesDo) {
  const auto hash_with = [](Flight flight, std::size_t changes) {
    const std::array<Command, 4> all{SetWind{-1.5F}, SetGravity{{2, -4}}, SetRateScale{3},
                                     UseHand{HandAction::blast, {0, 6}}};
    test::Arena arena(
        "[projectile.a]\nradius = 0.1\n[[emitter]]\nprojectile = 'a'\narea = [[-5, 0], [5, "
        "1]]\nper_second = 60\n"
        "angle = [60, 120]\nspeed = [5, 15]\n",
        {.flight = flight});
    for (std::size_t i = 0; i < all.size(); ++i) {
      arena.run(20);
      if (i < changes) arena.simulation.apply(all.at(i));
    }
    arena.run(20);
    return arena.simulation.state_hash();
  };
  for (std::size_t changes = 1; changes <= 4; ++changes) {
    EXPECT_EQ(hash_with(Flight::held, changes), hash_with(Flight::coast, changes));
    EXPECT_NE(hash_with(Flight::held, changes), hash_with(Flight::held, changes - 1));
  }
}

TEST(Sandbox, ADroppedBodyCanBeGrabbedAndThrown) {
  test::Arena arena(test::ground());
  arena.simulation.apply(UseHand{HandAction::drop_box, {0, 0}});
  arena.simulation.apply(UseHand{HandAction::grab, {0, 0}});
  for (int i = 1; i <= 20; ++i) {
    arena.simulation.apply(UseHand{HandAction::drag, 0.3F * static_cast<float>(i) * b2Vec2(1, 1)});
    arena.run(1);
  }
  arena.simulation.apply(UseHand{HandAction::let_go, {0, 0}});
  arena.run(30);
  EXPECT_GT(arena.prop(1).pose().position.x, 10);
}

TEST(Sandbox, ABodyMayBreakInTheHand) {
  test::Arena arena(test::body("glass", {0, 5}));
  arena.simulation.apply(UseHand{HandAction::grab, {0, 5}});
  arena.simulation.apply(UseHand{HandAction::blast, {1, 5}});
  arena.run(2);
  arena.simulation.apply(UseHand{HandAction::drag, {3, 3}});
  arena.simulation.apply(UseHand{HandAction::let_go, {0, 0}});
  EXPECT_TRUE(arena.prop(0).broken);
  EXPECT_EQ(arena.simulation.world().GetJointCount(), 0);
}

TEST(Sandbox, ALevelIgnoresItsCommands) {
  test::Arena arena(test::ground() + test::body("target", {10, -0.48F}) + "[level]\n");
  arena.simulation.apply(UseHand{HandAction::blast, {9, 0}});
  arena.run(5);
  EXPECT_EQ(arena.simulation.level()->targets_left(), 1U);
}

TEST(Sandbox, EarthAndWallsArePaintedAtOnceRoundWhatMovesAndOnlyEarthIsDug) {
  test::Arena arena(test::ground() + test::body("wood", {0, 6}));
  Simulation& simulation = arena.simulation;
  test::stroke(simulation, HandAction::paint_earth, {-6, 6}, {6, 6}, 3);
  test::stroke(simulation, HandAction::paint_wall, {10, 6}, {20, 6}, 1);
  simulation.apply(UseHand{HandAction::drop_barrel, {15, 6}});  // In the wall, so on top of it.
  arena.run(60);
  EXPECT_LT(b2Distance(arena.prop(1).pose().position, {0, 6}), 0.2F);
  EXPECT_NEAR(simulation.props().back().pose().position.y, 7.2F, 0.05F);

  const earth::Landscape& ground = simulation.earth().landscape();
  test::stroke(simulation, HandAction::dig, {4, 6}, {12, 6}, 1);
  EXPECT_FALSE(ground.earth.is_solid_at({5, 6}));
  EXPECT_TRUE(ground.walls.is_solid_at({11, 6}));
}

TEST(Sandbox, TheEraserTakesAllButPlainGround) {
  test::Arena arena(test::ground() + test::body("wood", {0, -0.485F}) +
                    test::body("steel", {4, 1}, {1, 1}, "static") +
                    test::fill_of("sand", {6, -1}, {8, 0}));
  Simulation& simulation = arena.simulation;
  test::stroke(simulation, HandAction::paint_wall, {-4, 1}, {-4, 1}, 1);
  test::stroke(simulation, HandAction::paint_earth, {-7, 1}, {-7, 1}, 1);
  test::stroke(simulation, HandAction::erase, {-10, 0}, {10, 0}, 4);
  arena.run(1);
  EXPECT_FALSE(arena.prop(0).broken);
  EXPECT_TRUE(arena.prop(1).broken && arena.prop(2).broken);
  EXPECT_EQ(simulation.shots().live(), 0U);
  EXPECT_EQ(simulation.earth().area_m2() + simulation.earth().landscape().walls.area_m2(), 0);
}

TEST(Sandbox, EverySubstancePoursAndAWiderBrushPoursMore) {
  const std::string honey = "[projectile.honey]\nradius = 0.1\nliquid = true\nlifetime = inf\n";
  const Scene scene = test::scene_of(honey);
  ASSERT_EQ(pourable_names(scene).back(), "honey");
  for (const std::string_view name : pourable_names(scene)) {
    const auto poured = [&](float width_m) {
      test::Arena arena("view = [[-30, 0], [30, 30]]\n" + honey);
      arena.simulation.apply(SetBrush{width_m});
      arena.simulation.apply(test::pour_of(scene, name, {0, 20}));
      return test::live(arena.simulation, name);
    };
    EXPECT_GE(poured(0), 1U) << name;
    EXPECT_GT(poured(6), 8 * poured(1)) << name;
    EXPECT_LT(poured(1e9F), 2600U) << name;
  }
}

TEST(Thruster, ItPushesItsBodyWithItsThrustWhileItsKeyIsHeldAndTheOtherWayForTheOther) {
  test::Arena arena(
      "gravity = [0, 0]\n" + test::body("steel", {0, 0}, {2, 1}) +
      "[[emitter]]\nprojectile = 'exhaust'\narea = [[0, -0.5], [0, -0.5]]\nper_second = 60\nangle "
      "= [-95, -85]\nspeed = 9\nrides_on = 0\nkeys = 'i-k'\nthrust = 50\n");
  arena.run(30);
  EXPECT_EQ(arena.simulation.shots().counters().fired, 0U);
  arena.simulation.apply(Drive{KeyPair::i_k, 1});
  arena.run(60);
  EXPECT_NEAR(arena.prop(0).body->GetLinearVelocity().y, 5, 0.01);  // 50 N on 10 kg.
  arena.simulation.apply(Drive{KeyPair::i_k, -1});
  arena.run(60);
  EXPECT_NEAR(arena.prop(0).body->GetLinearVelocity().Length(), 0, 0.01);
}

}  // namespace
}  // namespace salvo
