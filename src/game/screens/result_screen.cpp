#include "game/screens/result_screen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "game/screens/game_state.hpp"
#include "game/screens/link_screen.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/screens/watch_screen.hpp"
#include "game/ui/result_card.hpp"
#include "game/ui/ui.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

/// How long a level that is watched again goes on after it was decided, for the dust to settle.
constexpr std::uint64_t aftermath_ticks = std::uint64_t{2} * ticks_per_second;

/// With time to see it coming, for a shot that has to be timed.
std::optional<std::uint64_t> before_last_shot(const LiveWorld& world) {
  const auto shots = world.shot_paths().all();
  if (shots.empty() || !world.timeline().history().is_on()) return std::nullopt;
  const std::uint64_t fired_at = shots.back().fired_at;
  const std::uint64_t earliest = shots.size() > 1 ? shots[shots.size() - 2].fired_at + 1 : 0;
  return std::max(fired_at - std::min<std::uint64_t>(fired_at, ticks_per_second / 2), earliest);
}

/// Three stars for nearly matching the maker's win, and two for coming within a quarter of it.
std::optional<Range> proposed_stars(const GameState& game) {
  const LevelState& level = *game.simulation().level();
  if (game.world.is_replay() || game.campaign.current() || !game.documents.is_players_own() ||
      level.outcome() != Outcome::won || !level.def().goals.empty())
    return std::nullopt;
  const auto share = [&](float part) {
    return 100 * std::floor(part * static_cast<float>(level.score()) / 100);
  };
  const Range stars{share(0.75F), share(0.95F)};
  const Range& now = level.def().star_scores;
  return stars.low == now.low && stars.high == now.high ? std::nullopt : std::optional(stars);
}

void take_proposed_stars(GameState& game) {
  const auto stars = proposed_stars(game);
  if (!stars) return;
  Editor& editor = game.documents.editor();
  editor.change_draft().level.value().star_scores = *stars;
  editor.commit();
  game.play_document(true);
  game.notices.show("The star scores are set. Ctrl+S saves the level.");
}

}  // namespace

bool ResultScreen::is_due(const GameState& game) {
  const LevelState* level = game.simulation().level();
  const LiveWorld& world = game.world;
  const bool looks_back =
      world.is_travelling() || (!world.is_replay() && world.timeline().is_in_past());
  return level != nullptr && !looks_back &&
         (level->outcome() != Outcome::playing || (level->seems_lost() && !world.is_replay()));
}

bool ResultScreen::handle(const Request& request, GameState& game) {
  if (game.screens.hides(layer())) return false;
  const Outcome outcome = game.simulation().level()->outcome();
  const bool is_decided = outcome != Outcome::playing;
  if (is(request, ResultAction::watch_again) && is_decided) {
    watch_again(game);
    return true;
  }
  if ((is(request, ResultAction::copy_link) || is(request, EditAction::copy)) && is_decided &&
      !game.world.is_replay()) {
    copy_attempt(game);
    return true;
  }
  if (is(request, ResultAction::rewind)) {
    if (const auto tick = before_last_shot(game.world)) game.world.seek(*tick);
    return true;
  }
  if (is(request, ResultAction::set_stars)) {
    take_proposed_stars(game);
    return true;
  }
  if (!is(request, Navigation::confirm)) return false;
  if (game.world.is_replay()) {
    game.stop_watching();
  } else if (!is_decided) {
    game.screens.handle(WorldAction::toggle_fast_forward, game);
  } else if (outcome == Outcome::lost) {
    game.world.restart();
  } else if (game.campaign.has_next()) {
    open_level(*game.campaign.current() + 1, game);
  } else if (game.campaign.current()) {
    open_scene_named((assets_folder() / "ending.toml").string(), game, [&game] {
      game.view.overlay_open = false;
      game.screens.open<EndingScreen>();
    });
  } else {
    show_levels(game);
  }
  return true;
}

void ResultScreen::watch_again(GameState& game) const {
  if (!game.world.is_replay()) {
    Replay attempt = game.world.session().replay();
    attempt.ticks = std::min(attempt.ticks, decided_at_.value_or(attempt.ticks) + aftermath_ticks);
    start_watching(std::move(attempt), game);
  }
  game.world.set_paused(false);
  game.screens.handle(Seek{game.world.session().player()->replay().start_of_action()}, game);
}

void ResultScreen::copy_attempt(GameState& game) const {
  const auto attempt = std::make_shared<Replay>(game.world.session().replay());
  attempt->cut_after(decided_at_.value_or(attempt->ticks));
  const auto shipped = game.campaign.current();
  copy_link({{},
             AttemptLink{game.profile.preferences().name,
                         shipped ? game.campaign.levels()[*shipped].id : "", attempt}},
            "this attempt", game);
}

void ResultScreen::update(double elapsed_s, GameState& game) {
  const LevelState* level = game.simulation().level();
  if (level == nullptr || level->outcome() == Outcome::playing) return;
  if (!decided_at_ && game.world.speed() == fast_forward_speed) game.world.set_speed(1);
  if (!decided_at_) decided_at_ = game.simulation().ticks();
  age_s_ += static_cast<float>(elapsed_s);
}

void ResultScreen::draw_ui(const GameState& game, Ui& ui) const {
  const bool is_challenged = game.challenge && !game.world.is_replay() &&
                             game.challenge->level == game.simulation().scene().source;
  draw_result(game.simulation(), game.status(),
              {.age_s = age_s_,
               .previous_best = game.world.is_replay() ? 0 : game.campaign.previous_best(),
               .has_next_level = game.campaign.has_next(),
               .is_last_level = game.campaign.current() && !game.campaign.has_next(),
               .can_rewind = before_last_shot(game.world).has_value(),
               .game_is_waiting = game.world.has_played(),
               .proposed_stars = proposed_stars(game),
               .challenge = is_challenged ? &*game.challenge : nullptr},
              ui);
}

bool EndingScreen::handle(const Request& request, GameState& game) {
  if (game.screens.hides(layer()) ||
      !(is(request, Navigation::back) || is(request, Navigation::confirm)))
    return false;
  game.screens.close(layer());
  return true;
}

void EndingScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void EndingScreen::draw_ui(const GameState& game, Ui& ui) const {
  draw_ending(game.campaign.levels(), game.profile, ui);
}

}  // namespace salvo
