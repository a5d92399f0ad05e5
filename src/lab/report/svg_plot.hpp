#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

/// Text made safe to stand anywhere in HTML or SVG, attribute values included.
std::string escaped(std::string_view text);

struct Axis {
  struct Tick {
    double value;
    std::string label;
  };

  std::string title;
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  std::vector<Tick> ticks = {};

  /// With ticks at round numbers. `round_up` extends `high` to the next of them.
  static Axis linear(std::string title, double low, double high, bool round_up);
  /// Precondition: `low` is above zero.
  static Axis log(std::string title, double low, double high);

  /// 0 at `low` and 1 at `high`, clamped.
  [[nodiscard]] double share(double value) const;
};

struct PlotPoint {
  double x;
  double y;
};

/// One chart as an HTML figure with inline SVG. All text given to it is escaped.
class SvgPlot {
 public:
  SvgPlot(int width, Axis x, Axis y);

  /// Each adds `label`, unless it is empty, to the legend.
  void line(std::span<const PlotPoint> points, std::string_view colour, std::string_view label);
  void band(std::span<const PlotPoint> upper, std::span<const PlotPoint> lower,
            std::string_view colour, std::string_view label);
  /// `tip` shows on hover.
  void bar(double from_x, double to_x, double y, std::string_view colour, std::string_view tip);
  void marker(PlotPoint point, std::string_view colour, std::string_view tip);
  /// An upright line, with `label` above it.
  void divider(double x, std::string_view colour, std::string_view label, std::string_view tip);

  [[nodiscard]] std::string figure(std::string_view title, std::string_view caption) const;

 private:
  [[nodiscard]] double left_of(double x) const;
  [[nodiscard]] double top_of(double y) const;
  [[nodiscard]] std::string coordinates(std::span<const PlotPoint> points) const;
  void add_to_legend(std::string_view colour, std::string_view label);

  int width_;
  Axis x_;
  Axis y_;
  std::string shapes_;
  std::string legend_;
};

}  // namespace salvo
