#include "lab/report/stretches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/report/time_words.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// Settings that move again within this long are still being changed.
constexpr double settling_s = 1;
/// `salvo run` goes as fast as it can, so its pauses between changes are counted in ticks.
constexpr double settling_ticks = 60;
constexpr std::size_t fewest_frames_compared = 10;
constexpr std::size_t most_stretches_listed = 50;

/// The rows in which one change began and ended.
struct ChangeRows {
  std::size_t first;
  std::size_t last;
  bool is_of_scene = false;
};

std::uint64_t nearest_count(double count) {
  return static_cast<std::uint64_t>(std::round(std::min(count, 1e18)));
}

/// A pool that has grown can be set back to the size that was last chosen, and older recordings
/// have no settings. In both, only `resized` shows the change.
bool moves_in(const RunLog& run, std::size_t row, const PoolSetting& setting) {
  return run.rows[row].*setting.field != run.rows[row - 1].*setting.field ||
         (setting.field == &FrameRow::setting_pool && run.rows[row].resized > 0 &&
          run.is_the_games());
}

/// Older recordings show it only by a pool that starts afresh with other settings.
bool starts_scene(const RunLog& run, std::size_t row) {
  if (run.has(&FrameRow::new_scene)) return run.rows[row].new_scene > 0;
  const FrameRow& now = run.rows[row];
  const FrameRow& before = run.rows[row - 1];
  return run.is_the_games() && now.setting_pool != before.setting_pool && now.resized == 0 &&
         (now.peak_active < before.peak_active ||
          now.setting_pool != before.active + before.reserved);
}

std::vector<ChangeRows> find_changes(const RunLog& run, bool counts_ticks) {
  std::vector<ChangeRows> changes;
  double quiet_ticks = 0;
  for (std::size_t row = 1; row < run.rows.size(); ++row) {
    quiet_ticks += run.rows[row - 1].ticks;
    if (starts_scene(run, row)) {
      changes.push_back({row, row, true});
      continue;
    }
    const auto moves = [&](const PoolSetting& setting) { return moves_in(run, row, setting); };
    if (std::none_of(pool_settings.begin(), pool_settings.end(), moves)) continue;
    // Timed from the end of the frame, so that a drag which slows the game is still one change.
    const auto quiet_s = [&](const FrameRow& moved) {
      return run.rows[row].time_s - moved.time_s - moved.frame_ms / 1000;
    };
    if (changes.empty() || changes.back().is_of_scene ||
        (counts_ticks ? quiet_ticks >= settling_ticks
                      : quiet_s(run.rows[changes.back().last]) >= settling_s))
      changes.push_back({row, row});
    changes.back().last = row;
    quiet_ticks = 0;
  }
  return changes;
}

/// With the size that the pool had, which it may have grown to.
FrameRow before_change(const RunLog& run, ChangeRows change) {
  FrameRow before = run.rows[change.first - 1];
  before.setting_pool = std::max(before.setting_pool, before.active + before.reserved);
  return before;
}

std::string describe_change(const RunLog& run, ChangeRows change) {
  if (change.is_of_scene) return "another scene";

  std::vector<std::string> parts;
  for (const PoolSetting& setting : pool_settings) {
    bool moved = false;
    for (std::size_t row = change.first; row <= change.last; ++row)
      moved = moved || moves_in(run, row, setting);
    if (!moved) continue;
    const std::string from = setting.value_in(before_change(run, change));
    const std::string to = setting.value_in(run.rows[change.last]);
    if (!run.has(setting.field)) {
      parts.push_back(fmt::format("{} changed", setting.label));
    } else if (from == to) {
      parts.push_back(fmt::format("{} back to {}", setting.label, to));
    } else {
      parts.push_back(fmt::format("{} from {} to {}", setting.label, from, to));
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

Stretch measure_stretch(std::span<const FrameRow> rows, bool has_work) {
  Stretch stretch{.first = rows.front(),
                  .last = rows.back(),
                  .settled_s = rows.front().time_s,
                  .end_s = rows.back().time_s + rows.back().frame_ms / 1000,
                  .change = {}};
  std::vector<double> frame_ms;
  std::vector<double> work_ms;
  std::vector<double> tick_ms;
  FrameRow total;
  for (const FrameRow& row : rows) {
    frame_ms.push_back(row.frame_ms);
    work_ms.push_back(row.work_ms);
    if (row.ticks > 0 && row.sim_ms > 0) tick_ms.push_back(row.sim_ms / row.ticks);
    total.live += row.shots();
    total.grains_awake += row.grains_awake;
    total.contacts += row.contacts;
    total.hits += row.hits;
    total.ticks += row.ticks;
    total.dropped += row.dropped + row.starved;
    total.recycled += row.recycled;
  }
  stretch.frames = frame_statistics(frame_ms);
  if (has_work) stretch.work_p50_ms = median(std::move(work_ms));
  if (!tick_ms.empty()) stretch.tick_p50_ms = median(std::move(tick_ms));
  stretch.live_mean = total.live / static_cast<double>(rows.size());
  stretch.grains_awake_mean = total.grains_awake / static_cast<double>(rows.size());
  stretch.contacts_mean = total.contacts / static_cast<double>(rows.size());
  stretch.hits_per_100_ticks = 100 * total.hits / std::max(total.ticks, 1.0);
  stretch.lost = nearest_count(total.dropped);
  stretch.recycled = nearest_count(total.recycled);
  return stretch;
}

std::string effect_on_time(const Stretch& before, const Stretch& after, bool rows_are_ticks) {
  if (std::min(before.frames.frames, after.frames.frames) < fewest_frames_compared)
    return "There are too few frames to compare their times.";
  std::string text = (rows_are_ticks ? "Ticks took " : "Frames took ") +
                     compare_times(before.frames.frame_ms.p50, after.frames.frame_ms.p50);
  if (!rows_are_ticks && before.tick_p50_ms && after.tick_p50_ms) {
    text +=
        ", and the simulation's ticks " + compare_times(*before.tick_p50_ms, *after.tick_p50_ms);
  } else if (before.work_p50_ms && after.work_p50_ms) {
    text += ", and the work in them " + compare_times(*before.work_p50_ms, *after.work_p50_ms);
  }
  return text + ".";
}

std::string effect_on_shots(std::string_view fate, std::uint64_t before, std::uint64_t after) {
  if (after == 0) return before == 0 ? "" : fmt::format(" No more shots were {}.", fate);
  return fmt::format(" {} {} {}, against {} before.", counted(after, "shot"),
                     after == 1 ? "was" : "were", fate, before == 0 ? "none" : with_commas(before));
}

/// The player may have fired more, or toppled a tower, and the setting must not get the blame.
std::string effect_of_load(const Stretch& before, const Stretch& after) {
  std::vector<std::string> parts;
  for (const auto& [noun, field] : {std::pair{"live shot", &Stretch::live_mean},
                                    {"moving grain", &Stretch::grains_awake_mean},
                                    {"contact", &Stretch::contacts_mean},
                                    {"hit", &Stretch::hits_per_100_ticks}}) {
    const auto [fewer, more] = std::minmax(before.*field, after.*field);
    if (more <= 1.25 * fewer + 2) continue;
    parts.push_back(fmt::format("{}{}, then {}", counted(nearest_count(before.*field), noun),
                                field == &Stretch::hits_per_100_ticks ? " in 100 ticks" : "",
                                with_commas(nearest_count(after.*field))));
  }
  return parts.empty()
             ? ""
             : fmt::format(" The load differed too: on average {}.", fmt::join(parts, "; "));
}

std::string describe_start(const RunLog& run, const Stretch& stretch) {
  std::vector<std::string> parts;
  for (const PoolSetting& setting : pool_settings) {
    if (run.has(setting.field))
      parts.push_back(fmt::format("{} {}", setting.label, setting.value_in(stretch.first)));
  }
  return parts.empty() ? "Before any change."
                       : fmt::format("At the start: {}.", fmt::join(parts, ", "));
}

}  // namespace

std::string PoolSetting::value_in(const FrameRow& row) const {
  const std::uint64_t value = nearest_count(row.*field);
  return value < choices.size() ? std::string(choices[value]) : with_commas(value);
}

std::vector<Stretch> stretches_of(const RunLog& run) {
  const bool rows_are_ticks = run.rows_are_ticks();
  const std::vector<ChangeRows> changes = find_changes(run, rows_are_ticks);
  if (changes.empty()) return {};
  const bool has_work = run.has_work();
  const auto measure = [&](std::size_t first, std::size_t end) {
    return measure_stretch(std::span(run.rows).subspan(first, end - first), has_work);
  };
  std::vector<Stretch> stretches{measure(0, changes[0].first)};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Stretch next =
        measure(changes[i].first, i + 1 < changes.size() ? changes[i + 1].first : run.rows.size());
    const Stretch& before = stretches.back();
    next.settled_s = run.rows[changes[i].last].time_s;
    next.change = describe_change(run, changes[i]);
    next.effect = changes[i].is_of_scene
                      ? "It has its own pool and its own load, so the two are not compared."
                      : effect_on_time(before, next, rows_are_ticks) +
                            effect_on_shots("lost", before.lost, next.lost) +
                            effect_on_shots("recycled", before.recycled, next.recycled) +
                            effect_of_load(before, next);
    if (const double changing_s = next.settled_s - next.first.time_s; changing_s >= 0.25)
      next.effect +=
          fmt::format(" The figures include the {:.1f} s that the change took.", changing_s);
    stretches.push_back(std::move(next));
  }
  return stretches;
}

std::span<const Stretch> listed(std::span<const Stretch> stretches) {
  return stretches.first(std::min(stretches.size(), most_stretches_listed));
}

std::vector<std::string> stretch_sentences(const RunLog& run, std::span<const Stretch> stretches) {
  std::vector<std::string> sentences;
  for (const Stretch& stretch : listed(stretches)) {
    sentences.push_back(fmt::format(
        "{}. {}", sentences.size() + 1,
        sentences.empty()
            ? describe_start(run, stretch)
            : fmt::format("At {:.{}f} s, {}. {}", stretch.first.time_s,
                          stretch.first.time_s < 1 ? 3 : 1, stretch.change, stretch.effect)));
  }
  if (const std::size_t more = stretches.size() - sentences.size(); more > 0)
    sentences.push_back(fmt::format("salvo report --json lists {} more.", with_commas(more)));
  return sentences;
}

TextTable stretch_table(const RunLog& run, std::span<const Stretch> stretches) {
  const bool has_work = !stretches.empty() && stretches[0].work_p50_ms;
  const bool has_ticks = has_work && run.has(&FrameRow::ticks);
  TextTable table(1);
  for (const Stretch& stretch : listed(stretches)) {
    TextRow row;
    const auto column = [&](bool wanted, const char* heading, std::string cell) {
      if (!wanted) return;
      if (table.size() == 1) table[0].emplace_back(heading);
      row.push_back(std::move(cell));
    };
    const Percentiles& ms = stretch.frames.frame_ms;
    column(true, "stretch", std::to_string(table.size()));
    column(true, "frames", with_commas(stretch.frames.frames));
    column(true, "p50 ms", format_ms(ms.p50));
    column(true, "p99 ms", format_ms(ms.p99));
    column(true, "max ms", format_ms(ms.max));
    column(has_work, "work p50 ms", format_ms(stretch.work_p50_ms.value_or(0)));
    column(has_ticks, "tick p50 ms", stretch.tick_p50_ms ? format_ms(*stretch.tick_p50_ms) : "-");
    column(run.has(&FrameRow::live), "shots live", with_commas(nearest_count(stretch.live_mean)));
    column(run.has(&FrameRow::dropped), "lost", with_commas(stretch.lost));
    column(run.has(&FrameRow::recycled), "recycled", with_commas(stretch.recycled));
    table.push_back(std::move(row));
  }
  return table;
}

}  // namespace salvo
