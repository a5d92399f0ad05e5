#include "game/screens/link_screen.hpp"

#include <imgui.h>

#include <algorithm>

#include "game/screens/duel_menu.hpp"
#include "game/screens/game_state.hpp"
#include "game/screens/watch_screen.hpp"
#include "game/ui/duel_cards.hpp"
#include "platform/page.hpp"
#include "support/errors.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "world/duel/battlefield.hpp"

namespace salvo {
namespace {

/// Long, so that drawing the bar takes a small share of the time.
constexpr double playback_ms_in_a_frame = 80;

/// Whether they agree for as far as both go. Playing a match again under another physics changes
/// its times and hashes, and leaves its shots.
bool agree(const SavedMatch& saved, const MatchLink& sent) {
  const auto is_same = [&](const Turn& a, const Turn& b) {
    return saved.physics == sent.physics ? a == b : a.weapon == b.weapon && a.aim_cm == b.aim_cm;
  };
  const auto [in_saved, in_sent] = std::ranges::mismatch(saved.turns, sent.turns, is_same);
  return in_saved == saved.turns.end() || in_sent == sent.turns.end();
}

/// Whoever opens it takes the next turn, unless what is saved here has got as far.
void open_match_link(const PlayLink& link, GameState& game) {
  const auto& sent = std::get<MatchLink>(link.play);
  if (!sent.begun.empty())
    throw InputError("The link breaks the rules: it drives your tank for you.");
  const auto next = static_cast<PlayerId>((starter_of(sent.seed) + sent.turns.size()) % 2);
  const Match match{
      .seed = sent.seed, .remote = rival_of(next), .names = sent.names, .site = link.site};

  const auto saved = load_match(path_of(match));
  if (saved && !agree(*saved, sent)) {
    throw InputError(
        "The link breaks the rules: it changes turns that have been played already. To open it all "
        "the same, forget your copy of the match, under Opponent.");
  }
  if (saved && saved->fault.empty() && saved->turns.size() >= sent.turns.size()) {
    if (saved->turns.size() > sent.turns.size()) {
      game.notices.show("That link is an old one, so here is the match as it stands.");
    } else if (saved->match.remote == next) {
      game.notices.show("That is your own link, which is for the other player to open.");
    }
    return resume_match(*saved, game);
  }
  game.screens.open<LinkScreen>(link, match, game);
}

}  // namespace

LinkScreen::LinkScreen(PlayLink link, Match match, const GameState& game)
    : playback_(std::make_shared<LinkPlayback>(std::move(link),
                                               Threads(game.simulation().thread_count()))),
      effects_(attempt() == nullptr ? &game.world.equip(playback_->session()) : nullptr),
      match_(std::move(match)) {}

void LinkScreen::update(double elapsed_s, GameState& game) {
  MenuScreen::update(elapsed_s, game);
  if (game.screens.hides(layer())) return;
  try {
    for (const Stopwatch spent;
         !playback_->is_done() && spent.elapsed_ms() < playback_ms_in_a_frame;)
      playback_->step();
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
    return game.screens.close(layer());
  }
  if (!playback_->is_done() || attempt() != nullptr) return;

  game.screens.close(layer());
  game.documents.when_saved_or_discarded(
      [&game, playback = playback_, effects = effects_, match = match_] {
        game.stop_watching();
        game.world.adopt(playback->session(), *effects);
        enter_match(match, game);
        if (std::get<MatchLink>(playback->link().play).physics != physics_number)
          game.notices.show(
              "This match is from another version, so its shots may have fallen differently.");
      });
}

void LinkScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::confirm) accept_challenge(false, game);
}

bool LinkScreen::handle_choice(const Request& request, GameState& game) {
  if (!is(request, ResultAction::watch_again)) return false;
  accept_challenge(true, game);
  return true;
}

std::string LinkScreen::challenger() const {
  return attempt()->name.empty() ? "A friend" : attempt()->name;
}

void LinkScreen::accept_challenge(bool watches_first, GameState& game) const {
  if (attempt() == nullptr || !playback_->is_done()) return;
  const Session& session = playback_->session();
  const LevelState& level = *session.simulation().level();
  std::optional<Challenge> challenge;
  if (level.outcome() == Outcome::won)
    challenge = {session.scene().source, challenger(), level.score()};

  game.documents.when_saved_or_discarded(
      [&game, watches_first, challenge, replay = session.replay()] {
        game.challenge = challenge;
        game.documents.open_without_file(replay.scene);
        if (challenge)
          game.notices.show(fmt::format("The score to beat is {}'s {}.", challenge->name,
                                        with_commas(challenge->score)));
        if (!watches_first) return;
        start_watching(replay, game);
        game.screens.handle(Seek{replay.start_of_action()}, game);
      });
}

void LinkScreen::draw_panel(const GameState& /*game*/, Ui& ui) const {
  if (attempt() != nullptr && playback_->is_done())
    return draw_challenge(challenger(), playback_->session().simulation(), ui.requests);
  draw_link_progress(attempt() != nullptr ? "Opening an attempt" : "Opening the match",
                     playback_->progress(), ui.requests);
}

void open_link(std::string_view text, GameState& game) {
  try {
    const PlayLink link = parse_link(text);
    if (std::holds_alternative<MatchLink>(link.play)) return open_match_link(link, game);
    game.screens.open<LinkScreen>(link, Match(), game);
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

void paste_link(GameState& game) {
  open_link(ImGui::GetClipboardText(), game);
}

void resume_match(const SavedMatch& saved, GameState& game) {
  if (!saved.fault.empty()) return game.notices.show(saved.fault, true);
  try {
    game.screens.open<LinkScreen>(saved.link(), saved.match, game);
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

void copy_link(PlayLink link, std::string_view what, GameState& game) {
  if (platform::page != nullptr) link.site = platform::page->address();
  try {
    ImGui::SetClipboardText(to_text(link).c_str());
    game.notices.show(fmt::format(
        "Copied a link that holds {}.{}", what,
        link.site.empty() ? " It opens when it is pasted into Salvo, on a desktop or in a browser."
                          : ""));
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

}  // namespace salvo
