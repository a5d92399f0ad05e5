#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "game/ui/requests.hpp"
#include "lab/report/card.hpp"

namespace salvo {

/// All that the timings card shows.
struct TimingsView {
  std::filesystem::path log = {};
  std::optional<TimingsCard> card = {};
  std::optional<double> progress = 0;  ///< While a log is being read.
  std::string error = {};              ///< Why there is no card, once there is no progress either.
  std::size_t run = 0;
  TimingsTab tab = TimingsTab::slowest;
  std::filesystem::path earlier = {};
  std::filesystem::path report = {};  ///< Once it has been written.
  std::string trouble = {};           ///< What went wrong with the recording, if anything did.
  bool shows_details = false;         ///< The other figures, the graph and the tabs.
  bool offers_size = false;           ///< Whether the advised pool size suits the world behind.

  /// Precondition for both: there is a card.
  [[nodiscard]] const RunCard& shown() const { return card->runs.at(run); }
  /// Those that have something to show, from the left.
  [[nodiscard]] std::vector<TimingsTab> tabs() const;
};

void draw_timings_panel(const TimingsView& view, Requests& requests);

}  // namespace salvo
