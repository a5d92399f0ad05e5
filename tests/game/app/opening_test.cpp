#include <fmt/core.h>
#include <gmock/gmock.h>

#include "game/screens/edit_screen.hpp"
#include "game/screens/files_screen.hpp"
#include "game/screens/prompt_screens.hpp"
#include "game/screens/result_screen.hpp"
#include "game/screens/timings_screen.hpp"
#include "game/screens/watch_screen.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"
#include "support/locations.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

constexpr const char* won_level = SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay";

class Opening : public testing::Test {
 protected:
  void SetUp() override { setenv("XDG_DATA_HOME", scratch.path().c_str(), 1); }
  void TearDown() override { unsetenv("XDG_DATA_HOME"); }

  template <class Kind>
  [[nodiscard]] bool shows() const {
    return state.screens.find<Kind>() != nullptr;
  }
  void ask(const Request& request) {
    rig.game.request(request);
    rig.frames(2);
  }
  void drop(const std::string& path) {
    SDL_Event event{};
    event.type = SDL_DROPFILE;
    event.drop.file = SDL_strdup(path.c_str());
    rig.game.handle(event);
    rig.frames(2);
  }
  /// Leaves the editor open, and gives the scene's text.
  std::string edit() {
    ask(PlayAction::toggle_editing);
    rig.draw_a_box();
    return state.documents.document().text();
  }
  /// After thinking for `wait_ticks`.
  void win_the_first_level(std::uint64_t wait_ticks) {
    ask(Place::levels);
    rig.game.request(OpenLevel{0});
    const Replay replay = read_replay(won_level);
    rig.game.advance(0);
    for (auto next = replay.commands.begin();
         !shows<ResultScreen>() && rig.simulation().ticks() < wait_ticks + 3 * replay.ticks;) {
      for (; next != replay.commands.end() && wait_ticks + next->tick <= rig.simulation().ticks();
           ++next)
        rig.game.request(next->command);
      rig.game.advance(1.00001 / 60);
    }
  }
  void watch_to_the_end() {
    while (!state.world.at_end()) rig.game.advance(4.0 / 60);
  }
  const UserFiles& list_files() {
    ask(AppAction::toggle_files);
    const UserFiles& files = state.screens.find<FilesScreen>()->files();
    EXPECT_TRUE(eventually([&] { return files.is_listed(); }));
    rig.frames(3);
    return files;
  }

  Scratch scratch;
  GameRig rig;
  const GameState& state = rig.game.state();
};

TEST_F(Opening, TheHistoryStartsAfreshWithAReplayAndAfterIt) {
  rig.frames(20);
  ask(OpenFile{won_level});
  EXPECT_EQ(state.history.size(), 2U);
  rig.frames(20);
  ask(Navigation::back);
  EXPECT_EQ(state.history.size(), 2U);
}

TEST_F(Opening, AReplayIsWatchedAndTheGameWaitsAsItWas) {
  rig.button({400, 200}, true);
  rig.frames(20);
  ask(WorldAction::toggle_pause);
  const std::uint64_t ticks = rig.simulation().ticks();
  const std::size_t live = rig.simulation().shots().live();
  const b2Vec2 origin = rig.camera().to_screen({0, 0});

  drop(won_level);
  rig.button({400, 200}, false);
  ASSERT_TRUE(shows<WatchScreen>());
  watch_to_the_end();
  EXPECT_EQ(state.world.session().player()->verification().matched_through,
            read_replay(won_level).ticks);
  EXPECT_EQ(state.profile.best("01-first-light").stars, 0) << "watching wins nothing";

  click_button(rig, "replay", "Back to the game (Esc)");
  EXPECT_EQ(&state.simulation(), &rig.simulation());
  EXPECT_TRUE(state.world.paused());
  EXPECT_EQ(rig.simulation().ticks(), ticks);
  EXPECT_EQ(rig.simulation().shots().live(), live);
  EXPECT_EQ(rig.camera().to_screen({0, 0}), origin);
  EXPECT_FALSE(shows<ResultScreen>());
  const std::uint64_t fired = rig.fired();
  ask(WorldAction::toggle_pause);
  rig.frames(30);
  EXPECT_EQ(rig.fired(), fired) << "the button was let go during the replay";
}

TEST_F(Opening, NoFileCostsUnsavedWork) {
  const std::string work = edit();
  for (const char* name : {"a.png", "a.toml", "a.replay", "a.csv"}) {
    drop(scratch.write(name, "\x89PNG"));
    EXPECT_THAT(rig.notice(), testing::HasSubstr(name));
    EXPECT_FALSE(state.screens.hides(Layer::editor));
  }
  drop(scratch.write("log", "frame_ms\n10\n"));
  EXPECT_TRUE(shows<TimingsScreen>());
  drop(won_level);
  EXPECT_FALSE(shows<EditScreen>() || shows<TimingsScreen>());
  drop(won_level);
  for (const Request& loses_it : Requests{OpenFile{scratch.write("scene", "format = 1")},
                                          FileAction::new_scene, AppAction::quit}) {
    ask(loses_it);
    ASSERT_TRUE(shows<QuestionScreen>());
    ask(Navigation::back);
    EXPECT_TRUE(shows<WatchScreen>());
  }
  ask(Navigation::back);
  EXPECT_TRUE(shows<EditScreen>());
  EXPECT_EQ(state.documents.document().text(), work);
  EXPECT_TRUE(state.documents.editor().document().can_undo());
}

TEST_F(Opening, AReplayOpensOverAnyScreenAndASceneOverAReplay) {
  const std::string scene = scratch.write("mine.txt", "format = 1");
  for (const Request& screen :
       Requests{AppAction::toggle_help, AppAction::toggle_files, WorldAction::toggle_bench,
                Place::levels, FileAction::open_scene, FileAction::save_scene_as}) {
    ask(screen);
    drop(won_level);
    EXPECT_EQ(state.simulation().scene().name, "First Light");
    EXPECT_FALSE(state.screens.hides(Layer::world));
    drop(scene);
    EXPECT_EQ(state.simulation().scene().name, "mine");
    EXPECT_FALSE(shows<WatchScreen>());
  }
}

TEST_F(Opening, TheDialogStaysAfterABadFileAndOpensALogAsALog) {
  ask(FileAction::open_scene);
  ask(ChoosePath{scratch.write("notes.txt", "Dear diary")});
  EXPECT_TRUE(shows<FileScreen>());
  const std::string log = SALVO_SOURCE_FOLDER "/tests/hardening/seeds/mangohud.csv";
  ask(ChoosePath{log});
  EXPECT_FALSE(shows<FileScreen>());
  ASSERT_TRUE(shows<TimingsScreen>());
  EXPECT_EQ(state.screens.find<TimingsScreen>()->path(), log);
}

TEST_F(Opening, WatchingALevelAgainKeepsItsStarsAndTheWayOn) {
  win_the_first_level(200);
  const BestResult won = state.profile.best("01-first-light");
  const std::uint64_t won_at = rig.simulation().ticks();
  for (int i = 0; i < 100; ++i) rig.game.advance(4.0 / 60);

  click_button(rig, "result", "Watch again (W)");
  ASSERT_TRUE(shows<WatchScreen>());
  EXPECT_FALSE(shows<ResultScreen>());
  for (int i = 0; i < 200; ++i) rig.game.advance(0);
  EXPECT_NEAR(state.simulation().ticks(), 200 + read_replay(won_level).commands.front().tick - 60,
              4)
      << "a second before the shot";
  watch_to_the_end();
  EXPECT_LE(state.simulation().ticks(), won_at + 130) << "the wait at the card is left out";
  EXPECT_FALSE(state.world.session().player()->verification().diverged_at);
  EXPECT_EQ(state.simulation().level()->score(), won.score);
  rig.tap(SDLK_w);
  while (state.world.is_travelling()) rig.game.advance(0);
  EXPECT_NEAR(state.simulation().ticks(), 200 + read_replay(won_level).commands.front().tick - 60,
              4);
  EXPECT_FALSE(state.world.paused()) << "though it had stopped at its end";
  watch_to_the_end();

  click_button(rig, "result", "Back to the game");
  EXPECT_EQ(state.simulation().level()->stars(), 3);
  EXPECT_EQ(state.profile.best("01-first-light").score, won.score);
  EXPECT_EQ(state.campaign.previous_best(), 0U) << "it is still a first win";
  click_button(rig, "result", "Next (Enter)");
  EXPECT_EQ(state.simulation().scene().name, "Glasshouse");
}

TEST_F(Opening, TheListShowsWhatWasJustSavedAndAClickOpensIt) {
  EXPECT_TRUE(list_files().files().empty());
  for (const Navigation key : {Navigation::down, Navigation::confirm, Navigation::back}) ask(key);
  ask(WorldAction::save_replay);
  std::filesystem::create_directories(user_data_folder() / "recordings");
  for (int i = 0; i < 2000; ++i) {
    std::filesystem::last_write_time(
        scratch.write(fmt::format("salvo/recordings/{}.csv", i), "frame_ms\n10\n"),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(i + 1));
  }
  EXPECT_EQ(list_files().files().size(), 2001U);
  EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000) << "only rows in sight are drawn";
  rig.click(place_of_file_row(0));
  rig.frames(3);
  EXPECT_TRUE(shows<WatchScreen>());

  list_files();
  for (const Navigation key :
       {Navigation::right, Navigation::right, Navigation::down, Navigation::confirm})
    ask(key);
  ASSERT_TRUE(shows<TimingsScreen>());
  EXPECT_EQ(state.screens.find<TimingsScreen>()->path().filename(), "1.csv");
}

TEST_F(Opening, TheLessonButtonLeadsToPlayFromTheEditorAndFromAReplay) {
  const std::string work = edit();
  drop(won_level);
  ask(AppAction::toggle_help);
  click_button(rig, "help", "Take the lesson");
  EXPECT_FALSE(shows<WatchScreen>() || shows<EditScreen>() || shows<HelpScreen>());
  EXPECT_EQ(state.documents.document().text(), work);
}

TEST(StartedOnAReplay, TheWayOutPlaysItsSceneAndLeavesItsVerdictAlone) {
  GameRig rig(Session(ReplayPlayer(std::make_shared<Replay>(read_replay(won_level)), {})));
  const GameState& state = rig.game.state();
  rig.game.request(OpenFile{SALVO_SOURCE_FOLDER "/tests/replays/02-glasshouse.replay"});
  click_button(rig, "replay", "Play it yourself (Esc)");
  EXPECT_FALSE(state.world.is_replay());
  EXPECT_EQ(state.simulation().scene().name, "First Light");
  rig.click({500, 300});
  rig.frames(2);
  EXPECT_EQ(state.simulation().shots().counters().fired, 1U);
  EXPECT_FALSE(rig.session.player()->verification().diverged_at);
  rig.tap(SDLK_e);
  EXPECT_NE(state.screens.find<EditScreen>(), nullptr);
}

}  // namespace
}  // namespace salvo::test
