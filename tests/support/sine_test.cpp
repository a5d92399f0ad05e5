#include "support/sine.hpp"

#include <box2d/b2_body.h>
#include <box2d/b2_world.h>
#include <gtest/gtest.h>

#include <cmath>
#include <thread>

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

TEST(SineScope, ChoosesForBox2DTooAndOnlyOnItsOwnThread) {
  if (!is_available(Sine::glibc)) GTEST_SKIP();
  const auto by_glibc = [](float angle) {
    const SineScope scope(Sine::glibc);
    return sine_in_box2d(angle);
  };
  float angle = 0.5F;
  while (angle < 1 && by_glibc(angle) == rotation_by(angle).s) angle += 1e-4F;
  ASSERT_LT(angle, 1) << "the two never differ";
  const float ours = rotation_by(angle).s;
  EXPECT_EQ(sine_in_box2d(angle), ours);

  const SineScope scope(Sine::glibc);
  EXPECT_NE(rotation_by(angle).s, ours);
  std::thread([&] { EXPECT_EQ(sine_in_box2d(angle), ours); }).join();
}

}  // namespace
}  // namespace salvo
