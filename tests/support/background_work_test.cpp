#include "support/background_work.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

namespace salvo {
namespace {

void wait_for_end(const BackgroundWork& work) {
  while (work.running()) std::this_thread::yield();
}

TEST(BackgroundWork, TakesStepsUntilOneIsTheLast) {
  int steps = 0;
  const BackgroundWork work([&](const Progress& progress) {
    progress(++steps / 4.0);
    return steps < 3;
  });
  wait_for_end(work);
  EXPECT_EQ(steps, 3);
  EXPECT_EQ(work.progress(), 0.75);
  EXPECT_EQ(work.error(), "");
}

TEST(BackgroundWork, EndsWithTheErrorThatAStepThrows) {
  const BackgroundWork work([](const Progress&) -> bool { throw std::runtime_error("no file"); });
  wait_for_end(work);
  EXPECT_EQ(work.error(), "no file");
}

TEST(BackgroundWork, IsCancelledInTheMiddleOfAStepThatReportsProgress) {
  std::atomic<int> steps = 0;
  {
    const BackgroundWork work([&](const Progress& progress) -> bool {
      ++steps;
      for (;;) progress(0.5);
    });
    while (steps == 0) std::this_thread::yield();
  }
  EXPECT_EQ(steps, 1);
}

}  // namespace
}  // namespace salvo
