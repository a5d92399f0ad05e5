#include "cli/outputs.hpp"
#include "cli/report_inputs.hpp"
#include "cli/subcommands.hpp"
#include "lab/report/exports.hpp"
#include "lab/report/html_report.hpp"
#include "lab/report/summary_output.hpp"
#include "support/output_kinds.hpp"
#include "timing/recording_file.hpp"

namespace salvo {

int report(const ReportOptions& options) {
  const std::vector<Analysis> runs = read_runs(options);
  const Output page(options.html, output_kinds::report_page, if_exists(options.force));
  const Output trace(options.trace, output_kinds::trace, if_exists(options.force));
  const Output log(options.mangohud, output_kinds::mangohud_log, if_exists(options.force));
  std::vector<std::filesystem::path> inputs;
  for (const std::string& file : options.files)
    inputs.insert(inputs.end(), {file, metadata_path(file)});
  prepare_outputs(std::array{page, trace, log}, inputs);

  bool written = deliver(page, [&](const TextSink& sink) { sink(report_html(runs)); });
  written &= deliver(trace, [&](const TextSink& sink) { write_trace(runs, sink); });
  written &= deliver(log, [&](const TextSink& sink) { write_mangohud(runs[0].log, sink); });
  print(options.json ? report_json(runs) : report_text(runs));
  return std::max(gate_status(options, runs), written ? 0 : 1);
}

}  // namespace salvo
