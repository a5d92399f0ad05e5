#include <gtest/gtest.h>

#include <salvo/pool/body_pool.hpp>

#include "helpers/physics.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

/// A hammer: two fixtures, and nothing left at Box2D's default.
b2Body* make_hammer(b2World& world) {
  b2Body& body = test::add_box(world, b2_dynamicBody, {0, 0}, {2, 0.2F}, 0, 2);
  b2CircleShape head;
  head.m_p = {1, 0};
  head.m_radius = 0.4F;
  b2Fixture& fixture = *body.CreateFixture(&head, 9);
  fixture.SetRestitution(0.5F);
  fixture.GetUserData().pointer = 77;
  body.SetLinearDamping(0.1F);
  body.SetGravityScale(1.5F);
  body.GetUserData().pointer = 42;
  return &body;
}

void mistreat(b2Body& body) {
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    fixture->SetSensor(true);
    fixture->SetDensity(100);
    fixture->SetRestitution(1);
    fixture->GetUserData().pointer = 1;
  }
  body.SetFixedRotation(true);
  body.SetLinearDamping(5);
  body.ApplyForceToCenter({1000, 0}, true);
  body.GetUserData().pointer = 1;
}

TEST(BodyFactory, AReusedBodyTumblesExactlyAsANewOneUnderEveryStrategy) {
  const BodySpec throw_spec{
      .position = {0, 4}, .angle_rad = 0.3F, .velocity = {2, 0}, .spin_rad_s = 3};
  b2World fresh_world({0, -10});
  test::add_box(fresh_world, b2_staticBody, {0, -1}, {100, 2});
  b2Body& fresh = *make_hammer(fresh_world);
  fresh.SetTransform(throw_spec.position, throw_spec.angle_rad);
  fresh.SetLinearVelocity(throw_spec.velocity);
  fresh.SetAngularVelocity(throw_spec.spin_rad_s);
  test::step(fresh_world, 60);

  for (const Strategy strategy :
       {Strategy::park, Strategy::none, Strategy::filter, Strategy::stacked}) {
    b2World world({0, -10});
    test::add_box(world, b2_staticBody, {0, -1}, {100, 2});
    BodyPool pool(world, {.size = 1, .strategy = strategy, .factory = make_hammer});
    const Handle first = pool.acquire({.position = {9, 0.1F}});
    test::step(world, 5);
    mistreat(*pool.body(first));
    pool.release(first);

    b2Body& body = *pool.body(pool.acquire(throw_spec));
    test::step(world, 60);
    EXPECT_EQ(body.GetPosition(), fresh.GetPosition());
    EXPECT_EQ(body.GetAngle(), fresh.GetAngle());
    EXPECT_EQ(body.GetUserData().pointer, 42U);
    EXPECT_EQ(body.GetFixtureList()->GetUserData().pointer, 77U);
  }
}

TEST(BodyFactory, AMassThatTheFactorySetComesBack) {
  b2World world({0, -10});
  const auto weighted = [](b2World& in) {
    b2Body* body = make_hammer(in);
    const b2MassData mass{50, {0.5F, 0}, 30};
    body->SetMassData(&mass);
    return body;
  };
  BodyPool pool(world, {.size = 1, .factory = weighted});
  const b2Body& body = *pool.body(pool.acquire({}));
  EXPECT_EQ(body.GetMass(), 50);
  EXPECT_EQ(body.GetLocalCenter(), b2Vec2(0.5F, 0));
}

TEST(BodyPoolLoans, AreFoundFromTheBodyWhateverItsUserDataThroughAnyChurn) {
  b2World world({0, 0});
  BodyPool pool(world, {.size = 0, .strategy = Strategy::none});
  Random random(3);
  std::vector<Handle> loans;
  for (int i = 0; i < 3000; ++i) {
    if (!loans.empty() && random.bits() % 5 < 2) {
      std::swap(loans[random.bits() % loans.size()], loans.back());
      pool.release(loans.back());
      loans.pop_back();
      // The caller's next body is given the address that was just freed.
      if (i % 7 != 0) continue;
      ASSERT_FALSE(pool.loan_of(test::add_body(world, b2_staticBody, {0, 0})));
    } else {
      loans.push_back(pool.acquire({.position = {static_cast<float>(i), 0}, .user_data = 5}));
    }
  }
  for (const Handle loan : loans) {
    ASSERT_EQ(pool.loan_of(*pool.body(loan)), loan);
    ASSERT_EQ(pool.body(loan)->GetUserData().pointer, 5U);
  }
}

TEST(BodyPoolLoans, EndContactKnowsTheLoanAndMayReleaseWhateverCausedIt) {
  test::Listener listener;
  b2World world({0, 0});
  world.SetContactListener(&listener);
  BodyPool crates(world, {.size = 2});
  BodyPool shots(world, {.size = 1});
  b2Body& ground = test::add_box(world, b2_staticBody, {9, 0}, {1, 1});
  const Handle hit = crates.acquire({});
  const Handle grounded = crates.acquire({.position = {9, 0.5F}});
  const Handle shot = shots.acquire({.position = {0.1F, 0}});
  world.Step(0, 0, 0);
  std::vector<Handle> returned;
  crates.on_return([&](Handle loan, b2Body& body) {
    EXPECT_EQ(crates.body(loan), &body);
    returned.push_back(loan);
  });

  listener.on_end = [&](b2Contact& contact) {
    EXPECT_TRUE(shots.loan_of(*contact.GetFixtureA()) == shot ||
                shots.loan_of(*contact.GetFixtureB()) == shot);
    EXPECT_EQ(crates.release(hit), ReleaseResult::deferred);
  };
  shots.release(shot);
  listener.on_end = [&](b2Contact& /*contact*/) { crates.release_later(grounded); };
  world.DestroyBody(&ground);
  EXPECT_TRUE(returned.empty());
  crates.after_step();
  EXPECT_EQ(returned, (std::vector{grounded, hit}));
}

TEST(BodyPoolLoans, AListenerMayAskAndReleaseWhileThePoolIsDestroyed) {
  test::Listener listener;
  b2World world({0, 0});
  world.SetContactListener(&listener);
  int ended = 0;
  {
    BodyPool pool(world, {.size = 4});
    for (const float x : {0.0F, 0.1F, 0.15F}) ASSERT_TRUE(pool.acquire({.position = {x, 0}}));
    world.Step(0, 0, 0);
    listener.on_end = [&](b2Contact& contact) {
      ++ended;
      pool.release(pool.loan_of(*contact.GetFixtureA()));
      pool.release(pool.loan_of(*contact.GetFixtureB()));
    };
  }
  EXPECT_EQ(ended, 3);
  EXPECT_EQ(world.GetBodyCount(), 0);
}

}  // namespace
}  // namespace salvo
