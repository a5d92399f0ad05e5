#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lab/bench/bench.hpp"
#include "lab/report/gate.hpp"
#include "lab/report/number_style.hpp"
#include "world/duel/seat.hpp"
#include "world/sim/settings.hpp"
#include "world/sim/threads.hpp"

namespace salvo {

/// The files that a run writes; an empty path means none.
struct OutputOptions {
  std::string record;
  std::string replay;
  std::string link;
  std::string state;
  std::string bodies;
  std::string screenshot;
  bool force = false;
  bool json = false;
};

struct WindowOptions {
  int width = 1280;
  int height = 720;
  bool is_chosen = false;  ///< The size.
  std::optional<float> ui_scale;
  bool uncapped = false;
  std::optional<std::size_t> history_mb;
};

/// What playing, `run` and `replay` have in common.
struct SessionOptions {
  std::string input = "playground";  ///< The scene or replay.
  SettingsOverrides settings;
  std::optional<std::uint64_t> ticks;
  std::uint64_t warmup = 0;
  std::size_t threads = default_thread_count();
  OutputOptions outputs;
  WindowOptions window;
  std::optional<Seats> seats;  ///< For a duel.
};

struct BenchOptions {
  std::string input = "playground";
  SettingsOverrides settings;
  std::optional<std::uint64_t> ticks;
  std::optional<double> seconds;
  BenchDef def{.threads = default_thread_count()};
  bool json = false;
};

struct ReportOptions {
  std::vector<std::string> files;
  std::string only;
  std::optional<DecimalMark> decimal_mark;
  std::string html;
  std::string trace;
  std::string mangohud;
  std::optional<double> fail_if_slower;
  GateMetric metric = GateMetric::p50;
  bool json = false;
  bool force = false;
};

}  // namespace salvo
