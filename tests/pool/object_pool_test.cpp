#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <salvo/pool/object_pool.hpp>
#include <set>

namespace salvo {
namespace {

ObjectPool<int> pool_of_slot_numbers(std::uint32_t capacity) {
  return {capacity, [](std::uint32_t slot) { return static_cast<int>(slot); }};
}

TEST(ObjectPool, ResetsAnObjectAsItComesBack) {
  ObjectPool<int> pool(
      1, [](std::uint32_t) { return 7; }, [](int& value, std::uint32_t) { value = 0; });
  const Handle first = pool.acquire();
  EXPECT_EQ(*pool.get(first), 7);
  pool.release(first);
  EXPECT_EQ(*pool.get(pool.acquire()), 0);
}

TEST(ObjectPool, RefusesPastItsCapacity) {
  auto pool = pool_of_slot_numbers(3);
  pool.prewarm(10);
  EXPECT_EQ(pool.size(), 3U);
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(pool.acquire());
  EXPECT_FALSE(pool.acquire());
}

TEST(ObjectPool, StaleHandlesAreHarmlessAndCounted) {
  auto pool = pool_of_slot_numbers(1);
  const Handle old = pool.acquire();
  EXPECT_TRUE(pool.release(old));
  EXPECT_FALSE(pool.release(old));
  const Handle current = pool.acquire();
  EXPECT_EQ(current.slot, old.slot);
  EXPECT_FALSE(pool.release(old));
  EXPECT_FALSE(pool.release(Handle{}));
  EXPECT_FALSE(pool.release(Handle{99, 1}));
  EXPECT_EQ(pool.get(old), nullptr);
  EXPECT_NE(pool.get(current), nullptr);
  EXPECT_EQ(pool.stale_releases(), 4U);
}

TEST(ObjectPool, AHandleStaysStaleWhenItsSlotIsTrimmedAndMadeAgain) {
  auto pool = pool_of_slot_numbers(1);
  const Handle old = pool.acquire();
  pool.release(old);
  pool.trim(0);
  EXPECT_NE(pool.acquire(), old);
  EXPECT_EQ(pool.get(old), nullptr);
}

RC_GTEST_PROP(ObjectPool, AgreesWithAPlainModel, ()) {
  auto pool = pool_of_slot_numbers(200);
  std::vector<Handle> loans;  // Oldest first.
  std::set<std::uint32_t> reserved;
  for (int turn = 0; turn < 200; ++turn) {
    const int choice = *rc::gen::resize(100, rc::gen::inRange(0, 6));
    if (choice < 3) {
      loans.push_back(pool.acquire());
      if (!reserved.empty()) RC_ASSERT(loans.back().slot == *reserved.begin());
      reserved.erase(loans.back().slot);
    } else if (choice < 5 && !loans.empty()) {
      const auto loan = loans.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(loans));
      const bool ended = choice == 3 ? pool.release(*loan) : pool.discard(*loan);
      RC_ASSERT(ended);
      if (choice == 3) reserved.insert(loan->slot);
      loans.erase(loan);
    } else if (!reserved.empty()) {
      pool.trim(pool.size() - 1);
      reserved.erase(*reserved.rbegin());
    }
    RC_ASSERT(pool.reserved_count() == reserved.size());
    RC_ASSERT(std::ranges::is_permutation(pool.active(), loans));
    RC_ASSERT(pool.oldest() == (loans.empty() ? Handle{} : loans.front()));
    for (const Handle loan : loans) RC_ASSERT(*pool.get(loan) == static_cast<int>(loan.slot));
  }
}

RC_GTEST_PROP(IndexSet, FindsItsEndsAsAnOrderedSetDoes, ()) {
  constexpr std::uint32_t capacity = 300'000;
  IndexSet set(capacity);
  std::set<std::uint32_t> model;
  for (int turn = 0; turn < 100; ++turn) {
    const auto index = *rc::gen::inRange<std::uint32_t>(0, capacity);
    set.insert(index);
    model.insert(index);
    RC_ASSERT(set.lowest() == *model.begin());
    RC_ASSERT(set.highest() == *model.rbegin());
  }
  for (const std::uint32_t index : model) {
    RC_ASSERT(set.lowest() == index);
    set.erase(index);
  }
  RC_ASSERT(set.empty());
}

}  // namespace
}  // namespace salvo
