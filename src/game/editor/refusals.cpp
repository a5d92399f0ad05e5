#include "game/editor/refusals.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace salvo {
namespace {

using Rewording = std::pair<std::string_view, std::string_view>;

/// By how a key ends. Any other field is named as its key is.
constexpr auto field_names = std::to_array<Rewording>({
    {"body.box", "Size"},
    {"body.circle", "Radius"},
    {"body.polygon", "Shape"},
    {"body.outline", "Shape"},
    {".restitution", "Bounciness"},
    {".per_second", "A second"},
    {".at", "Position"},
    {".from", "Position"},
    {".to", "Position"},
    {".breaks_at", "Breaking load"},
    {"cannon.rides_on", "Cannon"},
    {"emitter.rides_on", "Emitter"},
    {"fill.stroke", "Brush"},
    {"switch.after", "On after"},
    {"switch.cycle", "On, off"},
    {"level.stars", "2 and 3 stars"},
    {"level.time", "Seconds"},
    {"pool.size", "Pool size"},
    {"bounds", "World limits"},
    {"view", "Frame"},
});

constexpr auto remedies = std::to_array<Rewording>({
    {"Give a body material = \"target\".", "Add one with the Sentry tool, or untick \"A level\"."},
    {"widen bounds", "widen the scene's World limits"},
    {"the bounds", "the world's limits"},
    {"there is no dynamic body at its point. Move it onto one.",
     "it would hold nothing that can move. Put it on a body whose Kind is dynamic."},
    {"Remove one of the two, or use \"bulk\".",
     "Untick \"Hits other shots\", or set Its flight to bulk."},
    {"list from 1 to", "tick from 1 to"},
    {"Give the low corner first, then a higher x and y.", "Give it some width and height."},
    {"Name a kind that has no burst.", "Choose Fragments of a kind that does not burst."},
    {"Write [", "Make it ["},
});

std::string field_name(std::string_view key) {
  for (const auto& [ending, name] : field_names) {
    if (key.ends_with(ending)) return std::string(name);
  }
  if (key.starts_with("cannon.ammo.")) return "Rounds";
  std::string name(key.substr(key.rfind('.') + 1));
  std::replace(name.begin(), name.end(), '_', ' ');
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

}  // namespace

std::string in_editors_words(std::string_view readers_message) {
  const auto take_part = [&] {
    const std::size_t end = readers_message.find(": ");
    if (end == std::string_view::npos) return std::string_view();
    return std::exchange(readers_message, readers_message.substr(end + 2)).substr(0, end);
  };
  take_part();  // The file and line.
  const std::string_view key = take_part();
  std::string message(readers_message);
  for (const auto& [readers, editors] : remedies) {
    if (const std::size_t at = message.find(readers); at != std::string::npos)
      message.replace(at, readers.size(), editors);
  }
  return key.empty() ? message : field_name(key) + ": " + message;
}

}  // namespace salvo
