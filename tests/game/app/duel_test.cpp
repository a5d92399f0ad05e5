#include <gmock/gmock.h>
#include <imgui_internal.h>

#include "game/profile/backup.hpp"
#include "game/screens/duel_screen.hpp"
#include "game/screens/link_screen.hpp"
#include "game/screens/play_screen.hpp"
#include "game/screens/result_screen.hpp"
#include "game/ui/duel_pool.hpp"
#include "helpers/duels.hpp"
#include "helpers/fake_page.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/scratch.hpp"
#include "support/packed_text.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

struct DuelRig : GameRig {
  using GameRig::GameRig;

  [[nodiscard]] const Duel& duel() const { return *game.state().simulation().duel(); }
  [[nodiscard]] const Match& match() const { return game.state().match; }
  [[nodiscard]] static bool shows(const char* panel) {
    const ImGuiWindow* window = ImGui::FindWindowByName(panel);
    return window != nullptr && window->Active;
  }

  /// Five ticks to a frame, since a frame's panels take longer than its ticks.
  template <class Test>
  [[nodiscard]] bool play_until(const Test& is_done) {
    for (int frame = 0; frame < 2000 && !is_done(); ++frame) frames(1, 5.0 / 60);
    return is_done();
  }
  [[nodiscard]] bool finish_turn() {
    return play_until([&] { return duel().phase() == Duel::Phase::aiming; });
  }
  [[nodiscard]] bool finish_opening() {
    frames(1);
    return play_until([&] { return game.state().screens.find<LinkScreen>() == nullptr; });
  }

  void start_against(Opponent opponent) {
    game.request(DuelAction::show_menu);
    game.request(opponent);
    frames(3);
  }
  /// Behind itself.
  void lob_away() {
    const Cannon& cannon = game.state().simulation().cannon();
    click(camera().to_screen(cannon.position() + b2Vec2(cannon.player() == 0 ? -4 : 4, 8)));
    frames(2);
  }
};

class Duels : public testing::Test {
  void SetUp() override { forget_all(); }
  void TearDown() override { forget_all(); }

 protected:
  static void forget_all() { std::filesystem::remove_all(user_data_folder() / "matches"); }
};

TEST_F(Duels, OneKeyStartsAMatchInWhichTheComputerAnswersAndTheMouseCannotPlayForIt) {
  DuelRig rig;
  rig.tap(SDLK_u);
  rig.frames(3);
  ASSERT_NE(rig.game.state().screens.find<DuelScreen>(), nullptr);
  EXPECT_EQ(rig.duel().player(), 0);
  rig.lob_away();
  ASSERT_TRUE(rig.finish_turn());
  ASSERT_EQ(rig.duel().player(), 1);
  rig.lob_away();
  EXPECT_EQ(rig.duel().turns().size(), 1);
  EXPECT_TRUE(rig.play_until([&] { return rig.duel().turns().size() == 2; }));

  rig.game.request(Place::playground);
  rig.frames(2);
  EXPECT_NE(rig.game.state().screens.find<PlayScreen>(), nullptr);
  EXPECT_TRUE(rig.game.state().has_match_under_way);
}

TEST_F(Duels, TwoAtOneScreenTakeTurnsAndNeitherCanRewindOrTakeOverAReplay) {
  DuelRig rig;
  rig.start_against(Opponent::friend_here);
  rig.lob_away();
  ASSERT_TRUE(rig.finish_turn());
  const float before = rig.duel().tank(1).position().x;
  rig.key(SDLK_a, true);
  rig.frames(25);
  rig.key(SDLK_a, false);
  EXPECT_LT(rig.duel().tank(1).position().x, before - 0.5);
  rig.lob_away();
  EXPECT_EQ(rig.duel().turns().size(), 2);

  const std::uint64_t now = rig.simulation().ticks();
  rig.key(SDLK_BACKSPACE, true);
  rig.game.request(Seek{1});
  rig.frames(10);
  rig.key(SDLK_BACKSPACE, false);
  EXPECT_EQ(rig.simulation().ticks(), now + 10);
  EXPECT_THAT(rig.notice(), HasSubstr("no rewinding"));

  const Scratch scratch;
  rig.game.request(OpenFile{scratch.write("duel.replay", to_text(rig.session.replay()))});
  rig.frames(5);
  rig.tap(SDLK_c);
  EXPECT_TRUE(rig.game.state().world.is_replay());
  rig.tap(SDLK_ESCAPE);
  EXPECT_EQ(rig.duel().turns().size(), 2);
}

TEST_F(Duels, TheFirstTurnAlreadyShowsWhatAVolleyAndAClusterWouldDoToThePool) {
  DuelRig rig;
  rig.start_against(Opponent::easy);
  const auto news_with = [&](SDL_Scancode key) {
    rig.tap(SDLK_UNKNOWN, key);
    return std::string(pool_news(rig.simulation(), rig.match()).value_or(Label("none")).c_str());
  };
  EXPECT_EQ(news_with(SDL_SCANCODE_1), "none");
  EXPECT_THAT(news_with(SDL_SCANCODE_2), HasSubstr("clears 1 mine of yours, and 1 mine of Easy's"));
  EXPECT_THAT(news_with(SDL_SCANCODE_3), HasSubstr("only 4 of its 6 bomblets"));
  EXPECT_EQ(news_with(SDL_SCANCODE_5), "Easy can clear this with a volley, and has 2 left.");
}

TEST_F(Duels, TheWarningOfAChargeOffersOnlyWhatCanBeDone) {
  const auto warning_after = [](b2Vec2 target, int volleys_fired) {
    Bout bout;
    for (int volley = 0; volley < volleys_fired; ++volley) {
      bout.pass();
      bout.take_turn("volley", {45, 19});
    }
    bout.take_turn("charge", target);
    return std::string(charge_warning(bout.simulation).value_or(Label("none")).c_str());
  };
  EXPECT_EQ(warning_after({5, 0}, 0), "none");
  EXPECT_THAT(warning_after({16, 0}, 1), testing::EndsWith("Drive away, or fire a volley."));
  EXPECT_THAT(warning_after({16, 0}, 2), testing::EndsWith("Drive away."));
  EXPECT_EQ(warning_after({19.5F, 1}, 0),
            "The charge on your tank goes off after this turn. Fire a volley.");
}

TEST_F(Duels, AWinByFireIsShownAgainFromTheShotThatLitIt) {
  Scene scene = level_field();
  scene.duel->health = 12;
  DuelRig rig(Session(parse_scene(to_toml(scene), "short.toml"), default_settings(scene)));
  rig.tap(SDLK_UNKNOWN, SDL_SCANCODE_6);
  const b2Vec2 aim =
      aim_to_reach(rig.simulation(), rig.simulation().cannon().weapon(), {20, 1}, 3, 0).value();
  rig.click(rig.camera().to_screen(rig.simulation().cannon().position() + aim));
  ASSERT_TRUE(rig.play_until([&] { return rig.game.state().world.speed() < 1; }));
  EXPECT_EQ(rig.duel().tank(1).health(), 12);
  ASSERT_TRUE(rig.play_until([] { return DuelRig::shows("duel result"); }));
  EXPECT_EQ(rig.duel().finish().value().harm, Harm::fire);
}

TEST_F(Duels, AMatchOutlastsTheGameAndAShotInFlightCannotBeTakenBack) {
  std::vector<Turn> turns;
  {
    DuelRig rig;
    rig.start_against(Opponent::hard);
    rig.lob_away();
    turns = rig.duel().turns();
  }
  DuelRig rig;
  EXPECT_TRUE(rig.game.state().has_match_under_way);
  rig.tap(SDLK_u);
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_EQ(rig.duel().turns(), turns);
  EXPECT_EQ(rig.match().seats[1], Seat::hard);
  EXPECT_TRUE(rig.play_until([&] { return rig.duel().turns().size() == 2; }));
}

TEST_F(Duels, ADriveOutlastsTheGameTooAndANewMatchLosesNoOther) {
  std::uint64_t hash = 0;
  {
    DuelRig rig;
    rig.start_against(Opponent::easy);
    rig.key(SDLK_d, true);
    rig.frames(20);
    rig.key(SDLK_d, false);
    rig.frames(1);
    hash = rig.simulation().state_hash();
    rig.start_against(Opponent::hard);
  }
  ASSERT_EQ(saved_matches().size(), 1);
  const SavedMatch saved = saved_matches()[0];
  LinkPlayback playback(saved.link(), {});
  playback.run_to_end();
  playback.session().tick();
  EXPECT_EQ(playback.session().simulation().state_hash(), hash);

  FakePage page;
  page.clipboard = to_text(saved.link());
  DuelRig rig;
  rig.tap_with_ctrl(SDLK_v);
  EXPECT_THAT(rig.notice(), HasSubstr("drives your tank"));
  rig.tap(SDLK_u);
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_EQ(rig.duel().fuel_steps(), Turn::fuel_steps - 20);
}

TEST_F(Duels, TheWinningShotIsShownAgainSlowlyAndARematchIsOneClick) {
  Scene scene = level_field();
  scene.duel->health = 10;
  DuelRig rig(Session(parse_scene(to_toml(scene), "short.toml"), default_settings(scene)));
  const b2Vec2 aim =
      aim_to_reach(rig.simulation(), scene.cannon->weapons[0], {20, 1}, 3, 0).value();
  rig.click(rig.camera().to_screen(rig.simulation().cannon().position() + aim));
  ASSERT_TRUE(rig.play_until([&] { return rig.game.state().world.speed() < 1; }));
  EXPECT_TRUE(rig.game.state().world.timeline().is_in_past());
  EXPECT_EQ(rig.duel().tank(1).health(), 10);

  ASSERT_TRUE(rig.play_until([] { return DuelRig::shows("duel result"); }));
  EXPECT_EQ(rig.duel().winner(), 0);
  rig.frames(3);
  rig.click(middle_of(rig.game.widget_areas().rematch_button));
  rig.frames(4);
  EXPECT_EQ(rig.duel().tank(1).health(), 10);
  EXPECT_EQ(rig.duel().turns().size(), 0);
}

TEST_F(Duels, ByLinkTheWorldWaitsAndTheReplyCannotRewriteWhatWasPlayed) {
  FakePage page;
  DuelRig rig;
  rig.start_against(Opponent::friend_by_link);
  rig.game.request(Preferences{.name = "Ada"});
  rig.lob_away();
  ASSERT_TRUE(rig.play_until([] { return DuelRig::shows("link card"); }));
  const std::uint64_t waiting_since = rig.simulation().ticks();
  rig.frames(3);
  rig.click(middle_of(rig.game.widget_areas().copy_link_button));
  rig.frames(4);
  EXPECT_EQ(rig.simulation().ticks(), waiting_since);
  ASSERT_THAT(page.clipboard, testing::StartsWith("https://example.org/salvo/#play="));
  const std::string first = page.clipboard;

  // The friend's side, without a window.
  const auto reply_to = [](const MatchLink& match, b2Vec2 aim) {
    LinkPlayback playback(PlayLink{{}, match}, {});
    playback.run_to_end();
    const PlayerId player = playback.session().simulation().duel()->player();
    playback.session().apply(Aim{aim, player});
    playback.session().apply(Trigger{true, player});
    return to_text(PlayLink{{},
                            MatchLink{match.seed,
                                      {match.names[0], "Grace"},
                                      playback.session().simulation().duel()->turns()}});
  };
  auto sent = std::get<MatchLink>(parse_link(first).play);
  EXPECT_EQ(sent.names[0], "Ada");
  page.events.push_back({platform::PageEvent::Type::link, reply_to(sent, {40, 30})});
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_EQ(rig.duel().phase(), Duel::Phase::flying) << "The friend's shot is seen.";
  ASSERT_TRUE(rig.finish_turn());
  EXPECT_TRUE(rig.match().is_here(rig.duel().player()));
  EXPECT_EQ(rig.match().name_of(1), "Grace");

  page.clipboard = reply_to(sent, {35, 30});
  rig.tap_with_ctrl(SDLK_v);
  EXPECT_THAT(rig.notice(), HasSubstr("changes turns that have been played"));
  page.clipboard = first;
  rig.tap_with_ctrl(SDLK_v);
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_EQ(rig.duel().turns().size(), 2) << "An old link takes nothing back.";
}

TEST_F(Duels, ALinkThatIsCopiedWhileTheWinningShotIsShownAgainHoldsThatShot) {
  FakePage page;
  DuelRig rig;
  // The second player fires at its own tracks, so the slow motion starts before the shot does.
  Bout bout(make_battlefield(7), 7);
  while (!bout.duel().finish()) {
    const PlayerId player = bout.duel().player();
    bout.simulation.apply(
        Aim{bout.tank_at(player) + (player == 0 ? b2Vec2(-20, 20) : b2Vec2(0, -9)), player});
    bout.simulation.apply(Trigger{true, player});
    bout.finish_turn();
  }
  const MatchLink match{7, {}, bout.duel().turns()};
  page.events.push_back({platform::PageEvent::Type::link, to_text(PlayLink{{}, match})});
  ASSERT_TRUE(rig.finish_opening());
  ASSERT_TRUE(rig.play_until([&] { return rig.game.state().world.speed() < 1; }));
  ASSERT_LT(rig.duel().turns().size(), match.turns.size());

  rig.tap_with_ctrl(SDLK_c);
  EXPECT_EQ(std::get<MatchLink>(parse_link(page.clipboard).play).turns, match.turns);
  EXPECT_EQ(saved_matches().at(0).turns, match.turns);
  EXPECT_TRUE(saved_matches().at(0).is_over);
}

TEST_F(Duels, ALinkThatProvesFalseLeavesTheGameAsItWas) {
  FakePage page;
  DuelRig rig;
  rig.click({500, 300});
  rig.frames(3);
  auto match = std::get<MatchLink>(read_link(recorded_link).play);
  ++match.turns[1].check;
  page.clipboard = to_text(PlayLink{{}, match});
  rig.tap_with_ctrl(SDLK_v);
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_THAT(rig.notice(), HasSubstr("by turn 2"));
  EXPECT_EQ(rig.fired(), 1);
  EXPECT_EQ(rig.simulation().duel(), nullptr);
  EXPECT_TRUE(saved_matches().empty());
}

/// The recorded match's first turns, as a version with other physics would have saved them.
SavedMatch saved_under_other_physics(int turns) {
  const auto played = std::get<MatchLink>(read_link(recorded_link).play);
  SavedMatch saved{.match = {.seed = played.seed, .remote = rival_of(starter_of(played.seed))},
                   .turns = {played.turns.begin(), played.turns.begin() + turns},
                   .physics = 1};
  for (Turn& turn : saved.turns) ++turn.check;
  return saved;
}

TEST_F(Duels, AMatchThatWasSavedWithOtherPhysicsIsPlayedOnUnderOurs) {
  const SavedMatch old = saved_under_other_physics(2);
  ASSERT_TRUE(save_match(old).empty());
  DuelRig rig;
  EXPECT_TRUE(rig.game.state().has_match_under_way);
  rig.tap(SDLK_u);
  ASSERT_TRUE(rig.finish_opening());
  EXPECT_THAT(rig.notice(), HasSubstr("another version"));
  ASSERT_TRUE(rig.finish_turn());
  rig.lob_away();

  const SavedMatch saved = saved_matches().at(0);
  ASSERT_EQ(saved.turns.size(), 3);
  EXPECT_EQ(saved.turns[1].aim_cm, old.turns[1].aim_cm);
  EXPECT_NO_THROW(LinkPlayback(parse_link(to_text(saved.link())), {}).run_to_end());
}

TEST_F(Duels, AFriendWhoHasUpgradedTooCanReplyToItButCannotChangeItsShots) {
  FakePage page;
  ASSERT_TRUE(save_match(saved_under_other_physics(1)).empty());
  auto reply = std::get<MatchLink>(read_link(recorded_link).play);
  reply.turns.resize(2);
  DuelRig rig;

  MatchLink changed = reply;
  ++changed.turns[0].aim_cm[0];
  page.clipboard = to_text(PlayLink{{}, changed});
  rig.tap_with_ctrl(SDLK_v);
  EXPECT_THAT(rig.notice(), HasSubstr("changes turns that have been played"));

  page.clipboard = to_text(PlayLink{{}, reply});
  rig.tap_with_ctrl(SDLK_v);
  ASSERT_TRUE(rig.finish_opening());
  ASSERT_NE(rig.simulation().duel(), nullptr) << rig.notice();
  EXPECT_EQ(rig.duel().turns(), reply.turns);
}

TEST_F(Duels, AMatchThatANewerVersionSavedIsKeptAndNotOffered) {
  const std::filesystem::path path = user_data_folder() / "matches/here-1.json";
  write_file_atomically(
      path,
      R"({"format": 1, "players": ["human", "easy"], "remote": null, "over": false, "link": "#play=)" +
          pack_text(R"({"format":2,"physics":1})") + "\"}");
  DuelRig rig;
  EXPECT_FALSE(rig.game.state().has_match_under_way);
  EXPECT_THAT(saved_matches().at(0).fault, HasSubstr("newer Salvo"));
  rig.tap(SDLK_u);
  EXPECT_NE(rig.simulation().duel(), nullptr);
  EXPECT_TRUE(std::filesystem::exists(path));
}

TEST_F(Duels, AnExportHoldsThemAndAnImportKeepsTheCopyThatHasGotFurther) {
  const auto played = std::get<MatchLink>(read_link(recorded_link).play);
  const Match match{.seed = played.seed, .remote = 1};
  const auto save_turns = [&](int count) {
    EXPECT_TRUE(save_match({match, {played.turns.begin(), played.turns.begin() + count}}).empty());
  };
  const Scratch scratch;
  save_turns(4);
  Export exported;
  while (exported.step()) {
  }
  const std::string zip = scratch.write("all.zip", exported.take_zip());
  for (const auto& [here, after] : {std::pair{2, 4}, {6, 6}}) {
    save_turns(here);
    Import import(zip);
    while (import.step()) {
    }
    ASSERT_EQ(saved_matches().size(), 1);
    EXPECT_EQ(saved_matches()[0].turns.size(), after);
  }
}

TEST(AttemptCard, CopiesALinkThatInvitesAnotherToBeatIt) {
  FakePage page;
  const Replay win = read_replay(SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay");
  std::uint32_t score = 0;
  {
    DuelRig rig(session_of("first-light"));
    rig.game.request(Command(Aim{{3, 3}}));
    for (const auto& [tick, command] : win.commands) {
      while (rig.simulation().ticks() < tick) rig.frames(1);
      rig.game.request(command);
    }
    ASSERT_TRUE(
        rig.play_until([&] { return rig.game.state().screens.find<ResultScreen>() != nullptr; }));
    score = rig.simulation().level()->score();
    rig.frames(30);
    rig.tap_with_ctrl(SDLK_c);
  }
  DuelRig rig;
  rig.tap_with_ctrl(SDLK_v);
  ASSERT_TRUE(rig.play_until([] { return DuelRig::shows("challenge"); })) << rig.notice();
  rig.tap(SDLK_RETURN);
  rig.frames(2);
  EXPECT_EQ(rig.game.state().campaign.current(), 0);
  EXPECT_EQ(rig.fired(), 0);
  EXPECT_EQ(rig.game.state().challenge.value().score, score);
  EXPECT_EQ(rig.game.state().profile.best("01-first-light").stars, 0)
      << "It is not this player's win.";
}

}  // namespace
}  // namespace salvo::test
