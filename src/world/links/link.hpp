#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "world/replay/replay.hpp"
#include "world/sim/simulation.hpp"
#include "world/sim/turn.hpp"

namespace salvo {

// Play that is sent as a link: a page's address, "#play=", and then JSON, packed. docs/duels.md
// gives the format.

inline constexpr int link_format = 1;
/// Every current browser takes an address of this many characters.
inline constexpr std::size_t max_link_characters = 60'000;
inline constexpr std::size_t max_name_letters = 16;
/// The flood ends a match long before this.
inline constexpr std::size_t max_link_turns = 200;
inline constexpr std::uint64_t max_attempt_ticks = std::uint64_t{20} * 60 * ticks_per_second;

/// A duel on the battlefield of a seed, up to its latest shot.
struct MatchLink {
  std::uint64_t seed = 1;
  std::array<std::string, 2> names;  ///< By player. Either may be empty.
  std::vector<Turn> turns;
  /// The drive so far of the turn after those. A player's own saved match has it, and no link that
  /// is sent does.
  std::vector<Turn::Press> begun = {};
  /// Under any other than ours, its turns can be played again but not verified.
  std::uint64_t physics = physics_number;

  bool operator==(const MatchLink&) const = default;
};

/// A try at a level. It claims no score, since playing it gives that.
struct AttemptLink {
  std::string name;
  std::string level;  ///< The id of a shipped one, or else empty, and the link holds its scene.
  /// It ends where the level was decided, and has a checkpoint there.
  std::shared_ptr<const Replay> replay;
};

struct PlayLink {
  std::string site;  ///< The address of the page that plays it. It may be empty.
  std::variant<MatchLink, AttemptLink> play;
};

/// Throws InputError, with a sentence for the player, if it is too long for a link.
std::string to_text(const PlayLink& link);

/// Whether there seems to be one in a text, such as a pasted message.
bool holds_link(std::string_view text);
/// Throws InputError, with a sentence for the player, if it is damaged, oversized or from another
/// physics, or breaks a rule that can be checked without playing it.
PlayLink parse_link(std::string_view text);
/// The same, for a link or else the path of a file that has one.
PlayLink read_link(const std::string& link_or_path);
/// The same, but a match may be from any physics, since the player's own must outlast an upgrade.
PlayLink parse_saved_link(std::string_view text);
/// Throws InputError if it is no readable file, or is far too large for a link.
std::string text_of_link_file(const std::filesystem::path& path);

/// A player's own name, made fit to show: valid UTF-8 on one line, and cut short if long.
std::string fit_name(std::string_view name);

}  // namespace salvo
