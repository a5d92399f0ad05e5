#include "lab/session/summary.hpp"

#include <fmt/core.h>

#include "lab/frames/statistics_json.hpp"
#include "support/text.hpp"
#include "world/sim/settings_json.hpp"

namespace salvo {
namespace {

std::string timing_line(std::string_view label, const Percentiles& ms) {
  return fmt::format("  {:<7}p50 {:.3f} ms, p99 {:.3f} ms, max {:.3f} ms\n", label, ms.p50, ms.p99,
                     ms.max);
}

}  // namespace

DuelResult result_of(const Duel& duel, const Cannon& cannon) {
  DuelResult result{duel.turns().size(),
                    duel.phase() == Duel::Phase::over,
                    duel.winner(),
                    {duel.tank(0).health(), duel.tank(1).health()},
                    {}};
  if (const auto& finish = duel.finish())
    result.decided_by = finish->weapon ? cannon.weapons()[*finish->weapon].name
                                       : std::string(name_of(finish->harm));
  return result;
}

std::string to_json(const Summary& summary) {
  Json ended;
  for (std::size_t i = 0; i < names<EndReason>.size(); ++i) {
    ended[std::string(names<EndReason>.at(i))] = summary.shots.ended.at(i);
  }
  const PoolCounters& pool = summary.pool;
  Json json{{"scene", summary.scene},
            {"settings", as_json(summary.settings)},
            {"ticks", summary.ticks},
            {"fired", summary.shots.fired},
            {"dropped", summary.shots.dropped},
            {"live", summary.live},
            {"coasting", summary.coasting},
            {"in_bulk", summary.in_bulk},
            {"grains_awake", summary.grains_awake},
            {"live_mean", rounded(summary.live_mean)},
            {"ended", ended},
            {"pool",
             {{"size", summary.active + summary.reserved},
              {"active", summary.active},
              {"reserved", summary.reserved},
              {"peak_active", pool.peak_active},
              {"misses", pool.misses},
              {"grown", pool.grown},
              {"recycled", pool.recycled},
              {"acquired", pool.acquired},
              {"released", pool.released},
              {"created", pool.created},
              {"destroyed", pool.destroyed}}},
            {"tick_ms", as_json(summary.tick_ms)}};
  if (summary.frame_ms) json["frame_ms"] = as_json(*summary.frame_ms);
  json["allocations"] = summary.allocations;
  for (std::size_t i = 0; i < summary.over_budget.size(); ++i)
    json["over_budget"][std::string(names<Overload>.at(i))] = summary.over_budget.at(i);
  json["state_hash"] = fmt::format("{:016x}", summary.state_hash);
  if (const auto& level = summary.level) {
    json.update({{"outcome", name_of(level->outcome)},
                 {"score", level->score},
                 {"stars", level->stars},
                 {"targets_left", level->targets_left}});
  }
  if (const auto& duel = summary.duel) {
    json.update({{"turns", duel->turns},
                 {"winner", duel->winner ? Json(*duel->winner) : Json()},
                 {"health", duel->health},
                 {"decided_by", duel->decided_by.empty() ? Json() : Json(duel->decided_by)}});
  }
  if (const auto& replay = summary.replay) {
    json["replay"] = {{"judged", replay->is_judged()},
                      {"matched_through", replay->matched_through},
                      {"diverged_at", replay->diverged_at ? Json(*replay->diverged_at) : Json()}};
  }
  return to_json_text(json);
}

std::string to_text(const Summary& summary) {
  const Settings& settings = summary.settings;
  std::string text =
      fmt::format("{}: {} ticks, strategy {}, flight {}, overflow {}, seed {}\n",
                  printable(summary.scene), with_commas(summary.ticks), name_of(settings.strategy),
                  name_of(settings.flight), name_of(settings.overflow), settings.seed);
  text += fmt::format("  shots  {} fired, {} dropped, {} live (mean {:.1f})\n  ended ",
                      with_commas(summary.shots.fired), with_commas(summary.shots.dropped),
                      with_commas(summary.live), summary.live_mean);
  for (std::size_t i = 0; i < names<EndReason>.size(); ++i) {
    text += fmt::format("{} {} {}", i == 0 ? "" : ",", with_commas(summary.shots.ended.at(i)),
                        names<EndReason>.at(i));
  }
  text += fmt::format("\n  pool   {} active + {} reserved, peak {} active, {} misses\n",
                      with_commas(summary.active), with_commas(summary.reserved),
                      with_commas(summary.pool.peak_active), with_commas(summary.pool.misses));
  if (summary.in_bulk > 0) {
    text += fmt::format("  bulk   {} shots with no body, {} grains awake\n",
                        with_commas(summary.in_bulk), with_commas(summary.grains_awake));
  }
  if (const auto& level = summary.level) {
    text +=
        fmt::format("  level  {}, score {}, {} stars, {} targets left\n", name_of(level->outcome),
                    with_commas(level->score), level->stars, level->targets_left);
  }
  if (const auto& duel = summary.duel) {
    const std::string outcome =
        duel->winner ? fmt::format("won by the {} player", duel->winner == 0 ? "first" : "second")
                     : std::string(duel->is_over ? "drawn" : "under way");
    text += fmt::format("  duel   {} after {}, health {} and {}\n", outcome,
                        counted(duel->turns, "turn"), duel->health[0], duel->health[1]);
  }
  for (std::size_t i = 0; i < summary.over_budget.size(); ++i) {
    if (summary.over_budget.at(i) == 0) continue;
    text += fmt::format("  budget {} ticks had too many {}\n",
                        with_commas(summary.over_budget.at(i)), names<Overload>.at(i));
  }
  text += timing_line("tick", summary.tick_ms);
  if (summary.frame_ms) text += timing_line("frame", *summary.frame_ms);
  return text + fmt::format("  heap   {} allocations during ticks\n  hash   {:016x}\n",
                            with_commas(summary.allocations), summary.state_hash);
}

}  // namespace salvo
