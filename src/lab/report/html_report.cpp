#include "lab/report/html_report.hpp"

#include <fmt/core.h>

#include "lab/report/charts.hpp"
#include "lab/report/pairing.hpp"
#include "lab/report/plain_answer.hpp"
#include "lab/report/svg_plot.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// Keeps the page under 5 MB. The comparison table lists every run.
constexpr std::size_t most_runs_charted = 20;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Salvo frame-time report</title>
<style>
:root { color-scheme: light dark; --page: #f4f5fa; --card: #fff; --ink: #1b1e36; --muted: #5f6584; --rule: #e1e3ee; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1022; --card: #171b36; --ink: #eef0fa; --muted: #9ba1c2; --rule: #2c3260; }
}
body { margin: 0 auto; max-width: 1100px; padding: 24px; background: var(--page); color: var(--ink);
       font: 15px/1.45 Inter, system-ui, sans-serif; }
section { margin: 20px 0; padding: 20px 28px; border-radius: 12px; background: var(--card); }
h1, h2, h3, p, figure { margin: 0; overflow-wrap: anywhere; }
h3 { margin-top: 24px; font-size: 16px; }
.muted, th, .legend { color: var(--muted); font-size: 13px; }
.tiles { display: flex; flex-wrap: wrap; gap: 8px 44px; margin-top: 14px; }
.tiles b { display: block; font-size: 26px; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 0 40px; }
svg { display: block; width: 100%; margin-top: 8px; font-size: 12px; }
svg text { fill: var(--muted); }
.grid { stroke: var(--rule); }
.line { fill: none; stroke-width: 1.6; stroke-linejoin: round; }
.legend span { display: inline-block; margin-right: 16px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
.scroll { overflow-x: auto; margin: 8px 0; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 16px 5px 0; border-bottom: 1px solid var(--rule); text-align: left; }
th { font-weight: 500; white-space: nowrap; }
.figures :is(th, td):not(:first-child) { text-align: right; }
</style></head><body>
<h1>Frame-time report</h1>
)";

std::string table_html(const TextTable& table, std::string_view css_class) {
  std::string html = fmt::format(R"(<div class="scroll"><table class="{}">)", css_class);
  for (const TextRow& row : table) {
    html += "<tr>";
    for (std::size_t i = 0; i < table[0].size(); ++i) {
      html += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td",
                          i < row.size() ? escaped(row[i]) : "");
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string tiles_html(const Analysis& run) {
  std::string html = "<div class=\"tiles\">";
  for (const KeyFigure& figure : key_figures(run)) {
    html += fmt::format(R"(<div><b>{}</b><span class="muted">{}</span></div>)", figure.text,
                        figure.label);
  }
  return html + "</div>\n";
}

std::string slowest_html(const Analysis& run) {
  return fmt::format("<h3>Slowest {}s</h3>", run.log.row_noun()) +
         table_html(slowest_table(run), "");
}

std::string stretches_html(const Analysis& run) {
  if (run.stretches.empty()) return "";
  std::string html = "<h3>Changes of pool setting</h3>";
  for (const std::string& sentence : stretch_sentences(run.log, run.stretches))
    html += fmt::format("<p>{}</p>", escaped(sentence));
  return html + table_html(stretch_table(run.log, run.stretches), "figures");
}

std::string pool_html(const Analysis& run) {
  if (!run.pool) return "";
  std::string html = fmt::format("<h3>{}</h3><p>{}</p>", run.pool->headline(), run.pool->reason);
  for (const std::string& warning : run.pool->warnings)
    html += fmt::format("<p><b>Warning:</b> {}</p>", warning);
  return html;
}

std::string run_html(const Analysis& run, const Progress& progress) {
  const RunLog& log = run.log;
  std::string html = fmt::format("<section><h2>{}</h2><p class=\"muted\">{}",
                                 escaped(printable(log.name, 200)), describe_extent(log));
  for (const auto& [key, value] : log.details)
    html += fmt::format(" · <b>{}</b> {}", escaped(printable(key)), escaped(printable(value, 200)));
  for (const std::string& note : log.notes) html += "<br>" + escaped(note);
  const PlainAnswer answer = plain_answer(run);
  html += fmt::format("</p><h3>{}</h3><p>{}</p>", answer.headline, escaped(answer.detail));
  progress(0);
  html += tiles_html(run) + series_chart(run) + stretches_html(run);
  progress(0.3);
  html += phases_chart(log);
  progress(0.7);
  return html + occupancy_chart(log) + pool_html(run) + "<div class=\"pair\">" +
         histogram_chart(run) + percentile_chart({&run, 1}, false) + "</div>" + slowest_html(run) +
         "</section>\n";
}

}  // namespace

std::string report_html(std::span<const Analysis> runs, const Progress& progress) {
  std::string html = fmt::format("{}<p class=\"muted\">{}</p>\n", page_head, definitions_for(runs));
  if (runs.size() > 1) {
    html +=
        "<section><h2>Side by side</h2><p class=\"muted\">Changes are against the same program in "
        "the first log; plus is slower.";
    for (const std::string& note : pairing_notes(runs)) html += "<br>" + escaped(note);
    html += "</p>" + table_html(comparison_table(runs), "figures") + percentile_chart(runs, true) +
            "</section>\n";
  }
  for (const Analysis& run : runs.first(std::min(runs.size(), most_runs_charted)))
    html += run_html(run, progress);
  if (runs.size() > most_runs_charted) {
    html += fmt::format(
        "<p class=\"muted\">Only the first {} runs are charted. Choose others with --only.</p>",
        most_runs_charted);
  }
  return html + "</body></html>\n";
}

}  // namespace salvo
