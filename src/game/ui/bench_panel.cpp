#include "game/ui/bench_panel.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "lab/bench/bench_output.hpp"
#include "lab/bench/speed_chart.hpp"

namespace salvo {
namespace {

void draw_table(const char* id, const TextTable& table) {
  const auto columns = static_cast<int>(table[0].size());
  if (!ImGui::BeginTable(id, columns,
                         ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerH))
    return;
  for (std::size_t i = 0; i < table[0].size(); ++i) {
    const bool wide = i == 0 || table[0][i] == "spread" || table[0][i] == "lost while timed";
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, wide ? 1.9F : 1);
  }
  for (const TextRow& row : table) {
    ImGui::TableNextRow();
    for (const std::string& cell : row) {
      ImGui::TableNextColumn();
      const float slack = ImGui::GetContentRegionAvail().x - text_width(cell, Font::small);
      if (&cell != row.data()) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(slack, 0.0F));
      wrapped_text(cell, &row == table.data() ? palette::muted : palette::text, Font::small);
    }
  }
  ImGui::EndTable();
}

/// The whisker spans the repeats.
void draw_speed_bar(const SpeedBar& bar, double full_ms, const Area& track, Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto x_of = [&](double ms) {
    return track.low.x +
           std::max(track.width() * static_cast<float>(std::min(ms / full_ms, 1.0)), scaled(2));
  };
  const float middle = std::floor((track.low.y + track.high.y) / 2);
  list.AddRectFilled(track.low, track.high, packed(palette::well), scaled(3));
  if (bar.mean_ms.median > full_ms) {
    const float neck = track.high.x - scaled(12);
    list.AddRectFilled(track.low, {neck, track.high.y}, packed(colour));
    list.AddTriangleFilled({neck, track.low.y}, {track.high.x, middle}, {neck, track.high.y},
                           packed(colour));
    return;
  }
  list.AddRectFilled(track.low, {x_of(bar.mean_ms.median), track.high.y}, packed(colour),
                     scaled(3));
  const float low = x_of(bar.mean_ms.low);
  const float high = x_of(bar.mean_ms.high);
  if (high - low < scaled(3)) return;
  list.AddRectFilled({low, middle}, {high, middle + 1}, packed(palette::text));
  for (const float x : {low, high - 1})
    list.AddRectFilled({x, middle - scaled(3)}, {x + 1, middle + 1 + scaled(3)},
                       packed(palette::text));
}

void draw_speed_chart(const SpeedChart& chart) {
  if (chart.bars.empty()) return;
  ImGui::Spacing();
  wrapped_text(chart.title, palette::muted, Font::small);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float width = ImGui::GetContentRegionAvail().x;
  const float left = ImGui::GetCursorScreenPos().x;
  for (const SpeedBar& bar : chart.bars) {
    const Colour ink = bar.advised ? palette::active : palette::text;
    const bool is_narrow = width < scaled(450);
    text(bar.label, ink, Font::small);
    if (!is_narrow) ImGui::SameLine();
    const ImVec2 at(left, ImGui::GetCursorScreenPos().y);
    ImGui::SetCursorScreenPos(at);
    const Area track{{at.x + scaled(is_narrow ? 0 : 152), at.y},
                     {at.x + width - scaled(202), at.y + scaled(17)}};
    const float text_y = at.y + scaled(1);
    const Colour plain = &bar == chart.bars.data() ? palette::muted : palette::reserved;
    draw_speed_bar(bar, chart.full_ms, track,
                   bar.advised ? palette::active : blend(plain, palette::panel, 0.3F));
    text_at(list, {track.high.x + scaled(72), text_y}, 1,
            Label("{} ms", format_ms(bar.mean_ms.median)), ink, Font::small);
    text_at(list, {track.high.x + scaled(84), text_y}, 0, bar.difference,
            bar.advised ? palette::active : palette::muted, Font::small);
    ImGui::Dummy({width, track.height()});
    tooltip(Label("Strategy {} with flight {}. Its repeats took from {} to {} ms.",
                  name_of(bar.settings.strategy), name_of(bar.settings.flight),
                  format_ms(bar.mean_ms.low), format_ms(bar.mean_ms.high)));
  }
  wrapped_text(chart.scale_note + " Whiskers span the repeats.", palette::muted, Font::small);
}

void draw_size_advice(const BenchResult& result) {
  ImGui::Separator();
  wrapped_text(Label("How many? {}", recommended_in_words(result)), palette::text, Font::heading);
  if (!result.advice.settled) wrapped_text(rising_demand_warning(), palette::alarm, Font::small);
  wrapped_text(result.size_reason, palette::text, Font::small);
}

void draw_bench_summary(const BenchResult& result) {
  wrapped_text(result.verdict.back());
  draw_speed_chart(speed_chart(result));
  if (result.advice.peak_demand > 0) draw_size_advice(result);
}

void draw_bench_figures(const BenchResult& result) {
  // It scrolls by itself, so that the buttons stay in sight.
  ImGui::BeginChild("figures",
                    {0, std::min(ImGui::GetIO().DisplaySize.y - scaled(140), scaled(530))});
  wrapped_text(method_line(result), palette::muted, Font::small);
  draw_table("strategies", strategy_table(result));
  wrapped_text(sameness_line(result), palette::muted, Font::small);
  ImGui::Spacing();
  draw_table("sizes", size_table(result));
  ImGui::Spacing();
  for (std::size_t i = 0; i + 1 < result.verdict.size(); ++i)
    wrapped_text(result.verdict[i], palette::text, Font::small);
  ImGui::EndChild();
}

void draw_bench_result(const BenchResult& result, const BenchView& view, Ui& ui) {
  text("Should you pool?", palette::muted, Font::small);
  wrapped_text(result.answer, palette::active, Font::heading);
  wrapped_text(result.extent, palette::reserved);
  const bool has_figures = !result.strategies.empty();
  view.shows_figures&& has_figures ? draw_bench_figures(result) : draw_bench_summary(result);
  ImGui::Spacing();
  if (view.offered_size) {
    if (toggle_button(Label("Use a pool of {}", fmt::group_digits(*view.offered_size)).c_str(),
                      true, palette::active, scaled(200)))
      ui.requests.emplace_back(Navigation::confirm);
    ui.areas.apply_size_button = Area::of_last_item();
    if (fitting_in_row(240, 2) == 2) ImGui::SameLine();
  }
  if (!has_figures) return;
  if (button(view.shows_figures ? "Back to the chart###fold" : "Show all figures###fold",
             scaled(160)))
    ui.requests.emplace_back(view.shows_figures ? Navigation::left : Navigation::right);
  ImGui::SameLine();
}

}  // namespace

void draw_bench_panel(const SlicedWork& bench, const std::optional<BenchResult>& result,
                      const BenchView& view, Ui& ui) {
  const bool running = bench.running();
  begin_dialog("bench", running ? 440 : 740);
  if (running) {
    wrapped_text("Should you pool, and how many?", palette::text, Font::heading);
    wrapped_text(
        "Replaying the busiest stretch of your play under each strategy, flight mode and several "
        "pool sizes. "
        "The game waits, so as not to disturb the timings.",
        palette::muted, Font::small);
    ImGui::ProgressBar(static_cast<float>(bench.progress()), {-FLT_MIN, scaled(10)}, "");
  } else if (result) {
    draw_bench_result(*result, view, ui);
  } else {
    wrapped_text(bench.error(), palette::alarm);
  }
  if (toggle_button(running ? "Cancel" : "Close", !running && !view.offered_size, palette::active,
                    scaled(100)))
    ui.requests.emplace_back(WorldAction::toggle_bench);
  ImGui::End();
}

}  // namespace salvo
