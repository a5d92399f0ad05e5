#include <gmock/gmock.h>

#include "helpers/arena.hpp"
#include "world/replay/command_text.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

/// A square of 1 kg.
std::string weight_at(b2Vec2 position) {
  return test::body("none", position);
}

std::string joint_of(const std::string& kind, const std::string& lines) {
  return "[[joint]]\nkind = '" + kind + "'\n" + lines + "\n";
}

const std::string hanging_weight =
    weight_at({10, 2}) + joint_of("rope", "from = [10, 9]\nto = [10, 2]");

TEST(Springs, HangLowerByTheirFrequencyAlone) {
  test::Arena arena(weight_at({0, 0}) +
                    joint_of("spring", "from = [0, 4]\nto = [0, 0]\nfrequency = 1\ndamping = 1"));
  arena.run(300);
  EXPECT_NEAR(arena.prop(0).pose().position.y, -10 / (4 * b2_pi * b2_pi), 0.01);
}

TEST(Sliders, GoOnlyAlongTheirAxisAndStopAtTheirLimit) {
  test::Arena arena(weight_at({0, 0}) +
                    joint_of("slider", "at = [0, 0]\nangle = -30\nlimits = [0, 4]"));
  arena.run(200);
  EXPECT_NEAR(arena.prop(0).pose().position.x, 3.464, 0.02);
  EXPECT_NEAR(arena.prop(0).pose().position.y, -2, 0.02);
}

TEST(Hinges, StopAtTheirLimit) {
  test::Arena arena(test::body("none", {2, 0}, {4, 0.4F}) +
                    joint_of("hinge", "at = [0, 0]\nlimits = [-30, 0]"));
  arena.run(200);
  EXPECT_NEAR(arena.prop(0).pose().angle_rad, to_radians(-30), to_radians(2.5F));
}

TEST(Pistons, GoToAndFroByThemselves) {
  test::Arena arena(weight_at({0, 0}) +
                    joint_of("piston", "at = [0, 0]\nangle = 90\nlimits = [0, 2]\nspeed = 2"));
  arena.run(60);
  EXPECT_NEAR(arena.prop(0).pose().position.y, 2, 0.1);
  arena.run(60);
  EXPECT_NEAR(arena.prop(0).pose().position.y, 0, 0.1);
}

TEST(Motors, OnKeysTurnEitherWayAndHoldWhenLetGo) {
  test::Arena arena(weight_at({0, 0}) + joint_of("motor", "at = [0, 0]\nspeed = 90\nkeys = 'z-x'"));
  for (const auto& [drive, angle_deg] : {std::pair{Drive{KeyPair::a_d, 1}, 0.0F},
                                         {Drive{KeyPair::z_x, 1}, 90.0F},
                                         {Drive{KeyPair::z_x, 0}, 90.0F},
                                         {Drive{KeyPair::z_x, -1}, 0.0F}}) {
    arena.simulation.apply(parse_command(to_text(drive)).value());
    arena.run(60);
    EXPECT_NEAR(arena.prop(0).pose().angle_rad, to_radians(angle_deg), 0.01);
  }
  EXPECT_EQ(parse_command("drive a-d 2"), std::nullopt);
}

TEST(Joints, BreakOnlyUnderMoreThanTheirLoad) {
  for (const auto& [load, holds] : {std::pair{"11", true}, {"9", false}}) {
    test::Arena arena(hanging_weight + "breaks_at = " + load);
    arena.run(30);
    EXPECT_EQ(arena.simulation.joints().holds(0), holds);
    EXPECT_EQ(arena.count(Event::Type::snapped), holds ? 0 : 1);
  }
}

TEST(Joints, OnKeysLetGoAtATapThatIsShorterThanATick) {
  test::Arena arena(hanging_weight + "keys = 'i-k'");
  for (const int direction : {-1, 0}) arena.simulation.apply(Drive{KeyPair::i_k, direction});
  arena.run(1);
  EXPECT_FALSE(arena.simulation.joints().holds(0));
  EXPECT_EQ(arena.simulation.switches().held(KeyPair::i_k), 0);
}

TEST(Ropes, AreCutInEveryFlightButOnlyIfTheySaySo) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    for (const bool cuttable : {false, true}) {
      test::Arena arena(
          test::cannon_with("machine-gun") + hanging_weight + (cuttable ? "cuttable = true" : ""),
          {.flight = flight});
      arena.click({10, 12}, 30);
      EXPECT_TRUE(arena.simulation.joints().holds(0));
      arena.click({10, 6}, 60);
      EXPECT_EQ(arena.prop(0).pose().position.y < 0, cuttable);
    }
  }
}

TEST(Timers, RunAnEmitterAndReleaseAJoint) {
  test::Arena arena(
      hanging_weight +
      "switch = 'go'\n[[switch]]\nname = 'go'\nkind = 'timer'\nposition = [0, 0]\nafter = 1\n"
      "cycle = [0.5, 1]\n[projectile.a]\nradius = 0.1\n[[emitter]]\nprojectile = 'a'\n"
      "area = [[0, 0], [1, 1]]\nper_second = 60\nangle = 90\nspeed = 1\nswitch = 'go'");
  for (const auto& [ticks, fired] : {std::pair{60, 0U}, {30, 30U}, {60, 30U}, {10, 40U}}) {
    arena.run(ticks);
    EXPECT_EQ(arena.simulation.shots().counters().fired, fired);
    EXPECT_EQ(arena.simulation.joints().holds(0), fired == 0);
  }
}

TEST(Plates, FeelBodiesAndShotsAndStayOnOnlyIfTheySaySo) {
  const std::string plate =
      "[[switch]]\nname = 'p'\nkind = 'plate'\narea = [[9, -1], [11, -0.8]]\n";
  test::Arena weighed(test::ground() + weight_at({10, 3}) + plate);
  weighed.run(30);
  EXPECT_FALSE(weighed.simulation.switches().is_on(0));
  weighed.run(60);
  EXPECT_TRUE(weighed.simulation.switches().is_on(0));
  for (const bool stays_on : {true, false}) {
    test::Arena shot(test::cannon_with("machine-gun") + test::ground() + plate +
                     (stays_on ? "" : "stays_on = false"));
    shot.click({10, -0.8F}, 60);
    EXPECT_EQ(shot.count(Event::Type::switched), 1);
    EXPECT_EQ(shot.simulation.switches().is_on(0), stays_on);
  }
}

TEST(ARidingCannon, GoesWithItsBodyAndNeverHarmsIt) {
  for (const char* weapon : {"cannonball", "bolt"}) {
    test::Arena arena(test::cannon_with(weapon) + "rides_on = 0\n" +
                      test::body("glass", {0, 0}, {8, 1}) +
                      joint_of("piston", "at = [0, 0]\nlimits = [0, 50]\nspeed = 3"));
    arena.run(60);
    EXPECT_NEAR(arena.simulation.cannon().position().x, 3, 0.01);
    arena.click({40, 0}, 30);
    EXPECT_EQ(arena.count(Event::Type::fired), 1);
    EXPECT_EQ(arena.prop(0).damage, 0);
  }
}

TEST(ARidingEmitter, FiresFromItsBodyUntilThatBreaks) {
  test::Arena arena(
      test::body("target", {10, 3}) + test::ground() +
      "[projectile.a]\nradius = 0.1\n[[emitter]]\nprojectile = 'a'\narea = [[10, 3], [10, 3]]\n"
      "per_second = 60\nangle = 0\nspeed = 30\nrides_on = 0");
  arena.run(20);
  EXPECT_EQ(arena.prop(0).damage, 0);
  EXPECT_EQ(arena.prop(0).pose().position.x, 10);  // Its own shots do not push it.
  const auto newest = arena.simulation.shots().counters().fired - 1;
  arena.simulation.shots().for_each([&](const Shot& shot) {
    if (shot.id != newest) return;
    EXPECT_NEAR(shot.position.y, arena.prop(0).pose().position.y, 0.1);
  });
  arena.run(60);
  ASSERT_TRUE(arena.prop(0).broken);  // By its fall.
  const auto fired = arena.simulation.shots().counters().fired;
  arena.run(10);
  EXPECT_EQ(arena.simulation.shots().counters().fired, fired);
}

TEST(AConcaveBody, HoldsWhatIsDroppedInIt) {
  test::Arena arena(
      test::ground() + weight_at({0, 5}) +
      "[[body]]\nkind = 'dynamic'\nposition = [0, 0]\noutline = [[-2, 2], [-2, -1], [2, -1], "
      "[2, 2], [1.5, 2], [1.5, -0.5], [-1.5, -0.5], [-1.5, 2]]");
  arena.run(180);
  EXPECT_NEAR(arena.prop(1).pose().position.y, 0, 0.05);
  EXPECT_NEAR(arena.prop(2).body->GetMass(), 4.5, 0.01);
}

TEST(AConcaveBody, MayHaveATinyPieceFarFromItsMiddle) {
  test::Arena arena(
      "[[body]]\nkind = 'dynamic'\nposition = [0, 0]\noutline = [[-20, -1], [20, -1], [20, 1], "
      "[18.29, 1], [18.275, 1.03], [18.26, 1], [-20, 1]]");
  EXPECT_NEAR(arena.prop(0).body->GetMass(), 80, 0.1);
}

TEST(Plates, InOpenAirFeelAShotThatCrossesThemWithinATick) {
  for (const char* area :
       {"[[9, -3], [9.1, 3]]", "[[9.4, -3], [9.5, 3]]", "[[9.8, -3], [9.9, 3]]"}) {
    test::Arena arena(test::cannon_with("bolt") +
                      "[[switch]]\nname = 'p'\nkind = 'plate'\narea = " + area);
    arena.click({10, 0}, 20);
    EXPECT_TRUE(arena.simulation.switches().is_on(0)) << area;
  }
}

TEST(AStrokeOfSand, FillsOnlyItsBand) {
  test::Arena arena(
      "[projectile.a]\nradius = 0.1\nliquid = true\n[[fill]]\nprojectile = 'a'\n"
      "stroke = [[0, 0], [10, 0], [10, 10]]\nwidth = 2");
  EXPECT_NEAR(static_cast<double>(arena.simulation.shots().live()), 43 / (0.01 * b2_pi), 120);
  arena.simulation.shots().for_each(
      [](const Shot& shot) { EXPECT_TRUE(shot.position.y < 1.01F || shot.position.x > 8.99F); });
}

TEST(MachineKeys, AreRefusedWithTheirCause) {
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {joint_of("hinge", "at = [0, 0]\nlimits = [10, 20]"), "outside its limits"},
           {joint_of("hinge", "at = [0, 0]\nbodies = [0, 1]"), "no body 1"},
           {joint_of("hinge", "at = [0, 0]\nswitch = 'gate'"), "\"gate\" is not defined"},
           {joint_of("piston", "at = [0, 0]\nspeed = 1"), "limits: missing"},
           {joint_of("weld", "at = [0, 0]\nlimits = [0, 1]"), "unknown key"},
           {test::cannon_with("bolt") + "rides_on = 1\n" + test::ground(), "is static"},
           {"[[body]]\nkind = 'static'\nposition = [0, 0]\noutline = [[0, 0], [2, 2], [2, 0], [0, "
            "2]]",
            "crosses"}}) {
    const std::string text = weight_at({0, 0}) + lines;
    EXPECT_THAT(test::refusal([&] { test::scene_of(text); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace salvo
