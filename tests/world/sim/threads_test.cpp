#include <gtest/gtest.h>

#include <latch>

#include "flight/shots/shot_context.hpp"
#include "helpers/grains.hpp"
#include "support/allocations.hpp"
#include "world/sim/simulation.hpp"
#include "world/sim/thread_pool.hpp"

namespace salvo {
namespace {

TEST(ThreadPool, RunsEachPartOnceWithAnyNumberOfThreads) {
  for (const std::size_t threads : {1U, 2U, 7U}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.workers(), 0U);
    for (std::size_t parts = 0; parts < 200; ++parts) {
      std::vector<int> runs(parts);
      pool.run(parts, Task([&](std::size_t part) { ++runs.at(part); }));
      ASSERT_EQ(runs, std::vector<int>(parts, 1));
    }
    EXPECT_EQ(pool.workers(), threads - 1);
  }
}

TEST(ThreadPool, WakesItsWorkersAndPassesOnWhatTheyThrow) {
  ThreadPool pool(3);
  const std::thread::id caller = std::this_thread::get_id();
  for (int round = 0; round < 3; ++round) {
    std::latch all_begun(3);
    const auto fail_on_workers = [&](std::size_t) {
      all_begun.arrive_and_wait();
      if (std::this_thread::get_id() != caller) throw std::range_error("from a worker");
    };
    EXPECT_THROW(pool.run(3, Task(fail_on_workers)), std::range_error);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));  // For them to fall asleep.
  }
}

TEST(Threads, CountWhatWorkersAllocate) {
  const Threads threads(2);
  for_each_part(threads.scheduler(), 2, [](std::size_t) {});
  std::latch both_begun(2);
  std::array<std::vector<int>, 2> lists;
  const std::uint64_t before = allocations_so_far();
  for_each_part(threads.scheduler(), 2, [&](std::size_t part) {
    both_begun.arrive_and_wait();
    lists.at(part).resize(10);
  });
  EXPECT_EQ(allocations_so_far() - before, 2U);
}

TEST(Threads, AndInstructionsChangeNoResult) {
  const Scene scene = test::scene_of(test::case_lines("sand-water-and-rain"));
  const auto hash_with = [&](std::size_t threads, Instructions instructions) {
    Simulation simulation(scene, default_settings(scene), instructions, Threads(threads));
    for (int tick = 0; tick < 20; ++tick) simulation.tick();
    return simulation.state_hash();
  };
  const std::uint64_t alone = hash_with(1, best_instructions());
  EXPECT_EQ(hash_with(2, best_instructions()), alone);
  EXPECT_EQ(hash_with(7, Instructions::portable), alone);
}

}  // namespace
}  // namespace salvo
