#include "game/ui/timings_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/ui/buttons.hpp"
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

/// The rate, the typical frame and the slow one.
bool is_among_first_three(const KeyFigure& figure) {
  const std::string_view label = figure.label;
  return label == "mean FPS" || label == "p50 ms" || label == "p99 ms";
}

void draw_key_figures(const RunCard& run, bool shows_all) {
  const int columns = fitting_in_row(96, shows_all ? static_cast<int>(run.figures.size()) : 3);
  const float width = share_of_row(columns);
  int place = 0;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const KeyFigure& figure : run.figures) {
    if (!shows_all && !is_among_first_three(figure)) continue;
    if (place++ % columns != 0) ImGui::SameLine();
    ImGui::Dummy({width, scaled(62)});
    const Area tile = Area::of_last_item();
    list.AddRectFilled(tile.low, tile.high, packed(palette::well), scaled(5));
    const auto line = [&](float down, std::string_view words, Colour colour, Font which) {
      text_at(list, {tile.low.x + scaled(6), tile.low.y + scaled(down)}, 0,
              shortened(words, width - scaled(7), which), colour, which);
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
  wrapped_text(reported ? "The report is saved. If no browser has opened, open this file in one:"
                        : std::string_view(view.shown().extent),
               reported ? palette::active : palette::muted, Font::small);
  if (platform::page != nullptr) return ImGui::EndGroup();
  wrapped_text(printable(path, 400), reported ? palette::text : palette::muted, Font::small);
  ImGui::EndGroup();
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(path.c_str());
  tooltip("Click to copy the path.");
}

void draw_timings_buttons(const TimingsView& view, Requests& requests) {
  const bool all = view.shows_details;
  button_rows({{all ? "Less###details" : "Details###details", TimingsRequest{ToggleDetails{}},
                "The graph, the slowest frames, what each change did, and a size for the pool."},
               {"Full report", TimingsRequest{OpenReport{}},
                "Save a page with more charts, and open it in your browser (Enter).", false, all},
               {"Copy as text", TimingsRequest{CopyTimings{}},
                "Put this card's words and figures on the clipboard (Ctrl+C).", false, all},
               {"Download", DownloadFile{view.log},
                "Save the recording, and its description beside it (Ctrl+S).", false,
                platform::page != nullptr},
               {"Close (Esc)", Navigation::back, nullptr, true}},
              requests);
}

void draw_timings_results(const TimingsView& view, Requests& requests) {
  const RunCard& run = view.shown();
  // A card that scrolls would hide the way out at its end.
  const bool has_buttons_first = view.shows_details && is_compact();
  if (has_buttons_first) draw_timings_buttons(view, requests);
  wrapped_text(run.answer.headline, colour_of_mood(run.answer.mood), Font::heading);
  if (view.card->runs.size() > 1) wrapped_text(run.name, palette::muted, Font::small);
  wrapped_text(run.answer.detail);
  if (!view.trouble.empty()) wrapped_text(view.trouble, palette::alarm, Font::small);
  draw_key_figures(run, view.shows_details);
  if (view.shows_details) {
    const float room = std::clamp(ImGui::GetIO().DisplaySize.y - scaled(timings_fixed_height),
                                  scaled(240), scaled(440));
    draw_timings_graph(run, std::floor(0.45F * room));
    draw_timings_tabs(view, std::floor(0.55F * room), requests);
    ImGui::Separator();
  }
  draw_whereabouts(view);
  if (!has_buttons_first) draw_timings_buttons(view, requests);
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
  if (view.card) {
    begin_dialog("timings", view.shows_details ? timings_card_width : 560);
    draw_timings_results(view, requests);
    ImGui::End();
    return;
  }
  if (view.progress) {
    begin_dialog("reading timings", 460);
    text("Reading the timings…", palette::text, Font::heading);
    ImGui::ProgressBar(static_cast<float>(*view.progress), {-FLT_MIN, scaled(10)}, "");
  } else {
    begin_dialog("no timings", 560);
    wrapped_text("There are no timings to show.", palette::alarm, Font::heading);
    wrapped_text(view.error);
  }
  if (button(view.progress ? "Cancel" : "Close", scaled(100)))
    requests.emplace_back(Navigation::back);
  ImGui::End();
}

}  // namespace salvo
