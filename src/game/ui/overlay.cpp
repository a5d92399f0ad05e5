#include "game/ui/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/duel_pool.hpp"
#include "game/ui/graphs.hpp"
#include "game/ui/pool_controls.hpp"
#include "game/ui/pool_picture.hpp"
#include "game/ui/pool_summary.hpp"

namespace salvo {
namespace {

// Widths at UI scale 1.
constexpr float counts_width = 124;
constexpr float least_picture_width = 40;
constexpr float least_slider_width = 92;
constexpr float record_width = 66;
constexpr float more_width = 50;
constexpr float owner_width = 36;
constexpr float details_width = 310;

float roomy(float width) {
  return scaled(is_compact() ? width : 1.25F * width);
}

/// One button, which folds the overlay or opens it.
void draw_counts(const BodyPool& pool, const GameStatus& status, Ui& ui) {
  const float width = roomy(counts_width);
  ImGui::SetCursorPosY(scaled(3));
  if (blank_button("Active and Reserved", {width, bar_height() - scaled(6)}))
    ui.requests.emplace_back(WorldAction::toggle_overlay);
  tooltip(Label("Active bodies are in use by shots, and reserved ones wait in the pool. {} (Tab).",
                status.overlay_open ? "Click to fold the overlay" : "Click to open the overlay"));
  const Area area = ui.areas.counts = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto count = [&](float across, const char* name, std::uint64_t number, Colour colour) {
    const float x = area.low.x + scaled(3) + across * width;
    const Label digits = count_label(number);
    const bool is_large = status.overlay_open && text_width(digits, Font::heading) < 0.44F * width;
    text_at(list, {x, area.low.y + scaled(2)}, 0, name, colour, Font::small);
    text_at(list, {x, area.low.y + scaled(is_large ? 17 : 20)}, 0, digits, colour,
            is_large ? Font::heading : Font::small);
  };
  count(0, "Active", pool.bodies().active_count(), palette::active);
  count(0.47F, "Reserved", pool.bodies().reserved_count(), palette::reserved);
}

bool is_locked(const Simulation& simulation, const GameStatus& status) {
  return status.watching || status.in_second_pass || simulation.pool_is_fixed();
}

void draw_record_button(const RecordingStatus& recording, float width, Ui& ui) {
  if (toggle_button(recording.on ? "Stop###record" : "Record###record", recording.on,
                    palette::alarm, width))
    ui.requests.emplace_back(AppAction::toggle_recording);
  ui.areas.record_button = Area::of_last_item();
  tooltip("Time every frame until you stop, and then see what the slow ones were doing (F9).");
}

void draw_more_button(const Preferences& preferences, float width, Ui& ui) {
  if (button(preferences.shows_details ? "Less###details" : "More###details", width))
    ui.requests.emplace_back(WorldAction::toggle_details);
  ui.areas.details_button = Area::of_last_item();
  tooltip("What an empty pool does, strategies, counters, graphs, and “Should I pool?”.");
}

/// Puts the next item beside the last, or with `is_first` at the left, in the row at `top`.
void go_to_row(float top, float height, bool is_first = false) {
  if (!is_first) ImGui::SameLine(0, scaled(5));
  ImGui::SetCursorPosY(top + std::floor((bar_height() - height) / 2));
}

std::optional<Area> draw_picture(const Simulation& simulation, float width) {
  if (width < scaled(least_picture_width)) return std::nullopt;
  const ImVec2 size(width, bar_height() - scaled(12));
  go_to_row(0, size.y);
  ImGui::Dummy(size);
  const Area area = Area::of_last_item();
  if (simulation.duel() == nullptr) {
    slot_map(simulation.pool(), area);
    return area;
  }
  draw_pool_owners(simulation, area);
  return std::nullopt;
}

void draw_totals(const Simulation& simulation, const DemandMeter& demand) {
  struct Total {
    const char* name;
    std::uint64_t count;
    const char* explanation;
    bool alarming = false;
  };
  const Projectiles& shots = simulation.shots();
  const PoolCounters& pool = simulation.pool().counters();
  const std::uint64_t ended_early = shots.counters().ended_by(EndReason::recycled) +
                                    shots.counters().ended_by(EndReason::starved);
  const std::array totals{
      Total{"Shots in play", shots.live() - shots.in_bulk(),
            "Shots that have a body, or may need one. Sand and water never do."},
      Total{"With a body", shots.live() - shots.coasting(), "Live shots that Box2D is moving."},
      Total{"Coasting", shots.coasting() - shots.in_bulk(),
            "Live shots that have no body just now, since they are clear of everything."},
      Total{"In bulk", shots.in_bulk(),
            "Sand, water and other shots that need no body, since Salvo solves their contacts."},
      Total{"Demand", static_cast<std::uint64_t>(demand.now().bodies),
            "The bodies that would be active now if the pool had never run out. A lost shot counts "
            "for as long as shots like it have lasted."},
      Total{"Peak demand", demand.peak(),
            "The highest that demand has been since the last restart. A pool's size is advised "
            "from it."},
      Total{"Most active", pool.peak_active, "The most bodies that have been active at once."},
      Total{"Found empty", pool.misses, "Times that a body was wanted and none was in reserve."},
      Total{"Never fired", shots.counters().dropped,
            "Shots that were never fired, for want of a body.", true},
      Total{"Ended early", ended_early,
            "Shots that lost their body to recycling, or needed one while coasting and got none.",
            true}};

  if (!ImGui::BeginTable("totals", 2, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::PushFont(font(Font::small));
  for (const Total& total : totals) {
    ImGui::TableNextColumn();
    const Label count = count_label(total.count);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                        (ImGui::TableGetColumnIndex() == 0 ? scaled(6) : 0);
    text(total.name, palette::muted, Font::small);
    tooltip(total.explanation);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - ImGui::CalcTextSize(count.c_str()).x);
    text(count, total.alarming && total.count > 0 ? palette::alarm : palette::text, Font::small);
  }
  ImGui::PopFont();
  ImGui::EndTable();

  if (shots.flight() == Flight::bulk || shots.in_bulk() > 0) {
    text(Label("Grains: {} awake of {}", fmt::group_digits(shots.grains_awake()),
               fmt::group_digits(shots.grains().size())),
         palette::muted, Font::small);
    tooltip(
        "Bulk shots that meet other shots or a moving body. Those at rest sleep, and cost almost "
        "nothing.");
  }
  const auto& debris = simulation.debris().pool().bodies();
  if (debris.size() == 0) return;
  text(Label("Debris pool: {} active, {} reserved", debris.active_count(), debris.reserved_count()),
       palette::muted, Font::small);
  tooltip(
      "Broken things leave pieces, on bodies from a pool of their own that recycles its oldest.");
}

}  // namespace

Range pool_bar_widths(const Simulation& simulation, bool is_open) {
  const float counts = roomy(counts_width) + scaled(16);
  const float owners = simulation.duel() != nullptr ? scaled(6 * owner_width) : 0;
  if (!is_open) return {counts + 0.65F * owners, counts + owners};
  const float least =
      counts + roomy(least_slider_width) + roomy(record_width) + roomy(more_width) + scaled(15);
  return {least + 0.65F * owners, least + scaled(is_compact() ? 190 : 290)};
}

std::optional<Area> draw_pool_bar(const Simulation& simulation, const GameStatus& status,
                                  const Area& area, Ui& ui) {
  ImGui::PushFont(font(Font::small));
  begin_bar("overlay", area);
  const float row = ImGui::GetFrameHeight();
  const float gap = scaled(5);
  const float record = roomy(record_width);
  const float more = roomy(more_width);
  const float whole = ImGui::GetContentRegionAvail().x;
  const float rest = whole - roomy(counts_width) - gap;
  draw_counts(simulation.pool(), status, ui);
  const auto slider_and_record = [&](float top, float width, bool is_first) {
    go_to_row(top, row, is_first);
    ImGui::BeginDisabled(is_locked(simulation, status));
    draw_pool_slider(simulation.pool(), width, ui);
    ImGui::EndDisabled();
    go_to_row(top, row);
    draw_record_button(status.recording, record, ui);
  };

  std::optional<Area> picture;
  if (!status.overlay_open) {
    if (simulation.duel() != nullptr) draw_picture(simulation, rest);
  } else if (area.height() > bar_height()) {
    picture = draw_picture(simulation, rest - record - gap);
    go_to_row(0, row);
    draw_more_button(status.preferences, record, ui);
    slider_and_record(area.height() - bar_height(), whole - record - gap, true);
  } else {
    const float shared = rest - record - more - 3 * gap;
    const float wanted = simulation.duel() != nullptr ? scaled(6 * owner_width) : 0.45F * shared;
    float width = std::floor(std::min(wanted, shared - roomy(least_slider_width)));
    if (width < scaled(least_picture_width)) width = -gap;
    picture = draw_picture(simulation, width);
    slider_and_record(0, shared - width, false);
    go_to_row(0, row);
    draw_more_button(status.preferences, more, ui);
  }
  ImGui::End();
  ImGui::PopFont();
  return picture;
}

void draw_pool_details(const Simulation& simulation, const FrameHistory& history,
                       const GameStatus& status, Ui& ui) {
  ui.dock.begin_side("details", details_width, Dock::Side::right);
  wrapped_text_in_lines(2, pool_summary(simulation, status), palette::muted, Font::small);
  ImGui::BeginDisabled(is_locked(simulation, status));
  draw_pool_controls(simulation, ui);
  ImGui::EndDisabled();
  ImGui::PushFont(font(Font::small));
  button_rows(
      {{"Should I pool? (B)", WorldAction::toggle_bench,
        "Benchmark what you just played under every strategy, and get a pool size for it."},
       {"Parking lot (L)", WorldAction::toggle_parking_view,
        "Move the camera to where the reserved bodies really are.", status.shows_parking_lot},
       {"Save replay (F10)", WorldAction::save_replay,
        "Store everything since the last restart in one file that replays exactly."},
       {"Your files (F3)", AppAction::toggle_files, "Your scenes, recordings and replays."}},
      ui.requests);
  ImGui::PopFont();
  draw_totals(simulation, status.demand);
  occupancy_graph(history);
  frame_graph(history);
  ui.dock.end();
}

void draw_pool_caption(const Simulation& simulation, const GameStatus& status) {
  const RecordingStatus& recording = status.recording;
  if (recording.on)
    text(Label("Recording: {} frames", fmt::group_digits(recording.rows)), palette::alarm,
         Font::small);
  if (!recording.error.empty()) text(recording.error, palette::alarm, Font::small);
  if (recording.rows_lost > 0)
    text(Label("The disk fell behind: {} rows lost.", recording.rows_lost), palette::alarm,
         Font::small);
  if (!status.overlay_open) return;
  if (simulation.pool_is_fixed()) {
    text(simulation.duel() != nullptr ? "A duel's pool is part of its rules."
                                      : "This level's pool is part of its puzzle.",
         palette::reserved, Font::small);
  }
  if (const auto remark = pool_remark(simulation, status);
      remark && !status.preferences.shows_details)
    text(*remark, palette::reserved, Font::small);
}

}  // namespace salvo
