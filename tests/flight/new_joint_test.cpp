#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <cstring>
#include <salvo/flight/projectiles.hpp>

namespace salvo {
namespace {

TEST(ANewRope, PullsOnNothingInWaterWhateverWasInItsMemory) {
  b2World world({0, -10});
  b2BodyDef def;
  b2Body* hook = world.CreateBody(&def);
  def.type = b2_dynamicBody;
  def.position = {0, -2};
  b2Body* weight = world.CreateBody(&def);
  b2CircleShape ball;
  ball.m_radius = 0.5F;
  weight->CreateFixture(&ball, 1);

  b2BlockAllocator& allocator = *world.GetContactManager().m_allocator;
  constexpr int size = sizeof(b2DistanceJoint);
  allocator.Free(std::memset(allocator.Allocate(size), 0xFF, size), size);  // Every float is NaN.
  b2DistanceJointDef rope;
  rope.Initialize(hook, weight, {0, 0}, {0, -2});
  world.CreateJoint(&rope);

  Projectiles shots(world, {.bounds = {{-9, -9}, {9, 9}}});
  shots.add_all_obstacles();
  shots.fire({shots.add_kind({.on_hit = OnHit::bounce, .filter = b2Filter(), .liquid = true}),
              {0, -1.42F},
              {0, -1}});
  shots.before_step();
  world.Step(1.0F / 60, 8, 3);
  shots.after_step();
  EXPECT_NEAR(weight->GetPosition().y, -2, 0.01);
  EXPECT_TRUE(shots.grains()[0].position().IsValid());
}

}  // namespace
}  // namespace salvo
