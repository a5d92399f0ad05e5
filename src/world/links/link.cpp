#include "world/links/link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/packed_text.hpp"
#include "support/text.hpp"
#include "world/replay/command_text.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/sim/settings_json.hpp"

namespace salvo {
namespace {

constexpr std::string_view link_mark = "#play=";
/// Stands for the page in a link from the desktop game, which knows of none.
constexpr std::string_view no_site = "salvo";
constexpr std::size_t max_site_characters = 200;
constexpr std::size_t max_unpacked_bytes = 2 * megabyte;

// ---- Writing ----

Json json_of(const Turn& turn) {
  Json numbers =
      Json::array({turn.weapon, turn.aim_cm[0], turn.aim_cm[1], turn.fired_at, turn.check});
  for (const Turn::Press& press : turn.presses) {
    numbers.push_back(press.at);
    numbers.push_back(press.direction * static_cast<int>(press.steps));
  }
  return numbers;
}

Json json_of(const MatchLink& match) {
  Json turns = Json::array();
  for (const Turn& turn : match.turns) turns.push_back(json_of(turn));
  Json json{{"physics", match.physics},
            {"seed", match.seed},
            {"names", {fit_name(match.names[0]), fit_name(match.names[1])}},
            {"turns", turns}};
  if (!match.begun.empty()) json["begun"] = json_of(Turn::of_drive(match.begun));
  return json;
}

/// The mouse aims in every frame. An aim matters only if the cannon may fire before the next.
std::vector<bool> commands_that_matter(std::span<const StampedCommand> commands) {
  std::vector<bool> matters(commands.size(), true);
  const std::size_t none = commands.size();
  std::size_t unused_aim = none;
  bool is_trigger_down = false;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (const auto* trigger = std::get_if<Trigger>(&commands[i].command)) {
      is_trigger_down = trigger->down;
      if (is_trigger_down) unused_aim = none;
    } else if (std::holds_alternative<Aim>(commands[i].command)) {
      if (unused_aim != none) matters[unused_aim] = false;
      unused_aim = is_trigger_down ? none : i;
    }
  }
  return matters;
}

Json json_of(const AttemptLink& attempt) {
  const Replay& replay = *attempt.replay;
  if (replay.ticks > max_attempt_ticks)
    throw InputError(
        "This attempt is longer than the 20 minutes that a link may hold. F10 saves it as a "
        "replay.");
  const std::vector<bool> matters = commands_that_matter(replay.commands);
  Json commands = Json::array();
  for (std::size_t i = 0; i < replay.commands.size(); ++i) {
    if (matters[i])
      commands.push_back({replay.commands[i].tick, to_text(replay.commands[i].command)});
  }
  return {
      {"physics", physics_number},
      {"name", fit_name(attempt.name)},
      attempt.level.empty() ? Json{"scene", text_of(replay.scene)} : Json{"level", attempt.level},
      {"settings", as_json(replay.settings)},
      {"ticks", replay.ticks},
      {"check", replay.checkpoints.back().hash},
      {"commands", commands}};
}

// ---- Reading ----

[[noreturn]] void refuse_by_rule(std::string_view why) {
  throw InputError(fmt::format("The link breaks the rules: {}.", why));
}

/// Throws unless it is a whole number in the range.
template <class Whole>
Whole whole_in(const Json& number, std::int64_t low, std::int64_t high) {
  if (!number.is_number_integer() || number.get<double>() < static_cast<double>(low) ||
      number.get<double>() > static_cast<double>(high))
    throw std::out_of_range("number");
  return static_cast<Whole>(number.get<std::int64_t>());
}

Turn turn_in(const Json& numbers, std::size_t number) {
  const auto steps_at = [&](std::size_t index) {
    const auto steps = whole_in<std::uint32_t>(numbers.at(index), 0, UINT32_MAX);
    if (steps > Turn::most_steps) refuse_by_rule(fmt::format("turn {} is too long", number));
    return steps;
  };
  const auto aim_at = [&](std::size_t index) {
    return whole_in<std::int32_t>(numbers.at(index), -Turn::farthest_aim_cm, Turn::farthest_aim_cm);
  };
  Turn turn;
  turn.weapon = whole_in<std::uint8_t>(numbers.at(0), 0, UINT8_MAX);
  turn.aim_cm = {aim_at(1), aim_at(2)};
  turn.fired_at = steps_at(3);
  turn.check = whole_in<std::uint32_t>(numbers.at(4), 0, UINT32_MAX);

  std::uint32_t driven = 0;
  std::uint32_t free_from = 0;
  for (std::size_t i = 5; i < numbers.size(); i += 2) {
    const int steps = whole_in<int>(numbers.at(i + 1), -1'000'000, 1'000'000);
    const Turn::Press& press = turn.presses.emplace_back(
        Turn::Press{steps_at(i), steps < 0 ? -1 : 1, static_cast<std::uint32_t>(std::abs(steps))});
    driven += press.steps;
    if (driven > Turn::fuel_steps)
      refuse_by_rule(fmt::format("turn {} drives further than its fuel allows", number));
    if (steps == 0 || press.at < free_from || press.at + press.steps > turn.fired_at)
      refuse_by_rule(fmt::format("the moves of turn {} are out of order", number));
    free_from = press.at + press.steps;
  }
  return turn;
}

MatchLink match_in(const Json& json, std::uint64_t physics) {
  MatchLink match;
  match.physics = physics;
  match.seed = count_in(json, "seed", UINT64_MAX);
  for (std::size_t player = 0; player < match.names.size(); ++player)
    match.names.at(player) = fit_name(json.at("names").at(player).get<std::string>());
  const auto& turns = json.at("turns").get_ref<const Json::array_t&>();
  if (turns.size() > max_link_turns)
    refuse_by_rule(fmt::format("no match has over {} turns", max_link_turns));
  for (const Json& numbers : turns) match.turns.push_back(turn_in(numbers, match.turns.size() + 1));
  if (json.contains("begun")) match.begun = turn_in(json.at("begun"), turns.size() + 1).presses;
  return match;
}

Scene level_in(const Json& json) {
  if (!json.contains("level")) return parse_scene(json.at("scene"), "The link's level");
  const auto id = json.at("level").get<std::string>();
  for (const std::filesystem::path& path : shipped_levels()) {
    if (path.stem().string() == id) return read_scene(path);
  }
  throw InputError(fmt::format("The link is for the level \"{}\", which this Salvo does not have.",
                               printable(id)));
}

AttemptLink attempt_in(const Json& json) {
  const auto replay = std::make_shared<Replay>();
  replay->scene = level_in(json);
  if (!replay->scene.level) refuse_by_rule("its scene is not a level");
  replay->settings = settings_for(replay->scene, settings_in(json.at("settings")));
  if (replay->settings.rate_scale != 1 ||
      (replay->scene.has_fixed_pool() && replay->settings != default_settings(replay->scene)))
    refuse_by_rule("it was played with other settings than the level's");
  replay->ticks = whole_in<std::uint64_t>(json.at("ticks"), 1, max_attempt_ticks);
  replay->checkpoint_last_tick(count_in(json, "check", UINT64_MAX));

  std::int64_t tick = 0;
  for (const Json& entry : json.at("commands").get_ref<const Json::array_t&>()) {
    tick = whole_in<std::int64_t>(entry.at(0), tick, static_cast<std::int64_t>(replay->ticks));
    replay->commands.push_back(
        {static_cast<std::uint64_t>(tick), parse_command(entry.at(1).get<std::string>()).value()});
  }
  return {fit_name(json.at("name").get<std::string>()), json.value("level", ""), replay};
}

/// The last word of a text, if it is the address of a page.
std::string site_in(std::string_view before) {
  const std::string_view site = before.substr(before.find_last_of(" \t\n\r<(\"'") + 1);
  const bool is_plain =
      std::ranges::all_of(site, [](char letter) { return letter > ' ' && letter < 127; });
  const bool is_page = site.starts_with("https://") || site.starts_with("http://");
  return std::string(is_page && is_plain && site.size() <= max_site_characters ? site : "");
}

enum class Origin : std::uint8_t { sent, saved };

PlayLink link_in(std::string_view text, Origin origin) {
  const std::size_t mark = text.find(link_mark);
  if (mark == std::string_view::npos)
    throw InputError("That is not a link to a duel or to an attempt at a level.");
  if (text.size() - mark > max_link_characters + max_link_characters / 10) {
    throw InputError(fmt::format("The link is too long: it may have {} characters.",
                                 with_commas(max_link_characters)));
  }
  // Mail breaks long lines, and quotes them.
  std::string packed(text.substr(mark + link_mark.size()));
  std::erase_if(packed, [](char letter) {
    return std::string_view(" \t\r\n>").find(letter) != std::string_view::npos;
  });
  const auto plain = unpack_text(packed, max_unpacked_bytes);
  if (!plain) throw InputError("The link is damaged, or was cut short. Ask for it again, whole.");

  try {
    const Json json = parse_shallow_json(*plain);
    if (whole_in<int>(json.at("format"), 1, INT32_MAX) > link_format)
      throw InputError("The link was made by a newer Salvo. Use a newer one to open it.");
    const auto physics = whole_in<std::uint64_t>(json.at("physics"), 0, INT32_MAX);
    const bool is_match = json.contains("turns");
    if (physics != physics_number && !(is_match && origin == Origin::saved)) {
      throw InputError(
          fmt::format("The link was made with physics {}, and this Salvo has {}, so it would play "
                      "out otherwise. Both players need the same version.",
                      physics, physics_number));
    }
    PlayLink link{site_in(text.substr(0, mark)), MatchLink()};
    if (is_match) {
      link.play = match_in(json, physics);
    } else {
      link.play = attempt_in(json);
    }
    return link;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    throw InputError("The link is damaged: a part of it is missing or out of range.");
  }
}

}  // namespace

std::string to_text(const PlayLink& link) {
  Json json{{"format", link_format}};
  json.update(std::visit([](const auto& play) { return json_of(play); }, link.play));
  const std::string plain = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text =
      fmt::format("{}{}{}", link.site.empty() ? no_site : link.site, link_mark, pack_text(plain));
  if (text.size() > max_link_characters || plain.size() > max_unpacked_bytes) {
    throw InputError(fmt::format(
        "This is too much for a link, which may have {} characters. F10 saves it as a replay.",
        with_commas(max_link_characters)));
  }
  return text;
}

bool holds_link(std::string_view text) {
  return text.find(link_mark) != std::string_view::npos;
}

PlayLink parse_link(std::string_view text) {
  return link_in(text, Origin::sent);
}

PlayLink parse_saved_link(std::string_view text) {
  return link_in(text, Origin::saved);
}

std::string text_of_link_file(const std::filesystem::path& path) {
  return decode_text(read_file(path, megabyte, "link"));
}

PlayLink read_link(const std::string& link_or_path) {
  return parse_link(holds_link(link_or_path) ? link_or_path : text_of_link_file(link_or_path));
}

std::string fit_name(std::string_view name) {
  std::string fit = printable(trimmed(decode_text(std::string(name))), SIZE_MAX);
  std::size_t letters = 0;
  fit.erase(std::ranges::find_if(fit,
                                 [&](unsigned char byte) {
                                   return (byte & 0xC0U) != 0x80 && ++letters > max_name_letters;
                                 }),
            fit.end());
  return fit;
}

}  // namespace salvo
