#include "world/sim/rubble.hpp"

#include <gtest/gtest.h>

#include "helpers/arena.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

/// A body that falls far enough to break.
std::string falls_to_rubble(const char* material, b2Vec2 size) {
  return test::ground() + test::body(material, {10, 40}, size) +
         "[projectile.grit]\nradius = 0.1\nlifetime = inf\non_hit = 'bounce'\nfriction = 0.7\n"
         "hits_projectiles = true\nflight = 'bulk'\n[rubble]\nprojectile = 'grit'\n";
}

TEST(Rubble, StaysOnTheGroundAndTakesNoBodies) {
  test::Arena arena(falls_to_rubble("glass", {2, 1}));
  arena.run(900);
  ASSERT_TRUE(arena.prop(1).broken);
  EXPECT_EQ(arena.simulation.shots().live(), 7U * 3U);
  EXPECT_EQ(arena.acquired(), 0U);
  arena.simulation.shots().for_each(
      [](const Shot& grain) { EXPECT_NEAR(grain.position.y, -0.7, 0.3); });
}

TEST(Rubble, OfAHugeBodyIsLimited) {
  for (const b2Vec2 size : {b2Vec2(20, 20), b2Vec2(150, 0.2F)}) {
    test::Arena arena(falls_to_rubble("glass", size));
    arena.run(240);
    EXPECT_GT(arena.simulation.shots().counters().fired, 100U);
    EXPECT_LE(arena.simulation.shots().counters().fired, most_rubble_per_body);
  }
}

TEST(Rubble, IsNotLeftByTargetsOrBarrels) {
  for (const char* material : {"target", "barrel"}) {
    test::Arena arena(falls_to_rubble(material, {1, 1}));
    arena.run(240);
    ASSERT_TRUE(arena.prop(1).broken);
    EXPECT_EQ(arena.simulation.shots().live(), 0U);
  }
}

TEST(Rubble, IsKeptWhenItsSceneIsSaved) {
  const Scene saved = parse_scene(to_toml(test::scene_of(falls_to_rubble("wood", {1, 1}))), "a");
  ASSERT_TRUE(saved.rubble);
  EXPECT_EQ(saved.projectiles.at(*saved.rubble).name, "grit");
}

}  // namespace
}  // namespace salvo
