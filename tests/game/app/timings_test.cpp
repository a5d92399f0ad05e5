#include <gmock/gmock.h>

#include "game/screens/timings_screen.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

/// Frames that last long enough to have held their ticks, as a real one does.
void timed_frames(test::GameRig& rig, int count) {
  for (int i = 0; i < count; ++i) {
    rig.game.advance(1.0001 / 60);
    rig.game.draw_ui();
    rig.game.end_frame({.frame_ms = 9001, .input_ms = 9000, .wait_ms = 1});
  }
}

const TimingsScreen* timings_card(const test::GameRig& rig) {
  return rig.game.state().screens.find<TimingsScreen>();
}

const TimingsView& loaded_timings(test::GameRig& rig) {
  EXPECT_TRUE(test::eventually([&] {
    rig.frames(1);
    return timings_card(rig) != nullptr && !timings_card(rig)->view().progress;
  }));
  rig.frames(2);
  return timings_card(rig)->view();
}

const TimingsView& record_shots(test::GameRig& rig, int shots) {
  rig.tap(SDLK_F9);
  for (int i = 0; i < shots; ++i) rig.click({400, 100});
  timed_frames(rig, 20);
  rig.tap(SDLK_F9);
  return loaded_timings(rig);
}

TEST(Timings, CopyingWithNoCardToShowCopiesNothing) {
  const test::Scratch scratch;
  test::GameRig rig;
  rig.game.request(OpenFile{scratch.write("no-rows.csv", "frame_ms\n")});
  ASSERT_FALSE(loaded_timings(rig).card);
  rig.game.request(EditAction::copy);
  rig.frames(1);
  EXPECT_THAT(rig.notice(), testing::Not(testing::HasSubstr("Copied")));
}

TEST(Timings, StoppingOpensTheCardWhichComparesWithTheRecordingBefore) {
  test::GameRig rig;
  const std::uint64_t ticks = rig.simulation().ticks();
  const std::filesystem::path first = record_shots(rig, 5).log;
  const TimingsView& view = record_shots(rig, 0);  // Recording again closes the first card.
  ASSERT_TRUE(view.card) << view.error;
  EXPECT_NE(view.log, first);
  EXPECT_THAT(view.shown().extent, testing::StartsWith("20 frames"));
  EXPECT_EQ(view.shown().pool->peak_demand, 5U);
  EXPECT_EQ(rig.simulation().ticks(), ticks + 40);  // The game waits behind the card.
  EXPECT_THAT(view.card->other_logs, testing::Contains(first));

  for (int i = 0; i < 2; ++i) rig.tap(SDLK_RIGHT);
  ASSERT_EQ(loaded_timings(rig).tab, TimingsTab::compare);
  rig.game.request(OpenFile{first});
  EXPECT_THAT(loaded_timings(rig).shown().difference.value().sentence, HasSubstr("about as long"));
  rig.tap(SDLK_ESCAPE);
  EXPECT_EQ(timings_card(rig), nullptr);
}

TEST(Timings, TheAdvisedSizeIsOfTheRecordingAloneAndAButtonAppliesIt) {
  test::GameRig rig;
  for (int i = 0; i < 30; ++i) rig.click({400, 100});
  rig.frames(1);
  while (rig.simulation().shots().live() > 0) rig.game.advance(4.0 / 60);
  rig.frames(1);
  ASSERT_EQ(rig.simulation().pool().counters().peak_active, 30U);
  EXPECT_EQ(record_shots(rig, 10).shown().pool->size, 11U);

  rig.game.request(TimingsRequest{TimingsTab::pool});
  rig.frames(3);
  rig.click(test::place_of_button(rig, "timings", "Use a pool of 11"));
  rig.frames(4);
  EXPECT_EQ(rig.simulation().settings().pool_size, 11U);
  EXPECT_EQ(timings_card(rig), nullptr);
}

TEST(Timings, AScriptsRecordingOpensNoCard) {
  const test::Scratch scratch;
  test::GameRig rig;
  rig.game.start_recording(scratch / "run.csv", IfExists::refuse);
  rig.tap(SDLK_F9);
  EXPECT_FALSE(rig.game.state().recording.status().on);
  EXPECT_EQ(timings_card(rig), nullptr);
}

TEST(Timings, ARecordingOfNoFramesSaysSo) {
  test::GameRig rig;
  rig.tap(SDLK_F9);
  rig.tap(SDLK_F9);
  EXPECT_THAT(loaded_timings(rig).error, HasSubstr("no frames. Record for longer."));
  rig.tap(SDLK_RETURN);
  EXPECT_EQ(timings_card(rig), nullptr);
}

TEST(Timings, EveryTabOfAnyLogDrawsAndABadFileGivesItsReason) {
  const test::Scratch scratch;
  const std::string samples = SALVO_SOURCE_FOLDER "/tests/hardening/";
  test::GameRig rig;
  GameState game(rig.session, {}, View{{}, {}}, {}, {});
  const auto open = [&](const std::string& path) {
    TimingsScreen screen(path);
    EXPECT_TRUE(test::eventually([&] {
      screen.update(0, game);
      return !screen.view().progress;
    }));
    for (int tab = 0; tab < 5; ++tab) {
      Ui ui(*rig.renderer);
      ImGui::NewFrame();
      screen.draw_ui(game, ui);
      ImGui::Render();
      screen.handle(Navigation::right, game);
    }
    return screen.view().card ? screen.view().shown().extent : screen.view().error;
  };
  EXPECT_THAT(open(samples + "seeds/mangohud.csv"), HasSubstr("recorded by MangoHud"));
  EXPECT_THAT(open(samples + "seeds/presentmon.csv"), HasSubstr("recorded by PresentMon"));
  EXPECT_THAT(open(samples + "saved-by-0.1/recording.csv"), HasSubstr("recorded by Salvo"));
  EXPECT_THAT(open(scratch.write("one.csv", "frame_ms\n0\n")), HasSubstr("1 frame over"));
  EXPECT_THAT(open(scratch.write("empty.csv", "")), HasSubstr("the file is empty"));
  EXPECT_THAT(open(scratch.write("words.csv", "a,b\n1,2\n")), HasSubstr("not a timing log"));
  EXPECT_THAT(open(scratch / "gone.csv"), HasSubstr("No such file"));
  EXPECT_THAT(open("/dev/zero"), HasSubstr("a pipe or a device"));
}

}  // namespace
}  // namespace salvo
