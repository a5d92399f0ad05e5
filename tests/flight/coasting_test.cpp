#include <gtest/gtest.h>

#include <set>

#include "flight/coasting/shot_rows.hpp"
#include "flight/range.hpp"

namespace salvo {
namespace {

TEST(ShotRows, ErasingAcrossBlocksLosesNoOtherShot) {
  constexpr std::uint32_t count = 2 * ShotRows::block_rows + 5;
  ShotRows shots;
  for (std::uint32_t id = 0; id < count; ++id)
    shots.push({.id = id, .position = {static_cast<float>(id), 0}}, {});
  // Enough to empty the last block, and to reach into the one before.
  shots.for_each_within({{3989.5F, -1}, {4009.5F, 1}}, [&](std::size_t row) { shots.erase(row); });

  std::set<std::uint32_t> left;
  for (std::size_t row = 0; row < shots.size(); ++row) {
    const Shot shot = shots.read(row, 0, {});
    ASSERT_EQ(shot.position.x, static_cast<float>(shot.id));
    ASSERT_TRUE(shot.id < 3990 || shot.id > 4009);
    left.insert(shot.id);
  }
  EXPECT_EQ(left.size(), count - 20);
  EXPECT_EQ(shots.block_count(), 2U);
}

TEST(ClearanceGrid, NamesAShapeOnlyWhereNoOtherIsNear) {
  ClearanceGrid grid;
  const b2Transform still({0, 0}, b2Rot(0));
  grid.mark({{0, 0}, {1, 1}}, nullptr, still, 7);
  grid.mark({{3, 0}, {4, 1}}, nullptr, still, 9);
  EXPECT_EQ(grid.neighbour({-1, 0.5F}), 7);
  EXPECT_EQ(grid.neighbour({2, 0.5F}), ClearanceGrid::unknown);
  EXPECT_EQ(grid.neighbour({5, 0.5F}), 9);
  EXPECT_EQ(grid.neighbour({9, 0.5F}), ClearanceGrid::nobody);
}

TEST(Coasting, StepsOfAnyLengthGiveBox2DsPathAndTheTrueLifetime) {
  std::vector<b2Vec2> ends;
  for (const Flight flight : {Flight::held, Flight::coast}) {
    test::FiringRange range(flight);
    range.shots.fire({range.kind({.lifetime_s = 1}), {0, 0}, {7, 13}});
    double elapsed_s = 0;
    for (int i = 0; range.shots.live() > 0; ++i) {
      const float step_s = 0.003F * static_cast<float>(i % 8);
      range.shots.before_step(step_s);
      range.world.Step(step_s, 8, 3);
      range.shots.after_step();
      elapsed_s += step_s;
    }
    EXPECT_GE(elapsed_s, 0.999);
    EXPECT_LT(elapsed_s, 1.022);
    ends.push_back(range.shots.endings()[0].shot.position);
  }
  EXPECT_EQ(ends[0], ends[1]);
}

}  // namespace
}  // namespace salvo
