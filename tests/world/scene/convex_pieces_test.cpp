#include "world/scene/convex_pieces.hpp"

#include <box2d/b2_polygon_shape.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/random.hpp"

namespace salvo {
namespace {

RC_GTEST_PROP(ConvexPieces, CoverAnyStarAndAreTakenByBox2DAsTheyAre, (std::uint32_t seed)) {
  Random random(seed);
  const std::size_t count = 4 + random.bits() % 60;
  const float turn = (random.bits() % 2 == 0 ? 2 : -2) * b2_pi / static_cast<float>(count);
  std::vector<b2Vec2> corners(count);
  for (std::size_t i = 0; i < count; ++i)
    corners[i] = random.between(1, 6) * b2Rot(turn * static_cast<float>(i)).GetXAxis();
  const Shape star = Freeform(corners);
  float area = 0;
  for_each_box2d_shape(star, [&](const b2Shape& piece) {
    b2MassData mass{};
    piece.ComputeMass(&mass, 1);
    area += mass.mass;
  });
  RC_ASSERT(std::abs(area / area_of(star) - 1) < 0.01F);
  RC_ASSERT(pieces_of(star).size() < count - 1);
}

TEST(ConvexPieces, LeaveOutCornersThatAreInLine) {
  const std::vector<b2Vec2> square{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 2}, {0, 2}};
  const auto pieces = convex_pieces(square);
  ASSERT_EQ(pieces.size(), 1U);
  EXPECT_EQ(pieces[0].count, 4U);
}

}  // namespace
}  // namespace salvo
