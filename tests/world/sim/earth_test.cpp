#include <gtest/gtest.h>

#include "helpers/landscapes.hpp"
#include "helpers/random_play.hpp"
#include "lab/session/state_file.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

using test::earth_ground;
using test::runs_to_sleep;

float ground_height(const Simulation& simulation, float x, float below_m = 40) {
  return simulation.earth()
      .landscape()
      .earth.floor_in(earth::sample_at({x, 0}).x, -30, below_m)
      .value_or(-30);
}

/// As Box2D has it, and not as the field says.
double earth_in_fixtures_m2(const Simulation& simulation) {
  double total = 0;
  for (b2Body* body = const_cast<b2World&>(simulation.world()).GetBodyList(); body != nullptr;
       body = body->GetNext()) {
    for (b2Fixture* part = body->GetFixtureList(); body->IsEnabled() && part != nullptr;
         part = part->GetNext()) {
      b2MassData mass{};
      part->GetShape()->ComputeMass(&mass, 1);
      total += simulation.earth().owns(*part) ? mass.mass : 0;
    }
  }
  return total;
}

/// Whether a point is 5 cm inside the ground, as Box2D has it.
bool is_entombed(const Simulation& simulation, b2Vec2 point) {
  const auto offsets =
      std::to_array<b2Vec2>({{0, 0}, {0.05F, 0}, {-0.05F, 0}, {0, 0.05F}, {0, -0.05F}});
  return std::ranges::all_of(offsets, [&](b2Vec2 offset) {
    return is_near_prop(simulation.world(), point + offset, 0.001F, [&](b2Body& body) {
      return body.GetType() == b2_staticBody && simulation.earth().owns(*body.GetFixtureList());
    });
  });
}

TEST(Earth, ABlastDigsACraterThatStaysAndItsSoilLandsRoundIt) {
  test::Arena arena(earth_ground());
  const double before_m2 = arena.simulation.earth().area_m2();
  arena.simulation.apply(UseHand{HandAction::blast, {0, 0}});
  arena.run(10);
  EXPECT_GT(test::live(arena.simulation, "soil"), 100U);
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 15));
  EXPECT_EQ(arena.simulation.shots().live(), 0U);
  EXPECT_LT(ground_height(arena.simulation, 0), -1.8F);
  for (const float side : {-1.0F, 1.0F}) {
    float highest_m = 0;
    for (int step = 12; step < 40; ++step)
      highest_m = std::max(
          highest_m, ground_height(arena.simulation, side * 0.25F * static_cast<float>(step)));
    EXPECT_GT(highest_m, 0.25F);
  }
  // Of the 10 m² that were dug.
  EXPECT_NEAR(arena.simulation.earth().area_m2(), before_m2, 3);
}

TEST(Earth, AHeavyHitDentsItAndALightOrAGlancingOneDoesNot) {
  const auto dug_by = [](const char* weapon, b2Vec2 target) {
    test::Arena arena(test::cannon_with(weapon) +
                      test::body("earth", {0, -15}, {400, 20}, "static"));
    arena.click(target, 60);
    return arena.count(Event::Type::dug);
  };
  EXPECT_GT(dug_by("cannonball", {5, -100}), 0);
  EXPECT_EQ(dug_by("machine-gun", {5, -100}), 0);
  test::Arena skimming(test::cannon_with("cannonball") +
                       test::body("earth", {0, -11}, {400, 20}, "static"));
  skimming.click({100, 0}, 90);
  EXPECT_EQ(skimming.count(Event::Type::dug), 0);

  test::Arena anvil(earth_ground() + test::body("steel", {0, 30}, {2, 2}));
  ASSERT_TRUE(runs_to_sleep(anvil.simulation, 20));
  EXPECT_LT(anvil.prop(1).pose().position.y, 0.95F);
  EXPECT_GT(anvil.prop(1).pose().position.y, -1.5F);
}

TEST(Earth, RockShieldsTheEarthUnderIt) {
  test::Arena arena(earth_ground() + test::body("none", {0, 0.2F}, {20, 0.4F}, "static"));
  const double before_m2 = arena.simulation.earth().area_m2();
  arena.simulation.apply(UseHand{HandAction::blast, {0, 0.8F}});
  arena.run(5);
  EXPECT_EQ(arena.simulation.earth().area_m2(), before_m2);
}

TEST(Earth, WhatSleptOnItFallsInAndWaterRunsAfterAndSleeps) {
  test::Arena arena(earth_ground() + test::body("stone", {3, 0.515F}) +
                    "[[ground]]\nkind = 'hollow'\narea = [[-8, -1.5], [0, 1]]\n" +
                    test::fill_of("water", {-8, -1.5F}, {0, -0.3F}));
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 15));
  const std::size_t water = test::live(arena.simulation, "water");
  test::stroke(arena.simulation, HandAction::dig, {3, -0.5F}, {3, -5}, 3);
  test::stroke(arena.simulation, HandAction::dig, {-1, -1.5F}, {3, -3}, 1.5F);
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 60));
  EXPECT_LT(arena.prop(1).pose().position.y, -4);
  EXPECT_EQ(test::live(arena.simulation, "water"), water);
  EXPECT_GT(arena.simulation.shots().count({.region = b2AABB{{0, -8}, {6, -1.6F}}}), water * 3 / 4);
}

TEST(Earth, AnOverhangThatIsCutFreeDropsAsABodyThatCanBeDugAndKeepsItsIndex) {
  test::Arena arena(earth_ground() + test::body("earth", {0, 3}, {1, 6}, "static") +
                    test::body("earth", {3.5F, 7}, {8, 2}, "static"));
  test::stroke(arena.simulation, HandAction::dig, {0, 5.6F}, {0, 0.5F}, 1.8F);
  ASSERT_EQ(arena.simulation.earth().clods().size(), 1U);
  const Prop& clod = arena.prop(arena.simulation.earth().clods().front().prop);
  EXPECT_NEAR(clod.body->GetMass(), 2 * 15.5F, 1.5F);
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 20));
  const std::string rows = bodies_csv(arena.simulation);
  EXPECT_THAT(rows, testing::HasSubstr("\n0,0,-10,"));
  EXPECT_THAT(rows, testing::Not(testing::HasSubstr("\n1,")));
  EXPECT_THAT(rows, testing::ContainsRegex("\n2,3[.0-9]*,(0.9|1.)[0-9]*,"));

  test::stroke(arena.simulation, HandAction::dig, {3.5F, 0.3F}, {3.5F, 3}, 1);
  EXPECT_EQ(arena.simulation.earth().clods().size(), 2U);
}

TEST(Earth, AnIslandStaysUpAndSoDoesWhatRockHolds) {
  test::Arena arena(test::ground() + test::body("earth", {0, 10}, {20, 3}, "static") +
                    test::body("none", {-9, 4.25F}, {1, 8.5F}, "static") +
                    test::body("earth", {40, 10}, {10, 3}, "static"));
  test::stroke(arena.simulation, HandAction::dig, {40, 11}, {40, 12}, 2);
  EXPECT_TRUE(arena.simulation.earth().clods().empty());
  test::stroke(arena.simulation, HandAction::dig, {-5, 7}, {-5, 13}, 1);
  ASSERT_EQ(arena.simulation.earth().clods().size(), 1U);
  EXPECT_GT(arena.simulation.earth().clods().front().origin.x, 0);  // Though it is the larger part.
}

TEST(Earth, ABodyThatStartsBuriedLiesStillAndABlastAboveSetsItOff) {
  test::Arena arena(earth_ground() + test::body("barrel", {0, -2}, {1.1F, 1.4F}));
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 3));
  EXPECT_LT(b2Distance(arena.prop(1).pose().position, {0, -2}), 0.2F);
  arena.simulation.apply(UseHand{HandAction::blast, {0, 0}});
  arena.run(20);
  EXPECT_EQ(arena.count(Event::Type::blast), 2);
}

TEST(Earth, ARopeThatIsSetInItLetsGoWhenThatPlaceIsDug) {
  test::Arena arena(test::ground() + test::body("earth", {0, 12}, {20, 4}, "static") +
                    test::body("steel", {0, 6}) +
                    "[[joint]]\nkind = 'rope'\nfrom = [0, 10.2]\nto = [0, 6]\n");
  test::stroke(arena.simulation, HandAction::dig, {5, 10}, {5, 10}, 2);
  EXPECT_TRUE(arena.simulation.joints().holds(0));
  test::stroke(arena.simulation, HandAction::dig, {0, 10}, {0, 10}, 2);
  EXPECT_FALSE(arena.simulation.joints().holds(0));
}

TEST(Earth, AClodOnAHingeStaysOnItWhenItsCentreOfMassIsDugAway) {
  test::Arena arena(test::ground() + test::body("earth", {0, 10}, {8, 2}) +
                    "[[joint]]\nkind = 'hinge'\nat = [-3, 10]\n");
  arena.run(10);
  const b2Vec2 tip = arena.prop(1).body->GetWorldPoint({3, 0});
  test::stroke(arena.simulation, HandAction::dig, tip, tip, 4);
  arena.run(120);
  EXPECT_LT(b2Distance(arena.prop(1).body->GetWorldPoint({-3, 0}), {-3, 10}), 0.01F);
}

TEST(Earth, TheDiggerBoresATunnelAndTheDirtBombRaisesAHillRoundWhatIsThere) {
  test::Arena mine(test::cannon_with("digger") + test::body("earth", {30, 0}, {40, 30}, "static"));
  mine.click({100, 5}, 150);
  EXPECT_EQ(mine.count(Event::Type::blast), 1);
  const earth::Field& hill = mine.simulation.earth().landscape().earth;
  for (const float x : {11.0F, 14.0F, 18.0F, 21.0F})
    EXPECT_FALSE(hill.is_solid_at({x, -0.1F})) << x;
  EXPECT_TRUE(hill.is_solid_at({14, 2}));
  EXPECT_TRUE(hill.is_solid_at({24, 0}));

  test::Arena heap(test::cannon_with("dirt-bomb") +
                   test::body("none", {0, -6}, {200, 2}, "static") +
                   test::body("wood", {6, -4.485F}));
  heap.click({50, -50}, 60);
  EXPECT_GT(heap.simulation.earth().area_m2(), 10);
  EXPECT_TRUE(heap.simulation.earth().clods().empty());
  ASSERT_TRUE(runs_to_sleep(heap.simulation, 5));
  EXPECT_LT(b2Distance(heap.prop(1).pose().position, {6, -4.485F}), 0.05F);
}

TEST(Earth, ATowerStandsWhileCratersAreDugAndSoilLandsBesideIt) {
  test::Arena arena(earth_ground() + test::body("steel", {4, 0.515F}) +
                    "grid = { count = [1, 10], step = [0, 1.015] }\n");
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 15));
  for (int round = 0; round < 20; ++round) {
    arena.run(15);
    const b2Vec2 place(round % 2 == 0 ? 7.5F : 0.5F, -0.2F * static_cast<float>(round));
    test::stroke(arena.simulation, HandAction::dig, place, place, 2);
  }
  ASSERT_TRUE(runs_to_sleep(arena.simulation, 15));
  EXPECT_LT(b2Distance(arena.prop(10).pose().position, arena.prop(10).origin), 0.1F);
}

TEST(Earth, SoilFillsAPitWhetherThatHoldsACrateOrWater) {
  const std::string pit = earth_ground() +
                          "[[ground]]\nkind = 'hollow'\narea = [[-3, -4], [3, 1]]\n" +
                          "[[fill]]\nprojectile = 'soil'\narea = [[-2, 0], [2, 5]]\n";
  test::Arena dry(pit + test::body("stone", {0, -3.5F}, {2, 1}));
  const double poured_m2 = earth::cell_m2 * static_cast<double>(test::live(dry.simulation, "soil"));
  ASSERT_TRUE(runs_to_sleep(dry.simulation, 40));
  dry.run(10 * ticks_per_second);
  EXPECT_LT(dry.simulation.soil().packed_m2(), 0.2 * poured_m2);

  test::Arena wet(pit + "[[fill]]\nprojectile = 'water'\narea = [[-3, -4], [3, -2]]\n");
  wet.run(50 * ticks_per_second);
  EXPECT_EQ(test::live(wet.simulation, "soil"), 0U);
}

TEST(Earth, WhatIsPaintedInTheSkyAndDugAgainLeavesNothingBehind) {
  test::Arena arena(earth_ground());
  test::stroke(arena.simulation, HandAction::paint_earth, {-3, 12}, {3, 12}, 2);
  test::stroke(arena.simulation, HandAction::dig, {-3, 12}, {3, 12}, 3);
  test::stroke(arena.simulation, HandAction::dig, {-3, -3}, {3, -3}, 2);
  std::size_t behind_tunnel = 0;
  for (const auto& [index, tile] : arena.simulation.earth().landscape().earth.tiles()) {
    EXPECT_TRUE(index.y < 0 || tile.undug.empty());
    behind_tunnel += tile.undug.size();
  }
  EXPECT_GT(behind_tunnel, 0U);
}

TEST(Earth, AHundredBlastsInOneTickAreDugOverSeveralAndNoneIsLost) {
  test::Arena arena("bounds = [[-400, -30], [400, 90]]\n" + earth_ground(800));
  for (int blast = 0; blast < 100; ++blast)
    arena.simulation.apply(UseHand{HandAction::blast, {7 * static_cast<float>(blast - 50), 0}});
  int ticks = 0;
  do {
    arena.run(1);
    ++ticks;
    EXPECT_LT(arena.simulation.budget().spent().digging_work, 2 * TickBudget::max_digging_work);
  } while (arena.simulation.digging().is_busy());
  EXPECT_GT(ticks, 5);
  EXPECT_LT(ticks, 40);
  EXPECT_LE(test::live(arena.simulation, "soil"), Soil::max_live);
  for (int blast = 0; blast < 100; ++blast)
    EXPECT_LT(ground_height(arena.simulation, 7 * static_cast<float>(blast - 50)), -2);
}

/// Hills in a box of rock, with things on them. All cuts are well above its floor of earth.
class CutAtRandom : public testing::TestWithParam<std::uint64_t> {
 protected:
  static std::string scene_lines(Random& random) {
    std::string lines =
        "bounds = [[-22, -30], [22, 400]]\n[cannon]\nposition = [-17, 14]\nweapons = "
        "['cannonball', 'grenade', 'digger', 'cluster']\n"
        "[[ground]]\nkind = 'earth'\narea = [[-21, -28], [21, 6]]\nsurface = [";
    for (int i = 0; i < 9; ++i) lines += fmt::format("{},", random.between(0.8F, 1));
    lines += "]\n" + test::body("none", {-21, 170}, {2, 400}, "static") +
             test::body("none", {21, 170}, {2, 400}, "static");
    // A drop that a cannonball pinches can squirt at 100 m/s, and would leave by the top.
    lines += test::body("none", {0, 370}, {42, 2}, "static");
    lines +=
        test::body("steel", {-12, 8}, {0.4F, 0.4F}) + "grid = { count = [7, 1], step = [4, 0] }\n";
    lines +=
        "[[body]]\nkind = 'dynamic'\ncircle = 0.2\nposition = [-10, 8]\ngrid = { count = [6, 1], "
        "step = [4, 0] }\n";
    return lines + test::body("steel", {0, 10}, {5, 0.2F}) +
           test::fill_of("water", {-8, 6.5F}, {-3, 7.5F}) +
           test::fill_of("sand", {5, 6.5F}, {9, 7.5F});
  }

  void cut_somehow() {
    const b2Vec2 from = test::any_point_on({{-17, -6}, {17, 5}}, random_);
    const b2Vec2 to = from + test::any_point_on({{-6, -4}, {6, 4}}, random_);
    const std::uint64_t way = random_.bits() % 4;
    if (way == 0) arena_.simulation.apply(UseHand{HandAction::blast, from});
    if (way == 1 || way == 2)
      test::stroke(arena_.simulation, HandAction::dig, from, to, random_.between(0.3F, 2.5F));
    if (way == 3) {
      arena_.simulation.apply(SelectWeapon{static_cast<std::uint8_t>(random_.bits() % 4)});
      arena_.click(from);
    }
    arena_.run(static_cast<int>(random_.bits() % 25));
  }

  Random random_{GetParam()};
  test::Arena arena_{scene_lines(random_)};
};

TEST_P(CutAtRandom, NothingFallsThroughAndAllThatIsDugIsAccountedFor) {
  const Simulation& simulation = arena_.simulation;
  const double at_first_m2 = earth_in_fixtures_m2(simulation);
  const std::size_t grains = test::live(simulation, "water") + test::live(simulation, "sand");
  for (int cut = 0; cut < 30; ++cut) {
    cut_somehow();
    arena_.run(1);
    const double flying_m2 = static_cast<double>(test::live(simulation, "soil")) * earth::cell_m2;
    // Box2D's pieces take in a little air, which is all the difference.
    ASSERT_NEAR(earth_in_fixtures_m2(simulation) + flying_m2 + simulation.soil().packed_m2() +
                    simulation.soil().lost_m2() + simulation.earth().lost_m2(),
                at_first_m2, 0.5)
        << "cut " << cut;
    for (const Prop& prop : simulation.props()) {
      if (!prop.is_meshed && !prop.broken && prop.def->kind == BodyKind::dynamic) {
        ASSERT_FALSE(is_entombed(simulation, prop.pose().position)) << "cut " << cut;
      }
    }
    simulation.shots().for_each([&](const Shot& shot) {
      EXPECT_FALSE(is_entombed(simulation, shot.position))
          << simulation.kinds()[shot.kind].name << ", cut " << cut;
    });
  }
  arena_.run(240);
  EXPECT_GT(simulation.soil().packed_m2(), 20);
  EXPECT_EQ(simulation.soil().lost_m2() + simulation.earth().lost_m2(), 0);
  EXPECT_EQ(simulation.shots().counters().ended_by(EndReason::left_bounds), 0U);
  EXPECT_EQ(test::live(simulation, "water") + test::live(simulation, "sand"), grains);
  for (const Prop& prop : simulation.props()) {
    if (prop.def->kind == BodyKind::dynamic) {
      EXPECT_GT(prop.pose().position.y, -24);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Earth, CutAtRandom,
                         testing::Range<std::uint64_t>(0, test::seeds_to_try(6)));

}  // namespace
}  // namespace salvo
