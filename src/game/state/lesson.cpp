#include "game/state/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "platform/page.hpp"
#include "support/coarse_clock.hpp"
#include "support/locations.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

using Pointing = LessonPage::Pointer;

constexpr auto lesson_titles =
    std::to_array({"Borrow a body", "Run out", "Recycle", "Park them badly", "Do without bodies",
                   "Measure it yourself", "The same moment, another pool"});
/// Held fire keeps about three times as many shots in play.
constexpr std::uint32_t small_pool = 8;
constexpr std::uint32_t roomy_pool = 64;
constexpr std::uint32_t large_pool = pool_size_limit(Strategy::stacked);
/// Enough to see, and few enough not to wait for.
constexpr std::uint64_t shots_to_see = 3;

void set_stage(LiveWorld& world, std::uint32_t size, Overflow overflow, float fountain) {
  const Settings pool{
      .pool_size = size, .overflow = overflow, .strategy = Strategy::park, .flight = Flight::held};
  for (const Command& command : pool_commands(pool)) world.apply(command);
  world.apply(SetRateScale{fountain});
}

/// Nothing that the clock cannot resolve is quoted.
std::string time_of_a_move(const PoolCounters& pool) {
  if (pool.busy_ms < steps_for_a_fair_time * platform::clock_step_ms())
    return "is too quick for this browser's clock to time";
  return fmt::format("took {:.1f} µs on this machine",
                     1000 * pool.busy_ms / static_cast<double>(pool.acquired + pool.released));
}

}  // namespace

Scene Lesson::scene() {
  return read_scene(assets_folder() / "lesson.toml");
}

bool Lesson::go_on(LiveWorld& world) {
  if (!page_.is_done) return true;
  if (step_ == Step::compare) return false;
  step_ = static_cast<Step>(static_cast<int>(step_) + 1);
  begin_step(world);
  return true;
}

void Lesson::begin_step(LiveWorld& world) {
  const auto index = static_cast<std::size_t>(step_);
  page_ = {static_cast<int>(index) + 1, lesson_titles.size(), lesson_titles.at(index), {}};
  usual_ = changed_ = {};
  world.take_over();
  const std::uint32_t size = world.simulation().pool().def().size;
  switch (step_) {
    case Step::fire: set_stage(world, size, Overflow::grow, 0); break;
    case Step::drop: set_stage(world, size, Overflow::drop, 0); break;
    case Step::recycle:
      set_stage(world, std::clamp(size, 2U, small_pool), Overflow::drop, 0);
      break;
    case Step::stack: set_stage(world, large_pool, Overflow::grow, 0); break;
    case Step::coast: set_stage(world, large_pool, Overflow::grow, 1); break;
    case Step::record:
      conclude(
          "Press Record, change the pool, and press Stop. You get what the slow frames were doing, "
          "what each change cost, and what size the pool should be.");
      page_.points_at = Pointing::record;
      break;
    case Step::compare:
      set_stage(world, roomy_pool, Overflow::drop, 0);
      world.restart();  // The fountain's shots would keep every body for a while.
      break;
  }
  count_from_now(world.simulation());
  update({}, world);
}

void Lesson::count_from_now(const Simulation& simulation) {
  shots_before_ = simulation.shots().counters();
  pool_before_ = simulation.pool().counters();
}

void Lesson::update(const FrameRow& row, const LiveWorld& world) {
  const Simulation& simulation = world.simulation();
  const bool has_restarted = std::exchange(latest_tick_, simulation.ticks()) > simulation.ticks();
  if (has_restarted) count_from_now(simulation);

  switch (step_) {
    case Step::fire: watch_firing(simulation); break;
    case Step::drop: watch_drops(world.session()); break;
    case Step::recycle: watch_recycling(simulation); break;
    case Step::stack: watch_stacking(row, simulation.settings()); break;
    case Step::coast: watch_coasting(row, simulation.settings()); break;
    case Step::record: break;
    case Step::compare: watch_comparing(world); break;
  }
}

void Lesson::ask(Pointing pointer, std::string_view text) {
  page_.points_at = pointer;
  page_.text = text;
}

void Lesson::conclude(std::string text) {
  page_.points_at = Pointing::none;
  page_.text = std::move(text);
  page_.is_done = true;
}

void Lesson::watch_firing(const Simulation& simulation) {
  const PoolCounters& pool = simulation.pool().counters();
  if (pool.acquired < shots_to_see) {
    ask(Pointing::counts,
        "Fire a few shots at the sky. Each takes a physics body from the pool: "
        "watch Active rise and Reserved fall.");
  } else if (pool.released == 0) {
    ask(Pointing::counts, "Now wait for a shot to end, and watch its body go back to the pool.");
  } else {
    const std::uint32_t size = simulation.pool().def().size;
    conclude(fmt::format(
        "Your {} shots have had at most {}{} bodies out at once. Taking a body or putting it back "
        "{}.",
        pool.acquired, pool.peak_active,
        pool.peak_active <= size ? fmt::format(" of the {}", size) : "", time_of_a_move(pool)));
  }
}

void Lesson::watch_drops(const Session& session) {
  const Simulation& simulation = session.simulation();
  const std::uint64_t dropped = simulation.shots().counters().dropped;
  const std::uint32_t size = simulation.pool().def().size;
  if (dropped >= shots_before_.dropped + shots_to_see) {
    conclude(fmt::format(
        "You have lost {} shots, since your fire wanted about {} bodies at once. A fixed pool "
        "limits what shots can cost, but one that is too small loses them.",
        dropped, session.demand().peak()));
  } else if (simulation.settings().overflow != Overflow::drop) {
    ask(Pointing::drop,
        "Under More, choose “drop”, so that the pool cannot grow when it is empty.");
  } else if (size > small_pool) {
    ask(Pointing::pool_size, "The pool is now set not to grow. Drag the size down to 8 or less.");
  } else {
    ask(Pointing::counts, "Now hold fire until the pool runs out.");
  }
}

void Lesson::watch_recycling(const Simulation& simulation) {
  const std::uint64_t recycled = simulation.pool().counters().recycled;
  const std::uint32_t size = simulation.pool().def().size;
  if (recycled >= pool_before_.recycled + shots_to_see) {
    conclude(fmt::format(
        "The cannon kept firing, though the pool was empty. The price so far is {} older shots, "
        "which vanished early to give up their bodies.",
        recycled));
  } else if (simulation.settings().overflow != Overflow::recycle) {
    ask(Pointing::recycle, "An empty pool need not refuse. Under More, choose “recycle”.");
  } else if (size == 0 || size > small_pool) {
    ask(Pointing::pool_size, "Set the size between 1 and 8, so that it runs out.");
  } else {
    ask(Pointing::counts, "Hold fire again, and watch the oldest shots.");
  }
}

void Lesson::time_afresh_unless(const Settings& others) {
  if (std::exchange(timed_under_, others) != others) usual_ = changed_ = {};
}

void Lesson::watch_stacking(const FrameRow& row, const Settings& settings) {
  constexpr double settling_ticks = 15;  // To make or move all the bodies.
  constexpr std::uint32_t least_telling_size = 500;
  if (page_.is_done) return;

  Settings others = settings;
  others.strategy = Strategy::park;
  time_afresh_unless(others);
  const bool is_parked = settings.strategy == Strategy::park;
  const bool is_stacked = settings.strategy == Strategy::stacked;
  const bool is_large = settings.pool_size >= least_telling_size;
  usual_.add(row, is_large && is_parked, settling_ticks);
  changed_.add(row, is_large && is_stacked, settling_ticks);

  const auto size = fmt::group_digits(settings.pool_size);
  if (!is_large) {
    ask(Pointing::pool_size, "This needs many spare bodies. Set the size to 500 or more.");
  } else if (usual_.time() && changed_.time()) {
    conclude(fmt::format(
        "With {} spare bodies switched off, a step of physics took {}. Stacked, it took {}, {}. "
        "Box2D still works on every body that is awake.",
        size, usual_.time()->in_words(), changed_.time()->in_words(),
        compared(*usual_.time(), *changed_.time())));
  } else if (is_parked && !usual_.time()) {
    ask(Pointing::none,
        fmt::format("The pool now has {} bodies, parked and switched off. Timing them…", size));
  } else if (is_stacked && !changed_.time()) {
    ask(Pointing::none, fmt::format("All {} are on one spot now. Timing them…", size));
  } else if (changed_.time()) {
    ask(Pointing::park, "To compare, switch them off: under More, choose the strategy “park”.");
  } else {
    ask(Pointing::stacked,
        "Most tutorials leave spare bodies awake, all on one spot. Try it: under More, choose the "
        "strategy “stacked”.");
  }
}

void Lesson::watch_coasting(const FrameRow& row, const Settings& settings) {
  constexpr double filling_ticks = 3 * ticks_per_second;  // Until the first of its shots end.
  constexpr double handover_ticks = 15;
  if (page_.is_done) return;

  Settings others = settings;
  others.flight = Flight::held;
  time_afresh_unless(others);
  const bool is_held = settings.flight == Flight::held;
  const bool is_coasting = settings.flight == Flight::coast;
  const bool may_run_out = settings.overflow != Overflow::grow && settings.pool_size < large_pool;
  const bool is_full =
      (usual_.time() || changed_.time()) && static_cast<double>(latest_tick_) > filling_ticks;
  const double settling_ticks = is_full ? handover_ticks : filling_ticks;
  usual_.add(row, !may_run_out && is_held, settling_ticks);
  changed_.add(row, !may_run_out && is_coasting, settling_ticks);

  if (may_run_out) {
    ask(Pointing::grow, "The fountain needs a body for every shot. Choose “grow”.");
  } else if (usual_.time() && changed_.time()) {
    conclude(fmt::format(
        "With a body each, a step took {}. Coasting on the same paths, it took {}, {}. Doing "
        "without bodies saves more than pooling them.",
        usual_.time()->in_words(), changed_.time()->in_words(),
        compared(*usual_.time(), *changed_.time())));
  } else if (is_held && !usual_.time()) {
    ask(Pointing::counts, "Here is a fountain, with a body for every shot. Timing it…");
  } else if (is_coasting && !changed_.time()) {
    ask(Pointing::counts, "The shots are coasting, and their bodies have gone back. Timing it…");
  } else if (changed_.time()) {
    ask(Pointing::held, "To compare, give each shot a body: under More, choose the flight “held”.");
  } else {
    ask(Pointing::coast,
        "A shot in the air touches nothing, so it needs no body. Under More, choose the flight "
        "“coast”.");
  }
}

void Lesson::watch_comparing(const LiveWorld& world) {
  // More than a small pool has bodies, so that it has some to lose.
  constexpr std::uint64_t shots_to_compare = std::uint64_t{2} * small_pool;
  if (page_.is_done) return;
  const Timeline& timeline = world.timeline();
  const std::uint64_t rounds = world.simulation().cannon().rounds_fired();
  if (!timeline.is_in_past()) rounds_at_end_ = rounds;

  if (!timeline.history().is_on()) {
    conclude(
        "With rewinding, you could now play the same shots again with another pool. It is off.");
  } else if (world.second_pass()) {
    ask(Pointing::counts, "These are the very same shots, with your new pool.");
  } else if (timeline.is_in_past() && world.retake().changes_the_pool()) {
    ask(Pointing::compare, "Now press Compare, and the same input plays again.");
  } else if (timeline.is_in_past() && rounds + shots_to_compare <= rounds_at_end_) {
    ask(Pointing::pool_size,
        "Those shots have not been fired yet. Drag the size down to 8 or less.");
  } else if (rounds_at_end_ >= shots_to_compare) {
    ask(Pointing::rewind, "Now hold this button, or Backspace, to rewind to before those shots.");
  } else {
    ask(Pointing::counts,
        "Two moments of play are never alike, but one can be had twice. First hold fire for three "
        "seconds.");
  }
}

void Lesson::note_comparison() {
  if (step_ != Step::compare) return;
  conclude(
      "You played, changed the pool and timed it, all on the same shots. That works in any scene: "
      "rewind, and change the size, the policy, the strategy or the flight.");
}

}  // namespace salvo
