#include "world/history/history.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <list>
#include <memory>
#include <vector>

#include "support/random.hpp"

namespace salvo {
namespace {

/// An object in an arena of its own.
template <class T>
struct InArena {
  InArena() {
    change([&](auto& /*unmade*/) { object = std::make_unique<T>(); });
  }
  InArena(const InArena&) = delete;
  InArena& operator=(const InArena&) = delete;
  ~InArena() {
    change([](auto& made) { made.reset(); });
    EXPECT_TRUE(arena.is_empty());
  }
  template <class Change>
  void change(const Change& how) {
    const Arena::Scope scope(&arena);
    how(object);
  }

  Arena arena;
  Snapshots snapshots{arena};
  std::unique_ptr<T> object;
};

using Blocks = std::list<std::vector<std::uint8_t>>;

TEST(Snapshots, BringBackWhatWasFreedAndUndoWhatWasAllocatedInAnyOrder) {
  InArena<Blocks> blocks;
  Random random(1);
  std::vector<std::pair<Snapshot, Blocks>> kept;
  for (int step = 0; step < 300; ++step) {
    blocks.change([&](auto& list) {
      const std::size_t size = std::size_t{1} << (random.bits() % 17);
      list->emplace_back(size, static_cast<std::uint8_t>(random.bits() % 3));
      if (random.bits() % 3 == 0) list->pop_front();
    });
    if (step % 5 == 0) kept.emplace_back(blocks.snapshots.take(), *blocks.object);
    const auto& [snapshot, then] = kept[random.bits() % kept.size()];
    blocks.snapshots.compress(snapshot, 20);
    if (random.bits() % 6 != 0) continue;
    blocks.snapshots.restore(
        snapshot, step % 5 == 0 ? Snapshots::Since::unchanged : Snapshots::Since::changed);
    ASSERT_EQ(*blocks.object, then);
  }
  kept.clear();
  blocks.snapshots.forget_latest();
  EXPECT_EQ(blocks.snapshots.bytes(), 0U);
}

TEST(Snapshots, ReachAcrossTheChunksOfAnArenaThatHasGrown) {
  InArena<Blocks> blocks;
  const Snapshot empty = blocks.snapshots.take();
  blocks.change([](auto& list) { list->emplace_back().reserve(std::size_t{70} << 20U); });
  blocks.change([](auto& list) { list->back().push_back(7); });
  const Snapshot grown = blocks.snapshots.take();
  EXPECT_LT(blocks.snapshots.pages_used() * Arena::page_size, blocks.arena.extent() / 1000);

  blocks.snapshots.restore(empty);
  EXPECT_TRUE(blocks.object->empty());
  EXPECT_LT(blocks.arena.extent(), 1U << 20U);
  blocks.snapshots.restore(grown);
  EXPECT_EQ(*blocks.object, Blocks{{7}});
}

TEST(Snapshots, LeaveTheSanitizerAbleToSeeAUseAfterFree) {
#ifndef SALVO_SANITIZE
  GTEST_SKIP() << "It needs AddressSanitizer.";
#else
  InArena<std::vector<int>> numbers;
  const Snapshot before = numbers.snapshots.take();
  numbers.change([](auto& vector) { vector->assign(4, 7); });
  const volatile int* first = numbers.object->data();
  const Snapshot after = numbers.snapshots.take();
  numbers.snapshots.restore(before);
  EXPECT_DEATH(std::ignore = +*first, "use-after-poison");
  numbers.snapshots.restore(after);
  EXPECT_EQ(+*first, 7);
  EXPECT_DEATH(std::ignore = +first[4], "use-after-poison");
#endif
}

/// A world in which ten pages become other noise between any two keyframes.
struct NoisyWorld : InArena<std::array<std::uint64_t, 10 * Arena::page_size / 8>> {
  void play(History& history, std::uint64_t ticks) {
    for (std::uint64_t tick = 0; tick <= ticks; ++tick) {
      if (tick % History::keyframe_ticks == 0)
        std::ranges::generate(*object, [&] { return random.bits(); });
      history.keep(tick);
      ASSERT_LE(history.bytes(), history.cap_bytes());
    }
  }
  Random random{1};
};

std::uint64_t widest_gap(const History& history, std::uint64_t from, std::uint64_t to) {
  std::uint64_t widest = 0;
  for (std::uint64_t tick = from; tick <= to; ++tick)
    widest = std::max(widest, tick - history.latest_at(tick) + 1);
  return widest;
}

TEST(History, ThinsOutWhatIsOldFirstAndKeepsToItsCap) {
  constexpr std::uint64_t minute = 3600;
  constexpr std::uint64_t end = 20 * minute;
  NoisyWorld world;
  History roomy(world.snapshots, 20'000'000);  // For about a sixth of the keyframes.
  world.play(roomy, end);
  EXPECT_EQ(widest_gap(roomy, end - minute, end), History::keyframe_ticks);
  EXPECT_LE(widest_gap(roomy, end - 10 * minute, end), History::longest_seek_ticks);
  EXPECT_GT(widest_gap(roomy, 0, minute), History::keyframe_ticks);

  roomy.set_budget(8'500'000, end);  // Too little for both, and seeking comes first.
  EXPECT_LE(roomy.bytes(), 8'500'000U);
  EXPECT_LE(widest_gap(roomy, end - 10 * minute + 512, end), History::longest_seek_ticks);
  EXPECT_TRUE(roomy.has(0));
}

TEST(History, TakesNoMoreMemoryForBeingLookedThrough) {
  InArena<std::array<std::uint64_t, 10'000>> numbers;
  History history(numbers.snapshots, default_history_bytes);
  for (std::uint64_t tick = 0; tick < 1000; ++tick) {
    numbers.object->fill(tick + 1);
    history.keep(tick);
  }
  const std::size_t bytes = history.bytes();
  EXPECT_LT(bytes, 8 * sizeof *numbers.object) << "Most of its 32 keyframes are compressed.";
  for (std::uint64_t tick = 0; tick < 1000; tick += History::keyframe_ticks) {
    history.restore(tick);
    EXPECT_EQ(numbers.object->back(), tick + 1);
  }
  EXPECT_EQ(history.bytes(), bytes);
}

TEST(History, GivesUpOnAWorldThatOutgrowsItAndFreesItsMemory) {
  InArena<std::vector<std::uint8_t>> bytes;
  History history(bytes.snapshots, 8'000'000);
  history.keep(0);
  bytes.change([](auto& vector) { vector->reserve(3'000'000); });
  history.keep(32);
  EXPECT_TRUE(history.is_on()) << "What is only reserved takes no room.";
  bytes.change([](auto& vector) { vector->assign(1'100'000, 1); });
  history.keep(64);
  history.keep(96);
  EXPECT_TRUE(history.is_too_large());
  EXPECT_FALSE(history.is_on());
  EXPECT_EQ(history.bytes(), 0U);
}

}  // namespace
}  // namespace salvo
