#include "game/profile/matches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/profile/saved_file.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/locations.hpp"
#include "world/sim/duel.hpp"

namespace salvo {

namespace fs = std::filesystem;

std::string_view Match::name_of(PlayerId player) const {
  constexpr std::array<std::string_view, 2> by_colour{"Red", "Teal"};
  constexpr std::array<std::string_view, 4> by_seat{"You", "Easy", "Normal", "Hard"};
  if (!names.at(player).empty()) return names.at(player);
  return seats == Seats{} ? by_colour.at(player)
                          : by_seat.at(static_cast<std::size_t>(seats.at(player)));
}

bool Match::is_alone_here(PlayerId player) const {
  return is_here(player) && !is_here(rival_of(player));
}

fs::path path_of(const Match& match) {
  return user_data_folder() / matches_folder_name /
         fmt::format("{}-{}.json", match.remote ? "link" : "here", match.seed.value());
}

std::vector<std::string> save_match(const SavedMatch& saved) {
  const Match& match = saved.match;
  std::vector<std::string> notices;
  store_saved(path_of(match),
              {{"players", {name_of(match.seats[0]), name_of(match.seats[1])}},
               {"remote", match.remote ? Json(*match.remote) : Json()},
               {"over", saved.is_over},
               {"link", to_text(saved.link())}},
              notices);
  return notices;
}

std::optional<SavedMatch> load_match(const fs::path& path) {
  std::optional<SavedMatch> loaded;
  const auto take = [&](const Json& json) {
    SavedMatch saved{.is_over = json.at("over"), .path = path};
    Match& match = saved.match;
    for (std::size_t player = 0; player < match.seats.size(); ++player)
      match.seats.at(player) =
          from_name<Seat>(json.at("players").at(player).get<std::string>()).value();
    if (!json.at("remote").is_null()) match.remote = json.at("remote") == 0 ? 0 : 1;
    try {
      const PlayLink link = parse_saved_link(json.at("link").get<std::string>());
      const auto& played = std::get<MatchLink>(link.play);
      match.seed = played.seed;
      match.names = played.names;
      match.site = link.site;
      saved.turns = played.turns;
      saved.begun = played.begun;
      saved.physics = played.physics;
    } catch (const InputError& error) {
      saved.fault = error.what();
    }
    loaded = saved;
  };
  std::vector<std::string> notices;
  load_saved(path, take, notices);
  return loaded;
}

std::vector<SavedMatch> saved_matches() {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code ignored;
  for (const auto& entry :
       fs::directory_iterator(user_data_folder() / matches_folder_name, ignored)) {
    if (entry.path().extension() == ".json" && entry.is_regular_file(ignored))
      files.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(files, std::greater());

  std::vector<SavedMatch> matches;
  for (const auto& [time, path] : files) {
    if (auto saved = load_match(path)) matches.push_back(std::move(*saved));
  }
  return matches;
}

void keep_further_match(const fs::path& kept, const fs::path& other) {
  const auto turns_in = [](const fs::path& path) {
    return load_match(path).value_or(SavedMatch()).turns.size();
  };
  std::error_code ignored;
  turns_in(other) > turns_in(kept) ? fs::rename(other, kept, ignored) : forget_match(other);
}

void forget_match(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace salvo
