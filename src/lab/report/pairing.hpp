#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/report/analysis.hpp"

namespace salvo {

/// A run is named after its file, and after the whole path only where that would be ambiguous.
void name_by_path_if_needed(RunLog& run, const std::string& path,
                            const std::vector<std::string>& paths);

/// A lone log of one program, started several times, holds its own baseline.
void separate_launches(std::vector<Analysis>& runs);

/// For each run, the run of the first log that it is to be set against. Null for the first log's
/// own, and for a run that has no like there. Precondition: the runs of a log stand together.
std::vector<const Analysis*> baselines_of(std::span<const Analysis> runs);

/// A sentence for each run that is compared with nothing, or with another program.
std::vector<std::string> pairing_notes(std::span<const Analysis> runs);

/// The first run of a later log in which no run has a baseline, if there is such a log.
const Analysis* first_uncompared_log(std::span<const Analysis> runs);

}  // namespace salvo
