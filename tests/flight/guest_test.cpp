// Shots as guests in another game's world.
#include <gtest/gtest.h>

#include "flight/range.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

constexpr std::uintptr_t shot_tag = 1234;

bool is_tagged(b2Fixture* fixture) {
  return fixture->GetUserData().pointer == shot_tag &&
         fixture->GetBody()->GetUserData().pointer == shot_tag;
}

class Guest : public testing::TestWithParam<Flight> {
 protected:
  Guest() { world.SetContactListener(&listener); }

  b2Body& wall(float x, b2BodyType type = b2_staticBody) {
    return test::add_box(world, type, {x, 0}, {0.2F, 10});
  }
  /// Flies one shot along the x axis from the origin for a second, and gives its hits.
  std::vector<Hit> fire(float speed = 60) {
    shots.fire({kind, {0, 0}, {speed, 0}});
    for (int i = 0; i < 60; ++i) {
      shots.before_step();
      test::step(world);
      shots.after_step();
    }
    std::vector<Hit> hits(shots.hits().begin(), shots.hits().end());
    shots.clear_events();
    return hits;
  }

  test::Listener listener;
  b2World world{{0, 0}};
  Projectiles shots{world, {.flight = GetParam(), .pool = {.size = 4}}};
  KindId kind = shots.add_kind({.lifetime_s = 0.9F, .user_data = shot_tag});
};

TEST_P(Guest, AListenerSetAtAnyTimeHearsStaticHitsWithTheKindsUserData) {
  shots.obstacles().add(wall(10));
  test::Listener later;
  later.on_begin = [](b2Contact& contact) {
    EXPECT_NE(is_tagged(contact.GetFixtureA()), is_tagged(contact.GetFixtureB()));
  };
  EXPECT_EQ(fire().size(), 1U);
  world.SetContactListener(&later);
  EXPECT_EQ(fire().size(), 1U);
  EXPECT_EQ(listener.begun, 1);
  EXPECT_EQ(later.begun, 1);
  EXPECT_EQ(world.GetContactManager().m_contactListener, &later);
}

TEST_P(Guest, TheWorldsFilterOverrulesTheBitsBothWays) {
  struct OnlyWhatTheBitsRefuse : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
      EXPECT_TRUE(is_tagged(a) || is_tagged(b));
      return !b2ContactFilter::ShouldCollide(a, b);
    }
  } filter;
  world.SetContactFilter(&filter);
  b2Body& far = wall(20);
  far.GetFixtureList()->SetFilterData(passing_other_shots());
  shots.obstacles().add(wall(10));
  shots.obstacles().add(far);
  const auto hits = fire();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].target, far.GetFixtureList());
  EXPECT_NEAR(shots.cast(kind, {0, 0}, {40, 0}).value(), 0.5, 0.01);
}

TEST_P(Guest, AContactDisabledInPreSolveIsPassedThroughAndIsNoHit) {
  struct OneWay : b2ContactListener {
    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
      contact->SetEnabled(contact->GetFixtureA()->GetBody()->GetPosition().x > 11);
    }
  } one_way;
  world.SetContactListener(&one_way);
  shots.obstacles().add(wall(10.5F));
  shots.obstacles().add(wall(20));
  for (const float speed : {25.0F, 60.0F, 120.0F}) {
    const auto hits = fire(speed);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_NEAR(hits[0].point.x, 19.9, 0.05);
  }
}

TEST_P(Guest, ASensorReportsAShotPassingAndDoesNotStopIt) {
  b2Body& zone = test::add_box(world, b2_staticBody, {10, 0}, {4, 4});
  zone.GetFixtureList()->SetSensor(true);
  shots.obstacles().add(zone);
  int ended = 0;
  listener.on_end = [&](b2Contact&) { ++ended; };
  EXPECT_TRUE(fire().empty());
  EXPECT_EQ(listener.begun, 1);
  EXPECT_EQ(ended, 1);
  EXPECT_EQ(shots.counters().ended_by(EndReason::expired), 1U);
}

TEST_P(Guest, AChainStopsShotsFromItsFrontOnly) {
  // A chain's front is on its right, so the first faces away from the shot. No step ends on it:
  // Box2D would push a circle that lay half-way through on out of the front.
  for (const float up : {1.0F, -1.0F}) {
    const float x = up > 0 ? 11 : 20;
    const std::array<b2Vec2, 3> points{{{x, -5 * up}, {x, up}, {x, 5 * up}}};
    b2ChainShape chain;
    chain.CreateChain(points.data(), 3, {x, -6 * up}, {x, 6 * up});
    b2Body& body = test::add_body(world, b2_staticBody, {0, 0});
    body.CreateFixture(&chain, 0);
    shots.obstacles().add(body);
  }
  const auto hits = fire(120);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_NEAR(hits[0].point.x, 20, 0.05);
  EXPECT_NEAR(shots.cast(kind, {0, 0}, {40, 0}).value(), 0.5, 0.01);
}

TEST_P(Guest, AKinematicBodyRunsIntoAShotAtRest) {
  b2Body& paddle = wall(10, b2_kinematicBody);
  paddle.SetLinearVelocity({-40, 0});
  shots.obstacles().add(paddle);
  const auto hits = fire(0);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].target, paddle.GetFixtureList());
}

TEST_P(Guest, ADisabledObstacleIsNotThere) {
  b2Body& door = wall(10.5F);
  shots.obstacles().add(door);
  door.SetEnabled(false);
  EXPECT_TRUE(fire().empty());
  door.SetEnabled(true);
  EXPECT_EQ(fire().size(), 1U);
}

TEST_P(Guest, AFilterCanAskAShotsKindAndMayBeReplacedAtAnyTime) {
  struct NoShots : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
      return !shots->kind_of(*a) && !shots->kind_of(*b);
    }
    Projectiles* shots = nullptr;
  } no_shots;
  no_shots.shots = &shots;
  world.SetContactFilter(&no_shots);
  shots.obstacles().add(wall(10.5F));
  EXPECT_TRUE(fire().empty());
  EXPECT_FALSE(shots.cast(kind, {0, 0}, {40, 0}));
  b2ContactFilter usual;
  world.SetContactFilter(&usual);
  EXPECT_TRUE(shots.cast(kind, {0, 0}, {40, 0}));
}

TEST_P(Guest, TheListenerHearsABodyThatIsFlungIntoAShot) {
  b2Body& crate = test::add_box(world, b2_dynamicBody, {0.9F, 0}, {1, 1});
  shots.obstacles().add(crate);
  crate.ApplyForceToCenter({-1800, 0}, true);
  EXPECT_EQ(fire(0).size(), 1U);
  EXPECT_EQ(listener.begun, 1);
}

TEST_P(Guest, RemovingAnObstacleTwiceLeavesTheOthers) {
  b2Body& first = wall(5);
  const ObstacleId id = shots.obstacles().add(first);
  shots.obstacles().remove(id);
  world.DestroyBody(&first);
  shots.obstacles().add(wall(10));
  shots.obstacles().remove(id);
  shots.obstacles().remove({});
  const auto hits = fire();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].shot.previous_position, b2Vec2(9, 0));
}

TEST_P(Guest, TwoSetsOfShotsShareAWorld) {
  Projectiles others(world, {.flight = GetParam(), .pool = {.size = 1}});
  b2Body& target = wall(10);
  for (Projectiles* set : {&shots, &others}) {
    set->obstacles().add(target);
    set->fire({set->add_kind({}), {0, set == &shots ? 2.0F : -2.0F}, {60, 0}});
  }
  for (int i = 0; i < 30; ++i) {
    for (Projectiles* set : {&shots, &others}) set->before_step();
    test::step(world);
    for (Projectiles* set : {&shots, &others}) set->after_step();
  }
  EXPECT_EQ(shots.hits().size(), 1U);
  EXPECT_EQ(others.hits().size(), 1U);
  EXPECT_EQ(listener.begun, 2);
  EXPECT_EQ(world.GetContactManager().m_contactListener, &listener);
}

INSTANTIATE_TEST_SUITE_P(, Guest, testing::Values(Flight::held, Flight::coast),
                         [](const auto& mode) {
                           return mode.param == Flight::held ? "held" : "coast";
                         });

/// Where each shot ends among random edges and a ring of chain, at an uneven time step.
std::map<std::uint32_t, b2Vec2> endings_among_edges(Flight flight, std::uint64_t seed,
                                                    bool hits_without_bodies = false) {
  Random random(seed);
  const auto point = [&](float reach) {
    const float x = random.between(-reach, reach);
    return b2Vec2(x, random.between(-reach, reach));
  };
  test::FiringRange range(
      {.flight = flight, .pool = {.size = 8}, .hits_without_bodies = hits_without_bodies},
      {0, -10});
  b2Body& ground = test::add_body(range.world, b2_staticBody, point(1), random.between(0, 6));
  for (int i = 0; i < 6; ++i) {
    const b2Vec2 start = point(20);
    b2EdgeShape edge;
    edge.SetTwoSided(start, start + point(10));
    ground.CreateFixture(&edge, 0);
  }
  const std::array<b2Vec2, 4> clockwise{{{-50, 0}, {0, 50}, {50, 0}, {0, -50}}};
  b2ChainShape ring;
  ring.CreateLoop(clockwise.data(), 4);
  ground.CreateFixture(&ring, 0);
  range.obstacle(ground);
  const KindId kind = range.kind({.radius_m = random.between(0.02F, 0.3F), .lifetime_s = 20});
  for (int i = 0; i < 40; ++i) {
    const b2Vec2 from = point(15);
    range.shots.fire({kind, from, point(60)});
  }
  for (int i = 0; range.shots.live() > 0; ++i) {
    const float step_s = 1.0F / static_cast<float>(30 + i % 5 * 30);
    range.shots.before_step(step_s);
    range.world.Step(step_s, 8, 3);
    range.shots.after_step();
  }
  EXPECT_EQ(range.ended(EndReason::hit), 40U) << seed;
  std::map<std::uint32_t, b2Vec2> places;
  for (const Hit& hit : range.shots.hits()) places[hit.shot.id] = hit.shot.position;
  return places;
}

TEST(GuestProperty, EdgesAndChainsStopCoastingShotsWhereTheyStopHeldOnes) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const auto held = endings_among_edges(Flight::held, seed);
    ASSERT_EQ(endings_among_edges(Flight::coast, seed), held) << seed;
    for (const auto& [id, place] : endings_among_edges(Flight::coast, seed, true))
      ASSERT_LT(b2Distance(place, held.at(id)), 0.001F) << seed;
  }
}

}  // namespace
}  // namespace salvo
