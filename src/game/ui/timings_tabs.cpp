#include "game/ui/timings_tabs.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "game/profile/user_files.hpp"
#include "game/ui/buttons.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

/// Where columns would split their words, each row is a paragraph.
void draw_table_as_text(const TextTable& table) {
  for (const TextRow& row : std::span(table).subspan(1)) {
    std::string words;
    for (std::size_t i = 0; i < row.size(); ++i)
      words += fmt::format("{}{}{}{}", i > 0 ? " · " : "", table[0][i],
                           table[0][i].empty() ? "" : ": ", row[i]);
    ImGui::Separator();
    wrapped_text(words, palette::text, Font::small);
  }
}

/// `wraps_last` gives the last column the width that the others leave.
void draw_timings_table(const char* id, const TextTable& table, bool wraps_last) {
  const std::size_t columns = table[0].size();
  if (ImGui::GetContentRegionAvail().x < scaled(64) * static_cast<float>(columns) ||
      (wraps_last && ImGui::GetWindowWidth() < scaled(500)))
    return draw_table_as_text(table);
  if (!ImGui::BeginTable(id, static_cast<int>(columns),
                         ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_NoSavedSettings))
    return;
  for (std::size_t i = 0; i < columns; ++i) {
    float widest = 0;
    for (const TextRow& row : table) widest = std::max(widest, text_width(row[i], Font::small));
    const bool fixed = wraps_last && i + 1 < columns;
    ImGui::TableSetupColumn(
        "", fixed ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
        std::min(widest, scaled(170)) + scaled(10));
  }
  for (const TextRow& row : table) {
    ImGui::TableNextRow();
    for (const std::string& cell : row) {
      ImGui::TableNextColumn();
      wrapped_text(cell, &row == table.data() ? palette::muted : palette::text, Font::small);
    }
  }
  ImGui::EndTable();
}

void draw_sentences(const std::vector<std::string>& sentences, Colour colour) {
  for (const std::string& sentence : sentences) wrapped_text(sentence, colour, Font::small);
}

/// A line of a list, of which one is lit. Its words are never taken for an ImGui id.
bool list_line(int number, std::string_view words, bool chosen) {
  ImGui::PushID(number);
  const bool clicked = list_row("", chosen);
  ImGui::PopID();
  const Area line = Area::of_last_item();
  text_at(*ImGui::GetWindowDrawList(),
          {line.low.x + scaled(8), std::floor((line.low.y + line.high.y) / 2) - scaled(7)}, 0,
          shortened(words, line.width() - scaled(12), Font::small),
          chosen ? palette::active : palette::text, Font::small);
  return clicked;
}

void draw_slowest_tab(const RunCard& run) {
  if (!run.has_phases) {
    wrapped_text("This log times only whole frames, so it cannot tell why one was slow.",
                 palette::muted, Font::small);
  }
  draw_timings_table("slowest", run.slowest_rows, true);
}

void draw_pool_tab(const TimingsView& view, Requests& requests) {
  const PoolAdvice& pool = *view.shown().pool;
  if (pool.peak_demand == 0 && !pool.cut_off()) {
    wrapped_text("No shot needed a body, so there is no size to advise. Fire while you record.");
    draw_sentences(pool.warnings, palette::alarm);
    return;
  }
  text(pool.headline(), palette::active);
  wrapped_text(pool.reason);
  draw_sentences(pool.warnings, palette::alarm);
  // A size that is known to be too small is not one to offer.
  if (!view.offers_size || pool.is_too_low) return;
  if (button(Label("Use a pool of {}", fmt::group_digits(pool.size)).c_str())) {
    requests.emplace_back(Command(ResizePool{static_cast<std::uint32_t>(pool.size)}));
    requests.emplace_back(Navigation::back);
  }
}

void draw_other_logs(const TimingsView& view, Requests& requests) {
  const auto& logs = view.card->other_logs;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(logs.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const std::filesystem::path& log = logs[static_cast<std::size_t>(i)];
      if (list_line(i, name_of_file(log), log == view.earlier))
        requests.emplace_back(TimingsRequest{CompareWith{log}});
    }
  }
}

void draw_difference(const TimingsView& view) {
  const auto& difference = view.shown().difference;
  if (view.progress) {
    text("Reading both…", palette::muted, Font::small);
    ImGui::ProgressBar(static_cast<float>(*view.progress), {-FLT_MIN, scaled(10)}, "");
  } else if (view.earlier.empty()) {
    wrapped_text(view.card->other_logs.empty()
                     ? "There is no other recording yet. Change something and record again, or "
                       "drop a timing log here."
                     : "Pick a recording on the left, where the newest is first, or drop a timing "
                       "log here.");
  } else if (!view.card->earlier_error.empty()) {
    wrapped_text(view.card->earlier_error, palette::alarm, Font::small);
  } else if (!difference) {
    wrapped_text("That log has no run of this program, so there is nothing to compare.");
  } else {
    wrapped_text(difference->sentence);
    draw_timings_table("difference", difference->table, false);
    wrapped_text("The other is " + name_of_file(view.earlier) + ".", palette::muted, Font::small);
    draw_sentences(difference->circumstances, palette::muted);
  }
}

void draw_compare_tab(const TimingsView& view, Requests& requests) {
  if (!view.card->other_logs.empty()) {
    if (ImGui::BeginChild("logs", {std::min(scaled(240), share_of_row(2)), 0}))
      draw_other_logs(view, requests);
    ImGui::EndChild();
    ImGui::SameLine();
  }
  if (ImGui::BeginChild("difference")) draw_difference(view);
  ImGui::EndChild();
}

void draw_runs_tab(const TimingsView& view, Requests& requests) {
  wrapped_text("This log holds several programs or windows. Pick the one to show.", palette::muted,
               Font::small);
  for (std::size_t i = 0; i < view.card->runs.size(); ++i) {
    const RunCard& run = view.card->runs[i];
    if (list_line(static_cast<int>(i), Label("{} · {}", run.name, run.extent), i == view.run))
      requests.emplace_back(TimingsRequest{ShowRun{i}});
  }
}

void draw_open_tab(const TimingsView& view, Requests& requests) {
  const RunCard& run = view.shown();
  switch (view.tab) {
    case TimingsTab::changes:
      draw_sentences(run.stretch_words, palette::text);
      draw_timings_table("stretches", run.stretch_rows, false);
      break;
    case TimingsTab::slowest: draw_slowest_tab(run); break;
    case TimingsTab::pool: draw_pool_tab(view, requests); break;
    case TimingsTab::compare: draw_compare_tab(view, requests); break;
    case TimingsTab::runs: draw_runs_tab(view, requests); break;
    case TimingsTab::about:
      draw_sentences(run.notes, palette::active);
      draw_sentences(run.details, palette::text);
      wrapped_text(view.card->definitions, palette::muted, Font::small);
      break;
  }
}

Label pool_tab_title(const PoolAdvice& pool) {
  if (pool.peak_demand == 0) return Label("Pool size");
  return Label("Pool size: {}", pool.size_in_words());
}

Label tab_title(TimingsTab tab, const TimingsView& view) {
  const RunCard& run = view.shown();
  switch (tab) {
    case TimingsTab::changes: return Label("What each change did");
    case TimingsTab::slowest: return Label("Slowest frames");
    case TimingsTab::pool: return pool_tab_title(*run.pool);
    case TimingsTab::compare: return Label("Compare");
    case TimingsTab::runs: return Label("{} programs", view.card->runs.size());
    case TimingsTab::about: break;
  }
  return run.notes.empty() ? Label("Method") : Label("Method and notes ({})", run.notes.size());
}

}  // namespace

void draw_timings_tabs(const TimingsView& view, float height, Requests& requests) {
  const std::vector<TimingsTab> tabs = view.tabs();
  const int columns = fitting_in_row(150, static_cast<int>(tabs.size()));
  const float width = share_of_row(columns);
  ImGui::PushFont(font(Font::small));
  for (int place = 0; const TimingsTab tab : tabs) {
    if (place++ % columns != 0) ImGui::SameLine();
    if (toggle_button(tab_title(tab, view).c_str(), tab == view.tab, palette::text, width))
      requests.emplace_back(TimingsRequest{tab});
  }
  ImGui::PopFont();
  if (is_compact() && view.tab != TimingsTab::compare) return draw_open_tab(view, requests);
  // Each tab has an id of its own, and so keeps its own scrolling.
  if (ImGui::BeginChild(Label("tab {}", static_cast<int>(view.tab)).c_str(), {0, height}, false,
                        ImGuiWindowFlags_NoNav))
    draw_open_tab(view, requests);
  ImGui::EndChild();
}

}  // namespace salvo
