#include <gtest/gtest.h>

#include <salvo/pool/body_pool.hpp>

#include "helpers/physics.hpp"
#include "pool/body_reset.hpp"
#include "world/scene/names.hpp"

namespace salvo {
namespace {

using test::add_box;

class PoolInAWorld : public testing::Test {
 protected:
  PoolInAWorld() { world.SetContactListener(&listener); }

  void step(BodyPool& pool, int steps = 1) {
    for (int i = 0; i < steps; ++i) {
      test::step(world);
      pool.after_step();
    }
  }

  test::Listener listener;
  b2World world{{0, -10}};
};

class EveryStrategy : public PoolInAWorld, public testing::WithParamInterface<Strategy> {
 protected:
  static BodyPoolDef sized(std::uint32_t size, Overflow overflow = Overflow::drop) {
    return {.size = size, .overflow = overflow, .strategy = GetParam()};
  }
};

INSTANTIATE_TEST_SUITE_P(BodyPool, EveryStrategy,
                         testing::Values(Strategy::park, Strategy::none, Strategy::filter,
                                         Strategy::stacked),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST_P(EveryStrategy, AReusedBodyFollowsTheSamePathAsANewOne) {
  BodyPool pool(world, sized(1));
  b2Body& ground = add_box(world, b2_staticBody, {0, -1}, {100, 2});
  const Handle first =
      pool.acquire({.position = {0, 0.49F}, .radius_m = 0.5F, .density = 30, .friction = 0});
  step(pool, 3);
  b2Body& used = *pool.body(first);
  b2DistanceJointDef tether;
  tether.Initialize(&ground, &used, {0, 0}, used.GetPosition());
  world.CreateJoint(&tether);
  used.SetAngularVelocity(40);
  used.ApplyForce({900, 900}, {1, 1}, true);
  used.SetGravityScale(3);
  used.SetLinearDamping(2);
  used.SetFixedRotation(true);
  used.GetFixtureList()->SetSensor(true);
  pool.release(first);

  const BodySpec spec{.position = {0, 0.3F},
                      .velocity = {6, 4},
                      .radius_m = 0.2F,
                      .density = 2,
                      .restitution = 0.6F};
  const b2Body& reused = *pool.body(pool.acquire(spec));
  b2World fresh_world({0, -10});
  add_box(fresh_world, b2_staticBody, {0, -1}, {100, 2});
  const OwnedBody fresh = create_circle(fresh_world, spec, true);
  for (int tick = 0; tick < 180; ++tick) {
    step(pool);
    test::step(fresh_world);
    ASSERT_EQ(reused.GetPosition(), fresh->GetPosition()) << tick;
    ASSERT_EQ(reused.GetAngle(), fresh->GetAngle()) << tick;
  }
  EXPECT_EQ(world.GetJointCount(), 0);
}

TEST_P(EveryStrategy, SpinSettingsAndBounceThresholdAreEachBorrowersOwn) {
  BodyPool pool(world, sized(1));
  const Handle first =
      pool.acquire({.angular_damping = 3, .restitution_threshold = 0.25F, .fixed_rotation = true});
  EXPECT_EQ(pool.body(first)->GetInertia(), 0);
  EXPECT_EQ(pool.body(first)->GetAngularDamping(), 3);
  EXPECT_EQ(pool.body(first)->GetFixtureList()->GetRestitutionThreshold(), 0.25F);
  pool.release(first);
  const b2Body& next = *pool.body(pool.acquire({}));
  EXPECT_EQ(next.GetAngularDamping(), 0);
  EXPECT_GT(next.GetInertia(), 0);
  EXPECT_EQ(next.GetFixtureList()->GetRestitutionThreshold(), b2FixtureDef().restitutionThreshold);
}

TEST_P(EveryStrategy, TheDestructionListenerIsNeverCalled) {
  struct Goodbyes : b2DestructionListener {
    void SayGoodbye(b2Joint* /*joint*/) override { ++count; }
    void SayGoodbye(b2Fixture* /*fixture*/) override { ++count; }
    int count = 0;
  } goodbyes;
  world.SetDestructionListener(&goodbyes);
  b2Body& ground = add_box(world, b2_staticBody, {0, -1}, {10, 2});
  {
    BodyPool pool(world, sized(6));
    std::vector<Handle> handles;
    for (const float x : {-2.0F, 0.0F, 2.0F}) {
      handles.push_back(pool.acquire({.position = {x, 0.05F}}));
      b2DistanceJointDef tether;
      tether.Initialize(&ground, pool.body(handles.back()), {x, -1}, {x, 0.05F});
      tether.collideConnected = true;
      world.CreateJoint(&tether);
    }
    step(pool);
    pool.release(handles[0]);
    pool.resize(0);
    step(pool);
    pool.release(handles[1]);
    EXPECT_EQ(world.GetBodyCount(), 2);
  }
  EXPECT_EQ(listener.begun, 3);
  EXPECT_EQ(world.GetJointCount(), 0);
  EXPECT_EQ(goodbyes.count, 0);
  world.DestroyBody(&ground);
  EXPECT_EQ(goodbyes.count, 1);
}

TEST_P(EveryStrategy, OneCallReleasesEverythingAndWaitsForTheEndOfAStep) {
  BodyPool pool(world, sized(3));
  add_box(world, b2_staticBody, {0, -1}, {10, 2});
  int returned = 0;
  pool.on_return([&](Handle, b2Body&) { ++returned; });
  for (const float y : {0.05F, 3.0F, 6.0F}) ASSERT_TRUE(pool.acquire({.position = {0, y}}));
  pool.release_all();
  EXPECT_EQ(returned, 3);
  EXPECT_EQ(pool.bodies().active_count(), 0U);

  for (const float y : {0.05F, 3.0F}) ASSERT_TRUE(pool.acquire({.position = {0, y}}));
  listener.on_begin = [&](b2Contact&) { pool.release_all(); };
  test::step(world);
  EXPECT_EQ(pool.bodies().active_count(), 2U);
  const Handle later = pool.acquire({.position = {0, 9}});
  pool.after_step();
  EXPECT_EQ(returned, 5);
  EXPECT_NE(pool.body(later), nullptr);
}

TEST_P(EveryStrategy, ABodyLetGoAtRestFalls) {
  BodyPool pool(world, sized(1));
  step(pool, 60);
  const Handle handle = pool.acquire({.position = {0, 10}});
  step(pool, 30);
  EXPECT_LT(pool.body(handle)->GetPosition().y, 9);
}

TEST_P(EveryStrategy, AReleaseInsideAContactCallbackHappensAfterTheStep) {
  BodyPool pool(world, sized(1));
  add_box(world, b2_staticBody, {0, -1}, {10, 2});
  const Handle handle = pool.acquire({.position = {0, 0.05F}});
  listener.on_begin = [&](b2Contact&) { EXPECT_EQ(pool.release(handle), ReleaseResult::deferred); };
  test::step(world);
  ASSERT_EQ(listener.begun, 1);
  EXPECT_NE(pool.body(handle), nullptr);
  pool.after_step();
  EXPECT_EQ(pool.body(handle), nullptr);
}

TEST_P(EveryStrategy, AQueuedReleaseDoesNotTouchTheSlotsNextHolder) {
  BodyPool pool(world, sized(1, Overflow::recycle));
  add_box(world, b2_staticBody, {0, -1}, {10, 2});
  const Handle old = pool.acquire({.position = {0, 0.05F}});
  listener.on_begin = [&](b2Contact&) { pool.release(old); };
  test::step(world);
  const Handle next = pool.acquire({.position = {0, 5}});
  pool.after_step();
  EXPECT_EQ(next.slot, old.slot);
  EXPECT_NE(pool.body(next), nullptr);
  EXPECT_EQ(pool.bodies().stale_releases(), 1U);
  EXPECT_EQ(pool.release(old), ReleaseResult::stale);
}

TEST_P(EveryStrategy, AReleaseFromTheEndOfAContactThatAReleaseCausedIsSafe) {
  BodyPool pool(world, sized(2));
  const Handle a = pool.acquire({.position = {0, 0}});
  const Handle b = pool.acquire({.position = {0.15F, 0}});
  step(pool);
  listener.on_end = [&](b2Contact&) { pool.release(b); };
  pool.release(a);
  step(pool);
  listener.on_end = {};
  EXPECT_EQ(pool.bodies().active_count(), 0U);
}

TEST_P(EveryStrategy, ABodyFiredFarAwayDoesNotHitItsOldTarget) {
  BodyPool pool(world, sized(1));
  add_box(world, b2_staticBody, {0, -1}, {10, 2});
  const Handle first = pool.acquire({.position = {0, 0.1F}});
  step(pool, 2);
  ASSERT_EQ(listener.begun, 1);
  pool.release(first);
  const Handle second = pool.acquire({.position = {50, 50}, .velocity = {0, 1}});
  step(pool);
  EXPECT_EQ(listener.begun, 1);
  EXPECT_EQ(pool.body(second)->GetContactList(), nullptr);
}

TEST_P(EveryStrategy, AReusedBodyFiredPointBlankHitsOnItsFirstTick) {
  BodyPool pool(world, sized(1));
  add_box(world, b2_staticBody, {0, 0}, {0.1F, 10});
  for (int shot = 1; shot <= 4; ++shot) {
    // First already touching the wall, then just short of it.
    const Handle handle =
        pool.acquire({.position = {shot <= 2 ? -0.14F : -0.3F, 0}, .velocity = {100, 0}});
    step(pool);
    EXPECT_EQ(listener.begun, shot);
    pool.release(handle);
  }
}

TEST_P(EveryStrategy, AShotCrossesTheParkingLotUntouched) {
  BodyPool pool(world, sized(50));
  const Handle handle = pool.acquire(
      {.position = pool.def().lot.corner - b2Vec2(2, 0), .velocity = {20, 0}, .radius_m = 1});
  for (int tick = 0; tick < 30; ++tick) {
    step(pool);
    ASSERT_EQ(world.GetContactCount(), 0);
  }
  EXPECT_EQ(pool.body(handle)->GetLinearVelocity().x, 20);
}

TEST_P(EveryStrategy, ACrateAsleepOnAShotFallsWhenItIsReleased) {
  BodyPool pool(world, sized(1));
  add_box(world, b2_staticBody, {0, -1}, {10, 2});
  const Handle handle = pool.acquire({.position = {0, 0.5F}, .radius_m = 0.5F});
  const b2Body& crate = add_box(world, b2_dynamicBody, {0, 1.52F}, {1, 1});
  step(pool, 90);
  ASSERT_FALSE(crate.IsAwake());
  ASSERT_GT(crate.GetPosition().y, 1.4F);
  pool.release(handle);
  step(pool, 60);
  EXPECT_LT(crate.GetPosition().y, 0.6F);
}

TEST_P(EveryStrategy, ShrinkingNeverTakesABodyInFlight) {
  BodyPool pool(world, sized(100));
  std::vector<Handle> flying(40);
  for (float x = 0; Handle & handle : flying) handle = pool.acquire({.position = {++x, 0}});
  pool.resize(10);
  step(pool, 3);
  EXPECT_EQ(pool.bodies().active_count(), 40U);
  EXPECT_EQ(pool.bodies().reserved_count(), 0U);
  for (const Handle handle : flying) {
    EXPECT_EQ(pool.release(handle), ReleaseResult::released);
    step(pool);
    EXPECT_EQ(world.GetBodyCount(), static_cast<int>(pool.bodies().size()));
  }
  EXPECT_EQ(pool.bodies().reserved_count(), GetParam() == Strategy::none ? 0U : 10U);
}

TEST_P(EveryStrategy, EachOverflowPolicyActsAndIsCounted) {
  BodyPool pool(world, sized(2));
  const Handle oldest = pool.acquire({});
  const Handle second = pool.acquire({});
  EXPECT_FALSE(pool.acquire({}));

  Handle noticed;
  pool.on_recycle([&](Handle handle) { noticed = handle; });
  pool.set_overflow(Overflow::recycle);
  EXPECT_TRUE(pool.acquire({}));
  EXPECT_EQ(noticed, oldest);
  EXPECT_EQ(pool.body(oldest), nullptr);
  EXPECT_NE(pool.body(second), nullptr);

  pool.set_overflow(Overflow::grow);
  EXPECT_TRUE(pool.acquire({}));
  EXPECT_EQ(pool.bodies().size(), 3U);
  EXPECT_EQ(pool.counters().refused, 1U);
  EXPECT_EQ(pool.counters().recycled, 1U);
  EXPECT_EQ(pool.counters().grown, 1U);
  EXPECT_EQ(pool.counters().peak_active, 3U);
}

TEST_P(EveryStrategy, AnEmptyPoolHasNothingToRecycle) {
  BodyPool pool(world, sized(0, Overflow::recycle));
  EXPECT_FALSE(pool.acquire({}));
}

TEST_F(PoolInAWorld, ReleaseDisablesStopsAndParksTheBody) {
  BodyPool pool(world, {.size = 1});
  const Handle handle = pool.acquire({.velocity = {3, 4}, .spin_rad_s = 5});
  const b2Body& body = *pool.body(handle);
  pool.release(handle);
  step(pool, 10);
  EXPECT_FALSE(body.IsEnabled());
  EXPECT_EQ(body.GetLinearVelocity(), b2Vec2(0, 0));
  EXPECT_EQ(body.GetAngularVelocity(), 0);
  EXPECT_EQ(body.GetPosition(), pool.def().lot.corner);
}

TEST_F(PoolInAWorld, ANewPoolHasItsBodiesReady) {
  BodyPool pool(world, {.size = 5});
  EXPECT_EQ(pool.bodies().reserved_count(), 5U);
  EXPECT_TRUE(pool.acquire({}));
  EXPECT_EQ(world.GetBodyCount(), 5);
  EXPECT_EQ(pool.counters().created, 0U);
  EXPECT_EQ(pool.counters().misses, 0U);
}

TEST_F(PoolInAWorld, GrowthAddsNoProxyOrContact) {
  BodyPool pool(world, {.size = 0});
  pool.resize(5000);
  step(pool, 20);
  EXPECT_EQ(pool.bodies().reserved_count(), 5000U);
  EXPECT_EQ(world.GetProxyCount(), 0);
  EXPECT_EQ(world.GetContactCount(), 0);
}

TEST_F(PoolInAWorld, AResizeToTheLimitAndBackIsSpreadByCount) {
  BodyPool pool(world, {.size = 0});
  for (const std::uint32_t asked : {2'000'000'000U, 0U}) {
    pool.resize(asked);
    while (pool.bodies().size() != std::min(asked, max_pool_size)) {
      const int before = world.GetBodyCount();
      pool.after_step();
      const auto change = static_cast<std::uint32_t>(std::abs(world.GetBodyCount() - before));
      ASSERT_GT(change, 0U);
      ASSERT_LE(change, pool.def().changes_per_step);
    }
  }
}

TEST_F(PoolInAWorld, ChangingStrategyParksTheReserveAgainWithinItsLimit) {
  BodyPool pool(world, {.size = 3000});
  pool.set_strategy(Strategy::filter);
  step(pool, 10);
  EXPECT_EQ(world.GetProxyCount(), 3000);
  pool.set_strategy(Strategy::park);
  step(pool, 10);
  EXPECT_EQ(world.GetProxyCount(), 0);
  pool.set_strategy(Strategy::stacked);
  for (int i = 0; i < 10; ++i) pool.after_step();
  EXPECT_EQ(pool.bodies().size(), max_stacked_pool_size);
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    ASSERT_EQ(body->GetPosition(), pool.def().lot.corner);
  }
}

}  // namespace
}  // namespace salvo
