#include <gtest/gtest.h>

#include "helpers/arena.hpp"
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

}  // namespace
}  // namespace salvo
