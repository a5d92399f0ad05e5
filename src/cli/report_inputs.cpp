#include "cli/report_inputs.hpp"

#include <fmt/core.h>

#include "cli/outputs.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/other_formats.hpp"
#include "lab/report/pairing.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// The runs of every file that is a log, numbered by file.
std::vector<RunLog> read_logs(const ReportOptions& options) {
  std::vector<RunLog> runs;
  for (std::size_t i = 0; i < options.files.size(); ++i) {
    const std::string& path = options.files[i];
    try {
      for (RunLog& run : read_log(path, options.decimal_mark)) {
        for (const std::string& note : run.notes) tell(note);
        name_by_path_if_needed(run, path, options.files);
        run.log_number = i;
        runs.push_back(std::move(run));
      }
    } catch (const CompanionFile& file) {
      tell(fmt::format("skipped {}", file.what()));
    }
  }
  if (runs.empty()) throw InputError("no timing log was given. Name the log itself.");
  return runs;
}

}  // namespace

std::vector<Analysis> read_runs(const ReportOptions& options) {
  std::vector<Analysis> runs;
  for (RunLog& run : read_logs(options)) {
    if (run.name.find(options.only) != std::string::npos) runs.emplace_back(std::move(run));
  }
  if (runs.empty())
    throw InputError(
        fmt::format("--only: no run has \"{}\" in its name. Leave it out to see their names.",
                    printable(options.only)));
  if (options.files.size() == 1) separate_launches(runs);
  if (options.fail_if_slower && runs.back().log.shares_log_with(runs[0].log))
    throw InputError(
        "--fail-if-slower needs two runs or more, from different logs. Give the baseline first.");
  if (!options.mangohud.empty() && runs.size() > 1) {
    throw InputError(fmt::format(
        "--mangohud writes one run, and there are {}. Choose one with --only.", runs.size()));
  }
  for (const std::string& note : pairing_notes(runs)) tell(note);
  return runs;
}

int gate_status(const ReportOptions& options, std::span<const Analysis> runs) {
  if (!options.fail_if_slower) return 0;
  const std::vector<std::string> failures =
      slowdowns(runs, options.metric, *options.fail_if_slower);
  for (const std::string& failure : failures) tell(failure);
  if (!failures.empty()) return 1;
  if (const Analysis* run = first_uncompared_log(runs)) {
    throw InputError(fmt::format(
        "--fail-if-slower: the log with {} shares no program with the first log, so nothing in it "
        "was compared. Give logs of the same program, or keep one run of each with --only.",
        printable(run->log.name, 200)));
  }
  return 0;
}

}  // namespace salvo
