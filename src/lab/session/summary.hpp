#pragma once

#include <cstdint>
#include <optional>
#include <salvo/flight/shot.hpp>
#include <salvo/pool/body_pool.hpp>
#include <salvo/timing/statistics.hpp>
#include <string>

#include "world/replay/player.hpp"
#include "world/sim/level_state.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

struct LevelResult {
  Outcome outcome;
  std::uint32_t score;
  int stars;
  std::uint32_t targets_left;
};

struct DuelResult {
  std::size_t turns;
  bool is_over;
  std::optional<PlayerId> winner;
  std::array<int, 2> health;
  /// The weapon that dealt the last blow, or else the sort of harm. Empty until a tank is lost.
  std::string decided_by;
};

DuelResult result_of(const Duel& duel, const Cannon& cannon);

/// What a run came to; docs/command-line.md defines each field.
struct Summary {
  std::string scene;
  Settings settings;
  std::uint64_t ticks = 0;
  ShotCounters shots;
  std::uint64_t live = 0;
  std::uint64_t coasting = 0;
  std::uint64_t in_bulk = 0;
  std::uint64_t grains_awake = 0;
  double live_mean = 0;
  std::uint32_t active = 0;
  std::uint32_t reserved = 0;
  PoolCounters pool;
  Percentiles tick_ms;
  std::optional<Percentiles> frame_ms = {};
  std::uint64_t allocations = 0;
  std::uint64_t state_hash = 0;
  OverloadCounts over_budget{};
  std::optional<Verification> replay = {};
  std::optional<LevelResult> level = {};
  std::optional<DuelResult> duel = {};
};

std::string to_json(const Summary& summary);
std::string to_text(const Summary& summary);

}  // namespace salvo
