// What digging and reacting cost, and whether the size of the ground or its past matters.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/contest.hpp"
#include "helpers/landscapes.hpp"
#include "support/stopwatch.hpp"

namespace salvo::benchmark {
namespace {

std::shared_ptr<Simulation> world_of(const std::string& lines) {
  const Scene scene = test::scene_of("bounds = [[-1100, -40], [1100, 200]]\n" + lines);
  return std::make_shared<Simulation>(scene, settings_for(scene, {}));
}

double ticks_ms(Simulation& simulation, int ticks) {
  const Stopwatch stopwatch;
  for (int tick = 0; tick < ticks; ++tick) simulation.tick();
  return stopwatch.elapsed_ms();
}

double median_of(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// Both start as the same dam break of 10,000 particles, in three layers or side by side.
void reacting_liquids(bool in_layers, Targets& targets) {
  const auto dam_of = [&](const std::array<const char*, 3>& parts) {
    const b2Vec2 size = in_layers ? b2Vec2(78.5F, 2) : b2Vec2(26.2F, 6);
    std::string lines = test::basin(50, 30);
    for (b2Vec2 low(-50, 0); const char* part : parts) {
      lines += test::fill_of(part, low, low + size);
      low += in_layers ? b2Vec2(0, size.y) : b2Vec2(size.x, 0);
    }
    return world_of(lines);
  };
  const auto plain = dam_of({"water", "water", "water"});
  // The lava touches both of the others, or falls through them.
  const auto mixed =
      in_layers ? dam_of({"water", "oil", "lava"}) : dam_of({"oil", "lava", "water"});
  const std::size_t at_first = mixed->shots().live();
  double plain_ms = 0;
  double mixed_ms = 0;
  std::array<std::size_t, 2> awake{};
  constexpr int rounds = 20;
  constexpr int ticks_per_turn = 15;
  for (int turn = 0; turn < rounds; ++turn) {
    plain_ms += ticks_ms(*plain, ticks_per_turn);
    mixed_ms += ticks_ms(*mixed, ticks_per_turn);
    awake[0] += plain->shots().grains_awake();
    awake[1] += mixed->shots().grains_awake();
  }
  fmt::print(
      "The first 5 s of {} particles take {:.2f} ms a tick as water, and {:.2f} ms as oil, water "
      "and lava, with {} and {} awake. Then {} are left, with {} of stone and {} alight.\n\n",
      at_first, plain_ms / (rounds * ticks_per_turn), mixed_ms / (rounds * ticks_per_turn),
      awake[0] / rounds, awake[1] / rounds, mixed->shots().grains().size(),
      test::live(*mixed, "stone"), test::live(*mixed, "napalm"));
  targets.at_most(fmt::format("oil, water and lava, reacting {}, over plain water",
                              in_layers ? "in layers" : "side by side"),
                  mixed_ms / plain_ms, 1.5);
}

void one_crater(Targets& targets) {
  const std::array worlds{world_of(test::earth_ground(100)), world_of(test::earth_ground(2000))};
  std::array<std::vector<double>, 2> cutting;
  std::array<std::vector<double>, 2> settling;
  for (int crater = 0; crater < 11; ++crater) {
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      worlds.at(i)->apply(
          UseHand{HandAction::blast, {7.3F * static_cast<float>(crater - 5), 0.5F}});
      cutting.at(i).push_back(ticks_ms(*worlds.at(i), 1));
      settling.at(i).push_back(cutting.at(i).back() +
                               ticks_ms(*worlds.at(i), 6 * ticks_per_second));
    }
  }
  fmt::print(
      "A crater's tick takes {:.3f} ms in 100 m and {:.3f} ms in 2 km. With the next 6 s, while "
      "its soil lands, it takes {:.1f} and {:.1f} ms.\n\n",
      median_of(cutting[0]), median_of(cutting[1]), median_of(settling[0]), median_of(settling[1]));
  targets.at_most("a crater's tick, in 2 km over 100 m",
                  median_of(cutting[1]) / median_of(cutting[0]), 1.5);
  targets.at_most("a crater and its next 6 s, in 2 km over 100 m",
                  median_of(settling[1]) / median_of(settling[0]), 1.5);
}

void after_many_craters(Targets& targets) {
  const auto fresh = world_of(test::earth_ground(200, 30));
  const auto cratered = world_of(test::earth_ground(200, 30));
  Random random(1);
  for (int crater = 0; crater < 200; ++crater) {
    const float x = random.between(-80, 80);
    const auto surface_m =
        cratered->earth().landscape().earth.floor_in(earth::sample_at({x, 0}).x, -30, 30);
    cratered->apply(
        UseHand{HandAction::blast, {x, surface_m.value_or(0) + random.between(-1.5F, 0.5F)}});
    ticks_ms(*cratered, 20);
  }
  const bool sleeps = test::runs_to_sleep(*cratered, 60);
  std::array<std::vector<double>, 2> times;
  for (int turn = 0; turn < 41; ++turn) {
    times[0].push_back(ticks_ms(*fresh, 1000));
    times[1].push_back(ticks_ms(*cratered, 1000));
  }
  fmt::print(
      "A tick takes {:.2f} µs on fresh earth, and {:.2f} µs after 200 craters, which left {} clods "
      "and {} grains, {}.\n",
      median_of(times[0]), median_of(times[1]), cratered->earth().clods().size(),
      cratered->shots().live(), sleeps ? "asleep" : "awake");
  targets.at_most("a settled landscape after 200 craters, over a fresh one",
                  median_of(times[1]) / median_of(times[0]), 1.25);
}

}  // namespace

void earth_and_fire(Targets& targets) {
  for (const bool in_layers : {false, true}) reacting_liquids(in_layers, targets);
  one_crater(targets);
  after_many_craters(targets);
}

}  // namespace salvo::benchmark
