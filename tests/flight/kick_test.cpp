#include <gtest/gtest.h>

#include "flight/live/shot_search.hpp"
#include "flight/range.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

/// Enough rows and kicks for the rows to be indexed, with shots fired and ended between kicks.
std::map<std::uint32_t, Shot> after_many_kicks(Flight flight) {
  test::FiringRange range(flight);
  const KindId kind = range.kind({});
  Random random(3);
  const auto anywhere = [&] {
    const float x = random.between(-200, 200);
    return b2Vec2(x, random.between(-40, 40));
  };
  for (int i = 0; i < 4100; ++i) range.shots.fire({kind, anywhere(), {3, 4}});
  for (int tick = 0; tick < 2; ++tick) {
    range.tick();
    for (std::uint32_t i = 0; i < 120; ++i) {
      const b2Vec2 centre = anywhere();
      range.shots.kick(inflated({centre, centre}, i == 99 ? 300 : 4),
                       [](const Shot&) { return b2Vec2(1, -2); });
      range.shots.fire({kind, centre, {0, 0}});
      if (i % 60 == 5)
        range.shots.expire_if(kind, [&](const Shot& shot) { return shot.id % 99 == i; });
    }
  }
  return range.live();
}

TEST(Kick, ActsOnCoastingShotsAsOnHeldOnesAndLeavesTheirLastStep) {
  const auto held = after_many_kicks(Flight::held);
  const auto coasting = after_many_kicks(Flight::coast);
  ASSERT_EQ(held.size(), coasting.size());
  for (const auto& [id, shot] : held) {
    ASSERT_EQ(coasting.at(id).velocity, shot.velocity) << id;
    ASSERT_EQ(coasting.at(id).position, shot.position) << id;
    ASSERT_LT(b2Distance(coasting.at(id).previous_position, shot.previous_position), 1e-4F) << id;
  }
}

TEST(PointIndex, ReportsLittleMoreThanWhatIsInReach) {
  PointIndex index;
  index.build(90'000, 1, [](std::size_t i) {
    const std::size_t row = i / 300;
    return b2Vec2(static_cast<float>(i % 300), static_cast<float>(row));
  });
  std::size_t reported = 0;
  index.for_each_near({{9.5F, 9.5F}, {12.5F, 12.5F}}, [&](std::size_t) { ++reported; });
  EXPECT_EQ(reported, 16U);
}

}  // namespace
}  // namespace salvo
