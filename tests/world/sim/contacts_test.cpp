// How shots and loose bodies meet shapes, in every flight.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>

#include "flight/geometry/boxes.hpp"
#include "helpers/workbench.hpp"

namespace salvo {
namespace {

class Contacts : public testing::TestWithParam<Flight> {
 protected:
  /// Runs a scene of tests/cases, and calls `check` with each shot after each tick.
  static void run_case(const std::string& name, int ticks,
                       const std::function<void(const Shot&)>& check) {
    test::Arena arena(test::case_lines(name), {.flight = GetParam()});
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
      arena.simulation.tick();
      arena.simulation.shots().for_each(check);
    }
    EXPECT_GT(arena.simulation.shots().live(), 0U);
  }
};

INSTANTIATE_TEST_SUITE_P(InFlight, Contacts,
                         testing::Values(Flight::held, Flight::coast, Flight::bulk),
                         [](const auto& one) { return std::string(name_of(one.param)); });

TEST_P(Contacts, AnElasticBallNeitherClimbsNorSinks) {
  int peaks = 0;
  run_case("elastic-ball-climbs", 3600, [&](const Shot& shot) {
    if (std::abs(shot.velocity.y) > 0.1F) return;
    EXPECT_NEAR(shot.position.y, 5, 0.02F);
    ++peaks;
  });
  EXPECT_GE(peaks, 30);
}

TEST_P(Contacts, ASlowShotBounces) {
  float first_speed = 0;
  run_case("slow-bounce-sticks", 200, [&](const Shot& shot) {
    if (shot.id == 0) first_speed = shot.velocity.x;
  });
  EXPECT_NEAR(first_speed, -0.9F, 0.001F);
}

TEST_P(Contacts, SeamsInAFloorDeflectNothing) {
  run_case("tile-seam-bounce", 120,
           [](const Shot& shot) { EXPECT_NEAR(shot.velocity.x, 21.213F, 0.001F); });
}

TEST_P(Contacts, NothingIsCrushedThroughAFloor) {
  run_case("crushed-through-floor", 300,
           [](const Shot& shot) { EXPECT_GT(shot.position.y, 0.1F); });
}

TEST_P(Contacts, AnEmittersShotsAreEvenlySpacedAndStartOnItsSideOfAWall) {
  const std::string jet =
      "gravity = [0, 0]\n[projectile.a]\nradius = 0.01\n[[emitter]]\nprojectile = 'a'\n"
      "area = [[0, 0], [0, 0]]\nper_second = 430\nangle = 0\nspeed = 43\n";
  test::Arena open(jet, {.flight = GetParam()});
  open.run(30);
  EXPECT_EQ(open.simulation.shots().live(), 215U);
  open.simulation.shots().for_each([](const Shot& shot) {
    EXPECT_NEAR(shot.position.x, 43 * (0.5F + tick_s) - 0.1F * static_cast<float>(shot.id + 1),
                0.001F);
  });
  test::Arena walled(jet + test::body("none", {0.2F, 0}, {0.05F, 4}, "static"),
                     {.flight = GetParam()});
  walled.run(30);
  EXPECT_EQ(walled.simulation.shots().counters().ended_by(EndReason::hit), 215U);
}

TEST_P(Contacts, NoBulletCrossesAThrownPlank) {
  const auto is_inside = [](b2Vec2 local) {
    return contains({{-0.05F, -4.5F}, {0.05F, 4.5F}}, local);
  };
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    // A heavy shot throws a long plank, spinning, into a stream of bullets.
    const float height_m = random.between(-4, 4);
    test::Arena arena(
        fmt::format(
            "gravity = [0, 0]\n[projectile.a]\nradius = 0.04\non_hit = '{0}'\nrestitution = 0.3\n"
            "[[emitter]]\nprojectile = 'a'\narea = [[-14, -3], [-12, 3]]\nper_second = 300\nangle "
            "= 0\nspeed = [20, 110]\n"
            "[projectile.b]\nradius = 0.3\ndensity = 10\n[[emitter]]\nprojectile = 'b'\narea = "
            "[[8, {1}], [8, {1}]]\n"
            "per_second = 6\nangle = 180\nspeed = [30, 110]\n",
            seed % 2 == 0 ? "bounce" : "release", height_m) +
            test::body("none", {0, 0}, {0.1F, 9}),
        {.flight = GetParam(), .seed = seed});
    for (int tick = 0; tick < 40; ++tick) {
      arena.run(1);
      const Prop& plank = arena.prop(0);
      const auto seen = [&](const Shot& shot, float share) {
        const Pose pose = plank.pose_at(share);
        return b2MulT(b2Transform(pose.position, b2Rot(pose.angle_rad)),
                      (1 - share) * shot.previous_position + share * shot.position);
      };
      arena.simulation.shots().for_each([&](const Shot& shot) {
        // The plank can be thrown over the emitter, which then fires some from inside it.
        if (is_inside(seen(shot, 0))) return;
        EXPECT_FALSE(is_inside(seen(shot, 1))) << seed << ' ' << tick;
        for (int part = 0; part < 8; ++part) {
          const b2Vec2 from = seen(shot, static_cast<float>(part) / 8);
          const b2Vec2 to = seen(shot, static_cast<float>(part + 1) / 8);
          // A path that bounced is not straight, so one that ends where it began has not crossed.
          EXPECT_FALSE(from.x * to.x < 0 && std::abs(from.y) < 4.2F && std::abs(to.y) < 4.2F &&
                       seen(shot, 0).x * seen(shot, 1).x < 0)
              << seed << ' ' << tick << ' ' << shot.kind << ' ' << seen(shot, 0).x << ' '
              << seen(shot, 1).x << ' ' << from.y;
        }
      });
    }
  }
}

TEST_P(Contacts, AShotThatEndsOnAThrownBodyPushesIt) {
  // All three weigh 1 kg. One shot throws the crate at 50 m/s, in mid-tick, at another that is
  // still.
  for (const float gap_m : {0.3F, 0.45F, 0.6F, 0.75F}) {
    test::Arena arena(fmt::format("gravity = [0, 0]\n[projectile.a]\nradius = 0.1\ndensity = "
                                  "31.831\n[[shot]]\nprojectile = 'a'\nposition = [{}, 0]\n"
                                  "[projectile.b]\nradius = 0.3\ndensity = 3.5368\ndamage = "
                                  "0\n[[emitter]]\nprojectile = 'b'\narea = [[-3, 0], [-3, 0]]\n"
                                  "per_second = 1\nangle = 0\nspeed = 100\n",
                                  0.6F + gap_m) +
                          test::body("none", {0, 0}),
                      {.flight = GetParam()});
    arena.run(70);
    EXPECT_EQ(arena.simulation.shots().counters().ended_by(EndReason::hit), 2U);
    // A half of that is left, or two thirds if the first shot is still pushing.
    EXPECT_THAT(arena.prop(0).body->GetLinearVelocity().x,
                testing::AllOf(testing::Gt(24), testing::Lt(34)))
        << gap_m;
  }
}

TEST_P(Contacts, AShotDamagesAPartOfAMachineByTheMassBehindIt) {
  // A shot of 10 kg at 30 m/s meets a pane of 1 kg, 4 m long, at its middle. It is stopped by the
  // impulse v m M / (m + M), where M is the mass that the pane has there.
  const auto damage_to = [](const std::string& joint, const char* on_hit, float start_m) {
    test::Blueprint plan(fmt::format(
        "gravity = [0, 0]\n[projectile.a]\nradius = 0.2\ndensity = 79.577\nrestitution = 0\n"
        "on_hit = '{0}'\n[[emitter]]\nprojectile = 'a'\narea = [[{1}, 0], [{1}, 0]]\n"
        "per_second = 1\nangle = 0\nspeed = 30",
        on_hit, start_m));
    const int pane = plan.box({0, 0}, {0.2F, 4}, 1, "material = 'steel'\nrestitution = 0");
    if (joint == "hinge") {
      plan.pin(joint, test::world, pane, {0, 2});
    } else {
      plan.pin("weld", joint == "weld" ? test::world : plan.box({0.6F, 0}, {1, 1}, 39), pane,
               {0.1F, 0});
    }
    test::Arena arena(plan.text(), {.flight = GetParam()});
    arena.run(70);
    return arena.prop(pane).damage;
  };
  for (const char* on_hit : {"bounce", "release"}) {
    for (const float start_m : {-2.0F, -2.1F, -2.2F, -2.3F, -2.4F}) {
      SCOPED_TRACE(fmt::format("{} from {}", on_hit, start_m));
      EXPECT_NEAR(damage_to("weld", on_hit, start_m), 300, 6);
      EXPECT_NEAR(damage_to("block", on_hit, start_m), 300.0 * 40 / 50, 5);
      EXPECT_NEAR(damage_to("hinge", on_hit, start_m), 300 * (4.0 / 3) / (10 + 4.0 / 3), 2);
    }
  }
}

TEST(LooseBodies, BounceNoHigherThanTheyFell) {
  for (const char* shape : {"circle = 0.4", "box = [1, 1]", "box = [2, 0.4]\nangle = 20"}) {
    test::Arena bench(test::ground() +
                      "[[body]]\nkind = 'dynamic'\nposition = [0, 4]\nrestitution = 1\n" + shape);
    for (int tick = 0; tick < 3600; ++tick) {
      bench.run(1);
      ASSERT_LT(bench.prop(1).pose().position.y, 4.1F) << shape << ' ' << tick;
    }
  }
}

TEST(LooseBodies, SlideOverSeams) {
  test::Arena arena(
      "gravity = [2, -10]\n[[body]]\nkind = 'dynamic'\nposition = [0, 0.515]\nbox = [1.3, "
      "1]\nfriction = 0\n" +
      test::body("none", {-2, -0.5F}, {1, 1}, "static") +
      "grid = { count = [120, 1], step = [1, 1] }");
  arena.run(600);
  EXPECT_NEAR(arena.prop(0).body->GetLinearVelocity().x, 20, 0.01);
}

TEST(LooseBodies, ThatAreFastDoNotPassThroughThinOnes) {
  for (int step = 0; step < 12; ++step) {
    test::Arena arena(
        "gravity = [0, 0]\n[[wind_zone]]\narea = [[-50, -1], [-5, 1]]\nwind = [30, 0]\n" +
        test::body("none", {-30 - 0.37F * static_cast<float>(step), 0}, {0.3F, 0.3F}) +
        test::body("none", {0, 0}, {0.1F, 6}));
    arena.run(60);
    EXPECT_GT(arena.prop(1).pose().position.x, 1) << step;
    EXPECT_LT(arena.prop(0).pose().position.x, arena.prop(1).pose().position.x) << step;
  }
}

TEST(AFastBlade, DoesNotPassThroughAThinLooseBody) {
  for (int step = 0; step < 12; ++step) {
    test::Arena arena("gravity = [0, 0]\n" + test::body("none", {0, 3}, {0.05F, 6}) +
                      test::body("none", {-5, -0.2F * static_cast<float>(step)}, {1, 0.05F}) +
                      "[[joint]]\nkind = 'motor'\nat = [0, 0]\nspeed = 900");
    arena.run(10);
    EXPECT_GT(arena.prop(1).body->GetLinearVelocity().Length(), 30) << step;
  }
}

TEST(LooseBodies, BearAThousandTimesTheirMass) {
  test::Arena arena(test::ground() + test::body("none", {0, -0.88F}, {1, 0.2F}) +
                    test::body("none", {0, 3}, {2, 2}) + "density = 50");
  for (int tick = 0; tick < 300; ++tick) {
    arena.run(1);
    ASSERT_GT(arena.prop(1).pose().position.y, -0.93F) << tick;
  }
  EXPECT_NEAR(arena.prop(2).pose().position.y, 0.23F, 0.02F);
  EXPECT_FALSE(arena.prop(2).body->IsAwake());
}

TEST(LooseBodies, DoNotSleepWhileTheyFallSlowly) {
  const std::string second = test::body("none", {60, 1});
  for (const std::string& more :
       {std::string(), second, second + "[[joint]]\nkind = 'hinge'\nat = [60, 0.5]"}) {
    test::Arena arena(test::case_lines("body-sleeps-near-well") + more);
    arena.run(3600);
    EXPECT_NEAR(arena.prop(0).pose().position.x, 37, 1.5) << more;
  }
}

TEST(ADroppedBox, BreaksWhereNothingElseCould) {
  test::Arena arena(test::ground());
  arena.simulation.apply(SandboxCommand(UseHand{HandAction::drop_box, {0, 60}}));
  arena.run(220);
  EXPECT_TRUE(arena.prop(1).broken);
  EXPECT_GT(arena.simulation.debris().pool().bodies().active_count(), 0U);
}

/// The hill bends by a hundredth of a radian at x = 0. The box lies wholly to the left of that, but
/// is tilted more nearly as the side to the right is.
TEST(ADroppedBox, DoesNotFallIntoAGentleHill) {
  const std::string hill =
      "[[body]]\nkind = 'static'\nposition = [0, 0]\n"
      "polygon = [[-2, -3], [2, -3], [2, -0.01], [0, 0], [-2, -0.01]]\n";
  const std::string box =
      "[[body]]\nkind = 'dynamic'\nbox = [0.4, 0.4]\nposition = [-0.25, 0.25]\nangle = -0.05\n";
  const std::string as_a_machine =
      "[[body]]\nkind = 'dynamic'\nbox = [0.2, 0.2]\nposition = [-0.25, 0.5]\n"
      "[[joint]]\nkind = 'weld'\nat = [-0.25, 0.42]\n";
  const std::array scenes{box + hill, hill + box, box + hill + as_a_machine,
                          hill + box + as_a_machine};
  for (const std::string& lines : scenes) {
    test::Arena arena(lines);
    for (int tick = 0; tick < 90; ++tick) {
      arena.run(1);
      ASSERT_GT(arena.prop(lines.starts_with(box) ? 0 : 1).pose().position.y, 0.19F) << lines;
    }
  }
}

TEST(ABulkShot, HitsACornerOnlyIfItTouchesIt) {
  const auto hits_at = [](float low_m, float high_m) {
    test::Arena arena(
        fmt::format(
            "gravity = [0, 0]\n[projectile.a]\nradius = 0.14\n[[emitter]]\nprojectile = 'a'\n"
            "area = [[-6, {}], [-4, {}]]\nper_second = 600\nangle = 0\nspeed = [20, 110]\n"
            "[[body]]\nkind = 'static'\nbox = [2, 2]\nposition = [0, -1.4142]\nangle = 45\n",
            low_m, high_m),
        {.flight = Flight::bulk});
    arena.run(60);
    arena.simulation.shots().for_each(
        [&](const Shot& shot) { EXPECT_TRUE(shot.position.x < 0 || shot.position.y > 0.14F); });
    return arena.simulation.shots().counters().ended_by(EndReason::hit);
  };
  EXPECT_EQ(hits_at(0.15F, 0.3F), 0U);
  EXPECT_GT(hits_at(0, 0.14F), 500U);
}

}  // namespace
}  // namespace salvo
