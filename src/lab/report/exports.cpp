#include "lab/report/exports.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>

#include "support/json.hpp"

namespace salvo {
namespace {

/// Collects formatted text and passes it on in large pieces.
class Buffered {
 public:
  explicit Buffered(const TextSink& sink) : sink_(sink) {}

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(buffer_), format, std::forward<Args>(args)...);
    if (buffer_.size() > 1U << 20U) flush();
  }
  void flush() {
    sink_({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

 private:
  const TextSink& sink_;
  fmt::memory_buffer buffer_;
};

/// A stretch of the trace's time. Readers add floating-point microseconds to see whether slices
/// nest, so times are multiples of 1/8 µs, whose sums are exact.
struct Span {
  double start_us;
  double end_us;

  static double snapped(double time_us) { return std::round(8 * time_us) / 8; }

  /// Cuts a part off the front, no longer than what is left.
  Span take(double duration_ms) {
    const double from_us = start_us;
    start_us = std::min(start_us + snapped(1000 * duration_ms), end_us);
    return {from_us, start_us};
  }
};

void trace_run(const RunLog& run, std::size_t pid, Buffered& out) {
  const auto slice = [&](std::string_view name, Span span) {
    if (span.end_us > span.start_us || name == run.row_noun()) {
      out.print(",\n{{\"ph\":\"X\",\"name\":\"{}\",\"pid\":{},\"tid\":1,\"ts\":{},\"dur\":{}}}",
                name, pid, span.start_us, span.end_us - span.start_us);
    }
    return span;
  };
  double end_us = 0;
  const FrameRow* before = nullptr;
  for (const FrameRow& row : run.rows) {
    const double start_us = std::max(Span::snapped(1e6 * row.time_s), end_us);
    end_us = start_us + Span::snapped(1000 * run.extent_ms(row));
    Span frame = slice(run.row_noun(), {start_us, end_us});
    if (run.sampled()) {
      out.print(
          ",\n{{\"ph\":\"C\",\"name\":\"sampled frame "
          "time\",\"pid\":{},\"tid\":1,\"ts\":{},\"args\":{{\"ms\":{}}}}}",
          pid, start_us, row.frame_ms);
    }
    slice("input", frame.take(row.input_ms));
    Span sim = slice("sim", frame.take(row.sim_ms));
    slice("pool", sim.take(row.pool_ms));
    Span physics = slice("physics", sim.take(row.physics_ms));
    slice("collide", physics.take(row.collide_ms));
    slice("solve", physics.take(row.solve_ms));
    slice("broad-phase", physics.take(row.broadphase_ms));
    slice("TOI", physics.take(row.toi_ms));
    slice("history", frame.take(row.history_ms));
    slice("render", frame.take(row.render_ms));
    slice("UI", frame.take(row.ui_ms));
    slice("present", frame.take(row.present_ms));
    slice("wait", frame.take(row.wait_ms));

    for (const auto& [name, field] : {std::pair{"live", &FrameRow::live},
                                      {"active", &FrameRow::active},
                                      {"reserved", &FrameRow::reserved}}) {
      if (!run.has(field) || (before != nullptr && before->*field == row.*field)) continue;
      out.print(
          ",\n{{\"ph\":\"C\",\"name\":\"{}\",\"pid\":{},\"tid\":1,\"ts\":{},\"args\":{{\"count\":{}"
          "}}}}",
          name, pid, start_us, row.*field);
    }
    before = &row;
  }
}

/// As counters, since a log does not say where in the frame a program's own phases ran.
void trace_own_columns(const RunLog& run, const std::vector<OwnColumn>& columns,
                       std::string_view unit, std::size_t pid, Buffered& out) {
  for (const OwnColumn& column : columns) {
    const std::string name = Json(column.name).dump(-1, ' ', false, Json::error_handler_t::replace);
    for (std::size_t i = 0; i < run.rows.size(); ++i) {
      if (i > 0 && column.values[i] == column.values[i - 1]) continue;
      out.print(
          ",\n{{\"ph\":\"C\",\"name\":{},\"pid\":{},\"tid\":1,\"ts\":{},\"args\":{{\"{}\":{}}}}}",
          name, pid, Span::snapped(1e6 * run.rows[i].time_s), unit, column.values[i]);
    }
  }
}

}  // namespace

void write_trace(std::span<const Analysis> runs, const TextSink& sink) {
  Buffered out(sink);
  out.print("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Json naming{{"ph", "M"},    {"name", "process_name"},
                      {"pid", i + 1}, {"tid", 1},
                      {"ts", 0},      {"args", {{"name", runs[i].log.name}}}};
    out.print("{}\n{}", i == 0 ? "" : ",",
              naming.dump(-1, ' ', false, Json::error_handler_t::replace));
    trace_run(runs[i].log, i + 1, out);
    trace_own_columns(runs[i].log, runs[i].log.own_phases, "ms", i + 1, out);
    trace_own_columns(runs[i].log, runs[i].log.own_counters, "count", i + 1, out);
  }
  out.print("\n]}}\n");
  out.flush();
}

void write_mangohud(const RunLog& run, const TextSink& sink) {
  Buffered out(sink);
  // No banner: some readers know the format by its first line.
  out.print(
      "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nunknown,unknown,unknown,0,unknown,unknown,"
      "unknown\n"
      "fps,frametime,cpu_load,cpu_power,gpu_load,cpu_temp,gpu_temp,gpu_core_clock,gpu_mem_clock,"
      "gpu_vram_used,"
      "gpu_power,ram_used,swap_used,process_rss,cpu_mhz,elapsed\n");
  for (const FrameRow& row : run.rows) {
    out.print("{:.6g},{},0,0,0,0,0,0,0,0,0,0,0,0,0,{:.0f}\n",
              row.frame_ms > 0 ? 1000 / row.frame_ms : 0, row.frame_ms,
              1e9 * row.time_s + 1e6 * run.extent_ms(row));
  }
  out.flush();
}

}  // namespace salvo
