#include <gtest/gtest.h>

#include <salvo/flight/obstacles.hpp>
#include <vector>

#include "flight/obstacles/obstacle_check.hpp"
#include "flight/obstacles/obstacle_set.hpp"
#include "helpers/physics.hpp"

namespace salvo {
namespace {

class ObstacleBodies : public testing::Test {
 protected:
  using Kind = ObstacleFault::Kind;

  b2Body& box(float x, b2BodyType type = b2_staticBody) {
    return test::add_box(world, type, {x, 0}, {1, 1});
  }
  b2Body& added_box(float x, b2BodyType type = b2_staticBody) {
    return *obstacles.body(obstacles.add(box(x, type)));
  }
  void step() {
    check.guard(shot != nullptr ? 1 : 0);
    obstacles.before_step({0, 0}, 1.0F / 60);
    test::step(world);
    EXPECT_FALSE(obstacles.after_step());
  }
  Proximity at(float x) { return obstacles.proximity({{x, 0}, {x, 0}, 0.1F}, {}); }
  std::vector<Kind> fault_kinds() {
    std::vector<Kind> kinds;
    for (const ObstacleFault& fault : check.faults()) kinds.push_back(fault.kind);
    return kinds;
  }

  b2World world{{0, 0}};
  ObstacleSet obstacles{{{-1000, -1000}, {1000, 1000}}};
  const b2Body* shot = nullptr;
  ObstacleCheck check{world, obstacles, [this](const b2Body& body) { return &body == shot; }};
};

TEST_F(ObstacleBodies, AreFoundByIdAndByAddressUntilRemoved) {
  std::vector<std::pair<b2Body*, ObstacleId>> all;
  for (int i = 0; i < 300; ++i) {
    b2Body& body = i % 2 == 0 ? box(2.0F * i) : test::add_body(world, b2_staticBody, {0, 0});
    all.emplace_back(&body, obstacles.add(body));
  }
  for (std::size_t i = 0; i < all.size(); i += 3) obstacles.remove(*all[i].first);
  for (int i = 0; i < 100; ++i) added_box(-5);
  EXPECT_EQ(obstacles.size(), 300U);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [body, id] = all[i];
    EXPECT_EQ(obstacles.body(id), i % 3 == 0 ? nullptr : body);
    EXPECT_EQ(obstacles.id_of(*body), i % 3 == 0 ? ObstacleId() : id);
  }
  for (const ObstacleId id : {ObstacleId(), {1 << 30, 1}, {-7, 1}, {0, 0}}) {
    obstacles.remove(id);
    EXPECT_EQ(obstacles.body(id), nullptr);
  }
}

TEST_F(ObstacleBodies, AddingAgainRefreshesABodyAndKeepsItsIdAndExemptions) {
  b2Body& body = box(0);
  EXPECT_FALSE(obstacles.require_contacts(*body.GetFixtureList()));
  const ObstacleId id = obstacles.add(body);
  step();
  EXPECT_EQ(at(0), Proximity::fixed);
  EXPECT_TRUE(obstacles.require_contacts(*body.GetFixtureList()));
  body.SetTransform({20, 0}, 0);
  EXPECT_EQ(obstacles.add(body), id);
  step();
  EXPECT_EQ(at(0), Proximity::clear);
  EXPECT_EQ(at(20), Proximity::complex);
  obstacles.require_contacts(*body.GetFixtureList(), false);
  EXPECT_EQ(at(20), Proximity::fixed);
  obstacles.for_each_part(id, [&](const ObstaclePart& part) { EXPECT_EQ(part.serial, id.serial); });
  EXPECT_EQ(obstacles.size(), 1U);
}

TEST_F(ObstacleBodies, AnOwnerRemovesAndDestroysItsBodyOnce) {
  std::vector<Obstacle> owners;
  for (const float x : {0.0F, 5.0F, 10.0F}) owners.emplace_back(obstacles, box(x));
  const ObstacleId first = owners[0].id();
  owners.erase(owners.begin());
  EXPECT_EQ(obstacles.body(first), nullptr);
  EXPECT_EQ(obstacles.body(owners[0].id()), &owners[0].body());
  EXPECT_EQ(world.GetBodyCount(), 2);
  const b2Body* kept = owners[1].release();
  EXPECT_FALSE(owners[1].id());
  owners.clear();
  EXPECT_EQ(world.GetBodyList(), kept);
  EXPECT_EQ(obstacles.size(), 1U);
  EXPECT_TRUE(check.faults().empty());
}

TEST_F(ObstacleBodies, TheCheckNamesABodyThatWasNotAddedAndAddAllAddsIt) {
  shot = &box(-5, b2_dynamicBody);
  added_box(0);
  b2Body& forgotten = box(7);
  forgotten.GetUserData().pointer = 42;
  const std::vector<ObstacleFault> faults = check.faults();
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0].body, &forgotten);
  EXPECT_NE(faults[0].message().find("with user data 42 at (7, 0) is not an obstacle"),
            std::string::npos);
  EXPECT_EQ(check.add_all(), 1U);
  EXPECT_TRUE(check.faults().empty());
  EXPECT_FALSE(obstacles.id_of(*shot));
}

TEST_F(ObstacleBodies, TheCheckSeesEachChangeThatNeedsARefresh) {
  b2Body& body = added_box(0);
  const auto expect = [&](Kind kind) {
    EXPECT_EQ(fault_kinds(), std::vector{kind});
    obstacles.add(body);
    EXPECT_TRUE(check.faults().empty());
  };
  body.SetTransform({0, 0}, 1);
  expect(Kind::static_moved);
  b2CircleShape circle;
  circle.m_radius = 1;
  b2Fixture* fixture = body.CreateFixture(&circle, 1);
  expect(Kind::fixtures_changed);
  fixture->GetShape()->m_radius = 2;
  expect(Kind::fixtures_changed);
  body.DestroyFixture(fixture->GetNext());
  expect(Kind::fixtures_changed);
  body.SetType(b2_dynamicBody);
  expect(Kind::type_changed);
}

TEST_F(ObstacleBodies, TheGuardDropsADestroyedBodyAndTheCheckReportsItOnce) {
  for (const b2BodyType type : {b2_staticBody, b2_dynamicBody}) {
    for (const bool is_hidden_by_new_body : {false, true}) {
      b2Body& body = box(3, type);
      body.GetUserData().pointer = 9;
      const ObstacleId id = obstacles.add(body);
      added_box(-3);
      step();
      if (is_hidden_by_new_body) test::add_body(world, b2_staticBody, {0, 0});
      world.DestroyBody(&body);
      step();
      EXPECT_EQ(obstacles.body(id), nullptr);
      EXPECT_EQ(at(3), Proximity::clear);
      const std::vector<ObstacleFault> faults = check.faults();
      ASSERT_EQ(faults.size(), 1U);
      EXPECT_EQ(faults[0].kind, Kind::destroyed);
      EXPECT_EQ(faults[0].user_data.pointer, 9U);
      EXPECT_EQ(faults[0].position, b2Vec2(3, 0));
      EXPECT_TRUE(check.faults().empty());
    }
  }
}

TEST_F(ObstacleBodies, TheGuardCopesWithANewBodyAtADestroyedOnesAddress) {
  world.DestroyBody(&added_box(0));
  shot = &box(50, b2_dynamicBody);
  step();
  EXPECT_EQ(fault_kinds(), std::vector{Kind::destroyed});

  b2Body& second = added_box(3, b2_dynamicBody);
  step();
  world.DestroyBody(&second);
  test::add_body(world, b2_staticBody, {0, 0});
  step();
  EXPECT_EQ(at(3), Proximity::clear);
  EXPECT_EQ(check.faults().size(), 1U);
}

}  // namespace
}  // namespace salvo
