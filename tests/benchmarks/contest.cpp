#include "benchmarks/contest.hpp"

#include <fmt/core.h>

#include <memory>

#include "support/allocations.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "world/sim/simulation.hpp"

namespace salvo::benchmark {
namespace {

constexpr int turns = 10;

}  // namespace

Runner runner_of(const std::shared_ptr<Simulation>& simulation) {
  return {[=] { simulation->tick(); }, [=] { return simulation->shots().live(); },
          [=] { return simulation->state_hash(); }};
}

const Entry& Contest::add(std::string label, const std::function<Runner()>& make,
                          std::optional<Schedule> own_schedule) {
  const Schedule schedule = own_schedule.value_or(schedule_);
  const std::int64_t bytes_before = heap_bytes_held();
  Entry& entry = entries_.emplace_back(Entry{std::move(label), make(), schedule.ticks_per_turn});
  for (int tick = 0; tick < schedule.warm_up_ticks; ++tick) entry.runner.tick();
  entry.heap_bytes = heap_bytes_held() - bytes_before;
  return entry;
}

const Entry& Contest::add(std::string label, const Scene& scene, const SettingsOverrides& settings,
                          Instructions instructions, const Threads& threads) {
  return add(std::move(label), [&] {
    return runner_of(
        std::make_shared<Simulation>(scene, settings_for(scene, settings), instructions, threads));
  });
}

void Contest::print_header() {
  fmt::print(
      "| scene | method | live | p50 ms | p99 ms | plain's p50 over this | allocations | plain's "
      "hash |\n"
      "| --- | --- | --: | --: | --: | --: | --: | --- |\n");
}

void Contest::run(const std::string& scene_name) {
  std::vector<DurationSamples> samples(entries_.size());
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      for (int tick = 0; tick < entry.ticks_per_turn; ++tick) {
        const std::uint64_t allocations_before = allocations_so_far();
        const std::int64_t bytes_before = heap_bytes_held();
        const Stopwatch stopwatch;
        entry.runner.tick();
        const double elapsed_ms = stopwatch.elapsed_ms();
        entry.allocations += allocations_so_far() - allocations_before;
        entry.heap_bytes += heap_bytes_held() - bytes_before;
        samples[i].add(elapsed_ms);
        entry.live_mean +=
            static_cast<double>(entry.runner.live()) / (turns * entry.ticks_per_turn);
      }
    }
  }
  const Entry& plain = entries_.front();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    entry.tick_ms = samples[i].percentiles();
    const bool ours = static_cast<bool>(entry.runner.hash);
    const bool has_hashes = ours && plain.runner.hash;
    const char* same = has_hashes && entry.runner.hash() == plain.runner.hash() ? "yes" : "no";
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f}× | {} | {} |\n", scene_name, entry.label,
               with_commas(std::lround(entry.live_mean)), entry.tick_ms.p50, entry.tick_ms.p99,
               plain.tick_ms.p50 / entry.tick_ms.p50, ours ? with_commas(entry.allocations) : "",
               has_hashes ? same : "");
  }
}

}  // namespace salvo::benchmark
