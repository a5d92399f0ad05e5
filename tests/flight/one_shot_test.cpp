#include <cmath>
#include <limits>
#include <set>

#include "flight/every_flight.hpp"
#include "support/random.hpp"

namespace salvo::test {
namespace {

using OneShot = InEveryFlight;
INSTANTIATE_TEST_SUITE_P(, OneShot, every_way(), name_of_way);

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
constexpr float for_ever = std::numeric_limits<float>::infinity();

TEST_P(OneShot, AHitCarriesItsImpulseAndClosingSpeed) {
  const KindId bullet = add({.radius_m = 0.2F, .density = 5});
  const KindId ball =
      add({.radius_m = 0.2F, .density = 5, .restitution = 0.5F, .on_hit = OnHit::bounce});
  const float mass_kg = shots.kind(ball).mass_kg();
  const std::array walls{box({5, 0}), box({5, 10})};
  const Obstacle crate = box({5, 20}, {1, 1}, b2_dynamicBody);
  crate.body().SetLinearVelocity({-2, 0});
  shots.fire({bullet, {0, 0}, {20, 0}});
  shots.fire({ball, {-3, 10}, {20, 0}});
  shots.fire({ball, {-8, 20}, {20, 0}});
  run(45);
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_NEAR(hits[0].impulse, 20 * mass_kg, 0.01);
  EXPECT_NEAR(hits[1].impulse, 1.5 * 20 * mass_kg, 0.01);
  EXPECT_NEAR(hits[2].closing_speed_m_s, 22, 0.01);
  EXPECT_NEAR(hits[2].impulse, crate.body().GetMass() * (crate.body().GetLinearVelocity().x + 2),
              0.01);
}

TEST_P(OneShot, IsReadChangedAndEndedByItsHandle) {
  const KindId pellet = add({.user_data = 3});
  const ShotHandle plain = shots.fire({pellet, {0, 5}, {1, 0}});
  const ShotHandle shot =
      shots.fire({.kind = pellet, .velocity = {6, 0}, .spin_rad_s = 4, .user_data = 77});
  tick(10);
  EXPECT_NEAR(shots.find(shot)->position.x, 1, 1e-5);
  EXPECT_EQ(shots.find(shot)->spin_rad_s, 4);
  EXPECT_EQ(shots.find(shot)->user_data, 77U);
  EXPECT_EQ(shots.find(plain)->user_data, 3U);

  EXPECT_TRUE(shots.set_velocity(shot, {0, -6}));
  tick(10);
  EXPECT_NEAR(shots.find(shot)->position.y, -1, 1e-5);
  EXPECT_TRUE(shots.end(shot));
  ASSERT_EQ(shots.endings().size(), 1U);
  EXPECT_EQ(shots.endings()[0].reason, EndReason::removed);
  EXPECT_EQ(shots.endings()[0].shot.handle(), shot);
  EXPECT_EQ(shots.endings()[0].shot.user_data, 77U);
  EXPECT_EQ(shots.live(), 1U);
}

TEST_P(OneShot, AStaleHandleReachesNoLaterShot) {
  const KindId first = add();
  const KindId second = add();
  const ShotHandle old = shots.fire({first});
  shots.end(old);
  for (const KindId kind : {first, second}) {
    const ShotHandle later = shots.fire({kind});
    ASSERT_EQ(later.entry, old.entry);
    for (const ShotHandle stale : {old, ShotHandle(), ShotHandle{12'345, 0, 9}}) {
      EXPECT_FALSE(shots.find(stale) || shots.set_velocity(stale, {1, 1}) || shots.end(stale));
      shots.end_later(stale);
    }
    tick();
    EXPECT_TRUE(shots.end(later));
  }
}

TEST_P(OneShot, HandlesFollowShotsThroughAnythingThatHappens) {
  world.SetGravity({0, -10});
  const Obstacle ground = box({0, -1}, {60, 1});
  const Obstacle crate = box({0, 1}, {3, 3}, b2_dynamicBody);
  const std::array kinds{add({.restitution = 0.5F, .lifetime_s = 1, .on_hit = OnHit::bounce}),
                         add()};
  shots.pool().resize(40);
  shots.pool().set_overflow(Overflow::recycle);
  Random random(5);
  std::vector<ShotHandle> handles;
  for (int round = 0; round < 240; ++round) {
    for (std::uintptr_t i = 0; i < 3; ++i) {
      ShotDef def{kinds.at(i % 2), {random.between(-9, 9), random.between(3, 6)}, {0, -9}};
      if (i > 0) def.user_data = shots.counters().fired;
      handles.push_back(shots.fire(def));
    }
    shots.end(handles[random.bits() % handles.size()]);
    if (round % 50 == 49) shots.set_flight(static_cast<Flight>(random.bits() % 3));
    tick();
    const auto by_id = live();
    for (const ShotHandle handle : handles) {
      const std::optional<Shot> found = shots.find(handle);
      ASSERT_EQ(found.has_value(), handle && by_id.contains(handle.id));
      ASSERT_TRUE(!found || found->position == by_id.at(handle.id).position);
      ASSERT_TRUE(!found || found->user_data == 0 || found->user_data == handle.id);
    }
  }
}

TEST_P(OneShot, FiredWithoutAHandleStillHasOne) {
  const KindId pellet = add();
  for (int i = 0; i < 30; ++i) {
    shots.fire({pellet, {static_cast<float>(i), 0}, {0, 1}});
    tick(10);
  }
  for (const auto& [id, shot] : live()) {
    EXPECT_EQ(shots.find(shot.handle())->position, shot.position);
    EXPECT_TRUE(shots.end(shot.handle()));
  }
  EXPECT_EQ(ended(EndReason::removed), 17U);
}

TEST_P(OneShot, HasALifetimeOfItsOwn) {
  const KindId brief = add({.lifetime_s = 0.1F});
  const KindId endless = add({.lifetime_s = for_ever});
  const ShotHandle longer = shots.fire({.kind = brief, .lifetime_s = 0.5F});
  const ShotHandle shorter = shots.fire({.kind = endless, .position = {5, 0}, .lifetime_s = 0.5F});
  const ShotHandle lasting =
      shots.fire({.kind = brief, .position = {9, 0}, .lifetime_s = for_ever});
  tick(29);
  EXPECT_TRUE(shots.find(longer) && shots.find(shorter));
  tick();
  EXPECT_EQ(ended(EndReason::expired), 2U);
  // Thirteen days, which is past the furthest deadline that the clock can hold.
  for (int day = 0; day < 13; ++day) {
    shots.before_step(86'400);
    shots.after_step();
  }
  EXPECT_TRUE(shots.find(lasting));
}

TEST_P(OneShot, IgnoresItsOwnerAndNoOtherShotsOwner) {
  const KindId pellet = add();
  const Obstacle gunner = box({0, 0}, {2, 2}, b2_dynamicBody);
  const Obstacle turret = box({6, 0}, {2, 2});
  shots.fire({.kind = pellet, .position = {0, 0.5F}, .velocity = {9, 0}, .owner = gunner.id()});
  run(60);
  EXPECT_EQ(gunner.body().GetPosition(), b2Vec2(0, 0));
  shots.fire({.kind = pellet, .position = {6, 0}, .velocity = {-9, 0}, .owner = turret.id()});
  run(60);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0].target->GetBody(), &turret.body());
  EXPECT_EQ(hits[0].owner, gunner.id());
  EXPECT_EQ(hits[1].target->GetBody(), &gunner.body());
}

TEST_P(OneShot, HitsANewBodyAtItsDeadOwnersAddress) {
  const KindId pellet = add();
  Obstacle gunner = box({0, 0});
  shots.fire({.kind = pellet, .velocity = {9, 0}, .owner = gunner.id()});
  run(5);
  gunner.reset();
  const Obstacle newcomer = box({5, 0});
  run(60);
  EXPECT_EQ(hits.size(), 1U);
}

TEST_P(OneShot, IsFoundFromItsFixtureInAContactFilter) {
  struct OddOnesPass : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
      b2Fixture* fixture = shots->kind_of(*a) ? a : b;
      const std::optional<Shot> shot = shots->find(*fixture);
      EXPECT_TRUE(!shot || shot->user_data == fixture->GetUserData().pointer);
      return !shot || shot->user_data % 2 == 0;
    }
    const Projectiles* shots = nullptr;
  } filter;
  filter.shots = &shots;
  world.SetContactFilter(&filter);
  const KindId pellet = add();
  const Obstacle wall = box({5, 0}, {1, 40});
  for (std::uintptr_t i = 0; i < 10; ++i)
    shots.fire({.kind = pellet,
                .position = {0, static_cast<float>(i)},
                .velocity = {9, 0},
                .user_data = i});
  run(60);
  world.SetContactFilter(nullptr);
  std::set<std::uintptr_t> stopped;
  for (const Hit& hit : hits) stopped.insert(hit.shot.user_data);
  EXPECT_EQ(stopped, (std::set<std::uintptr_t>{0, 2, 4, 6, 8}));
}

TEST(OneShotWithABody, IsEndedLaterFromAListener) {
  for (const Flight flight : {Flight::held, Flight::coast}) {
    Listener listener;
    FiringRange range(flight, {0, 0});
    range.world.SetContactListener(&listener);
    range.obstacle(add_box(range.world, b2_staticBody, {5, 0}, {2, 2}))
        .GetFixtureList()
        ->SetSensor(true);
    listener.on_begin = [&](b2Contact& contact) {
      EXPECT_FALSE(range.shots.find(*contact.GetFixtureA()));
      range.shots.end_later(range.shots.find(*contact.GetFixtureB())->handle());
    };
    range.shots.fire({range.kind({}), {0, 0}, {9, 0}});
    range.tick(60);
    EXPECT_EQ(range.ended(EndReason::removed), 1U);
    EXPECT_EQ(range.active(), 0U);
  }
}

TEST_P(OneShot, RegionsHaveExactlyTheShotsInThemHoweverOftenTheyAreSearched) {
  const KindId pellet = add({.radius_m = 0.01F});
  Random random(2);
  const auto anywhere = [&] { return b2Vec2(random.between(-60, 60), random.between(-60, 60)); };
  const int count = GetParam() == Way::held ? 500 : 6000;
  for (int i = 0; i < count; ++i) shots.fire({pellet, anywhere()});
  tick();
  for (int bomb = 0; bomb < 120; ++bomb) {
    const b2Vec2 centre = anywhere();
    const b2AABB region = inflated({centre, centre}, 3);
    shots.fire({pellet, centre});
    std::size_t inside = 0;
    shots.for_each([&](const Shot& shot) { inside += contains(region, shot.position) ? 1 : 0; });
    ASSERT_EQ(shots.end_within(region), inside);
    ASSERT_EQ(shots.end_within(region), 0U);
  }
}

TEST_P(OneShot, AVisitorMayFireAndEndAndSearch) {
  const KindId pellet = add();
  for (int i = 0; i < 50; ++i) shots.fire({pellet, {static_cast<float>(i), 0}});
  int visited = 0;
  shots.visit_within({{-1, -1}, {99, 9}}, [&](const Shot& shot) {
    ++visited;
    shots.fire({pellet, shot.position + b2Vec2(0, 5)});
    shots.end_within(inflated({shot.position, shot.position}, 0.5F));
  });
  EXPECT_EQ(visited, 50);
  EXPECT_EQ(
      shots.end_within({{-1, -1}, {99, 9}}, [](const Shot& shot) { return shot.position.x < 10; }),
      10U);
  EXPECT_EQ(shots.end_all(), 40U);
  EXPECT_EQ(shots.live() + active(), 0U);
}

TEST_P(OneShot, WhatIsNotANumberIsRefusedAndCounted) {
  const KindId pellet = add();
  EXPECT_FALSE(shots.fire({pellet, {no_number, 0}, {0, 0}}));
  EXPECT_FALSE(shots.fire({pellet, {0, 1e9F}, {0, 0}}));
  EXPECT_FALSE(shots.fire({pellet, {0, 0}, {for_ever, 0}}));
  EXPECT_FALSE(shots.fire({.kind = pellet, .spin_rad_s = no_number}));
  EXPECT_FALSE(shots.fire({.kind = pellet, .lifetime_s = no_number}));
  const ShotHandle shot = shots.fire({pellet, {0, 0}, {1, 0}});
  EXPECT_FALSE(shots.set_velocity(shot, {0, no_number}));
  shots.kick({{-1, -1}, {1, 1}}, [](const Shot&) { return b2Vec2(no_number, 0); });
  shots.set_wind({no_number, 0});
  EXPECT_FALSE(shots.set_fields({.wells = {{.radius_m = 0}}}));
  EXPECT_EQ(shots.end_within({{no_number, 0}, {1, 1}}), 0U);
  EXPECT_EQ(shots.counters().invalid, 9U);
  tick();
  EXPECT_EQ(shots.find(shot)->velocity, b2Vec2(1, 0));
}

TEST_P(OneShot, TheCallerCanTellThatItWasTooFast) {
  const KindId pellet = add();
  shots.fire({pellet, {0, 9}, {shots.top_speed_m_s(), 0}});
  const ShotHandle shot = shots.fire({pellet, {0, 0}, {300, 0}});
  EXPECT_EQ(shots.counters().too_fast, 1U);
  tick();
  EXPECT_NEAR(shots.find(shot)->velocity.x, shots.top_speed_m_s(), 0.01);
}

TEST(Endings, MayBeLoopedOverWhileFiringRecyclesMore) {
  FiringRange range(Flight::held, {0, 0}, {.size = 40, .overflow = Overflow::recycle});
  const KindId shell = range.kind({.lifetime_s = 0.01F});
  const KindId fragment = range.kind({});
  for (int i = 0; i < 16; ++i) range.shots.fire({shell, {static_cast<float>(i), 0}, {0, 0}});
  range.tick();
  for (const Ending& ending : range.shots.endings()) {
    for (int i = 0; i < 30; ++i) range.shots.fire({fragment, ending.shot.position, {0, 1}});
    EXPECT_EQ(ending.shot.kind, shell);
  }
  EXPECT_EQ(range.ended(EndReason::recycled), 16 * 30 - 40U);
  EXPECT_EQ(range.shots.endings().size(), 16 + 16 * 30 - 40U);
}

TEST(SeveralProjectilesInOneWorld, LeaveItsFilterAndListenerAsTheyWere) {
  FiringRange range(Flight::held, {0, 0});
  Projectiles others(range.world, {.flight = Flight::coast, .pool = {.size = 1}});
  const b2ContactManager& contacts = range.world.GetContactManager();
  const std::pair before(contacts.m_contactFilter, contacts.m_contactListener);
  for (Projectiles* shots : {&range.shots, &others}) {
    shots->fire({.kind = shots->add_kind({}), .user_data = 1});
    shots->before_step();
  }
  step(range.world);
  for (Projectiles* shots : {&range.shots, &others}) shots->after_step();
  EXPECT_EQ(std::pair(contacts.m_contactFilter, contacts.m_contactListener), before);
  EXPECT_EQ(range.world.GetBodyCount(), 9) << "a relay was taken for the caller's own filter";
}

TEST_P(OneShot, SurvivesABodyThatWasDestroyedWithoutBeingRemoved) {
  b2Body& enemy = add_box(world, b2_dynamicBody, {5, 0}, {1, 1});
  enemy.GetUserData().pointer = 42;
  const KindId missile = add({.homing_rad_s = 3});
  const BodyPool parked_elsewhere(world, {.size = 4});
  ASSERT_EQ(shots.check_obstacles().size(), 1U);
  EXPECT_EQ(shots.add_all_obstacles(), 1U);
  shots.fire({.kind = missile, .velocity = {9, 0}, .target = shots.obstacles().id_of(enemy)});
  run(5);
  world.DestroyBody(&enemy);
  run(60);
  EXPECT_TRUE(hits.empty());
  const std::vector<ObstacleFault> faults = shots.check_obstacles();
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0].user_data.pointer, 42U);
}

}  // namespace
}  // namespace salvo::test
