#include "game/ui/timings_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/ui/timings_graph.hpp"
#include "game/ui/timings_tabs.hpp"
#include "game/ui/widgets.hpp"
#include "platform/page.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr float timings_card_width = 900;
/// Of all but the graph and the open tab, which share what the window leaves.
constexpr float timings_fixed_height = 330;

Colour colour_of_mood(PlainAnswer::Mood mood) {
  constexpr std::array colours{palette::text, rgb(0xB8F28A), palette::active, palette::alarm};
  return colours.at(static_cast<std::size_t>(mood));
}

void draw_key_figures(const RunCard& run) {
  const float width = share_of_row(static_cast<int>(run.figures.size()));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const KeyFigure& figure : run.figures) {
    if (&figure != run.figures.data()) ImGui::SameLine();
    ImGui::Dummy({width, scaled(62)});
    const Area tile = Area::of_last_item();
    list.AddRectFilled(tile.low, tile.high, packed(palette::well), scaled(5));
    const auto line = [&](float down, std::string_view words, Colour colour, Font which) {
      text_at(list, {tile.low.x + scaled(8), tile.low.y + scaled(down)}, 0,
              shortened(words, width - scaled(10), which), colour, which);
    };
    line(5, figure.plain_label, palette::text, Font::small);
    line(21, figure.text, palette::text, Font::heading);
    line(43, figure.label, palette::muted, Font::small);
    tooltip(figure.meaning);
  }
}

void draw_whereabouts(const TimingsView& view) {
  const bool reported = !view.report.empty();
  const std::string path = (reported ? view.report : view.log).string();
  ImGui::BeginGroup();
  text(reported ? "The report is saved. If no browser has opened, open this file in one:"
                : std::string_view(view.shown().extent),
       reported ? palette::active : palette::muted, Font::small);
  if (platform::page != nullptr) return ImGui::EndGroup();
  wrapped_text(printable(path, 400), reported ? palette::text : palette::muted, Font::small);
  ImGui::EndGroup();
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(path.c_str());
  tooltip("Click to copy the path.");
}

void draw_timings_results(const TimingsView& view, Requests& requests) {
  const RunCard& run = view.shown();
  wrapped_text(run.answer.headline, colour_of_mood(run.answer.mood), Font::heading);
  if (view.card->runs.size() > 1) wrapped_text(run.name, palette::muted, Font::small);
  wrapped_text(run.answer.detail);
  if (!view.trouble.empty()) wrapped_text(view.trouble, palette::alarm, Font::small);
  draw_key_figures(run);

  const float room = std::clamp(ImGui::GetIO().DisplaySize.y - scaled(timings_fixed_height),
                                scaled(240), scaled(440));
  draw_timings_graph(run, std::floor(0.45F * room));
  draw_timings_tabs(view, std::floor(0.55F * room), requests);
  ImGui::Separator();
  draw_whereabouts(view);

  if (toggle_button("Open the full report", true, palette::active, scaled(190)))
    requests.emplace_back(TimingsRequest{OpenReport{}});
  tooltip("Save a page with more charts, and open it in your browser (Enter).");
  ImGui::SameLine();
  if (ImGui::Button("Copy as text", {scaled(130), 0}))
    requests.emplace_back(TimingsRequest{CopyTimings{}});
  tooltip("Put this card's words and figures on the clipboard (Ctrl+C).");
  if (platform::page != nullptr) {
    ImGui::SameLine();
    if (ImGui::Button("Download", {scaled(110), 0})) requests.emplace_back(DownloadFile{view.log});
    tooltip("Save the recording, and its description beside it (Ctrl+S).");
  }
  ImGui::SameLine();
  ImGui::SameLine(0, std::max(ImGui::GetContentRegionAvail().x - scaled(100 - 8), scaled(8)));
}

}  // namespace

std::vector<TimingsTab> TimingsView::tabs() const {
  std::vector<TimingsTab> all;
  if (!shown().stretches.empty()) all.push_back(TimingsTab::changes);
  all.push_back(TimingsTab::slowest);
  if (shown().pool) all.push_back(TimingsTab::pool);
  all.push_back(TimingsTab::compare);
  if (card->runs.size() > 1) all.push_back(TimingsTab::runs);
  all.push_back(TimingsTab::about);
  return all;
}

void draw_timings_panel(const TimingsView& view, Requests& requests) {
  const float screen_width = ImGui::GetIO().DisplaySize.x;
  if (view.card) {
    begin_dialog("timings", timings_card_width, screen_width);
    draw_timings_results(view, requests);
  } else if (view.progress) {
    begin_dialog("reading timings", 460, screen_width);
    text("Reading the timings…", palette::text, Font::heading);
    ImGui::ProgressBar(static_cast<float>(*view.progress), {-FLT_MIN, scaled(10)}, "");
  } else {
    begin_dialog("no timings", 560, screen_width);
    text("There are no timings to show.", palette::alarm, Font::heading);
    wrapped_text(view.error);
  }
  if (ImGui::Button(view.card || !view.progress ? "Close" : "Cancel", {scaled(100), 0}))
    requests.emplace_back(Navigation::back);
  ImGui::End();
}

}  // namespace salvo
