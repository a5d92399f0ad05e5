#include "lab/report/pairing.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "support/text.hpp"

namespace salvo {
namespace {

using RunsOfALog = std::vector<const Analysis*>;

/// Each log's runs have the one with the most frames first, so that where nothing else tells a
/// program's swap chains apart, the main one meets the main one.
std::vector<RunsOfALog> by_log(std::span<const Analysis> runs) {
  std::vector<RunsOfALog> logs;
  for (const Analysis& run : runs) {
    if (logs.empty() || !run.log.shares_log_with(logs.back()[0]->log)) logs.emplace_back();
    logs.back().push_back(&run);
  }
  for (RunsOfALog& log : logs) {
    std::stable_sort(log.begin(), log.end(), [](const Analysis* a, const Analysis* b) {
      return std::pair(b->frames.frames, a->frames.frame_ms.p50) <
             std::pair(a->frames.frames, b->frames.frame_ms.p50);
    });
  }
  return logs;
}

bool is_same_program(const Presenter& a, const Presenter& b) {
  return lower_case(a.application) == lower_case(b.application);
}

/// From 0, for different programs, to `closest_likeness`. Ids and addresses usually change when a
/// program starts again, so they only break ties.
constexpr int closest_likeness = 4;
int likeness(const Presenter& a, const Presenter& b) {
  if (!is_same_program(a, b)) return 0;
  return 1 + (a.process == b.process ? 1 : 0) + (a.swap_chain == b.swap_chain ? 2 : 0);
}

}  // namespace

void name_by_path_if_needed(RunLog& run, const std::string& path,
                            const std::vector<std::string>& paths) {
  const std::filesystem::path file = std::filesystem::path(path).filename();
  const auto same_name = [&](const std::string& other) {
    return other != path && std::filesystem::path(other).filename() == file;
  };
  if (std::any_of(paths.begin(), paths.end(), same_name))
    run.name.replace(0, file.string().size(), path);
}

void separate_launches(std::vector<Analysis>& runs) {
  std::set<std::string> applications;
  std::set<std::string> processes;
  for (const Analysis& run : runs) {
    applications.insert(run.log.presenter.application);
    processes.insert(run.log.presenter.process);
  }
  if (applications.size() > 1 || processes.size() < runs.size()) return;
  for (Analysis& run : runs) run.log.log_number.reset();
}

std::vector<const Analysis*> baselines_of(std::span<const Analysis> runs) {
  std::vector<const Analysis*> baselines(runs.size());
  const std::vector<RunsOfALog> logs = by_log(runs);
  for (std::size_t i = 1; i < logs.size(); ++i) {
    RunsOfALog unpaired = logs[0];
    // Two logs of one run each were given in order to be compared, whatever their programs' names.
    const int least = unpaired.size() == 1 && logs[i].size() == 1 ? 0 : 1;
    for (int wanted = closest_likeness; wanted >= least; --wanted) {
      for (const Analysis* run : logs[i]) {
        const Analysis*& baseline = baselines[run - runs.data()];
        if (baseline != nullptr) continue;
        const auto like = std::find_if(unpaired.begin(), unpaired.end(), [&](const Analysis* old) {
          return likeness(run->log.presenter, old->log.presenter) == wanted;
        });
        if (like == unpaired.end()) continue;
        baseline = *like;
        unpaired.erase(like);
      }
    }
  }
  return baselines;
}

std::vector<std::string> pairing_notes(std::span<const Analysis> runs) {
  const std::vector<const Analysis*> baselines = baselines_of(runs);
  const std::vector<RunsOfALog> logs = by_log(runs);
  const auto name = [](const Analysis* run) { return printable(run->log.name, 200); };
  std::vector<std::string> notes;
  for (std::size_t i = 1; i < logs.size(); ++i) {
    RunsOfALog unpaired = logs[0];
    for (const Analysis* run : logs[i]) {
      const Analysis* baseline = baselines[run - runs.data()];
      std::erase(unpaired, baseline);
      if (baseline == nullptr) {
        notes.push_back(name(run) + " has no match in the first log, and is not compared");
      } else if (run->log.tool == baseline->log.tool &&
                 !is_same_program(run->log.presenter, baseline->log.presenter)) {
        notes.push_back(
            fmt::format("{} is compared with another program: {}", name(run), name(baseline)));
      }
    }
    for (const Analysis* run : unpaired) {
      notes.push_back(
          fmt::format("{} has no match in log {}, and is not compared", name(run), i + 1));
    }
  }
  return notes;
}

const Analysis* first_uncompared_log(std::span<const Analysis> runs) {
  const std::vector<const Analysis*> baselines = baselines_of(runs);
  const std::vector<RunsOfALog> logs = by_log(runs);
  const auto is_paired = [&](const Analysis* run) {
    return baselines[run - runs.data()] != nullptr;
  };
  for (std::size_t i = 1; i < logs.size(); ++i) {
    if (std::none_of(logs[i].begin(), logs[i].end(), is_paired)) return logs[i][0];
  }
  return nullptr;
}

}  // namespace salvo
