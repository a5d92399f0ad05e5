
#include <box2d/b2_body.h>
#include <box2d/b2_world.h>
#include <gtest/gtest.h>

#include <cmath>

#include "support/random.hpp"

namespace salvo {
namespace {

/// Through a volatile, so that the compiler cannot work it out itself.
b2Rot rotation_by(float angle_rad) {
  const volatile float unknown = angle_rad;
  return b2Rot(unknown);
}

/// As Box2D's own library works it out.
float sine_in_box2d(float angle_rad) {
  b2World world({0, 0});
  b2BodyDef def;
  def.angle = angle_rad;
  return world.CreateBody(&def)->GetTransform().q.s;
}

TEST(PortableSine, IsWithinAHairOfTheNearestFloat) {
  Random random(1);
  int misrounded = 0;
  for (const float reach : {1e-3F, 1.0F, 7.0F, 1e3F, 1e7F}) {
    for (int i = 0; i < 20'000; ++i) {
      const float angle = random.between(-reach, reach);
      const b2Rot turn = rotation_by(angle);
      const auto sine = static_cast<float>(std::sin(double{angle}));
      const auto cosine = static_cast<float>(std::cos(double{angle}));
      ASSERT_FLOAT_EQ(turn.s, sine) << angle;
      ASSERT_FLOAT_EQ(turn.c, cosine) << angle;
      misrounded += turn.s != sine || turn.c != cosine ? 1 : 0;
    }
  }
  EXPECT_LT(misrounded, 10);
}

TEST(PortableSine, KeepsTheEdges) {
  EXPECT_EQ(rotation_by(0).c, 1);
  EXPECT_TRUE(std::signbit(rotation_by(-0.0F).s));
  EXPECT_TRUE(std::isnan(rotation_by(INFINITY).s));
  EXPECT_TRUE(std::isnan(rotation_by(NAN).c));
  EXPECT_NEAR(rotation_by(3e38F).GetXAxis().Length(), 1, 1e-6);
}

TEST(PortableSine, IsBox2DsToo) {
  Random random(1);
  int unlike_the_nearest = 0;
  for (int i = 0; i < 20'000; ++i) {
    const float angle_rad = random.between(-7, 7);
    ASSERT_EQ(sine_in_box2d(angle_rad), rotation_by(angle_rad).s);
    unlike_the_nearest +=
        rotation_by(angle_rad).s != static_cast<float>(std::sin(double{angle_rad})) ? 1 : 0;
  }
  EXPECT_LT(unlike_the_nearest, 10);  // Of glibc's, about one in eighty is.
}

}  // namespace
}  // namespace salvo
