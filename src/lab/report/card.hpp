#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lab/report/analysis.hpp"
#include "lab/report/difference.hpp"
#include "lab/report/plain_answer.hpp"
#include "lab/report/series.hpp"
#include "support/progress.hpp"

namespace salvo {

/// What the game's results card says of one run: an Analysis as words and curves, without its rows.
struct RunCard {
  explicit RunCard(const Analysis& run);

  /// All that the card shows but its graph.
  [[nodiscard]] std::string as_text() const;

  std::string name;
  std::string extent;  ///< Such as "600 frames over 10.0 s, recorded by Salvo".
  PlainAnswer answer;
  std::vector<KeyFigure> figures;
  FrameSeries series;
  std::vector<SlowFrame> slowest;
  TextTable slowest_rows;
  bool has_phases;
  std::optional<PoolAdvice> pool;
  std::vector<Stretch> stretches;  ///< Those that are listed.
  std::vector<std::string> stretch_words;
  TextTable stretch_rows;
  std::vector<std::string> notes;    ///< What the reader left out.
  std::vector<std::string> details;  ///< The machine, the build and so on.
  /// From its like in the earlier log, if one was given and has its like.
  std::optional<Difference> difference;
};

struct CardQuery {
  std::filesystem::path log;
  std::filesystem::path earlier = {};  ///< To compare it with, if not empty.
  /// Where to look for logs that it could be compared with.
  std::vector<std::filesystem::path> folders = {};
};

/// The results of one timing log. Its size does not grow with the number of frames.
struct TimingsCard {
  std::vector<RunCard> runs = {};  ///< Never empty.
  std::size_t longest_run = 0;
  std::string definitions = {};
  std::string page = {};           ///< What `salvo report [EARLIER] LOG --html` writes.
  std::string earlier_error = {};  ///< Why the earlier log could not be read, if it could not.
  std::vector<std::filesystem::path> other_logs = {};  ///< The newest first.
};

/// Throws InputError, as read_log() does, for `query.log` alone.
TimingsCard make_card(const CardQuery& query, const Progress& progress = {});

}  // namespace salvo
