#include <gmock/gmock.h>

#include "game/screens/bench_screen.hpp"
#include "game/screens/comparison_screen.hpp"
#include "game/screens/play_screen.hpp"
#include "game/screens/result_screen.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"
#include "lab/report/analysis.hpp"
#include "lab/report/log_reader.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

struct RewindRig : GameRig {
  using GameRig::GameRig;

  [[nodiscard]] const LiveWorld& world() const { return game.state().world; }
  [[nodiscard]] std::uint64_t now() const { return world().simulation().ticks(); }
  void play_to(std::uint64_t tick) {
    for (int i = 0; i < 3000 && now() < tick; ++i) frames(1);
    ASSERT_EQ(now(), tick);
  }
  /// How many frames that takes depends on the machine.
  void rewind_past(std::uint64_t tick) {
    key(SDLK_BACKSPACE, true);
    while (now() > tick) frames(1);
    key(SDLK_BACKSPACE, false);
    frames(1);
  }
  void seek(std::uint64_t tick) {
    game.request(Seek{tick});
    finish_seeking();
  }
  void finish_seeking() {
    do {
      frames(1);
    } while (world().is_travelling());
  }
  void expect_the_line_to_verify() const {
    const auto saved =
        std::make_shared<Replay>(parse_replay(to_text(world().session().replay()), "saved"));
    Session watched{ReplayPlayer(saved, {})};
    while (watched.simulation().ticks() < saved->ticks) watched.tick();
    EXPECT_EQ(watched.player()->verification().matched_through, world().timeline().end());
  }
  template <class Kind>
  [[nodiscard]] auto wait_for_result_of() {
    const auto result = [&] {
      const Kind* screen = game.state().screens.find<Kind>();
      return screen != nullptr ? screen->result() : nullptr;
    };
    EXPECT_TRUE(eventually([&] {
      frames(5);
      return result() != nullptr;
    }));
    return *result();
  }
};

const b2Vec2 high_in_the_sky(400, 200);

TEST(Rewinding, TakesBackAShotStandsStillAndPlaysItAgainAsItWas) {
  RewindRig rig;
  rig.play_to(20);
  rig.click(high_in_the_sky);
  rig.play_to(60);
  const std::uint64_t hash = rig.simulation().state_hash();

  rig.rewind_past(10);
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_EQ(rig.simulation().pool().bodies().active_count(), 0U);
  EXPECT_EQ(rig.session.demand().peak(), 0U);
  ASSERT_NE(rig.world().ghost(), nullptr);
  EXPECT_EQ(rig.world().ghost()->fired_at, 20U);

  const b2Vec2 aim = rig.simulation().cannon().target();
  rig.move({300, 400});
  rig.frames(5);
  EXPECT_EQ(rig.now(), 10U);
  EXPECT_NE(rig.simulation().cannon().target(), aim) << "Aiming shows, and loses nothing.";
  rig.tap(SDLK_SPACE);
  rig.play_to(59);
  rig.move(high_in_the_sky);
  rig.play_to(60);
  EXPECT_EQ(rig.fired(), 1U);
  EXPECT_EQ(rig.session.replay().checkpoints.back().hash, hash);
  rig.play_to(70);
  rig.expect_the_line_to_verify();
}

TEST(Rewinding, GoesOneTickAFrameOnceUnderWayPausedOrNotAndATapIsOneTick) {
  RewindRig rig;
  rig.play_to(100);
  rig.tap(SDLK_SPACE);
  rig.tap(SDLK_BACKSPACE);
  rig.finish_seeking();
  EXPECT_EQ(rig.now(), 99U);

  rig.key(SDLK_BACKSPACE, true);
  while (rig.now() > 90) rig.frames(1);
  rig.frames(60);
  EXPECT_EQ(rig.now(), 30U);
  rig.frames(60);
  EXPECT_EQ(rig.now(), 0U);
}

TEST(Rewinding, AnActStartsANewFutureWithNothingStillHeldFromTheOld) {
  RewindRig rig;
  rig.button(high_in_the_sky, true);
  rig.play_to(80);
  rig.rewind_past(40);
  rig.button(high_in_the_sky, false);
  const std::uint64_t fired = rig.fired();
  rig.tap(SDLK_2, SDL_SCANCODE_2);
  rig.click({300, 400});
  rig.frames(1);
  EXPECT_EQ(rig.world().timeline().end(), 41U);
  EXPECT_EQ(rig.simulation().cannon().selected(), 1U);
  EXPECT_NE(rig.world().ghost(), nullptr);
  rig.play_to(100);
  EXPECT_EQ(rig.fired(), fired + 1);
  rig.expect_the_line_to_verify();
}

TEST(Rewinding, AClickAsItSetsOffIsNotLeftWaitingToFireInThePast) {
  RewindRig rig;
  rig.play_to(50);
  rig.key(SDLK_BACKSPACE, true);
  rig.button(high_in_the_sky, true);
  rig.rewind_past(30);
  rig.button(high_in_the_sky, false);
  rig.tap(SDLK_SPACE);
  rig.play_to(80);
  EXPECT_EQ(rig.fired(), 0U);
  rig.expect_the_line_to_verify();
}

TEST(Rewinding, EffectsGoBackWithTheWorld) {
  RewindRig rig;
  rig.play_to(40);
  rig.click(high_in_the_sky);
  rig.play_to(100);
  EXPECT_LT(rig.world().effects().recoil(), 0.01F);
  rig.rewind_past(41);
  EXPECT_GT(rig.world().effects().recoil(), 0.5F);
  rig.rewind_past(39);
  EXPECT_EQ(rig.world().effects().recoil(), 0);
}

TEST(Rewinding, ThePointerAloneDragsTheTimelineAndHoldsTheButton) {
  RewindRig rig;
  rig.play_to(300);
  const Area track = rig.game.widget_areas().timeline_track;
  rig.click({track.low.x + track.width() / 5, middle_of(track).y});  // Of 15 s.
  rig.frames(3);
  rig.finish_seeking();
  EXPECT_NEAR(rig.now(), 180, 3);

  rig.button(middle_of(rig.game.widget_areas().rewind_button), true);
  while (rig.now() > 150) rig.frames(1);
  rig.button(middle_of(rig.game.widget_areas().rewind_button), false);
  rig.frames(10);
  EXPECT_FALSE(rig.world().is_travelling());
  EXPECT_EQ(rig.fired(), 0U);
}

TEST(Rewinding, StopsBehindAMenuOrWhenTheWindowLosesTheKeyboardAndLeavesTheEditorItsKey) {
  RewindRig rig;
  rig.play_to(100);
  rig.key(SDLK_BACKSPACE, true);
  rig.window_event(SDL_WINDOWEVENT_FOCUS_LOST);
  rig.finish_seeking();
  EXPECT_EQ(rig.now(), 99U);
  rig.tap(SDLK_e);
  rig.key(SDLK_BACKSPACE, true);
  rig.frames(10);
  EXPECT_EQ(rig.now(), 99U);
}

TEST(Rewinding, ItsFramesAreMarkedInARecordingAndLeftOutOfItsFigures) {
  const Scratch scratch;
  const std::string file = scratch.path() / "frames.csv";
  RewindRig rig;
  rig.game.start_recording(file, IfExists::refuse);
  rig.frames(40);
  rig.rewind_past(20);
  rig.game.finish_recording();

  const std::vector<RunLog> runs = read_log(file);
  ASSERT_EQ(runs.size(), 1U);
  EXPECT_EQ(runs[0].rows.size(), 41U);
  EXPECT_THAT(runs[0].notes, testing::Contains(HasSubstr("rewound frame")));
  EXPECT_THAT(describe_extent(runs[0]), HasSubstr("rewound left out"));
  EXPECT_GT(std::ranges::max(runs[0].column(&FrameRow::history_ms)), 0);
  EXPECT_EQ(rig.game.state().history.size(), 43U);
}

TEST(Rewinding, AWorldThatIsTooLargeSaysSoAndKeepsNothing) {
  RewindRig rig(session_of("million"));
  rig.tap(SDLK_BACKSPACE);
  rig.frames(1);
  EXPECT_THAT(rig.notice(), HasSubstr("too large to rewind"));
  EXPECT_EQ(rig.world().timeline().history().bytes(), 0U);
  EXPECT_EQ(rig.now(), 3U);
}

TEST(FastForward, RunsSeveralTicksAFrameUntilThePlayerFires) {
  RewindRig rig(Session(scene_of(""), {}));
  rig.tap(SDLK_t);
  rig.frames(10);
  EXPECT_GT(rig.now(), 30U);
  rig.click(high_in_the_sky);
  EXPECT_EQ(rig.world().speed(), 1);
}

std::shared_ptr<const Replay> first_level_won() {
  return std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay"));
}

/// Gives the commands of that win, from the first tick.
int stars_for_the_first_level(const std::function<void(RewindRig&)>& after_the_shot) {
  const auto win = first_level_won();
  RewindRig rig(session_of("01-first-light"));
  rig.tap(SDLK_r);
  for (const auto& [tick, command] : win->commands) {
    rig.play_to(tick);
    rig.game.request(command);
  }
  rig.frames(5);
  after_the_shot(rig);
  rig.play_to(win->ticks);
  EXPECT_EQ(rig.simulation().level()->outcome(), Outcome::won);
  EXPECT_EQ(rig.game.state().profile.best("01-first-light").stars,
            rig.simulation().level()->stars());
  rig.expect_the_line_to_verify();
  return rig.simulation().level()->stars();
}

TEST(RewindingALevel, CostsTheThirdStarOnlyIfThePastIsChanged) {
  const auto look_back_then = [](SDL_Keycode key) {
    return [key](RewindRig& rig) {
      rig.rewind_past(rig.now() - 2);
      rig.tap(key);
    };
  };
  EXPECT_EQ(stars_for_the_first_level(look_back_then(SDLK_SPACE)), 3);
  EXPECT_EQ(stars_for_the_first_level(look_back_then(SDLK_c)), 2);
}

TEST(RewindingALevel, ALostOneOffersItsLastShotBack) {
  RewindRig rig(session_of("01-first-light"));
  rig.game.request(Command(Aim{{-1000, 0}}));
  while (!rig.simulation().cannon().out_of_ammo()) {
    rig.tap(SDLK_f);
    rig.frames(20);
  }
  while (rig.simulation().level()->outcome() == Outcome::playing) rig.frames(1, 4.0 / 60);
  click_button(rig, "result", "Take back a shot");
  rig.finish_seeking();
  EXPECT_EQ(rig.game.state().screens.find<ResultScreen>(), nullptr);
  EXPECT_EQ(rig.simulation().cannon().rounds_left(0), 1U);
}

TEST(AWatchedReplay, GoesBackWithoutStartingAgainAndCanBeTakenOver) {
  const auto win = first_level_won();
  RewindRig rig(Session(ReplayPlayer(win, {})));
  rig.tap(SDLK_SPACE);
  rig.seek(win->ticks);
  const MeteredWorld* world = rig.session.world().get();
  rig.seek(win->commands.back().tick + 5);
  EXPECT_EQ(rig.session.world().get(), world);
  EXPECT_EQ(rig.session.timeline().end(), win->ticks);

  rig.tap(SDLK_c);
  ASSERT_FALSE(rig.world().is_replay());
  rig.play_to(win->ticks);
  EXPECT_EQ(rig.game.state().profile.best("01-first-light").stars, 2);
  rig.expect_the_line_to_verify();
}

TEST(AWatchedReplay, EarnsNoStarsIfItIsTakenOverOnceItHasWon) {
  const auto win = first_level_won();
  RewindRig rig(Session(ReplayPlayer(win, {})));
  rig.seek(win->ticks - 5);
  rig.tap(SDLK_c);
  rig.frames(30);
  EXPECT_EQ(rig.simulation().level()->outcome(), Outcome::won);
  EXPECT_EQ(rig.game.state().profile.best("01-first-light").stars, 0);
}

TEST(AWatchedReplay, IsTakenOverOnlyOnceUnsavedEditsAreDealtWith) {
  RewindRig rig;
  rig.tap(SDLK_e);
  rig.draw_a_box();
  rig.game.request(OpenFile{SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay"});
  rig.frames(10);
  rig.tap(SDLK_c);
  ASSERT_TRUE(rig.game.state().documents.is_asking());
  EXPECT_TRUE(rig.world().is_replay());

  const std::uint64_t tick = rig.now();
  rig.game.request(Answer{1});  // Discard.
  rig.frames(1);
  EXPECT_EQ(rig.simulation().ticks(), tick + 1);
  EXPECT_EQ(rig.game.state().documents.scene().name, "First Light");
  rig.rewind_past(2);
  rig.click(high_in_the_sky);
  rig.frames(1);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST(AnotherPool, PlaysTheSameInputAgainAndTheCardAgreesWithWhatWasSeen) {
  RewindRig rig;
  rig.game.request(Command(Overflow::drop));
  rig.play_to(10);
  rig.button(high_in_the_sky, true);
  rig.play_to(100);
  const std::uint64_t wanted = rig.fired();
  rig.play_to(130);
  rig.button(high_in_the_sky, false);

  rig.seek(20);
  rig.game.request(Command(ResizePool{2}));
  rig.seek(5);  // The choice goes along.
  rig.game.request(SetStretchEnd{100});
  rig.frames(3);
  EXPECT_EQ(rig.world().timeline().end(), 130U);
  rig.click(middle_of(rig.game.widget_areas().compare_button));
  const ComparisonResult result = rig.wait_for_result_of<ComparisonScreen>();

  EXPECT_EQ(rig.now(), 100U);
  const std::uint64_t dropped = rig.simulation().shots().counters().dropped;
  EXPECT_GT(dropped, 0U);
  EXPECT_EQ(result.passes[0].lost.back(), 0);
  EXPECT_EQ(result.passes[0].active.back(), wanted);
  EXPECT_EQ(result.passes[1].lost.back(), dropped);
  EXPECT_EQ(result.passes[1].tick_ms.size(), 95U);
  EXPECT_EQ(result.passes[1].state_hash, rig.session.replay().checkpoints.back().hash);
  EXPECT_EQ(result.on_shots(),
            fmt::format("The new pool lost {} shots, where the old lost none.", dropped));

  rig.tap(SDLK_ESCAPE);
  rig.play_to(120);
  EXPECT_EQ(rig.simulation().shots().counters().dropped, dropped) << "The trigger is let go.";
  rig.expect_the_line_to_verify();
}

TEST(AnotherPool, LosesNothingUntilPlayGoesOnWithIt) {
  RewindRig rig;
  rig.play_to(10);
  rig.button(high_in_the_sky, true);
  rig.play_to(50);
  rig.game.request(Command(ResizePool{40}));
  rig.play_to(120);
  rig.seek(5);
  const std::string line = to_text(rig.session.replay());
  for (const Command command : {Command(ResizePool{1}), Command(Overflow::drop)})
    rig.game.request(command);
  rig.game.request(SetStretchEnd{80});

  rig.tap(SDLK_SPACE);
  rig.play_to(40);
  rig.click({300, 400});
  EXPECT_TRUE(rig.world().second_pass()) << "A stray click is no part of the same input.";
  rig.tap(SDLK_BACKSPACE);
  rig.finish_seeking();
  EXPECT_EQ(rig.now(), 4U);
  EXPECT_EQ(to_text(rig.session.replay()), line);

  rig.tap(SDLK_SPACE);  // The choice and the flag are still there.
  const ComparisonResult result = rig.wait_for_result_of<ComparisonScreen>();
  EXPECT_EQ(result.span.end, 80U);
  EXPECT_TRUE(result.passes[0].changes_later);
  EXPECT_FALSE(result.passes[1].changes_later);
  click_button(rig, "comparison", "Go back, and try another");
  EXPECT_EQ(to_text(rig.session.replay()), line);
  rig.seek(119);
  rig.tap(SDLK_c);
  rig.play_to(130);
  rig.expect_the_line_to_verify();
}

TEST(AnotherPool, ChangedAndChangedBackIsNoChange) {
  RewindRig rig;
  rig.play_to(20);
  rig.game.request(Command(Strategy::filter));
  rig.play_to(30);
  rig.seek(10);
  for (const Strategy strategy : {Strategy::none, Strategy::park})
    rig.game.request(Command(strategy));
  rig.tap(SDLK_SPACE);
  rig.frames(2);
  EXPECT_FALSE(rig.world().second_pass());
  EXPECT_EQ(rig.world().timeline().end(), 30U);
  rig.play_to(35);
  EXPECT_EQ(rig.simulation().settings().strategy, Strategy::filter);
}

TEST(ShouldIPool, BorrowsTheWorldForItsSnapshotsAndGivesItBackAsItWas) {
  RewindRig rig;
  rig.play_to(200);
  for (int i = 0; i < 5; ++i) rig.click(high_in_the_sky);
  rig.play_to(210);
  const std::uint64_t hash = rig.simulation().state_hash();
  rig.tap(SDLK_b);
  rig.frames(1);
  EXPECT_EQ(rig.simulation().state_hash(), hash);
  EXPECT_EQ(rig.wait_for_result_of<BenchScreen>().ran.begin, 200U);
  EXPECT_EQ(rig.simulation().state_hash(), hash);
  rig.tap(SDLK_ESCAPE);
  rig.play_to(230);
  rig.rewind_past(190);
  rig.expect_the_line_to_verify();
}

}  // namespace
}  // namespace salvo::test
