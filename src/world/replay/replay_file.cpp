#include "world/replay/replay_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/replay/command_text.hpp"
#include "world/scene/materials.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/shipped.hpp"
#include "world/sim/settings_json.hpp"

namespace salvo {

namespace {

constexpr std::string_view signature = "salvo-replay";

/// 64-bit FNV-1a of everything but white space, which editors and version control may change.
std::uint64_t checksum(std::string_view text) {
  std::uint64_t sum = 0xCBF29CE484222325ULL;
  for (const unsigned char byte : text) {
    if (byte > ' ') sum = (sum ^ byte) * 0x100000001B3ULL;
  }
  return sum;
}

[[noreturn]] void damaged(const std::string& file, std::string_view why) {
  throw InputError(fmt::format("{}: the replay is damaged: {}. Use an intact copy.", file, why));
}

void check_signature(std::string_view line, const std::string& file) {
  if (take_until(line, ' ') != signature) {
    throw InputError(
        fmt::format("{}: not a replay: it does not begin with \"{}\". Make one with --save-replay.",
                    file, signature));
  }
  const auto format = parse_exactly<int>(trimmed(line));
  if (!format || *format < 1) damaged(file, "its first line has no format number");
  if (*format > replay_format) {
    throw InputError(fmt::format(
        "{}: the replay has format {}, and this Salvo reads up to {}. Use a newer Salvo.", file,
        *format, replay_format));
  }
}

/// The text before the last line, once that line has vouched for it.
std::string_view checked_body(std::string_view text, const std::string& file) {
  const std::string_view body = text.substr(0, text.rfind('\n') + 1);
  std::string_view last = trimmed(text.substr(body.size()));
  if (take_until(last, ' ') != "end") damaged(file, "it is cut short");
  if (parse_exactly<std::uint64_t>(last, 16) != checksum(body))
    damaged(file, "its checksum does not match");
  return body;
}

Replay parse_header(std::string_view line, const std::string& file) {
  try {
    const Json header = parse_shallow_json(line);
    const SettingsOverrides settings = settings_in(header.at("settings"));
    StoredAssets stored{.weapons = header.value("armoury", "")};
    // An older replay that stores none of these two takes the shipped ones.
    if (header.contains("materials"))
      stored.materials = parse_materials(header.at("materials"), "its materials");
    if (header.contains("substances")) stored.substances = header.at("substances");
    Scene scene = parse_scene(header.at("scene"), "its scene", stored);
    scene.name = header.at("name");
    const Json physics = header.value("physics", Json());

    return {.scene = scene,
            .settings = settings_for(scene, settings),
            .ticks = count_in(header, "ticks", max_ticks),
            .build = header.at("build"),
            .physics = physics.is_number_unsigned() ? physics.get<std::uint64_t>() : 0};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  } catch (const std::exception&) {
    damaged(file, "its header is incomplete or has a value out of range");
  }
}

/// False if the line is no entry, or is out of order.
bool add_entry(std::string_view line, Replay& replay) {
  const auto tick = parse_exactly<std::uint64_t>(take_until(line, ' '));
  if (!tick || *tick > replay.ticks) return false;
  if (line.starts_with("hash ")) {
    const auto hash = parse_exactly<std::uint64_t>(line.substr(5), 16);
    if (!hash || *tick <= (replay.checkpoints.empty() ? 0 : replay.checkpoints.back().tick))
      return false;
    replay.checkpoints.push_back({*tick, *hash});
    return true;
  }
  const auto command = parse_command(line);
  if (!command || (!replay.commands.empty() && *tick < replay.commands.back().tick)) return false;
  replay.commands.push_back({*tick, *command});
  return true;
}

}  // namespace

std::string to_text(const Replay& replay) {
  const Json header{{"name", replay.scene.name},
                    {"build", replay.build},
                    {"physics", replay.physics},
                    {"ticks", replay.ticks},
                    {"settings", as_json(replay.settings)},
                    {"scene", text_of(replay.scene)},
                    {"armoury", replay.scene.shipped->weapons_text},
                    {"substances", replay.scene.shipped->substances_text},
                    {"materials", replay.scene.materials.source()}};
  std::string text = fmt::format("{} {}\n{}\n", signature, replay_format,
                                 header.dump(-1, ' ', true, Json::error_handler_t::replace));
  for (const auto& [tick, command] : replay.commands)
    text += fmt::format("{} {}\n", tick, to_text(command));
  for (const auto& [tick, hash] : replay.checkpoints)
    text += fmt::format("{} hash {:016x}\n", tick, hash);
  return with_checksum(text);
}

std::string with_checksum(const std::string& lines) {
  return lines + fmt::format("end {:016x}\n", checksum(lines));
}

Replay parse_replay(std::string bytes, const std::string& file) {
  const std::string decoded = decode_text(std::move(bytes));
  const std::string_view text = trimmed(decoded);
  check_signature(text.substr(0, text.find('\n')), file);
  std::string_view body = checked_body(text, file);
  take_until(body, '\n');
  body = trimmed(body);
  Replay replay = parse_header(take_until(body, '\n'), file);
  while (!body.empty()) {
    const std::string_view line = trimmed(take_until(body, '\n'));
    if (!line.empty() && !add_entry(line, replay))
      damaged(file, fmt::format("`{}` is not a valid entry", printable(line)));
  }
  if (replay.ticks != (replay.checkpoints.empty() ? 0 : replay.checkpoints.back().tick))
    damaged(file, "its last tick has no hash");
  return replay;
}

Replay read_replay(const std::filesystem::path& path) {
  return parse_replay(read_file(path, max_replay_file_bytes, "replay"), path.string());
}

bool begins_as_replay(std::string_view text) {
  return trimmed(text).starts_with(signature);
}

bool is_replay_file(const std::filesystem::path& path) {
  if (path.extension() == ".replay") return true;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(64, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return begins_as_replay(decode_text(start));
}

}  // namespace salvo
