#pragma once

#include <filesystem>
#include <optional>

#include "lab/report/number_style.hpp"
#include "lab/report/run_log.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace salvo {

inline constexpr std::size_t max_log_file_bytes = 2048 * megabyte;
inline constexpr std::size_t max_log_rows = 10'000'000;
inline constexpr std::size_t max_runs_in_a_log = 256;

/// Reads a Salvo, MangoHud or PresentMon log, also after a spreadsheet has saved it. Throws
/// InputError, naming the file, line and cause, where it would otherwise have to guess, and
/// CompanionFile for a summary or the like. `mark`
/// settles a file whose decimal mark cannot be told.
std::vector<RunLog> parse_log(std::string bytes, const std::string& file,
                              std::optional<DecimalMark> mark = {}, const Progress& progress = {});

/// As parse_log(), adding the details from the JSON file beside a recording if that is readable.
std::vector<RunLog> read_log(const std::filesystem::path& path,
                             std::optional<DecimalMark> mark = {}, const Progress& progress = {});

}  // namespace salvo
