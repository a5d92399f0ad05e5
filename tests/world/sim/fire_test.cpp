#include <gtest/gtest.h>

#include "helpers/landscapes.hpp"
#include "helpers/random_play.hpp"

namespace salvo {
namespace {

using test::basin;
using test::fill_of;
using test::live;

void light_at(test::Arena& arena, b2Vec2 point) {
  test::stroke(arena.simulation, HandAction::light, point, point, 0.5F);
}

/// Of the patches that have caught, in the body's frame.
b2AABB reach_of_fire(const Simulation& simulation, std::size_t prop) {
  std::optional<b2AABB> box;
  for (const Fires::Patch& patch : simulation.fires().fuels().at({false, prop}).patches) {
    if (patch.burnt > 0) include(box, {patch.place, patch.place});
  }
  return box.value();
}

TEST(Fire, WoodCatchesCharsWeakensAndFallsAndStoneDoesNot) {
  test::Arena arena(test::ground() + test::body("wood", {0, 0.015F}, {0.5F, 2}) +
                    test::body("stone", {0, 1.53F}));
  light_at(arena, {0, -0.5F});
  arena.run(300);
  EXPECT_GT(live(arena.simulation, "fire"), 5U);
  EXPECT_GT(arena.prop(1).wear(), 0.15F);
  EXPECT_FALSE(arena.prop(1).broken);
  ASSERT_TRUE(test::runs_to_sleep(arena.simulation, 30));
  EXPECT_TRUE(arena.prop(1).broken);
  EXPECT_EQ(arena.prop(2).charring, 0);
  EXPECT_LT(arena.prop(2).pose().position.y, 0);
  EXPECT_EQ(arena.simulation.shots().live(), 0U);
}

TEST(Fire, ItSpreadsUpwardAndDownwindFasterThanTheOtherWay) {
  test::Arena post(test::body("wood", {0, 30}, {0.4F, 40}, "static"));
  light_at(post, {0, 30});
  post.run(360);
  const b2AABB climbed = reach_of_fire(post.simulation, 0);
  EXPECT_GT(climbed.upperBound.y, -1.8F * climbed.lowerBound.y);
  EXPECT_LT(climbed.lowerBound.y, -1);

  for (const float wind : {-4.0F, 4.0F}) {
    test::Arena beam(fmt::format("wind = {}\n", wind) +
                     test::body("wood", {0, 5}, {40, 0.4F}, "static"));
    light_at(beam, {0, 5});
    beam.run(480);
    EXPECT_GT(wind * reach_of_fire(beam.simulation, 0).GetCenter().x, 3) << wind;
  }
}

TEST(Fire, AWallOfSteelOrGlassKeepsEvenAJetOfItFromTheWoodBehind) {
  for (const char* wall : {"steel", "glass", "none", ""}) {
    test::Arena arena(
        "[[emitter]]\nprojectile = 'fire'\narea = [[0, 0], [0, 0]]\nper_second = 60\nangle = "
        "0\nspeed = 40\n" +
        test::body("wood", {7, 0}, {1, 4}, "static") +
        (*wall == 0 ? "" : test::body(wall, {5, 0}, {0.1F, 30}, "static")));
    arena.run(120);
    EXPECT_EQ(arena.simulation.fires().lit() > 0, *wall == 0) << wall;
  }
}

TEST(Fire, ARopeBurnsThroughAndHeatSetsABarrelOff) {
  test::Arena arena(test::ground() + test::body("steel", {20, 4}) +
                    test::body("barrel", {0, -0.285F}, {1.1F, 1.4F}) +
                    "[[joint]]\nkind = 'rope'\nfrom = [20, 10]\nto = [20, 4]\n" +
                    fill_of("fire", {19, 6}, {21, 8}) + fill_of("lava", {0.6F, -1}, {1.6F, 0}));
  arena.run(240);
  EXPECT_FALSE(arena.simulation.joints().holds(0));
  EXPECT_EQ(arena.count(Event::Type::blast), 1);
}

TEST(Fire, WaterPutsItOutInSteamAndWhatIsLeftStands) {
  test::Arena arena(basin(2) + test::body("wood", {0, 0.5F}, {1, 1}, "static"));
  light_at(arena, {0.5F, 0.5F});
  arena.run(180);
  ASSERT_GT(arena.simulation.fires().lit(), 3U);
  arena.simulation.apply(test::pour_of(arena.scene, "water", {0, 4}));
  arena.simulation.apply(SetBrush{3});
  arena.run(45);
  EXPECT_GT(live(arena.simulation, "steam"), 0U);
  arena.simulation.apply(UseHand{HandAction::let_go, {0, 0}});
  ASSERT_TRUE(test::runs_to_sleep(arena.simulation, 40));
  EXPECT_FALSE(arena.prop(3).broken);
  EXPECT_GT(arena.prop(3).charring, 0.05F);
}

TEST(Fire, OilFloatsAndBurnsToTheLastOnWaterWhichStays) {
  test::Arena arena(basin(5) + fill_of("oil", {-5, 0}, {5, 1}) + fill_of("water", {-5, 1}, {5, 3}));
  const std::size_t oil = live(arena.simulation, "oil");
  const std::size_t water = live(arena.simulation, "water");
  arena.run(25 * ticks_per_second);
  std::size_t afloat = 0;
  arena.simulation.shots().for_each([&](const Shot& shot) {
    afloat += arena.simulation.kinds()[shot.kind].name == "oil" && shot.position.y > 1.6F ? 1 : 0;
  });
  EXPECT_GT(afloat, oil * 85 / 100);
  EXPECT_EQ(live(arena.simulation, "oil"), oil);

  test::stroke(arena.simulation, HandAction::light, {-4, 3.3F}, {-4, 3.3F}, 1);
  arena.run(120);
  EXPECT_GT(live(arena.simulation, "oil"), oil / 2);  // It burns from the top.
  ASSERT_TRUE(test::runs_to_sleep(arena.simulation, 70));
  EXPECT_LT(live(arena.simulation, "oil"), oil / 10);
  EXPECT_EQ(live(arena.simulation, "water"), water);
}

TEST(Fire, LavaCoolsToStoneAtOnceInWaterAndInTimeInAir) {
  test::Arena sea(basin(4) + fill_of("water", {-4, 0}, {4, 2}) +
                  fill_of("lava", {-2, 3}, {2, 3.5F}));
  const std::size_t lava = live(sea.simulation, "lava");
  sea.run(180);
  EXPECT_GT(live(sea.simulation, "stone"), lava * 9 / 10);
  EXPECT_GT(live(sea.simulation, "steam"), 0U);

  test::Arena land(basin(4) + fill_of("lava", {-4, 0}, {4, 1}));
  const std::size_t pool = live(land.simulation, "lava");
  land.run(15 * ticks_per_second);
  EXPECT_EQ(live(land.simulation, "lava"), pool);
  land.run(16 * ticks_per_second);
  EXPECT_EQ(live(land.simulation, "stone"), pool);
  EXPECT_TRUE(test::runs_to_sleep(land.simulation, 10));
}

TEST(Fire, TheIncendiaryLightsWhatItHitsAndALevelWaitsForTheFire) {
  test::Arena arena("[level]\n" + test::cannon_with("incendiary", 1) + test::ground() +
                    test::body("wood", {10, 2}, {1, 6}, "static") +
                    test::body("target", {10, 5.6F}, {1.2F, 1.2F}, "static"));
  arena.click({100, 5}, 20 * ticks_per_second);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::won);
}

TEST(Reactions, OneTableMakesANewOneAndOwnKindsOfTheShippedNamesStayAsTheyWere) {
  const std::string acid = "[projectile.acid]\nradius = 0.12\nliquid = true\nlifetime = inf\n" +
                           basin(3) + fill_of("sand", {-3, 0}, {3, 0.5F}) +
                           fill_of("acid", {-3, 0.6F}, {3, 2});
  test::Arena inert(acid);
  test::Arena biting(acid +
                     "[[reaction]]\nof = 'sand'\nwith = 'acid'\nbecomes = 'nothing'\nother_becomes "
                     "= 'water'\nseconds = 0.1\n");
  const std::size_t sand = live(inert.simulation, "sand");
  inert.run(300);
  biting.run(300);
  EXPECT_EQ(live(inert.simulation, "sand"), sand);
  EXPECT_GT(live(biting.simulation, "water"), sand / 3);
  EXPECT_EQ(live(biting.simulation, "sand") + live(biting.simulation, "water"), sand);

  test::Arena old(
      "[projectile.lava]\nradius = 0.12\nliquid = true\nlifetime = inf\n[projectile.water]\nradius "
      "= 0.12\nliquid = true\nlifetime = inf\n" +
      basin(1) + fill_of("water", {-1, 0}, {1, 1}) + fill_of("lava", {-1, 1}, {1, 2}) +
      test::body("wood", {0, 3}));
  old.run(32 * ticks_per_second);
  EXPECT_EQ(live(old.simulation, "stone"), 0U);
  EXPECT_TRUE(old.simulation.fires().fuels().empty());
}

TEST(Reactions, ATableThatIsWrongOrCouldNeverEndIsRefusedWithItsLineAndRemedy) {
  const auto refused = [](const std::string& lines) {
    return test::refusal([&] { test::scene_of(lines); });
  };
  using testing::AllOf;
  using testing::HasSubstr;
  EXPECT_THAT(refused("[[reaction]]\nof = 'lvaa'\nbecomes = 'sand'\nseconds = 1\n"),
              AllOf(HasSubstr("test.toml:3"), HasSubstr("lava")));
  EXPECT_THAT(refused("[[reaction]]\nof = 'stone'\nwith = 'heat'\nbecomes = 'lava'\nseconds = 1\n"),
              AllOf(HasSubstr("test.toml:5"), HasSubstr("stone → lava → stone")));
  EXPECT_THAT(refused("[[reaction]]\nof = 'fire'\nbecomes = 'oil'\nseconds = 1\n"),
              HasSubstr("fire → oil → napalm → fire"));
  EXPECT_THAT(
      refused("[[reaction]]\nof = 'sand'\nbecomes = 'stone'\nother_becomes = 'oil'\nseconds = 1\n"),
      HasSubstr("Name a substance in `with`"));
  EXPECT_THAT(refused("[[reaction]]\nof = 'sand'\nbecomes = 'stone'\n"),
              HasSubstr("seconds = 0.1"));
  EXPECT_THAT(refused("[projectile.torch]\nradius = 0.1\nlifetime = inf\nflames = 3\n"),
              AllOf(HasSubstr("test.toml:5"), HasSubstr("Give it a lifetime")));
  EXPECT_THAT(refused("[projectile.a]\nradius = 0.1\ngas = true\nflames = 3\n"),
              HasSubstr("multiply"));
  EXPECT_THAT(refused("[projectile.a]\nradius = 0.1\ngas = true\nliquid = true\n"),
              HasSubstr("Remove one of the two"));
  EXPECT_THAT(refused("[projectile.a]\nradius = 0.1\nsettles = true\n"),
              HasSubstr("only solid grains settle"));
  EXPECT_THAT(refused(test::body("earth", {0, 0}, {9, 0.1F})), HasSubstr("at least 0.25 m thick"));
  EXPECT_THAT(refused(test::earth_ground(5000, 500)), HasSubstr("past the limit of 400,000"));

  StoredAssets assets = assets_of(test::scene_of(""));
  *assets.substances += "[[reaction]]\nof = 'stone'\nbecomes = 'lava'\nseconds = 1\n";
  const auto line = std::ranges::count(*assets.substances, '\n') - 1;
  EXPECT_THAT(
      test::refusal([&] { parse_scene("format = 1", "", assets); }),
      AllOf(HasSubstr(fmt::format("substances:{}", line)), HasSubstr("stone → lava → stone")));
}

TEST(Reactions, AWayRoundIsAllowedOnlyIfItUsesSomethingUp) {
  const auto table = [](const char* of, const char* rest) {
    return fmt::format("[[reaction]]\nof = '{}'\nseconds = 1\n{}\n", of, rest);
  };
  const std::string rain = table("steam", "becomes = 'water'");  // Boiling uses up lava.
  const std::string melting = "with = 'sand'\nbecomes = 'water'";
  EXPECT_NO_THROW(test::scene_of(rain));
  EXPECT_NO_THROW(
      test::scene_of(table("water", (melting + "\nother_becomes = 'nothing'").c_str())));
  for (const std::string& endless :
       {table("water", melting.c_str()), rain + table("water", "becomes = 'steam'"),
        rain + table("steam", "with = 'sand'\nbecomes = 'lava'")})
    EXPECT_THAT(test::refusal([&] { test::scene_of(endless); }), testing::HasSubstr("never end"));
}

class LitAtRandom : public testing::TestWithParam<std::uint64_t> {};

TEST_P(LitAtRandom, EveryFireEndsAndTheWorldGoesBackToSleep) {
  Random random(GetParam());
  test::Arena arena("view = [[-30, -5], [30, 25]]\n" + test::earth_ground(24, 12) +
                    test::body("none", {-8.5F, 30}, {1, 80}, "static") +
                    test::body("none", {8.5F, 30}, {1, 80}, "static"));
  Simulation& simulation = arena.simulation;
  const b2AABB air{{-5, 1}, {5, 5}};
  for (int thing = 0; thing < 14; ++thing) {
    const b2Vec2 place = test::any_point_on(air, random);
    if (random.bits() % 2 == 0) {
      simulation.apply(
          UseHand{std::array{HandAction::drop_box, HandAction::drop_plank, HandAction::drop_plank,
                             HandAction::drop_barrel, HandAction::drop_sentry}
                      .at(random.bits() % 5),
                  place});
    } else {
      simulation.apply(SetBrush{random.between(0.5F, 1.8F)});
      simulation.apply(test::pour_of(
          arena.scene,
          std::array{"oil", "oil", "lava", "water", "napalm", "fire"}.at(random.bits() % 6),
          place));
      simulation.apply(UseHand{HandAction::let_go, place});
    }
    arena.run(20);
  }
  test::stroke(simulation, HandAction::light, {-6, 0.5F}, {6, 0.5F}, 2);
  const std::size_t grains = simulation.shots().grains().size();
  arena.run(3);
  EXPECT_GT(live(simulation, "fire"), 0U);

  EXPECT_TRUE(test::runs_to_sleep(simulation, 120))
      << simulation.shots().grains_awake() << " grains are awake, and " << simulation.fires().lit()
      << " patches are lit";
  for (const char* hot : {"fire", "napalm", "lava", "steam"})
    EXPECT_EQ(live(simulation, hot), 0U) << hot;
  EXPECT_LE(simulation.shots().grains().size() - live(simulation, "soil"), grains);
}

INSTANTIATE_TEST_SUITE_P(Fire, LitAtRandom,
                         testing::Range<std::uint64_t>(0, test::seeds_to_try(4)));
// These leave drops in wedges, and under planks.
INSTANTIATE_TEST_SUITE_P(Wedged, LitAtRandom, testing::Values(6, 165, 173, 192, 332));
// These leave wood trembling in a puddle.
INSTANTIATE_TEST_SUITE_P(Trembling, LitAtRandom, testing::Values(199, 272, 417, 701, 911));

TEST(Gallery, TheFortBurnsTheLavaReachesTheSeaAndTheMineFloods) {
  const auto after = [](const char* name, int seconds) {
    const Scene scene = load_scene(name);
    auto simulation = std::make_unique<Simulation>(scene, default_settings(scene));
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick) simulation->tick();
    return simulation;
  };
  EXPECT_GT(after("burning-fort", 10)->fires().lit(), 100U);
  const auto volcano = after("volcano", 14);
  EXPECT_GT(live(*volcano, "stone"), 30U);
  EXPECT_GT(live(*volcano, "steam"), 5U);
  EXPECT_GT(after("flooded-mine", 15)->shots().count({.region = b2AABB{{-14, -17}, {10, -14}}}),
            200U);
}

}  // namespace
}  // namespace salvo
