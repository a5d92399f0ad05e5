#include "game/render/terrain.hpp"

#include <gtest/gtest.h>

#include "game/render/sentry_painter.hpp"
#include "helpers/arena.hpp"

namespace salvo {
namespace {

std::string rock(b2Vec2 position, b2Vec2 size) {
  return test::body("none", position, size, "static");
}

Terrain terrain_of(const std::string& bodies) {
  return {test::Arena(rock({0, -5}, {100, 10}) + bodies).scene, -2};
}

TEST(Terrain, ABeamInTheAirStandsOnPiersThatEndOnWhatIsBelow) {
  const Terrain terrain = terrain_of(rock({0, 10}, {12, 1}) + rock({5, 2}, {4, 4}));
  ASSERT_EQ(terrain.piers.size(), 2U);
  EXPECT_NEAR(terrain.piers[0].foot_y, 0, 0.001F);
  EXPECT_NEAR(terrain.piers[1].foot_y, 4, 0.001F);
}

TEST(Terrain, ARoofNeedsAPierOnlyAtAnEndThatIsFarFromAWall) {
  const std::string roof = rock({0, 5.5F}, {20, 1}) + rock({-9.5F, 2.5F}, {1, 5});
  ASSERT_EQ(terrain_of(roof).piers.size(), 1U);
  EXPECT_GT(terrain_of(roof).piers[0].top.x, 8);
  EXPECT_TRUE(terrain_of(roof + rock({9.5F, 2.5F}, {1, 5})).piers.empty());
}

TEST(Terrain, NoEdgeIsDrawnWhereTwoRocksMeet) {
  float outline_m = 0;
  for (const Terrain::Face& face : terrain_of(rock({0, 2}, {6, 4}) + rock({6, 2}, {6, 4})).faces)
    outline_m += b2Distance(face.from, face.to);
  EXPECT_NEAR(outline_m, 220 + 2 * 4, 0.01F);
}

TEST(Sentry, WatchesAShotAndFlinchesAsItComesNear) {
  test::Arena arena(test::cannon_with("cannonball", 2) + test::ground() +
                    test::body("target", {20, -0.48F}));
  const std::size_t sentry = arena.simulation.props().size() - 1;
  EXPECT_EQ(expression_of(sentry, arena.simulation).mood, Expression::Mood::calm);
  arena.click({40, 8}, 1);
  bool has_flinched = false;
  for (int tick = 0; tick < 55; ++tick) {
    arena.run(1);
    has_flinched =
        has_flinched || expression_of(sentry, arena.simulation).mood == Expression::Mood::flinching;
  }
  EXPECT_TRUE(has_flinched);
  EXPECT_GT(expression_of(sentry, arena.simulation).gaze.x, 0);  // It has gone past.
}

}  // namespace
}  // namespace salvo
