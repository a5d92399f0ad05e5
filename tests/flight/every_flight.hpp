#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "flight/range.hpp"

namespace salvo::test {

/// Each store that a shot can be in. Grains are bulk shots that meet each other.
enum class Way : std::uint8_t { held, coast, bulk, grain };

/// A world with no gravity, for tests that are to pass however shots fly.
struct InEveryFlight : testing::TestWithParam<Way>, FiringRange {
  InEveryFlight() : FiringRange(flight(), {0, 0}) {}

  static Flight flight() {
    return GetParam() == Way::grain ? Flight::bulk : static_cast<Flight>(GetParam());
  }
  KindId add(ShotKind def = {}) {
    if (GetParam() == Way::grain) def.filter.groupIndex = 0;
    return kind(def);
  }
  Obstacle box(b2Vec2 position, b2Vec2 size = {1, 1}, b2BodyType type = b2_staticBody,
               std::uint16_t category = 1) {
    b2Body& body = add_box(world, type, position, size);
    b2Filter filter;
    filter.categoryBits = category;
    body.GetFixtureList()->SetFilterData(filter);
    return {shots.obstacles(), body};
  }
  /// Steps, and keeps every event.
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      tick();
      hits.insert(hits.end(), shots.hits().begin(), shots.hits().end());
      endings.insert(endings.end(), shots.endings().begin(), shots.endings().end());
    }
  }
  void TearDown() override {
    std::uint64_t accounted = shots.live();
    for (const std::uint64_t count : shots.counters().ended) accounted += count;
    EXPECT_EQ(accounted, shots.counters().fired);
  }

  std::vector<Hit> hits;
  std::vector<Ending> endings;
};

inline auto every_way() {
  return testing::Values(Way::held, Way::coast, Way::bulk, Way::grain);
}

inline std::string name_of_way(const testing::TestParamInfo<Way>& way) {
  return std::array{"held", "coast", "bulk", "grain"}.at(way.index);
}

}  // namespace salvo::test
