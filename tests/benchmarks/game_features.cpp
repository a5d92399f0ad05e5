#include <box2d/box2d.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "support/random.hpp"

namespace salvo::benchmark {
namespace {

/// Coasting shots that circle the middle of an empty world, and never end.
struct Flock {
  Flock(std::size_t count, ShotKind def) {
    def.lifetime_s = 1e6F;
    kind = shots.add_kind(def);
    shots.reserve_coasting(kind, count);
    const b2BodyDef marker;
    target = shots.obstacles().add(*world.CreateBody(&marker));
    for (std::size_t i = 0; i < count; ++i) handles.push_back(fire());
  }
  ShotHandle fire() {
    const b2Vec2 outward = b2Rot(random.between(0, 2 * b2_pi)).GetXAxis();
    return shots.fire({.kind = kind,
                       .position = random.between(30, 200) * outward,
                       .velocity = 10 * outward.Skew(),
                       .target = shots.kind(kind).homing_rad_s > 0 ? target : ObstacleId()});
  }
  void step() {
    shots.before_step();
    world.Step(1.0F / 60, 8, 3);
    shots.after_step();
  }

  b2World world{{0, 0}};
  Projectiles shots{world, {.flight = Flight::coast, .pool = {.size = 0}}};
  KindId kind = 0;
  ObstacleId target;
  Random random{1};
  std::vector<ShotHandle> handles;
};

Runner flock_runner(std::size_t count, const ShotKind& kind, const Fields& fields,
                    const std::function<void(Flock&)>& tick) {
  const auto flock = std::make_shared<Flock>(count, kind);
  flock->shots.set_fields(fields);
  return {[flock, tick] { tick(*flock); }, [flock] { return flock->shots.live(); }};
}

void forces_on_a_flock(Targets& targets) {
  constexpr std::size_t count = 100'000;
  Contest contest;
  const auto add = [&](const char* label, const ShotKind& kind,
                       const Fields& fields) -> const Entry& {
    return contest.add(label, [&] { return flock_runner(count, kind, fields, &Flock::step); });
  };
  const Entry& none = add("no force", {}, {});
  const Entry& well = add("one gravity well", {}, {.wells = {{{0, 0}, 20, 25}}});
  add("one wind zone", {}, {.winds = {{{{0, 0}, {100, 100}}, {0.01F, 0}}}});
  add("all homing", {.homing_rad_s = 0.1F}, {});
  add("all piercing", {.pierce_count = 2}, {});
  contest.add("one 10 m box searched", [&] {
    return flock_runner(count, {}, {}, [](Flock& flock) {
      flock.step();
      flock.shots.visit_within({{50, 50}, {60, 60}}, [](const Shot&) {});
    });
  });
  contest.run("100,000 coasting");
  targets.at_most("100,000 coasting: tick under one well over that with none",
                  median_ratio(well, none), 2);
}

/// A tick ends 1,000 shots, picked at random from the first `among`, and fires one in the place of
/// each. Among 1,000 they stay in the cache however many others there are.
Runner ending_by_handle(std::size_t count, std::size_t among) {
  return flock_runner(count, {}, {}, [among](Flock& flock) {
    flock.shots.clear_events();
    for (int i = 0; i < 1000; ++i) {
      ShotHandle& handle = flock.handles[flock.random.bits() % among];
      flock.shots.end(handle);
      handle = flock.shots.fire({flock.kind});
    }
  });
}

/// A tick searches 1,000 boxes that each have the same few shots, however many are elsewhere.
Runner searching_far_from(std::size_t count) {
  return flock_runner(count, {}, {}, [count](Flock& flock) {
    while (flock.shots.live() < count + 20) flock.shots.fire({flock.kind});
    for (int i = 0; i < 1000; ++i) flock.shots.visit_within({{-2, -2}, {2, 2}}, [](const Shot&) {});
  });
}

void single_shots(Targets& targets) {
  Contest contest({.warm_up_ticks = 30});
  const Entry& few = contest.add("1,000 live", [] { return ending_by_handle(1000, 1000); });
  const Entry& many = contest.add("a million live, ending the same 1,000 places",
                                  [] { return ending_by_handle(1'000'000, 1000); });
  contest.add("a million live, ending any", [] { return ending_by_handle(1'000'000, 1'000'000); });
  contest.run("end and fire 1,000");
  targets.at_most("ending by handle: a million live over 1,000, with no cache misses",
                  median_ratio(many, few), 1.2);

  Contest searches({.warm_up_ticks = 30});
  searches.add("1,000 elsewhere", [] { return searching_far_from(1000); });
  searches.add("a million elsewhere", [] { return searching_far_from(1'000'000); });
  searches.run("1,000 searches, indexed");
}

}  // namespace

void game_features(Targets& targets) {
  Contest::print_header();
  forces_on_a_flock(targets);
  single_shots(targets);
}

}  // namespace salvo::benchmark
