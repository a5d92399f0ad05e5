#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "world/duel/seat.hpp"
#include "world/links/link.hpp"

namespace salvo {

/// Who is playing a duel.
struct Match {
  /// Of its battlefield. A duel that a scene file sets up has none, and so has no link.
  std::optional<std::uint64_t> seed = {};
  Seats seats{};
  std::optional<PlayerId> remote = {};    ///< The player at the other end of a link.
  std::array<std::string, 2> names = {};  ///< That the players have given themselves.
  std::string site = {};                  ///< As PlayLink::site.

  /// As the player is called on screen.
  [[nodiscard]] std::string_view name_of(PlayerId player) const;
  /// Whether someone at this screen plays that tank.
  [[nodiscard]] bool is_here(PlayerId player) const {
    return seats.at(player) == Seat::human && remote != player;
  }
  /// Whether that is the only one at this screen, and so can be addressed as "you".
  [[nodiscard]] bool is_alone_here(PlayerId player) const;
  /// Precondition: it has a seed.
  [[nodiscard]] PlayLink link_to(std::vector<Turn> turns) const {
    return {site, MatchLink{seed.value(), names, std::move(turns)}};
  }
};

/// A match that is kept in the data folder as its link, so that it outlasts the game.
struct SavedMatch {
  Match match = {};
  std::vector<Turn> turns = {};
  std::vector<Turn::Press> begun = {};  ///< As MatchLink::begun.
  bool is_over = false;
  std::uint64_t physics = physics_number;  ///< That it was played under.

  // Once it has been loaded:
  std::filesystem::path path = {};
  std::string fault = {};  ///< Why it cannot be played on, if it cannot.

  /// Precondition: it has no fault.
  [[nodiscard]] PlayLink link() const {
    return {match.site, MatchLink{match.seed.value(), match.names, turns, begun, physics}};
  }
};

/// In the data folder.
inline constexpr const char* matches_folder_name = "matches";

/// Precondition: it has a seed.
std::filesystem::path path_of(const Match& match);

/// Gives the reasons for which it could not, if any.
std::vector<std::string> save_match(const SavedMatch& saved);
/// Nothing if there is no such file, or it is damaged.
std::optional<SavedMatch> load_match(const std::filesystem::path& path);
/// The latest first.
std::vector<SavedMatch> saved_matches();
/// Of two copies of one match, leaves at `kept` the one that has got further, and no `other`.
void keep_further_match(const std::filesystem::path& kept, const std::filesystem::path& other);
void forget_match(const std::filesystem::path& path);

}  // namespace salvo
