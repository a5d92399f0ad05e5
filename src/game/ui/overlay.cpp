#include "game/ui/overlay.hpp"

#include "game/ui/duel_pool.hpp"
#include "game/ui/graphs.hpp"
#include "game/ui/imgui_versions.hpp"
#include "game/ui/pool_controls.hpp"
#include "game/ui/pool_summary.hpp"

namespace salvo {
namespace {

void big_count(const char* name, std::uint64_t count, Colour colour, std::string_view explanation) {
  ImGui::BeginGroup();
  text(name, colour, Font::small);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(7));
  text(count_label(count), colour, Font::huge);
  ImGui::EndGroup();
  tooltip(explanation);
}

void draw_counts(const BodyPool& pool, bool open, Ui& ui) {
  const ImVec2 start = ImGui::GetCursorPos();
  big_count("ACTIVE", pool.bodies().active_count(), palette::active,
            "Pooled bodies that a shot is using.");
  ui.areas.counts = Area::of_last_item();
  ImGui::SameLine(scaled(154));
  big_count("RESERVED", pool.bodies().reserved_count(), palette::reserved,
            "Pooled bodies that are parked, waiting for a shot.");
  ui.areas.counts.high = ImGui::GetItemRectMax();

  const ImVec2 resume = ImGui::GetCursorPos();
  ImGui::SetCursorPos({imgui::content_right() - scaled(18), start.y - scaled(3)});
  ImGui::PushFont(font(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(2), scaled(2)});
  if (ImGui::ArrowButton("fold", open ? ImGuiDir_Up : ImGuiDir_Down))
    ui.requests.emplace_back(WorldAction::toggle_overlay);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  tooltip(open ? "Fold the overlay down to its counts (Tab)." : "Open the overlay (Tab).");
  ImGui::SetCursorPos(resume);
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

void draw_recording_trouble(const RecordingStatus& recording) {
  if (!recording.error.empty()) wrapped_text(recording.error, palette::alarm, Font::small);
  if (recording.rows_lost > 0) {
    wrapped_text(Label("The disk fell behind: {} rows lost.", recording.rows_lost), palette::alarm,
                 Font::small);
  }
}

void draw_main_buttons(const GameStatus& status, Ui& ui) {
  ImGui::PushFont(font(Font::small));
  const float width = share_of_row(2);
  const bool recording = status.recording.on;
  if (toggle_button(recording ? "Stop (F9)###record" : "Record (F9)###record", recording,
                    palette::alarm, width)) {
    ui.requests.emplace_back(AppAction::toggle_recording);
  }
  ui.areas.record_button = Area::of_last_item();
  tooltip("Time every frame until you stop, and then see what the slow ones were doing.");
  ImGui::SameLine();
  if (ImGui::Button("Should I pool? (B)", {width, 0}))
    ui.requests.emplace_back(WorldAction::toggle_bench);
  tooltip("Benchmark what you just played under every strategy, and get a pool size for it.");
  if (ImGui::Button("Your files", {width, 0})) ui.requests.emplace_back(AppAction::toggle_files);
  ui.areas.files_button = Area::of_last_item();
  tooltip("Your scenes, recordings and replays (F3).");
  ImGui::SameLine();
  if (ImGui::Button(status.preferences.shows_details ? "Less###details" : "More###details",
                    {width, 0}))
    ui.requests.emplace_back(WorldAction::toggle_details);
  ui.areas.details_button = Area::of_last_item();
  tooltip("Strategies, flight modes, counters, graphs and saving a replay.");
  ImGui::PopFont();
}

void draw_details(const Simulation& simulation, const FrameHistory& history,
                  const DemandMeter& demand, bool is_locked, Ui& ui) {
  ImGui::Separator();
  ImGui::BeginDisabled(is_locked);
  draw_further_pool_controls(simulation, ui);
  ImGui::EndDisabled();
  draw_totals(simulation, demand);
  occupancy_graph(history);
  frame_graph(history);
  ImGui::PushFont(font(Font::small));
  if (ImGui::Button("Save replay (F10)", {-FLT_MIN, 0}))
    ui.requests.emplace_back(WorldAction::save_replay);
  tooltip("Store everything since the last restart in one file that replays exactly.");
  ImGui::PopFont();
}

}  // namespace

float draw_overlay(const Simulation& simulation, const FrameHistory& history,
                   const GameStatus& status, Ui& ui) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = scaled(overlay_width - 2 * overlay_margin);
  const float margin = scaled(overlay_margin);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - 2 * margin, 1.0F)});
  begin_panel("overlay", {screen.x - margin - width, margin}, {0, 0});
  draw_counts(simulation.pool(), status.overlay_open, ui);
  if (simulation.duel() != nullptr) draw_pool_owners(simulation, status);
  if (!status.overlay_open) return end_panel();

  wrapped_text_in_lines(2, pool_summary(simulation, status), palette::muted, Font::small);
  if (simulation.pool_is_fixed())
    text(simulation.duel() != nullptr ? "A duel's pool is part of its rules."
                                      : "This level's pool is part of its puzzle.",
         palette::reserved, Font::small);
  const bool is_locked = status.watching || status.in_second_pass || simulation.pool_is_fixed();
  ImGui::BeginDisabled(is_locked);
  draw_pool_controls(simulation, ui);
  ImGui::EndDisabled();
  slot_map(simulation.pool());
  draw_main_buttons(status, ui);
  draw_recording_trouble(status.recording);
  if (status.preferences.shows_details)
    draw_details(simulation, history, status.demand, is_locked, ui);
  return end_panel();
}

}  // namespace salvo
