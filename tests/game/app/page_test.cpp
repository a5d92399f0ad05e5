
#include <gmock/gmock.h>

#include "game/app/window.hpp"
#include "game/state/tick_timer.hpp"
#include "helpers/disk.hpp"
#include "helpers/fake_page.hpp"
#include "helpers/game_rig.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

class InAPage : public testing::Test, public test::FakePage {
 protected:
  void post(platform::PageEvent::Type type, const std::string& text) {
    events.push_back({type, text});
    rig.frames(2);
  }
  [[nodiscard]] const DocumentController& documents() const { return rig.game.state().documents; }

  test::FreshDataHome home;
  test::GameRig rig;
};

TEST_F(InAPage, ALinkOpensItsSceneAndABrokenOneChangesNothing) {
  post(platform::PageEvent::Type::linked_scene, "format = 1\nname = \"<b>%s</b>\"\n");
  EXPECT_EQ(rig.simulation().scene().name, "<b>%s</b>");
  post(platform::PageEvent::Type::linked_scene, "format = 1\nnmae = 2\n");
  EXPECT_THAT(rig.notice(), HasSubstr("The link's scene:2"));
  EXPECT_EQ(rig.simulation().scene().name, "<b>%s</b>");
}

TEST_F(InAPage, ALinkAndADownloadHoldEditsThatAreNotSavedAndAnotherLinkAsksFirst) {
  rig.tap(SDLK_e);
  rig.draw_a_box();
  const std::string edited = rig.game.state().documents.document().text();
  rig.game.request(PageAction::copy_link);
  rig.game.request(PageAction::download_scene);
  rig.frames(1);
  post(platform::PageEvent::Type::linked_scene, "format = 1\n");
  EXPECT_EQ(linked, edited);
  EXPECT_THAT(downloads, testing::ElementsAre(testing::Pair(testing::EndsWith(".toml"), edited)));
  EXPECT_TRUE(rig.game.state().documents.question());
}

TEST_F(InAPage, ASavedReplayIsDownloaded) {
  rig.tap(SDLK_F10);
  EXPECT_THAT(downloads, testing::ElementsAre(testing::Pair(testing::EndsWith(".replay"),
                                                            testing::StartsWith("salvo-replay"))));
}

TEST_F(InAPage, SavedIsSaidOnlyOnceItIsStoredAndTheAutosaveGoesLast) {
  const auto autosaves = [] {
    return std::distance(std::filesystem::directory_iterator(user_data_folder() / "autosave"), {});
  };
  rig.tap(SDLK_e);
  rig.draw_a_box();
  rig.frames(1, 2);
  stores = false;
  rig.game.request(FileAction::save_scene);
  rig.game.request(ChoosePath{home.scratch / "elsewhere/mine.toml"});
  post(platform::PageEvent::Type::storage, "It is full.");
  rig.frames(10, 2);
  EXPECT_THAT(rig.notice(), testing::Not(HasSubstr("Saved")));
  EXPECT_EQ(rig.game.state().notices.warning(), "It is full.");
  EXPECT_EQ(documents().title(), "mine.toml (saving…)");
  EXPECT_GT(autosaves(), 0);

  stores = true;
  rig.frames(1);
  EXPECT_EQ(rig.notice(), "Saved mine.toml in this browser");
  EXPECT_EQ(test::contents(user_data_folder() / "scenes/mine.toml"), documents().document().text());
  EXPECT_EQ(autosaves(), 0);
}

TEST_F(InAPage, AnOpenedSceneIsKeptWhateverItsNameAndARefusedOneIsNot) {
  post(platform::PageEvent::Type::file, home.scratch.write("bad.toml", "format = 1\nnmae = 2"));
  post(platform::PageEvent::Type::file, home.scratch.write("beach.toml.txt", "format = 1\n"));
  const auto files = list_user_files(user_data_folder());
  ASSERT_EQ(files.size(), 1U);
  EXPECT_EQ(files[0].path, user_data_folder() / "scenes/beach.toml");
  EXPECT_EQ(documents().title(), "beach.toml");
}

TEST_F(InAPage, ALinkWaitsForTheQuestionOfRecoveryAndItsLevelIsNotThePlayers) {
  Autosave().keep("format = 1\nname = 'Mine'\n");
  rig.game.offer_recovery();
  post(platform::PageEvent::Type::linked_scene, "format = 1\nname = 'Theirs'\n");
  ASSERT_THAT(documents().question().value().text, HasSubstr("Mine"));
  rig.game.request(Answer{2});
  rig.frames(2);
  EXPECT_EQ(documents().scene().name, "Theirs");
  EXPECT_FALSE(documents().is_players_own());
}

TEST_F(InAPage, ACancelledTouchFiresNothingAndPressesNothing) {
  cancels_touches = true;
  for (const b2Vec2 at :
       {b2Vec2(400, 300), test::middle_of(rig.game.widget_areas().record_button)}) {
    rig.touch(at);
  }
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_FALSE(rig.game.state().recording.status().on);
}

TEST_F(InAPage, TheLessonQuotesNoTimeThatTheClockCannotResolve) {
  TickTimer quick;
  TickTimer slow;
  for (int tick = 0; tick < 300; ++tick) {
    quick.add({.sim_ms = tick % 100 == 0 ? 1.0 : 0.0, .ticks = 1}, true, 0);
    slow.add({.sim_ms = tick % 3 == 0 ? 1.0 : 0.0, .ticks = 1}, true, 0);
  }
  EXPECT_EQ(quick.time().value().in_words(), "under 0.033\u00A0ms");
  EXPECT_NEAR(slow.time().value().ms, 0.333, 0.03);
  EXPECT_THAT(compared(*slow.time(), *quick.time()), testing::ContainsRegex("over .* as fast"));
  EXPECT_THAT(compared(*quick.time(), *quick.time()), HasSubstr("cannot tell"));
}

TEST(AWindow, IsKeptWhollyOnADisplayThatIsTooSmallForIt) {
  // 1920x1080 at 150%, less the task bar and the title bar.
  const SDL_Rect room{0, 30, 1280, 642};
  const auto sides = [&](SDL_Rect window, bool may_shrink) {
    const SDL_Rect fit = fitted_into(room, window, may_shrink);
    return std::array{fit.x, fit.y, fit.w, fit.h};
  };
  EXPECT_EQ(sides({0, 0, 1280, 720}, true), (std::array{0, 30, 1280, 642}));
  EXPECT_EQ(sides({0, 0, 1280, 720}, false), (std::array{0, 30, 1280, 720}));
  EXPECT_EQ(sides({200, 60, 800, 600}, true), (std::array{200, 60, 800, 600}));
}

}  // namespace
}  // namespace salvo
