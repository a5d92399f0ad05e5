#include <gtest/gtest.h>

#include <map>

#include "helpers/random_play.hpp"
#include "helpers/random_scene.hpp"
#include "lab/session/session.hpp"
#include "support/allocations.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

constexpr double no_hurry_ms = 1e9;

/// A session with a history, which remembers the hash of every tick of its line.
struct Traveller {
  Traveller(const Scene& scene, std::size_t threads, std::size_t cap = default_history_bytes)
      : session(scene, default_settings(scene), 0, Threads(threads)) {
    session.keep_replay();
    session.travel([&](Timeline& timeline) { timeline.keep_history(cap); });
    hashes = {hash()};
  }

  [[nodiscard]] std::uint64_t hash() const { return session.simulation().state_hash(); }
  [[nodiscard]] std::uint64_t now() const { return session.timeline().now(); }
  void tick() {
    session.tick();
    session.travel([](Timeline& timeline) { timeline.keep_moment(); });
    if (now() == hashes.size()) hashes.push_back(hash());
  }
  void play(std::uint64_t ticks, Random& random) {
    for (std::uint64_t i = 0; i < ticks; ++i) {
      while (random.bits() % 3 == 0)
        session.apply(any_command_at_all(session.simulation().stage(), random));
      tick();
      look();
    }
  }
  /// As drawing does. Were it to allocate, the world would own memory that no snapshot holds.
  void look() {
    const Simulation& simulation = session.simulation();
    const std::int64_t before = heap_bytes_held();
    std::ignore = simulation.shots().depth_at({0, 0.5F});
    std::ignore = simulation.shots().predict(simulation.cannon().launch(simulation.shots()), path);
    ASSERT_EQ(heap_bytes_held(), before);
  }
  void seek(std::uint64_t tick) {
    session.travel([&](Timeline& timeline) { ASSERT_TRUE(timeline.seek(tick, no_hurry_ms, {})); });
    ASSERT_EQ(now(), tick);
  }
  /// Gives the ticks that it had to play.
  std::uint64_t step_back(std::uint64_t stride = 1) {
    std::uint64_t played = 0;
    session.travel([&](Timeline& timeline) {
      timeline.step_back((now() - 1) / stride * stride, stride, no_hurry_ms, [&] { ++played; });
    });
    return played;
  }
  void take_over() {
    session.take_over();
    hashes.resize(now() + 1);
  }
  void expect_its_replay_to_verify() const {
    const auto saved = std::make_shared<Replay>(parse_replay(to_text(session.replay()), "saved"));
    Session watched{ReplayPlayer(saved, {})};
    while (watched.simulation().ticks() < saved->ticks) watched.tick();
    EXPECT_EQ(saved->ticks, hashes.size() - 1);
    EXPECT_EQ(watched.player()->verification().matched_through, saved->ticks);
  }

  Session session;
  std::vector<std::uint64_t> hashes;
  std::vector<b2Vec2> path = std::vector<b2Vec2>(4096);
};

bool is_mid_collision(const Simulation& simulation) {
  return !simulation.shots().hits().empty();
}

/// Leaves the line at this tick for another future, comes back, and goes on as it went.
void stray_and_return(Traveller& traveller, Random& random) {
  const Snapshot moment = traveller.session.world()->snapshots().take();
  MeteredWorld& world = *traveller.session.world();
  for (int tick = 0; tick < 15; ++tick) {
    world.apply(any_command_at_all(world.simulation().stage(), random));
    FrameRow row;
    world.tick(row);
  }
  world.snapshots().restore(moment);
  while (traveller.session.timeline().is_in_past()) {
    ASSERT_EQ(traveller.hash(), traveller.hashes[traveller.now()]) << "at " << traveller.now();
    traveller.tick();
    traveller.look();
  }
  ASSERT_EQ(traveller.hash(), traveller.hashes.back());
}

TEST(Timeline, AnyMomentOfAnySceneComesBackExactlyAfterAnotherFuture) {
  int restored_mid_collision = 0;
  for (std::uint64_t seed = 1; seed <= test::seeds_to_try(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Traveller traveller(any_scene(random), 1 + seed % 3);
    for (int round = 0; round < 2; ++round) {
      traveller.play(70, random);
      const std::uint64_t end = traveller.now();
      traveller.seek(end - 1 - random.bits() % 50);
      for (int back = 0; back < 12 && !is_mid_collision(traveller.session.simulation()); ++back) {
        traveller.step_back();
        traveller.look();
        ASSERT_EQ(traveller.hash(), traveller.hashes[traveller.now()]);
      }
      restored_mid_collision += is_mid_collision(traveller.session.simulation()) ? 1 : 0;
      ASSERT_NO_FATAL_FAILURE(stray_and_return(traveller, random));

      traveller.seek(end - 1 - random.bits() % 40);
      const Command tried = any_command_at_all(traveller.session.simulation().stage(), random);
      traveller.session.travel([&](Timeline& timeline) { timeline.try_out(tried); });
      traveller.take_over();
      ASSERT_EQ(traveller.hash(), traveller.hashes.back());
    }
    traveller.play(5, random);
    traveller.expect_its_replay_to_verify();
  }
  EXPECT_GE(restored_mid_collision, 8);
}

TEST(Timeline, HoldsWhatOtherThreadsAllocate) {
  // Enough for several threads, and more than the world has reserved room for.
  Traveller traveller(scene_of(R"(
[[body]]
kind = "static"
box = [200, 2]
position = [0, -1]
[[fill]]
projectile = "water"
area = [[-40, 0], [0, 3]]
[[emitter]]
projectile = "sand"
area = [[1, 0.5], [90, 6]]
per_second = 1
angle = 270
speed = 5
)"),
                      4);
  traveller.tick();
  traveller.session.apply(SetRateScale{10'000});
  for (int tick = 0; tick < 40; ++tick) traveller.tick();
  ASSERT_GT(traveller.session.simulation().shots().grains_awake(), 6000U);
  ASSERT_GT(traveller.session.summary().allocations, 0U);
  traveller.seek(20);
  Random random(1);
  stray_and_return(traveller, random);
}

Scene rolling_ball() {
  return scene_of("gravity = [0, 0]\n[cannon]\nposition = [0, 0]\nweapons = ['cannonball']\n");
}

TEST(Timeline, GoingBackPlaysAboutOneTickForEachItShows) {
  for (const std::uint64_t stride : {1, 4}) {
    Traveller traveller(rolling_ball(), 1);
    traveller.session.apply(Trigger{true});
    while (traveller.now() < 205) traveller.tick();
    EXPECT_LE(traveller.step_back(stride), History::keyframe_ticks + stride);
    while (traveller.now() > stride) {
      ASSERT_LE(traveller.step_back(stride), stride) << "at " << traveller.now();
      ASSERT_EQ(traveller.hash(), traveller.hashes[traveller.now()]);
    }
  }
}

TEST(Timeline, GoingBackThroughAThinnedHistoryPlaysAboutTwo) {
  Traveller traveller(rolling_ball(), 1);
  traveller.session.apply(Trigger{true});
  while (traveller.now() < 1000) traveller.tick();
  const History& history = traveller.session.timeline().history();
  traveller.session.travel([&](Timeline& timeline) {
    while (history.has(896)) timeline.set_history_budget(history.bytes() - 1);
    timeline.set_history_budget(default_history_bytes);
  });
  ASSERT_EQ(history.latest_at(991), 768U);

  EXPECT_LE(traveller.step_back(), History::longest_seek_ticks + 2 * History::keyframe_ticks);
  while (traveller.now() > 450) {
    ASSERT_LE(traveller.step_back(), 2U) << "at " << traveller.now();
    ASSERT_EQ(traveller.hash(), traveller.hashes[traveller.now()]);
  }
}

TEST(Timeline, WithNoTimeToSpareItStillGetsThere) {
  Traveller traveller(rolling_ball(), 1);
  traveller.session.apply(Trigger{true});
  while (traveller.now() < 50) traveller.tick();
  traveller.session.travel([&](Timeline& timeline) {
    while (!timeline.step_back(49, 1, 0, {})) EXPECT_EQ(traveller.hash(), traveller.hashes[50]);
    EXPECT_EQ(traveller.hash(), traveller.hashes[49]);
    while (!timeline.seek(20, 0, {})) EXPECT_LT(timeline.now(), 20U);
    EXPECT_EQ(traveller.hash(), traveller.hashes[20]);
  });
}

TEST(Timeline, CommandsThatNoTickHasFollowedSurviveALookBack) {
  Traveller traveller(rolling_ball(), 1);
  while (traveller.now() < History::keyframe_ticks) traveller.tick();
  traveller.session.apply(UseHand{HandAction::drop_box, {5, 5}});
  const std::uint64_t with_box = traveller.hash();
  traveller.step_back();
  EXPECT_TRUE(traveller.session.simulation().props().empty());
  traveller.expect_its_replay_to_verify();
  traveller.tick();
  EXPECT_EQ(traveller.hash(), with_box);
  traveller.tick();
  traveller.expect_its_replay_to_verify();
}

TEST(Timeline, GoingBackFromAPoolThatWasTooLargeCanBeRewoundAgain) {
  Traveller traveller(rolling_ball(), 1, 32'000'000);
  while (traveller.now() < 50) traveller.tick();
  traveller.seek(10);
  Timeline::Bookmark bookmark{};
  traveller.session.travel([&](Timeline& timeline) { bookmark = timeline.bookmark(); });
  traveller.session.take_over();
  traveller.session.apply(ResizePool{10'000});
  while (traveller.now() < 40) traveller.tick();
  ASSERT_TRUE(traveller.session.timeline().history().is_too_large());

  traveller.session.travel([&](Timeline& timeline) { timeline.go_back_to(bookmark); });
  traveller.step_back();
  EXPECT_EQ(traveller.hash(), traveller.hashes[9]);
  traveller.seek(50);
  EXPECT_EQ(traveller.hash(), traveller.hashes[50]);
}

TEST(Timeline, TheCountsOfARowAreThoseOfItsOwnTicks) {
  Traveller traveller(rolling_ball(), 1);
  traveller.session.apply(Trigger{true});
  while (traveller.now() < 60) traveller.tick();
  traveller.seek(0);
  traveller.tick();
  const std::uint64_t fired_again = traveller.session.simulation().shots().counters().fired;
  traveller.seek(60);
  FrameRow row;
  traveller.session.fill_in(row);
  EXPECT_EQ(row.ticks, 61);
  EXPECT_EQ(row.acquired, traveller.session.simulation().shots().counters().fired + fired_again);
  EXPECT_GT(row.history_ms, 0);
}

}  // namespace
}  // namespace salvo::test
