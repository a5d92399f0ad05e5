#include "lab/report/card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <system_error>
#include <utility>

#include "lab/report/html_report.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/pairing.hpp"
#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

/// Adds the runs of `files[number]`.
void analyse_log(const std::vector<std::string>& files, std::size_t number,
                 std::vector<Analysis>& runs, const Progress& progress) {
  const std::string& file = files[number];
  // Reading one could wait for ever, with no way to cancel.
  if (platform::is_stream(file))
    throw InputError(fmt::format("{}: it is a pipe or a device. Save the log as a file.", file));
  for (RunLog& run : read_log(file, {}, progress.part(0, 0.75))) {
    name_by_path_if_needed(run, file, files);
    run.log_number = number;
    runs.emplace_back(std::move(run), progress.part(0.75, 1));
  }
}

std::vector<fs::path> other_logs_for(const CardQuery& query, const Progress& progress) {
  std::error_code error;
  const fs::path itself = fs::weakly_canonical(query.log, error);
  std::set<std::pair<fs::file_time_type, fs::path>, std::greater<>> found;
  for (const fs::path& folder : query.folders) {
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      progress(0);
      if (lower_case(entry->path().extension().string()) != ".csv" ||
          !entry->is_regular_file(error))
        continue;
      const fs::path path = fs::weakly_canonical(entry->path(), error);
      if (path != itself) found.emplace(entry->last_write_time(error), path);
    }
  }
  std::vector<fs::path> logs;
  logs.reserve(found.size());
  for (const auto& [time, path] : found) logs.push_back(path);
  return logs;
}

}  // namespace

RunCard::RunCard(const Analysis& run)
    : name(printable(run.log.name, 200)),
      extent(describe_extent(run.log)),
      answer(plain_answer(run)),
      figures(key_figures(run)),
      series(run),
      slowest(run.slowest),
      slowest_rows(slowest_table(run)),
      has_phases(run.has_phases),
      pool(run.pool),
      stretches(listed(run.stretches).begin(), listed(run.stretches).end()),
      stretch_words(stretch_sentences(run.log, run.stretches)),
      stretch_rows(stretch_table(run.log, run.stretches)),
      notes(run.log.notes) {
  for (const auto& [key, value] : run.log.details)
    details.push_back(fmt::format("{}: {}", printable(key), printable(value, 200)));
}

std::string RunCard::as_text() const {
  std::string text =
      fmt::format("{}\n{}\n{}: {}\n\n", answer.headline, answer.detail, name, extent);
  const auto add_lines = [&](const std::vector<std::string>& lines) {
    for (const std::string& line : lines) text += line + '\n';
  };
  for (const KeyFigure& figure : figures)
    text += fmt::format("{}: {}\n", figure.label, figure.text);
  text += '\n';
  for (const TextRow& row : slowest_rows) text += fmt::format("{}\n", fmt::join(row, "\t"));
  if (pool) {
    text += fmt::format("\n{}\n{}\n", pool->headline(), pool->reason);
    add_lines(pool->warnings);
  }
  if (!stretches.empty()) {
    text += '\n' + aligned(stretch_rows);
    add_lines(stretch_words);
  }
  if (difference) {
    text += fmt::format("\n{}\n{}", difference->sentence, aligned(difference->table));
    add_lines(difference->circumstances);
  }
  text += '\n';
  add_lines(notes);
  add_lines(details);
  return text;
}

TimingsCard make_card(const CardQuery& query, const Progress& progress) {
  TimingsCard card{.other_logs = other_logs_for(query, progress)};
  std::vector<std::string> files{query.log.string()};
  std::vector<Analysis> runs;
  double done = 0;
  if (!query.earlier.empty()) {
    files.insert(files.begin(), query.earlier.string());
    done = 0.45;
    try {
      analyse_log(files, 0, runs, progress.part(0, done));
    } catch (const InputError& error) {
      card.earlier_error = error.what();
      files.erase(files.begin());
    }
  }
  const std::size_t first = runs.size();
  analyse_log(files, files.size() - 1, runs, progress.part(done, 0.9));
  if (files.size() == 1) separate_launches(runs);

  const std::vector<const Analysis*> baselines = baselines_of(runs);
  for (std::size_t i = first; i < runs.size(); ++i) {
    progress(0.9);
    RunCard& run = card.runs.emplace_back(runs[i]);
    if (first > 0 && baselines[i] != nullptr)
      run.difference = difference_from(*baselines[i], runs[i]);
    if (runs[i].frames.frames > runs[first + card.longest_run].frames.frames)
      card.longest_run = i - first;
  }
  card.definitions = definitions_for(runs);
  card.page = report_html(runs, progress.part(0.9, 1));
  return card;
}

}  // namespace salvo
