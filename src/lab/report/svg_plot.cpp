#include "lab/report/svg_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace salvo {
namespace {

constexpr int height = 250;
constexpr int margin_left = 62;
constexpr int margin_right = 22;
constexpr int margin_top = 24;
constexpr int margin_bottom = 40;

std::string tick_label(double value) {
  return value >= 1000 && value == std::floor(value)
             ? with_commas(static_cast<std::uint64_t>(value))
             : fmt::format("{:.6g}", value);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

Axis Axis::linear(std::string title, double low, double high, bool round_up) {
  high = std::max(high, low + std::max(1e-6, 1e-6 * low));
  const double rough = (high - low) / 6;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough <= power       ? 1
                               : rough <= 2 * power ? 2
                               : rough <= 5 * power ? 5
                                                    : 10);
  Axis axis{std::move(title), low, round_up ? std::ceil(high / step) * step : high};
  for (auto i = static_cast<std::int64_t>(std::ceil(low / step));
       static_cast<double>(i) * step <= axis.high + step / 1000; ++i) {
    axis.ticks.push_back(
        {static_cast<double>(i) * step, tick_label(static_cast<double>(i) * step)});
  }
  return axis;
}

Axis Axis::log(std::string title, double low, double high) {
  Axis axis{std::move(title), low, std::max(high, 2 * low), true};
  const bool wide = axis.high / low > 300;
  for (int exponent = static_cast<int>(std::floor(std::log10(low)));
       std::pow(10, exponent) <= axis.high; ++exponent) {
    for (const double multiple : {1, 2, 5}) {
      const double value = multiple * std::pow(10, exponent);
      if (value >= low && value <= axis.high && (multiple == 1 || !wide))
        axis.ticks.push_back({value, tick_label(value)});
    }
  }
  return axis;
}

double Axis::share(double value) const {
  value = std::clamp(value, low, high);
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

SvgPlot::SvgPlot(int width, Axis x, Axis y) : width_(width), x_(std::move(x)), y_(std::move(y)) {
  for (const auto& [value, label] : y_.ticks) {
    shapes_ += fmt::format(
        R"(<path class="grid" d="M{} {:.1f}H{}"/><text x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
        margin_left, top_of(value), width_ - margin_right, margin_left - 8, top_of(value) + 4,
        escaped(label));
  }
  for (const auto& [value, label] : x_.ticks) {
    shapes_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)",
                           left_of(value), height - margin_bottom + 17, escaped(label));
  }
  shapes_ += fmt::format(
      R"(<text x="{}" y="{}" text-anchor="end">{}</text><text x="{}" y="12" text-anchor="end">{}</text>)",
      width_ - margin_right, height - 4, escaped(x_.title), margin_left - 8, escaped(y_.title));
}

void SvgPlot::line(std::span<const PlotPoint> points, std::string_view colour,
                   std::string_view label) {
  shapes_ += fmt::format(R"(<polyline class="line" stroke="{}" points="{}"/>)", colour,
                         coordinates(points));
  add_to_legend(colour, label);
}

void SvgPlot::band(std::span<const PlotPoint> upper, std::span<const PlotPoint> lower,
                   std::string_view colour, std::string_view label) {
  const std::vector<PlotPoint> back(lower.rbegin(), lower.rend());
  shapes_ += fmt::format(R"(<polygon fill="{}" points="{}{}"><title>{}</title></polygon>)", colour,
                         coordinates(upper), coordinates(back), escaped(label));
  add_to_legend(colour, label);
}

void SvgPlot::bar(double from_x, double to_x, double y, std::string_view colour,
                  std::string_view tip) {
  shapes_ += fmt::format(
      R"(<rect fill="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title></rect>)",
      colour, left_of(from_x), top_of(y), std::max(left_of(to_x) - left_of(from_x) - 1, 1.0),
      height - margin_bottom - top_of(y), escaped(tip));
}

void SvgPlot::marker(PlotPoint point, std::string_view colour, std::string_view tip) {
  shapes_ +=
      fmt::format(R"(<circle fill="{}" cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}</title></circle>)",
                  colour, left_of(point.x), top_of(point.y), escaped(tip));
}

void SvgPlot::divider(double x, std::string_view colour, std::string_view label,
                      std::string_view tip) {
  shapes_ += fmt::format(
      R"(<g><title>{}</title><path class="line" stroke="{}" d="M{:.1f} {}V{}"/><text x="{:.1f}" y="{}">{}</text></g>)",
      escaped(tip), colour, left_of(x), margin_top - 14, height - margin_bottom, left_of(x) + 5,
      margin_top - 4, escaped(label));
}

std::string SvgPlot::figure(std::string_view title, std::string_view caption) const {
  return fmt::format(
      R"(<figure><h3>{0}</h3><p class="muted">{1}</p><svg viewBox="0 0 {2} {3}" role="img" aria-label="{0}">{4}</svg>)"
      "<div class=\"legend\">{5}</div></figure>\n",
      escaped(title), escaped(caption), width_, height, shapes_, legend_);
}

double SvgPlot::left_of(double x) const {
  return margin_left + x_.share(x) * (width_ - margin_left - margin_right);
}

double SvgPlot::top_of(double y) const {
  return height - margin_bottom - y_.share(y) * (height - margin_top - margin_bottom);
}

std::string SvgPlot::coordinates(std::span<const PlotPoint> points) const {
  std::string text;
  for (const auto& [x, y] : points) text += fmt::format("{:.1f},{:.1f} ", left_of(x), top_of(y));
  return text;
}

void SvgPlot::add_to_legend(std::string_view colour, std::string_view label) {
  if (!label.empty())
    legend_ +=
        fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", colour, escaped(label));
}

}  // namespace salvo
