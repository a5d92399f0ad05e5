#include <fmt/core.h>

#include "cli/outputs.hpp"
#include "cli/subcommands.hpp"
#include "report/exports.hpp"
#include "report/html_report.hpp"
#include "report/log_reader.hpp"
#include "report/summary_output.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// A run is named after its file, and after the whole path only where that would be ambiguous.
void name_by_path_if_needed(RunLog& run, const std::string& path,
                            const std::vector<std::string>& paths) {
  const std::filesystem::path file = std::filesystem::path(path).filename();
  const auto same_name = [&](const std::string& other) {
    return other != path && std::filesystem::path(other).filename() == file;
  };
  if (std::any_of(paths.begin(), paths.end(), same_name))
    run.name.replace(0, file.string().size(), path);
}

std::vector<Analysis> read_runs(const ReportOptions& options) {
  std::vector<Analysis> runs;
  for (const std::string& path : options.files) {
    for (RunLog& run : read_log(path, options.decimal_mark)) {
      for (const std::string& note : run.notes) tell(note);
      name_by_path_if_needed(run, path, options.files);
      if (run.name.find(options.only) != std::string::npos) runs.emplace_back(std::move(run));
    }
  }
  if (runs.empty())
    throw InputError(
        fmt::format("--only: no run has \"{}\" in its name. Leave it out to see their names.",
                    printable(options.only)));
  if (options.fail_if_slower && runs.size() < 2)
    throw InputError("--fail-if-slower needs two runs or more. Give the baseline first.");
  if (!options.mangohud.empty() && runs.size() > 1) {
    throw InputError(fmt::format(
        "--mangohud writes one run, and there are {}. Choose one with --only.", runs.size()));
  }
  return runs;
}

}  // namespace

int report(const ReportOptions& options) {
  const std::vector<Analysis> runs = read_runs(options);
  check_paths(options.files,
              {{options.html, IfExists::replace},
               {options.trace, IfExists::replace},
               // A CSV file that is there already may be somebody's recording.
               {options.mangohud, options.force ? IfExists::replace : IfExists::refuse}});
  if (!options.html.empty()) write_file_atomically(options.html, report_html(runs));
  if (!options.trace.empty())
    write_file_atomically(options.trace, [&](const TextSink& sink) { write_trace(runs, sink); });
  if (!options.mangohud.empty())
    write_file_atomically(options.mangohud,
                          [&](const TextSink& sink) { write_mangohud(runs[0].log, sink); });
  print(options.json ? report_json(runs) : report_text(runs));

  if (!options.fail_if_slower) return 0;
  const std::vector<std::string> failures =
      slowdowns(runs, options.metric, *options.fail_if_slower);
  for (const std::string& failure : failures) tell(failure);
  return failures.empty() ? 0 : 1;
}

}  // namespace salvo
