#include "game/ui/comparison_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "game/ui/imgui_versions.hpp"
#include "game/ui/retake_panel.hpp"
#include "lab/bench/bench_output.hpp"

namespace salvo {
namespace {

constexpr std::array pass_colours{palette::muted, palette::active};

struct PassGraph {
  const char* title;
  std::vector<double> PassResult::*values;
  bool is_time;
  float height;
};

Label value_in_words(double value, bool is_time) {
  return is_time ? Label("{} ms", format_ms(value)) : count_label(std::llround(value));
}

/// With more ticks than places, a point is the mean of several.
void draw_pass_curve(const std::vector<double>& values, double top, const Area& area,
                     Colour colour) {
  const std::size_t points =
      std::min(values.size(), static_cast<std::size_t>(area.width() / scaled(2)) + 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 before;
  for (std::size_t i = 0; i < points; ++i) {
    const std::size_t first = i * values.size() / points;
    const auto run = std::span(values).subspan(first, (i + 1) * values.size() / points - first);
    const double mean =
        std::accumulate(run.begin(), run.end(), 0.0) / static_cast<double>(run.size());
    const float along =
        static_cast<float>(i) / static_cast<float>(std::max<std::size_t>(points - 1, 1));
    const float height =
        (area.height() - scaled(5)) * static_cast<float>(std::min(mean / top, 1.0));
    const ImVec2 point(area.low.x + area.width() * along, area.high.y - scaled(2) - height);
    // Line by line, since the corners of one jagged path would stick out far past its values.
    if (i > 0) list.AddLine(before, point, packed(colour), scaled(1.5F));
    before = point;
  }
}

void draw_pass_graph(const PassGraph& graph, const ComparisonResult& result) {
  double top = graph.is_time ? 1e-4 : 1;
  for (const PassResult& pass : result.passes) {
    // One slow tick would flatten all the others.
    top = std::max(top, graph.is_time ? 1.1 * pass.p99_ms : std::ranges::max(pass.*graph.values));
  }
  const Label range("up to {}", value_in_words(top, graph.is_time).c_str());
  text(graph.title, palette::text, Font::small);
  ImGui::SameLine(imgui::content_right() - text_width(range, Font::small));
  text(range, palette::muted, Font::small);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(3));
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, scaled(graph.height)});
  const Area area = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.low, area.high, packed(palette::well), scaled(3));
  for (std::size_t pass = 0; pass < result.passes.size(); ++pass)
    draw_pass_curve(result.passes.at(pass).*graph.values, top, area, pass_colours.at(pass));

  if (!ImGui::IsItemHovered()) return;
  const float x = ImGui::GetIO().MousePos.x;
  const std::uint64_t ticks = result.span.end - result.span.begin;
  const auto tick =
      std::min(static_cast<std::uint64_t>(std::max((x - area.low.x) / area.width(), 0.0F) *
                                          static_cast<float>(ticks)),
               ticks - 1);
  list.AddLine({x, area.low.y}, {x, area.high.y}, packed(faded(palette::text, 0.5F)));
  tooltip(Label("Tick {}: {} with the old pool, and {} with the new.",
                fmt::group_digits(result.span.begin + tick + 1),
                value_in_words((result.passes[0].*graph.values)[tick], graph.is_time).c_str(),
                value_in_words((result.passes[1].*graph.values)[tick], graph.is_time).c_str()));
}

void draw_pass_table(const ComparisonResult& result) {
  if (!ImGui::BeginTable("passes", 5, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2.8F);
  for (int column = 1; column < 5; ++column)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
  const auto cell = [](std::string_view words, Colour colour) {
    ImGui::TableNextColumn();
    wrapped_text(words, colour, Font::small);
  };
  for (const char* heading : {"", "shots lost", "most active", "mean tick", "p99 tick"})
    cell(heading, palette::muted);
  for (std::size_t i = 0; i < result.passes.size(); ++i) {
    const PassResult& pass = result.passes.at(i);
    const Colour colour = pass_colours.at(i);
    cell(Label("{}: {}{}", i == 0 ? "Old" : "New",
               pool_in_words(pass.settings, result.passes.at(1 - i).settings).c_str(),
               pass.changes_later ? ", then changed" : ""),
         colour);
    cell(value_in_words(pass.lost.back(), false), colour);
    cell(value_in_words(std::ranges::max(pass.active), false), colour);
    cell(value_in_words(pass.mean_ms.median, true), colour);
    tooltip(Label("Its repeats took from {} to {} ms.", format_ms(pass.mean_ms.low),
                  format_ms(pass.mean_ms.high)));
    cell(value_in_words(pass.p99_ms, true), colour);
  }
  ImGui::EndTable();
}

void draw_comparison(const ComparisonResult& result) {
  wrapped_text(result.on_shots(), palette::active, Font::heading);
  wrapped_text(result.on_time());
  ImGui::Spacing();
  draw_pass_table(result);
  for (const PassGraph& graph : {PassGraph{"Time of each tick", &PassResult::tick_ms, true, 76},
                                 PassGraph{"Active bodies", &PassResult::active, false, 48},
                                 PassGraph{"Shots lost so far", &PassResult::lost, false, 36}})
    draw_pass_graph(graph, result);
  wrapped_text(result.method(), palette::muted, Font::small);
}

}  // namespace

void draw_comparison_panel(const SlicedWork& work, const ComparisonResult& result, Ui& ui) {
  begin_dialog("comparison", work.running() ? 440 : 640);
  wrapped_text(Label("The same moment, another pool: {:.1f} to {:.1f} s",
                     in_seconds(result.span.begin), in_seconds(result.span.end)),
               palette::muted, Font::small);
  if (work.running()) {
    text("Timing both passes…", palette::text, Font::heading);
    ImGui::ProgressBar(static_cast<float>(work.progress()), {-FLT_MIN, scaled(10)}, "");
    if (button("Cancel (Esc)", scaled(140))) ui.requests.emplace_back(Navigation::back);
    ImGui::End();
    return;
  }
  work.error().empty() ? draw_comparison(result) : wrapped_text(work.error(), palette::alarm);
  ImGui::Spacing();
  button_rows({{"Play on with the new pool", Navigation::back, nullptr, true},
               {"Go back, and try another", Navigation::left}},
              ui.requests);
  ImGui::End();
}

}  // namespace salvo
