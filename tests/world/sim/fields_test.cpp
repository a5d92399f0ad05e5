#include <gmock/gmock.h>

#include "helpers/arena.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

const std::string no_gravity = "gravity = [0, 0]\n";

TEST(FieldKeys, AreReadAndWrittenBack) {
  const Scene read = test::scene_of(
      "[projectile.a]\nradius = 0.1\nhoming = 90\nangular_drag = 2\nbounce_threshold = 0\n"
      "[[well]]\nposition = [1, 2]\nradius = 3\npull = -4\nrange = 50\n"
      "[[well]]\nposition = [0, 0]\nradius = 1\npull = 9\n"
      "[[wind_zone]]\narea = [[5, 6], [1, 2]]\nwind = [7, 8]\n");
  const Scene scene = parse_scene(to_toml(read), "again.toml");
  const Fields expected{{{{1, 2}, 3, -4, 50}, {{0, 0}, 1, 9}}, {{{{1, 2}, {5, 6}}, {7, 8}}}};
  EXPECT_EQ(scene.fields, expected);
  const ProjectileDef& a = scene.projectiles.at(0);
  EXPECT_EQ(std::tuple(a.homing_deg_s, a.angular_drag, a.bounce_threshold_m_s),
            std::tuple(90.0F, 2.0F, std::optional(0.0F)));
}

TEST(FieldKeys, MistakesAreRefusedWithTheirLineAndCause) {
  const std::string well = "[[well]]\nposition = [0, 0]\npull = 1\n";
  std::string crowd;
  for (int i = 0; i < 33; ++i) crowd += well + "radius = 1\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {well, "radius"},
      {well + "radius = 0", ":5: well.radius: 0 is past the limit"},
      {well + "radius = 1\nrang = 2", "range"},
      {crowd, "32"},
      {"[[wind_zone]]\narea = [[0, 0], [0, 1]]\nwind = [1, 1]", "the region is empty"},
      {"[[wind_zone]]\narea = [[0, 0], [1, 1]]\nwind = [nan, 1]", "nan is not a number"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT(test::refusal([&] { test::scene_of(mistake.first); }),
                testing::HasSubstr(mistake.second));
  }
}

TEST(FieldsInPlay, MoveBodiesAsTheyDoShots) {
  test::Arena arena(
      no_gravity +
      "[[well]]\nposition = [0, 40]\nradius = 20\npull = 8\nrange = 45\n"
      "[[wind_zone]]\narea = [[50, -5], [70, 5]]\nwind = [3, 0]\n"
      "[projectile.a]\nradius = 0.1\n[[shot]]\nprojectile = 'a'\nposition = [0, 80]\n" +
      test::body("none", {0, 0}) + test::body("none", {60, 0}));
  arena.run(60);
  const float fallen_m = arena.prop(0).body->GetPosition().y;
  EXPECT_NEAR(fallen_m, 1, 0.05);
  arena.simulation.shots().for_each(
      [&](const Shot& shot) { EXPECT_NEAR(shot.position.y, 80 - fallen_m, 0.001); });
  EXPECT_NEAR(arena.prop(1).body->GetLinearVelocity().x, 3, 0.001);
}

TEST(Seeker, ChasesWhatIsNearestTheCursorInEveryFlight) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    test::Arena arena(no_gravity + test::cannon_with("seeker") + test::body("target", {30, -20}) +
                          test::body("target", {30, 22}) +
                          test::body("none", {31, 3}, {1, 1}, "static"),
                      {.flight = flight});
    arena.click({30, 4}, 180);
    EXPECT_FALSE(arena.prop(0).broken);
    EXPECT_TRUE(arena.prop(1).broken);
  }
}

TEST(Seeker, FliesStraightWithNothingToChase) {
  test::Arena arena(no_gravity + test::cannon_with("seeker"));
  arena.click({30, 0}, 60);
  ASSERT_EQ(arena.simulation.shots().live(), 3U);
  arena.simulation.shots().for_each([](const Shot& shot) {
    EXPECT_NEAR(b2Cross(shot.position - b2Vec2(2, 0), shot.velocity), 0, 0.05);
  });
}

TEST(OrbitScene, KeepsItsRingUpAndItsHutsStanding) {
  const Scene scene = load_scene("orbit");
  Simulation simulation(scene, settings_for(scene, {.rate_scale = 0.1}));
  for (int tick = 0; tick < 1500; ++tick) simulation.tick();
  EXPECT_EQ(simulation.shots().live(), simulation.shots().counters().fired);
  for (const Prop& prop : simulation.props())
    EXPECT_LT(b2Distance(prop.body->GetPosition(), prop.origin), 0.2);
}

}  // namespace
}  // namespace salvo
