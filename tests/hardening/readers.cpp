#include "hardening/readers.hpp"

#include <optional>
#include <stdexcept>

#include "game/profile/profile.hpp"
#include "helpers/scratch.hpp"
#include "lab/report/exports.hpp"
#include "lab/report/html_report.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/summary_output.hpp"
#include "lab/session/link_playback.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/packed_text.hpp"
#include "support/text.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/validation.hpp"

namespace salvo::test {
namespace {

template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// A large world is only read: running it would be slow, which is no fault.
void run_briefly(const Scene& scene, Settings settings, std::span<const StampedCommand> commands) {
  std::size_t bodies = 0;
  for (const BodyDef& body : scene.bodies) bodies += body.copies();
  double places = 0;
  for (const FillDef& fill : scene.fills) places += count_places(fill, scene);
  if (bodies > 300 || places > 500 || emitters_per_second(scene) * settings.rate_scale > 5000)
    return;
  settings.pool_size = std::min(settings.pool_size, 50U);
  Simulation simulation(scene, settings);
  for (const auto& [tick, command] : commands.first(std::min<std::size_t>(commands.size(), 12))) {
    simulation.apply(command);
    if (emitters_per_second(scene) * simulation.settings().rate_scale > 5000) return;
    simulation.tick();
  }
}

bool use_scene(const std::string& bytes) {
  const auto scene = unless_refused([&] { return parse_scene(decode_text(bytes), "fuzzed.toml"); });
  if (!scene) return false;
  if (!validate(*scene).empty()) throw std::logic_error("what was read does not validate");
  parse_scene(to_toml(*scene), "saved again");
  const std::array<StampedCommand, 4> volley{
      {{0, Aim{{3, 4}}}, {0, Trigger{true}}, {0, Flight::coast}, {0, Trigger{false}}}};
  run_briefly(*scene, default_settings(*scene), volley);
  return true;
}

bool use_replay(const std::string& bytes) {
  const auto read = [](const std::string& text) {
    return unless_refused([&] { return parse_replay(text, "fuzzed.replay"); });
  };
  auto replay = read(bytes);
  // With a true checksum too, or no change would get past it.
  if (!replay) replay = read(with_checksum(bytes.substr(0, bytes.rfind("\nend ")) + "\n"));
  if (!replay) return false;
  parse_replay(to_text(*replay), "saved again");
  run_briefly(replay->scene, replay->settings, replay->commands);
  return true;
}

/// As it is, and as the JSON inside one, or no change would get past the checksum.
bool use_link(const std::string& bytes) {
  auto link = unless_refused([&] { return parse_link(bytes); });
  if (!link) link = unless_refused([&] { return parse_link("#play=" + pack_text(bytes)); });
  if (!link) return false;
  const auto again = unless_refused([&] { return to_text(*link); });
  if (again) parse_link(*again);

  const auto* match = std::get_if<MatchLink>(&link->play);
  if (match == nullptr) {
    const Replay& replay = *std::get<AttemptLink>(link->play).replay;
    run_briefly(replay.scene, replay.settings, replay.commands);
    return true;
  }
  unless_refused([&] {
    LinkPlayback playback(*link, {});
    for (int tick = 0; tick < 40; ++tick) playback.step();
    return true;
  });
  return true;
}

bool use_log(const std::string& bytes) {
  auto logs = unless_refused([&] { return parse_log(bytes, "fuzzed.csv"); });
  if (!logs) return false;
  std::vector<Analysis> runs;
  for (RunLog& log : *logs) runs.emplace_back(std::move(log));
  std::string trace;
  write_trace(runs, [&](std::string_view piece) { trace += piece; });
  write_mangohud(runs[0].log, [](std::string_view) {});
  report_text(runs);
  report_html(runs);
  if (!Json::accept(report_json(runs)) || !Json::accept(trace))
    throw std::logic_error("wrote bad JSON");
  return true;
}

bool use_settings(const std::string& bytes) {
  const Scratch scratch;
  const auto open = [&] { return Profile(scratch / "settings.json", scratch / "progress.json"); };
  for (const char* name : {"settings.json", "progress.json"})
    std::ignore = scratch.write(name, bytes);
  Profile profile = open();
  const bool accepted = profile.take_notices().size() < 2;
  profile.note_recent("scene.toml");
  profile.record_win("level", {1, 1});
  if (profile.take_notices().empty() && !open().take_notices().empty())
    throw std::logic_error("cannot read back what it saved");
  return accepted;
}

}  // namespace

bool read_and_use(std::string_view reader, const std::string& bytes) {
  if (reader == "scene") return use_scene(bytes);
  if (reader == "replay") return use_replay(bytes);
  if (reader == "link") return use_link(bytes);
  if (reader == "log") return use_log(bytes);
  if (reader == "settings") return use_settings(bytes);
  throw std::invalid_argument("no such reader");
}

}  // namespace salvo::test
