#include "lab/report/charts.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lab/report/phases.hpp"
#include "lab/report/series.hpp"
#include "lab/report/svg_plot.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr int full_width = 1040;
constexpr int half_width = 500;

// Told apart under every common kind of colour-blindness.
constexpr const char* orange = "#E69F00";
constexpr const char* sky_blue = "#56B4E9";
constexpr const char* green = "#009E73";
constexpr const char* blue = "#0072B2";
constexpr const char* red = "#D55E00";
constexpr const char* pink = "#CC79A7";
constexpr const char* yellow = "#E3D13A";
constexpr const char* grey = "#8A8FA3";
constexpr const char* faint = "#8A8FA340";

double highest(const Curve& curve) {
  return std::max_element(curve.begin(), curve.end(),
                          [](PlotPoint a, PlotPoint b) { return a.y < b.y; })
      ->y;
}

std::string grouping_note(const RunLog& run) {
  if (run.rows.size() <= most_columns) return "";
  return fmt::format(" Each step along the chart is about {} {}s.",
                     with_commas((run.rows.size() + most_columns - 1) / most_columns),
                     run.row_noun());
}

/// Blanks the times for which frames are missing.
std::string with_gaps(SvgPlot& plot, const RunLog& run, std::string_view title,
                      std::string_view caption) {
  for (const LogGap gap : gaps_in(run))
    plot.bar(gap.from_s, gap.to_s, INFINITY, "var(--page)", "no frames here");
  return plot.figure(title, caption);
}

struct StackedSeries {
  const char* label;
  const char* colour;
  Measure measure;
};

/// Layers that are zero throughout are left out.
SvgPlot stacked(const RunLog& run, const std::vector<StackedSeries>& layers, const char* unit,
                double least_top) {
  std::vector<Curve> tops{over_time(
      run, [](const FrameRow&) { return 0; }, Fold::mean)};
  std::vector<const StackedSeries*> shown;
  for (const StackedSeries& layer : layers) {
    Curve top = over_time(run, layer.measure, Fold::mean);
    if (highest(top) <= 0) continue;
    for (std::size_t i = 0; i < top.size(); ++i) top[i].y += tops.back()[i].y;
    tops.push_back(std::move(top));
    shown.push_back(&layer);
  }
  // One stall must not flatten everything else, so the very highest columns may be cut off.
  std::vector<double> totals;
  for (const PlotPoint point : tops.back()) totals.push_back(point.y);
  std::sort(totals.begin(), totals.end());
  SvgPlot plot(
      full_width, time_axis(run),
      Axis::linear(unit, 0,
                   std::max(std::min(totals.back(), 2 * percentile(totals, 98)), least_top), true));
  for (std::size_t i = 0; i < shown.size(); ++i)
    plot.band(tops[i + 1], tops[i], shown[i]->colour, shown[i]->label);
  return plot;
}

/// As lines, since phases that nest or overlap cannot be stacked.
std::string own_phases_chart(const RunLog& run) {
  constexpr std::array colours{orange, blue, green, red, pink, sky_blue, yellow, grey};
  std::vector<std::pair<std::string_view, Curve>> curves;
  for (const TimedPhase& phase : phases_of(run)) {
    const auto time_ms = [&](const FrameRow& row) { return phase.ms[&row - run.rows.data()]; };
    Curve curve = over_time(run, time_ms, Fold::most);
    if (highest(curve) > 0) curves.emplace_back(phase.name, std::move(curve));
  }
  if (curves.empty()) return "";
  std::stable_sort(curves.begin(), curves.end(), [](const auto& a, const auto& b) {
    return highest(a.second) > highest(b.second);
  });
  std::string caption = "The longest time of each phase. Phases may nest or overlap.";
  if (curves.size() > colours.size()) {
    caption += fmt::format(" Of {}, these went highest.", curves.size());
    curves.resize(colours.size());
  }
  SvgPlot plot(full_width, time_axis(run),
               ms_axis(median(run.column(&FrameRow::frame_ms)), 0, highest(curves[0].second)));
  for (std::size_t i = 0; i < curves.size(); ++i)
    plot.line(curves[i].second, colours.at(i), curves[i].first);
  return with_gaps(plot, run, "Where the time went", caption + grouping_note(run));
}

}  // namespace

std::string series_chart(const Analysis& run) {
  const RunLog& log = run.log;
  const FrameSeries series(run);
  SvgPlot plot(full_width, series.seconds, series.ms);
  if (!series.most.empty()) {
    plot.band(series.most, series.least, "#56B4E980",
              fmt::format("fastest to slowest {}", log.row_noun()));
  }
  plot.line(series.mean, blue, log.row_noun());
  if (run.work) plot.line(series.work, orange, "work, without presenting or waiting");
  int number = 0;
  for (const Stretch& stretch : listed(run.stretches))
    plot.divider(stretch.first.time_s, green, std::to_string(++number), stretch.change);
  for (const SlowFrame& slow : run.slowest) {
    plot.marker({slow.row.time_s, slow.row.frame_ms}, red,
                fmt::format("{} {:.0f}: {} ms, {}", log.row_noun(), slow.row.frame,
                            format_ms(slow.row.frame_ms), slow.cause));
  }
  return with_gaps(plot, log, "Frame time",
                   fmt::format("Dots mark the slowest {}s.{}{}", log.row_noun(),
                               number > 0 ? " Upright lines mark changes of pool setting." : "",
                               grouping_note(log)));
}

std::string phases_chart(const RunLog& run) {
  if (!run.is_the_games() || !run.own_phases.empty()) return own_phases_chart(run);
  const auto rest_of_tick = [](const FrameRow& row) {
    return std::max(row.sim_ms - row.physics_ms - row.pool_ms, 0.0);
  };
  SvgPlot plot = stacked(run,
                         {{"physics", orange, &FrameRow::physics_ms},
                          {"pool", red, &FrameRow::pool_ms},
                          {"rest of the tick", yellow, rest_of_tick},
                          {"history", grey, &FrameRow::history_ms},
                          {"drawing", blue, &FrameRow::render_ms},
                          {"overlay", sky_blue, &FrameRow::ui_ms},
                          {"input", green, &FrameRow::input_ms},
                          {"presenting", pink, &FrameRow::present_ms},
                          {"waiting", faint, &FrameRow::wait_ms}},
                         "ms", 0);
  return with_gaps(
      plot, run, "Where the time went",
      "Mean time by phase. Presenting is the driver's time, and includes any wait for vsync.");
}

std::string occupancy_chart(const RunLog& run) {
  if (!run.has(&FrameRow::active)) return "";
  const Curve live = over_time(run, &FrameRow::shots, Fold::mean);
  const double most_bodies = highest(over_time(
      run, [](const FrameRow& row) { return row.active + row.reserved; }, Fold::mean));
  SvgPlot plot = stacked(
      run, {{"active", orange, &FrameRow::active}, {"reserved", sky_blue, &FrameRow::reserved}},
      "bodies", std::max(most_bodies, 1.0));
  // Coasting shots can outnumber the bodies a thousandfold, and would then flatten them.
  const bool live_fits = run.has(&FrameRow::live) && highest(live) <= most_bodies;
  if (live_fits) plot.line(live, red, "live shots");
  const auto peak = [&](auto field) {
    return with_commas(static_cast<std::uint64_t>(highest(over_time(run, field, Fold::most))));
  };
  const std::string shots =
      run.has(&FrameRow::live) ? fmt::format(", and {} shots live,", peak(&FrameRow::shots)) : "";
  return with_gaps(plot, run, "Pool occupancy",
                   fmt::format("At most {} bodies were active{} at the end of a frame.",
                               peak(&FrameRow::active), shots));
}

std::string histogram_chart(const Analysis& run) {
  constexpr int bins = 50;
  const std::vector<double>& sorted = run.sorted_ms;
  const Axis x = ms_axis(run.frames.frame_ms.p50, sorted.front(), sorted.back());
  const auto edge = [&](int bin) {
    const double share = static_cast<double>(bin) / bins;
    return x.logarithmic ? x.low * std::pow(x.high / x.low, share)
                         : x.low + share * (x.high - x.low);
  };
  const std::string rows = fmt::format("{}s", run.log.row_noun());
  std::array<double, bins> counts{};
  for (const double frame_ms : sorted)
    ++counts.at(std::min(static_cast<int>(x.share(frame_ms) * bins), bins - 1));
  SvgPlot plot(half_width, x,
               Axis::log(rows, 0.6, 1.5 * *std::max_element(counts.begin(), counts.end())));
  for (int bin = 0; bin < bins; ++bin) {
    if (counts.at(bin) == 0) continue;
    plot.bar(edge(bin), edge(bin + 1), counts.at(bin), blue,
             fmt::format("{:.0f} {} from {} to {} ms", counts.at(bin), rows, format_ms(edge(bin)),
                         format_ms(edge(bin + 1))));
  }
  return plot.figure("Histogram", "Counts are on a log scale, so that single slow frames show.");
}

std::string percentile_chart(std::span<const Analysis> runs, bool wide) {
  constexpr std::array colours{blue, orange, green, pink, sky_blue, red, yellow, grey};
  constexpr int points = 200;
  runs = runs.first(std::min(runs.size(), colours.size()));
  double typical_ms = runs[0].frames.frame_ms.p50;
  double least_ms = typical_ms;
  double most_ms = 0;
  double nines = 1;  // x is the number of nines: 1 is the 90th percentile, 2 the 99th.
  for (const Analysis& run : runs) {
    typical_ms = std::min(typical_ms, run.frames.frame_ms.p50);
    least_ms = std::min(least_ms, run.sorted_ms.front());
    most_ms = std::max(most_ms, run.sorted_ms.back());
    nines = std::max(nines, std::log10(static_cast<double>(run.sorted_ms.size())) + 0.1);
  }
  const auto percent_at = [](double x) { return 100 * (1 - std::pow(10, -x)); };
  Axis x{"percentile", 0, nines, false, {{0, "0"}, {std::log10(2), "50"}}};
  for (int i = 1; i <= static_cast<int>(nines); ++i)
    x.ticks.push_back({static_cast<double>(i), fmt::format("{:.9g}", percent_at(i))});

  SvgPlot plot(wide ? full_width : half_width, x, ms_axis(typical_ms, least_ms, most_ms));
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Curve curve;
    for (int point = 0; point <= points; ++point) {
      curve.push_back({nines * point / points,
                       percentile(runs[i].sorted_ms, percent_at(nines * point / points))});
    }
    plot.line(curve, colours.at(i), runs.size() > 1 ? printable(runs[i].log.name, 100) : "");
  }
  return plot.figure("Percentile curve",
                     "The time within which each share of the frames finished. Lower is better.");
}

}  // namespace salvo
