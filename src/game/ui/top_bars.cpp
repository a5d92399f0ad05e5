#include "game/ui/top_bars.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/duel_hud.hpp"
#include "game/ui/level_panels.hpp"
#include "game/ui/navigation.hpp"
#include "game/ui/overlay.hpp"

namespace salvo {
namespace {

/// Where the bars along the top go.
struct TopBars {
  Area places;
  Area scoreboard;
  Area pool;
};

Range scoreboard_widths(const Simulation& simulation) {
  if (simulation.duel() != nullptr) return duel_scoreboard_widths();
  const float width = simulation.level() != nullptr ? scoreboard_width(*simulation.level()) : 0;
  return {width, width};
}

/// In one row if they fit. Otherwise the scoreboard moves down, and then the pool's bar.
TopBars dock_top_bars(Range scoreboard, Range pool, bool pool_is_open, Dock& dock) {
  const float width = dock.room().width();
  const float places = places_bar_width();
  const float beside = width - places - dock_gap();
  const float scoreboard_room = scoreboard.low > 0 ? scoreboard.low + dock_gap() : 0;
  const auto take_right = [](Area& row, float part) {
    const Area right{{row.high.x - std::floor(std::min(part, row.width())), row.low.y}, row.high};
    row.high.x = right.low.x - dock_gap();
    return right;
  };
  Area row = dock.take_top(bar_height());
  TopBars bars{.places = row, .scoreboard = {}, .pool = {}};
  bool scoreboard_has_place = scoreboard.low == 0;
  if (pool.low <= beside) {
    bars.places.high.x = row.low.x + places;
    row.low.x += places + dock_gap();
    scoreboard_has_place = pool.low + scoreboard_room <= beside;
  } else if (pool_is_open) {
    row = dock.take_top(2 * bar_height() - scaled(4));
    pool = {width, width};
  } else {
    row = dock.take_top(bar_height());
    scoreboard_has_place = pool.low + scoreboard_room <= width;
    if (!scoreboard_has_place) pool.high = width;
  }
  bars.pool = take_right(
      row, std::min(pool.high, row.width() - (scoreboard_has_place ? scoreboard_room : 0)));
  if (!scoreboard_has_place) row = dock.take_top(bar_height());
  bars.scoreboard =
      take_right(row, row.width() < 1.5F * scoreboard.high && row.low.x == bars.places.low.x
                          ? row.width()
                          : scoreboard.high);
  return bars;
}

}  // namespace

std::optional<Area> draw_top_bars(const Simulation& simulation, const GameStatus& status,
                                  std::optional<Place> here, Ui& ui) {
  const TopBars bars =
      dock_top_bars(scoreboard_widths(simulation), pool_bar_widths(simulation, status.overlay_open),
                    status.overlay_open, ui.dock);
  draw_places_bar(bars.places, here, !here && simulation.level() == nullptr && !status.watching,
                  ui.requests);
  if (simulation.level() != nullptr) draw_scoreboard(simulation, bars.scoreboard);
  if (simulation.duel() != nullptr) draw_duel_scoreboard(simulation, status.match, bars.scoreboard);
  return draw_pool_bar(simulation, status, bars.pool, ui);
}

}  // namespace salvo
