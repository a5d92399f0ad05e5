#include <fmt/core.h>

#include <cmath>
#include <salvo/pool/body_pool.hpp>
#include <salvo/timing/statistics.hpp>

#include "benchmarks/benchmarks.hpp"
#include "support/random.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace salvo::benchmark {
namespace {

constexpr int batches = 41;
constexpr std::size_t batch_size = 100;

/// The median nanoseconds to release a random one of `active` loans and acquire another.
template <class Pool, class Acquire, class Settle>
double release_and_acquire_ns(Pool& pool, std::size_t active, const Acquire& acquire,
                              const Settle& settle) {
  std::vector<Handle> loans;
  while (loans.size() < active) loans.push_back(acquire(loans.size()));
  Random random(1);
  std::vector<double> ns;
  for (int batch = 0; batch < batches; ++batch) {
    settle();
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < batch_size; ++i) {
      const std::size_t index = random.bits() % active;
      pool.release(loans[index]);
      loans[index] = acquire(index);
    }
    ns.push_back(1e6 * stopwatch.elapsed_ms() / batch_size);
  }
  return median(ns);
}

double object_ns(std::uint32_t active) {
  ObjectPool<std::uint64_t> pool(active, [](std::uint32_t slot) { return slot; });
  return release_and_acquire_ns(
      pool, active, [&](std::size_t) { return pool.acquire(); }, [] {});
}

/// The bodies stand a metre apart. The world steps between batches, as in a game, untimed.
double body_ns(std::uint32_t active, Strategy strategy) {
  b2World world({0, 0});
  BodyPool pool(world, {.size = active, .strategy = strategy});
  const auto side = static_cast<std::size_t>(std::sqrt(active));
  const auto acquire = [&](std::size_t index) {
    const std::size_t row = index / side;
    return pool.acquire({.position = {static_cast<float>(index % side), static_cast<float>(row)}});
  };
  return release_and_acquire_ns(pool, active, acquire, [&] { world.Step(0, 0, 0); });
}

}  // namespace

void pool_operations(Targets& /*targets*/) {
  fmt::print(
      "| active | `ObjectPool` ns | `BodyPool` ns | destroy and create ns |\n| --: | --: | --: | "
      "--: |\n");
  for (const std::uint32_t active : {100, 1000, 10'000, 100'000}) {
    fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} |\n", with_commas(active), object_ns(active),
               body_ns(active, Strategy::park), body_ns(active, Strategy::none));
  }
}

}  // namespace salvo::benchmark
