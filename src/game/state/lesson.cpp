#include "game/state/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "support/locations.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

using Pointing = LessonPage::Pointer;

constexpr auto lesson_titles =
    std::to_array({"Borrow a body", "Run out", "Recycle", "Park them badly", "Do without bodies",
                   "Measure it yourself"});
/// Held fire keeps about three times as many shots in play.
constexpr std::uint32_t small_pool = 8;
constexpr std::uint32_t large_pool = pool_size_limit(Strategy::stacked);
/// Enough to see, and few enough not to wait for.
constexpr std::uint64_t shots_to_see = 3;

void set_stage(LiveWorld& world, std::uint32_t size, Overflow overflow, float fountain) {
  for (const Command& command : std::array<Command, 5>{Strategy::park, Flight::held, overflow,
                                                       ResizePool{size}, SetRateScale{fountain}})
    world.apply(command);
}

std::string in_milliseconds(double time_ms) {
  // With a no-break space.
  return fmt::format("{:.{}f}\u00A0ms", time_ms, time_ms < 0.1 ? 3 : 2);
}

/// Says so if the change made no difference, as it may on a busy machine.
std::string comparison(double before_ms, double after_ms) {
  const double ratio = std::max(before_ms, after_ms) / std::min(before_ms, after_ms);
  if (ratio < 1.2) return "which is about the same";
  return fmt::format("which is {:.{}f} times as {}", ratio, ratio < 10 ? 1 : 0,
                     after_ms > before_ms ? "slow" : "fast");
}

}  // namespace

void Lesson::TickTimer::add(const FrameRow& row, bool is_in_force, double settling_ticks) {
  ticks_in_force_ = is_in_force ? ticks_in_force_ + row.ticks : 0;
  if (median_ms_ || row.ticks == 0 || ticks_in_force_ <= settling_ticks) return;
  samples_ms_.push_back(row.sim_ms / row.ticks);
  ticks_timed_ += row.ticks;
  if (ticks_timed_ < ticks_per_second) return;
  const auto middle = samples_ms_.begin() + std::ssize(samples_ms_) / 2;
  std::ranges::nth_element(samples_ms_, middle);
  median_ms_ = *middle;
}

Scene Lesson::scene() {
  return read_scene(assets_folder() / "lesson.toml");
}

bool Lesson::go_on(LiveWorld& world) {
  if (!page_.is_done) return true;
  if (step_ == Step::record) return false;
  step_ = static_cast<Step>(static_cast<int>(step_) + 1);
  begin_step(world);
  return true;
}

void Lesson::begin_step(LiveWorld& world) {
  const auto index = static_cast<std::size_t>(step_);
  page_ = {static_cast<int>(index) + 1, lesson_titles.size(), lesson_titles.at(index), {}};
  usual_ = changed_ = {};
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
  }
  count_from_now(world.simulation());
  update({}, world);
}

void Lesson::count_from_now(const Simulation& simulation) {
  shots_before_ = simulation.shots().counters();
  pool_before_ = simulation.pool().counters();
}

void Lesson::update(const FrameRow& row, LiveWorld& world) {
  const Simulation& simulation = world.simulation();
  const bool has_restarted = std::exchange(latest_tick_, simulation.ticks()) > simulation.ticks();
  if (has_restarted) count_from_now(simulation);
  if (page_.is_done) return;
  switch (step_) {
    case Step::fire: watch_firing(simulation); break;
    case Step::drop: watch_drops(simulation); break;
    case Step::recycle: watch_recycling(simulation); break;
    case Step::stack: watch_stacking(row, world); break;
    case Step::coast: watch_coasting(row, world); break;
    case Step::record: break;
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
  const std::uint64_t borrowed = pool.acquired - pool_before_.acquired;
  if (borrowed < shots_to_see) {
    ask(Pointing::counts,
        "Click in the sky to fire a few shots. Each takes a physics body from the parking lot: "
        "watch Active rise and Reserved fall.");
  } else if (pool.released == pool_before_.released) {
    ask(Pointing::counts, "Now wait for a shot to end, and watch its body go back to the lot.");
  } else {
    const std::chrono::duration<double, std::micro> busy = pool.busy - pool_before_.busy;
    const std::uint64_t moves = borrowed + pool.released - pool_before_.released;
    conclude(fmt::format(
        "Your {} shots had at most {} of the {} bodies out at once. Taking a body or putting it "
        "back took {:.1f} µs on this machine.",
        borrowed, pool.peak_active, simulation.pool().bodies().size(),
        busy.count() / static_cast<double>(moves)));
  }
}

void Lesson::watch_drops(const Simulation& simulation) {
  const ShotCounters& shots = simulation.shots().counters();
  const std::uint64_t dropped = shots.dropped - shots_before_.dropped;
  const std::uint32_t size = simulation.pool().def().size;
  if (dropped >= shots_to_see) {
    conclude(fmt::format(
        "With a pool of {}, you lost {} of {} shots. A fixed pool limits what shots can cost, but "
        "one that is too small loses them.",
        size, dropped, dropped + shots.fired - shots_before_.fired));
  } else if (simulation.settings().overflow != Overflow::drop) {
    ask(Pointing::drop, "Choose “drop”, so that the pool cannot grow when it is empty.");
  } else if (size > small_pool) {
    ask(Pointing::pool_size, "The pool is now set not to grow. Drag Pool size down to 8 or less.");
  } else {
    ask(Pointing::counts, "Now hold the button to keep firing, until the pool runs out.");
  }
}

void Lesson::watch_recycling(const Simulation& simulation) {
  const std::uint64_t recycled = simulation.pool().counters().recycled - pool_before_.recycled;
  const std::uint32_t size = simulation.pool().def().size;
  if (recycled >= shots_to_see) {
    conclude(
        fmt::format("The cannon kept firing, with a pool of just {}. The price was {} older shots, "
                    "which vanished early to give up their bodies.",
                    size, recycled));
  } else if (simulation.settings().overflow != Overflow::recycle) {
    ask(Pointing::recycle, "An empty pool need not refuse. Choose “recycle”.");
  } else if (size == 0 || size > small_pool) {
    ask(Pointing::pool_size, "Set Pool size between 1 and 8, so that it runs out.");
  } else {
    ask(Pointing::counts, "Hold fire again, and watch the oldest shots.");
  }
}

void Lesson::watch_stacking(const FrameRow& row, LiveWorld& world) {
  constexpr double settling_ticks = 15;  // To make or move all the bodies.
  const Settings& settings = world.simulation().settings();
  const bool is_large = settings.pool_size == large_pool;
  usual_.add(row, is_large && settings.strategy == Strategy::park, settling_ticks);
  changed_.add(row, is_large && settings.strategy == Strategy::stacked, settling_ticks);
  // Both figures must be of the same pool, whatever the player tries meanwhile.
  if (!is_large) world.apply(ResizePool{large_pool});
  if (!usual_.median_ms()) {
    if (settings.strategy != Strategy::park) world.apply(Strategy::park);
    ask(Pointing::none, "The pool now has 2,000 bodies, parked and switched off. Timing them…");
  } else if (changed_.median_ms()) {
    conclude(
        fmt::format("With 2,000 spare bodies switched off, a step of physics took {}. Stacked, it "
                    "takes {}, {}. Box2D still works on every body that is awake.",
                    in_milliseconds(*usual_.median_ms()), in_milliseconds(*changed_.median_ms()),
                    comparison(*usual_.median_ms(), *changed_.median_ms())));
  } else if (settings.strategy == Strategy::stacked) {
    ask(Pointing::none, "All 2,000 are on one spot now. Timing them…");
  } else {
    ask(Pointing::stacked,
        "Most tutorials leave spare bodies awake, all on one spot. Try it: under More, choose the "
        "strategy “stacked”.");
  }
}

void Lesson::watch_coasting(const FrameRow& row, LiveWorld& world) {
  constexpr double filling_ticks = 3 * ticks_per_second;  // Until the first of its shots end.
  constexpr double settling_ticks = 15;
  const Simulation& simulation = world.simulation();
  const Settings& settings = simulation.settings();
  const bool is_staged = settings.strategy == Strategy::park &&
                         settings.overflow == Overflow::grow && settings.rate_scale == 1;
  const bool is_full = simulation.ticks() > static_cast<std::uint64_t>(filling_ticks);
  usual_.add(row, is_staged && settings.flight == Flight::held, filling_ticks);
  changed_.add(row, is_staged && is_full && settings.flight == Flight::coast, settling_ticks);
  if (!is_staged || (!usual_.median_ms() && settings.flight != Flight::held))
    set_stage(world, large_pool, Overflow::grow, 1);
  if (!usual_.median_ms()) {
    ask(Pointing::counts, "Here is a fountain, with a body for every shot. Timing it…");
  } else if (changed_.median_ms()) {
    conclude(fmt::format(
        "With a body each, a step took {}. Coasting, {} shots use {} of the bodies and it takes "
        "{}, {}. Doing without bodies saves more than pooling them.",
        in_milliseconds(*usual_.median_ms()), fmt::group_digits(simulation.shots().live()),
        simulation.pool().bodies().active_count(), in_milliseconds(*changed_.median_ms()),
        comparison(*usual_.median_ms(), *changed_.median_ms())));
  } else if (settings.flight == Flight::coast) {
    ask(Pointing::counts, "The same paths, and the bodies have gone back. Timing it…");
  } else {
    ask(Pointing::coast,
        "A shot in the air touches nothing, so it needs no body. Under More, choose the flight "
        "“coast”.");
  }
}

}  // namespace salvo
