#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <salvo/timing/statistics.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/report/run_log.hpp"
#include "support/text_table.hpp"
#include "world/scene/names.hpp"

namespace salvo {

/// One of the player's choices that a recording keeps for each frame.
struct PoolSetting {
  std::string_view key;  ///< In JSON.
  std::string_view label;
  FrameField field;
  std::span<const std::string_view> choices = {};  ///< None for a count.

  [[nodiscard]] std::string value_in(const FrameRow& row) const;
};

inline constexpr auto pool_settings = std::to_array<PoolSetting>({
    {"pool", "pool size", &FrameRow::setting_pool},
    {"overflow", "overflow", &FrameRow::setting_overflow, names<Overflow>},
    {"strategy", "strategy", &FrameRow::setting_strategy, names<Strategy>},
    {"flight", "flight", &FrameRow::setting_flight, names<Flight>},
});

/// The frames from one change of the pool's settings, or of the scene, to the next. Those during
/// a change, as while a slider is dragged, are the first of the stretch that it leads to.
struct Stretch {
  FrameRow first;
  FrameRow last;       ///< Its settings are those that the change came to.
  double settled_s;    ///< When the change was over.
  double end_s;        ///< When its last frame ended.
  std::string change;  ///< Such as "overflow from grow to drop". Empty for the first stretch.
  FrameStatistics frames = {};
  std::optional<double> work_p50_ms = {};
  std::optional<double> tick_p50_ms = {};  ///< Of the frames that ran a tick.
  double live_mean = 0;                    ///< Of the shots that can need a body.
  double grains_awake_mean = 0;
  double contacts_mean = 0;
  double hits_per_100_ticks = 0;
  std::uint64_t lost = 0;  ///< Dropped or starved.
  std::uint64_t recycled = 0;
  std::string effect = {};  ///< How it differs from the stretch before, in sentences.
};

/// None if no setting was changed, and otherwise two or more.
std::vector<Stretch> stretches_of(const RunLog& run);

/// Those that charts and tables have room for. JSON lists every one.
std::span<const Stretch> listed(std::span<const Stretch> stretches);
/// For each listed stretch, what began it and what that did. A last one counts those not listed.
std::vector<std::string> stretch_sentences(const RunLog& run, std::span<const Stretch> stretches);
TextTable stretch_table(const RunLog& run, std::span<const Stretch> stretches);

}  // namespace salvo
