#include "world/replay/command_text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/overloaded.hpp"
#include "support/text.hpp"
#include "world/scene/names.hpp"

namespace salvo {
namespace {

/// Further than any camera can see.
constexpr float farthest_aim_m = 1e7F;

template <class Enum>
std::optional<Command> parse_choice(std::string_view word) {
  if (const auto value = from_name<Enum>(word)) return *value;
  return std::nullopt;
}

std::optional<b2Vec2> parse_point(std::string_view text) {
  const auto x = parse_exactly<float>(take_until(text, ' '));
  const auto y = parse_exactly<float>(text);
  if (x && y && std::abs(*x) <= farthest_aim_m && std::abs(*y) <= farthest_aim_m)
    return b2Vec2(*x, *y);
  return std::nullopt;
}

std::optional<Command> parse_drive(std::string_view text) {
  const auto keys = from_name<KeyPair>(take_until(text, ' '));
  const auto direction = parse_exactly<int>(text);
  if (!keys || !direction || *direction < -1 || *direction > 1) return std::nullopt;
  return Drive{*keys, *direction};
}

std::optional<Command> parse_pour(std::string_view text) {
  const auto number = parse_exactly<int>(take_until(text, ' '));
  const auto point = parse_point(text);
  if (!number || *number < 1 || *number > 256 || !point) return std::nullopt;
  return Pour{static_cast<std::uint8_t>(*number - 1), *point};
}

/// In a file each ends in two numbers, whether or not it needs the second.
std::string sandbox_text(const SandboxCommand& command) {
  return std::visit(
      Overloaded{
          [](UseHand use) {
            return fmt::format("{} {} {}", name_of(use.action), use.point.x, use.point.y);
          },
          [](Pour pour) {
            return fmt::format("pour {} {} {}", pour.substance + 1, pour.point.x, pour.point.y);
          },
          [](SetBrush set) { return fmt::format("brush {} 0", set.width_m); },
          [](SetGravity set) { return fmt::format("gravity {} {}", set.gravity.x, set.gravity.y); },
          [](SetWind set) { return fmt::format("wind {} 0", set.wind); },
          [](SetRateScale set) { return fmt::format("rate {} 0", set.scale); },
      },
      command);
}

std::optional<SandboxCommand> parse_sandbox_command(std::string_view verb, b2Vec2 numbers) {
  if (const auto action = from_name<HandAction>(verb)) return UseHand{*action, numbers};
  // As Salvo 0.2 wrote them.
  if (verb == "pour_sand") return Pour{0, numbers};
  if (verb == "pour_water") return Pour{1, numbers};
  if (verb == "brush") return SetBrush{numbers.x};
  if (verb == "gravity") return SetGravity{numbers};
  if (verb == "wind") return SetWind{numbers.x};
  if (verb == "rate") return SetRateScale{numbers.x};
  return std::nullopt;
}

std::string unsigned_text(const Command& command) {
  return std::visit(
      Overloaded{
          [](Aim aim) { return fmt::format("aim {} {}", aim.target.x, aim.target.y); },
          [](Trigger trigger) { return fmt::format("trigger {}", trigger.down ? "down" : "up"); },
          [](SelectWeapon weapon) { return fmt::format("weapon {}", weapon.index + 1); },
          [](Drive drive) {
            return fmt::format("drive {} {}", name_of(drive.keys), drive.direction);
          },
          [](Rewound) { return std::string("rewound"); },
          [](const SandboxCommand& change) { return sandbox_text(change); },
          [](ResizePool resize) { return fmt::format("pool {}", resize.size); },
          [](Overflow overflow) { return fmt::format("overflow {}", name_of(overflow)); },
          [](Strategy strategy) { return fmt::format("strategy {}", name_of(strategy)); },
          [](Flight flight) { return fmt::format("flight {}", name_of(flight)); },
      },
      command);
}

std::optional<Command> parse_unsigned(std::string_view text) {
  const std::string_view verb = take_until(text, ' ');
  const auto point = parse_point(text);
  if (verb == "aim" && point) return Aim{*point};
  if (auto change = point ? parse_sandbox_command(verb, *point) : std::nullopt) return *change;
  if (verb == "trigger" && (text == "down" || text == "up")) return Trigger{text == "down"};
  if (const auto size = parse_exactly<std::uint32_t>(text); verb == "pool" && size)
    return ResizePool{*size};
  if (const auto key = parse_exactly<std::uint8_t>(text); verb == "weapon" && key > 0)
    return SelectWeapon{static_cast<std::uint8_t>(*key - 1)};
  if (verb == "rewound" && text.empty()) return Rewound{};
  if (verb == "pour") return parse_pour(text);
  if (verb == "drive") return parse_drive(text);
  if (verb == "overflow") return parse_choice<Overflow>(text);
  if (verb == "strategy") return parse_choice<Strategy>(text);
  if (verb == "flight") return parse_choice<Flight>(text);
  return std::nullopt;
}

/// Comes before the second player's commands. The first's have nothing.
constexpr std::string_view rivals_signature = "player 2 ";

}  // namespace

std::string to_text(const Command& command) {
  return std::string(player_of(command) == 1 ? rivals_signature : "") + unsigned_text(command);
}

std::optional<Command> parse_command(std::string_view text) {
  if (!text.starts_with(rivals_signature)) return parse_unsigned(text);
  const auto command = parse_unsigned(text.substr(rivals_signature.size()));
  return command && player_of(*command) ? std::optional(given_by(1, *command)) : std::nullopt;
}

}  // namespace salvo
