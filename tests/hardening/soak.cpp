// Plays at random for a long time, checking the counts on every tick, and memory across rewinds:
// salvo_soak TICKS SEED
#include <fmt/core.h>

#include <sys/resource.h>

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "helpers/random_play.hpp"
#include "lab/session/session.hpp"
#include "support/allocations.hpp"
#include "support/random.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t mean_ticks_in_a_scene = 500;
constexpr double most_shots_per_second = 100;
constexpr double most_places_in_a_fill = 500;
constexpr float largest_pool = 2500;
constexpr std::uint64_t reports = 10;

double gentle_rate_scale(const Scene& scene) {
  return most_shots_per_second / std::max(emitters_per_second(scene), most_shots_per_second);
}

/// Makes the grains of large fills coarser, and so fewer.
Scene with_gentle_fills(Scene scene) {
  for (const FillDef& fill : scene.fills) {
    const double excess = std::max(count_places(fill, scene) / most_places_in_a_fill, 1.0);
    scene.projectiles[fill.projectile].radius_m *= static_cast<float>(std::sqrt(excess));
  }
  return scene;
}

/// A simulation with a random player.
class Monkey {
 public:
  Monkey(const Scene& scene, std::uint64_t seed, std::uint32_t pool_size, Strategy strategy)
      : random_(seed),
        simulation_(scene, settings_for(scene, {.pool_size = pool_size,
                                                .strategy = strategy,
                                                .seed = seed,
                                                .rate_scale = gentle_rate_scale(scene)})),
        first_pool_(simulation_.pool().bodies().size()) {}

  void tick() {
    if (random_.bits() % 6 == 0)
      simulation_.apply(test::any_passing_command(simulation_.stage(), largest_pool, random_));
    simulation_.tick();
    check();
  }
  /// Each takes memory when it is first used, and keeps it.
  void try_every_flight() {
    for (const Flight flight : {Flight::bulk, Flight::coast, Flight::held}) {
      simulation_.apply(flight);
      for (int i = 0; i < 2 * ticks_per_second; ++i) simulation_.tick();
    }
  }
  [[nodiscard]] std::uint64_t fired() const { return simulation_.shots().counters().fired; }

 private:
  void require(bool holds, const char* what) const {
    if (!holds)
      throw std::logic_error(
          fmt::format("{}, tick {}: {}", simulation_.scene().name, simulation_.ticks(), what));
  }

  void check() const {
    const Projectiles& shots = simulation_.shots();
    const auto& bodies = simulation_.pool().bodies();
    const PoolCounters& pool = simulation_.pool().counters();
    const auto& ended = shots.counters().ended;
    std::size_t seen = 0;
    shots.for_each([&](const Shot& shot) { seen += shot.position.IsValid() ? 1 : 0; });
    require(seen == shots.live(), "the shots to be seen are not those counted live");
    require(fired() == std::accumulate(ended.begin(), ended.end(), seen),
            "fired is not live + ended");
    require(pool.acquired - pool.released == bodies.active_count(),
            "active is not acquired - released");
    require(first_pool_ + pool.created - pool.destroyed == bodies.size(),
            "the size is not created - destroyed");
    require(bodies.stale_releases() == 0, "a body was released twice");

    std::size_t expected = bodies.size() + simulation_.debris().pool().bodies().size();
    for (const Prop& prop : simulation_.props()) expected += prop.body != nullptr ? 1 : 0;
    // The tiles of the ground go by the number of one prop.
    for (const b2Body* body = simulation_.world().GetBodyList(); body != nullptr;
         body = body->GetNext()) {
      const auto number = Props::number_of(const_cast<b2Body&>(*body));  // NOLINT(*-const-cast)
      const Prop* prop = number ? &simulation_.props()[*number] : nullptr;
      expected += prop != nullptr && prop->is_meshed && prop->body != body ? 1 : 0;
    }
    // Joints and the hand may each have a body to hold on to.
    const auto in_world = static_cast<std::size_t>(simulation_.world().GetBodyCount());
    require(in_world >= expected && in_world <= expected + 2,
            "the world has bodies that nobody owns");
  }

  Random random_;
  Simulation simulation_;
  std::uint64_t first_pool_;
};

/// One world lasts throughout and the other changes scene. The heap is read between two scenes, so
/// a leak in either shows.
void soak(std::uint64_t ticks, std::uint64_t seed) {
  std::vector<Scene> scenes;
  for (const auto& files : {shipped_scenes(), shipped_levels()}) {
    for (const auto& file : files) scenes.push_back(with_gentle_fills(load_scene(file.string())));
  }
  Random random(seed);
  // Box2D keeps the most memory that it has ever needed, and a full stack of new bodies needs the
  // most.
  Monkey lasting(load_scene("siege"), random.bits(), max_stacked_pool_size, Strategy::stacked);
  lasting.try_every_flight();
  std::vector<std::int64_t> heap;
  heap.reserve(reports);
  std::uint64_t done = 0;
  std::uint64_t fired = 0;
  std::uint64_t scenes_played = 0;
  for (std::uint64_t report = 1; report <= reports; ++report) {
    for (const std::uint64_t end = ticks * report / reports; done < end; ++scenes_played) {
      const Scene& scene = scenes[random.bits() % scenes.size()];
      Monkey passing(scene, random.bits(), 64, Strategy::park);
      const std::uint64_t leave = std::min(end, done + random.bits() % (2 * mean_ticks_in_a_scene));
      for (; done < leave; ++done) (done % 4 == 0 ? lasting : passing).tick();
      fired += passing.fired();
    }
    heap.push_back(heap_bytes_held());
    fmt::print("{} ticks, {} scenes, {} shots, heap {} kB\n", done, scenes_played,
               fired + lasting.fired(), heap.back() / 1000);
    std::fflush(stdout);
  }
  if (heap.back() > heap.front() + heap.front() / 20)
    throw std::logic_error("memory is still growing");
}

/// Plays on, goes back in any of the ways, and plays on anew.
void play_and_take_some_back(Session& session, Random& random) {
  constexpr float largest_rewound_pool = 300;
  for (std::uint64_t ticks = 20 + random.bits() % 100; ticks > 0; --ticks) {
    if (random.bits() % 6 == 0)
      session.apply(
          test::any_passing_command(session.simulation().stage(), largest_rewound_pool, random));
    session.tick();
    session.travel([](Timeline& timeline) { timeline.keep_moment(); });
  }
  session.travel([&](Timeline& timeline) {
    if (!timeline.history().is_on()) throw std::logic_error("the world has outgrown its history");
    const std::uint64_t end = timeline.end();
    const std::uint64_t hash = session.simulation().state_hash();
    const std::uint64_t stride = timeline.history().finest_spacing();
    timeline.seek(random.bits() % end, 1e9, {});
    for (int steps = 0; steps < 3 && timeline.now() > 0; ++steps)
      timeline.step_back((timeline.now() - 1) / stride * stride, stride, 1e9, {});
    if (timeline.history().bytes() > timeline.history().cap_bytes())
      throw std::logic_error("the history is past its cap");
    timeline.seek(end, 1e9, {});
    if (session.simulation().state_hash() != hash)
      throw std::logic_error("the world came back changed");
    timeline.seek(end - random.bits() % 20, 1e9, {});
  });
  session.take_over();
}

/// The heap's own count does not follow snapshots, so this adds up the world's and the history's.
void soak_rewinds(std::uint64_t ticks, std::uint64_t seed) {
  constexpr std::size_t cap_bytes = std::size_t{96} << 20U;
  const Scene scene = load_scene("siege");
  Session session(scene,
                  settings_for(scene, {.seed = seed, .rate_scale = gentle_rate_scale(scene)}));
  session.keep_replay();
  session.travel([](Timeline& timeline) { timeline.keep_history(cap_bytes); });
  Random random(seed);
  std::vector<std::size_t> extents;
  std::uint64_t rewinds = 0;
  for (std::uint64_t report = 1; report <= reports; ++report) {
    for (; session.timeline().end() < ticks * report / reports; ++rewinds)
      play_and_take_some_back(session, random);
    extents.push_back(session.world()->snapshots().extent());
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} ticks, {} rewinds, world {} kB, history {} kB, most resident {} kB\n",
               session.timeline().end(), rewinds, extents.back() / 1000,
               session.timeline().history().bytes() / 1000, usage.ru_maxrss);
    std::fflush(stdout);
  }
  if (extents.back() > extents[reports / 2] * 21 / 20)
    throw std::logic_error("the rewound world is still growing");
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::invalid_argument("usage: salvo_soak TICKS SEED");
    salvo::soak_rewinds(std::stoull(argv[1]) / 2, std::stoull(argv[2]));
    salvo::soak(std::stoull(argv[1]), std::stoull(argv[2]));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
