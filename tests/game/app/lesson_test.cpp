#include <gmock/gmock.h>

#include "game/screens/play_screen.hpp"
#include "helpers/arena.hpp"
#include "helpers/game_rig.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

struct Newcomer : testing::Test, GameRig {
  [[nodiscard]] const WidgetAreas& areas() const { return game.widget_areas(); }
  [[nodiscard]] const Lesson* lesson() const {
    return game.state().screens.find<PlayScreen>()->lesson();
  }
  [[nodiscard]] const Preferences& preferences() const {
    return game.state().profile.preferences();
  }
  void press(const Area& area) {
    click(middle_of(area));
    frames(4);
  }
  /// For up to ten seconds.
  const std::string& wait_for_result(bool firing) {
    const b2Vec2 sky(500, 400);
    move(sky);
    frames(2);
    if (firing) button(sky, true);
    for (int i = 0; i < 300 && !lesson()->page().is_done; ++i) frames(1, 2.0001 / 60);
    if (firing) button(sky, false);
    frames(2);
    EXPECT_TRUE(lesson()->page().is_done) << lesson()->page().text;
    return lesson()->page().text;
  }
};

TEST_F(Newcomer, IsOfferedTheLessonOnce) {
  press(areas().leave_lesson_button);
  EXPECT_FALSE(preferences().offers_lesson);
  EXPECT_EQ(simulation().scene().name, "Playground");
  press(areas().lesson_button);  // Where it was, a click now fires.
  EXPECT_EQ(lesson(), nullptr);
  EXPECT_EQ(fired(), 1U);
}

TEST_F(Newcomer, TheLessonWaitsForThemAndSurvivesRestartsAndStrayChanges) {
  press(areas().lesson_button);
  frames(200);
  game.request(LessonAction::next);
  frames(1);
  EXPECT_FALSE(lesson()->page().is_done);
  EXPECT_EQ(lesson()->page().step, 1);
  EXPECT_THAT(wait_for_result(true), HasSubstr("of the 36 bodies"));
  game.request(Command(Overflow::drop));
  game.request(Command(ResizePool{1}));
  frames(2);
  EXPECT_THAT(lesson()->page().text, testing::Not(HasSubstr("of the 1 bodies")));
  game.request(Command(ResizePool{36}));
  frames(2);
  press(areas().lesson_button);

  game.request(Command(Overflow::grow));
  game.request(WorldAction::restart);
  frames(2);
  EXPECT_EQ(lesson()->page().points_at, LessonPage::Pointer::drop);
  press(areas().details_button);
  press(areas().overflow_buttons[static_cast<int>(Overflow::drop)]);
  EXPECT_EQ(lesson()->page().points_at, LessonPage::Pointer::pool_size);
  game.request(Command(ResizePool{4}));
  EXPECT_THAT(wait_for_result(true), HasSubstr("You have lost 3 shots"));
  button({500, 400}, true);
  frames(30, 4.0 / 60);
  button({500, 400}, false);
  frames(1, 0);
  const std::uint64_t never_fired = simulation().shots().counters().dropped;
  EXPECT_GT(never_fired, 10U);
  EXPECT_THAT(lesson()->page().text,
              HasSubstr(fmt::format("lost {} shots, since your fire wanted about {} bodies",
                                    never_fired, session.demand().peak())));
  press(areas().lesson_button);

  press(areas().leave_lesson_button);
  EXPECT_EQ(lesson(), nullptr);
  EXPECT_EQ(simulation().settings().overflow, Overflow::grow);
  EXPECT_EQ(simulation().scene().name, "Playground");
}

TEST_F(Newcomer, MayChooseEarlyOrOtherwiseAndIsNeverOverruled) {
  const auto choose = [&](std::initializer_list<Command> commands) {
    for (const Command& command : commands) game.request(command);
    frames(1);
  };
  const auto wait_to_be_pointed_at = [&](LessonPage::Pointer pointer) {
    for (int i = 0; i < 100 && lesson()->page().points_at != pointer; ++i) frames(1, 4.0001 / 60);
    EXPECT_EQ(lesson()->page().points_at, pointer) << lesson()->page().text;
  };
  press(areas().lesson_button);
  for (const Overflow overflow : {Overflow::grow, Overflow::drop, Overflow::recycle}) {
    choose({overflow, ResizePool{4}});
    wait_for_result(true);
    press(areas().lesson_button);
  }

  choose({Strategy::stacked, ResizePool{500}});
  wait_to_be_pointed_at(LessonPage::Pointer::park);
  EXPECT_EQ(simulation().settings().strategy, Strategy::stacked);
  choose({Strategy::park});
  EXPECT_THAT(wait_for_result(false), HasSubstr("With 500 spare bodies"));
  press(areas().lesson_button);

  choose({SetRateScale{0.02F}, Flight::coast});
  wait_to_be_pointed_at(LessonPage::Pointer::held);
  EXPECT_EQ(simulation().settings().flight, Flight::coast);
  choose({Flight::held});
  EXPECT_THAT(wait_for_result(false), HasSubstr("With a body each"));
  for (int step = 0; step < 2; ++step) press(areas().lesson_button);

  button({500, 400}, true);
  wait_to_be_pointed_at(LessonPage::Pointer::rewind);
  button({500, 400}, false);
  game.request(Seek{0});
  wait_to_be_pointed_at(LessonPage::Pointer::pool_size);
  choose({ResizePool{4}});
  wait_to_be_pointed_at(LessonPage::Pointer::compare);
  frames(2);
  press(areas().compare_button);
  EXPECT_THAT(wait_for_result(false), HasSubstr("all on the same shots"));
  EXPECT_EQ(lesson()->page().step, lesson()->page().steps);
}

TEST_F(Newcomer, IsToldWhyWheneverTheCountsDifferFromTheSize) {
  for (int shot = 0; shot < 10; ++shot) click({500, 300});
  game.request(Command(Overflow::drop));
  frames(1);
  game.request(Command(ResizePool{5}));
  frames(2);
  EXPECT_THAT(sentence(), HasSubstr("keep their 10 bodies. The pool shrinks to 5"));

  tap(SDLK_SPACE);
  game.request(Command(ResizePool{12'000}));
  frames(2);
  EXPECT_THAT(sentence(), HasSubstr("waiting. The pool moves to a size of 12,000"));
  tap(SDLK_SPACE);
  frames(1);
  EXPECT_THAT(sentence(), HasSubstr("growing to 12,000"));

  game.request(Command(Strategy::stacked));
  frames(5);
  EXPECT_THAT(notice(), HasSubstr("cut from 12,000 to 2,000"));
  EXPECT_THAT(sentence(), HasSubstr("limited to 2,000"));
  game.request(Command(Strategy::none));
  frames(1);
  EXPECT_THAT(sentence(), HasSubstr("none is reserved"));
}

TEST_F(Newcomer, AnotherSceneEndsTheLessonAndStartsTheHistoryAfresh) {
  press(areas().lesson_button);
  frames(30);
  game.request(Place::levels);
  game.request(OpenLevel{0});
  frames(1);
  EXPECT_EQ(lesson(), nullptr);
  EXPECT_EQ(game.state().history.size(), 1U);
}

TEST_F(Newcomer, MoreOpensTheRestOfTheOverlayAndMovesNothingAboveIt) {
  const b2Vec2 record = middle_of(areas().record_button);
  EXPECT_EQ(areas().flight_buttons[0].width(), 0);
  press(areas().details_button);
  EXPECT_TRUE(preferences().shows_details);
  EXPECT_EQ(middle_of(areas().record_button), record);
  press(areas().flight_buttons[static_cast<int>(Flight::coast)]);
  EXPECT_EQ(simulation().settings().flight, Flight::coast);
}

TEST_F(Newcomer, IsToldWhyTheSwarmHasNoBodies) {
  tap(SDLK_7, SDL_SCANCODE_7);
  click({500, 300});
  frames(3);
  EXPECT_THAT(sentence(), HasSubstr("20 shots have no body. Swarm shots"));
}

TEST_F(Newcomer, IsNotToldToWaitForABodyFromAPoolOfNone) {
  game.request(Command(Overflow::recycle));
  game.request(Command(ResizePool{0}));
  frames(3);
  EXPECT_THAT(sentence(), HasSubstr("Make it larger"));
}

TEST_F(Newcomer, SeesABodyLeaveTheLotAndComeBack) {
  const ParkingTraffic& traffic = game.state().world.effects().traffic();
  click({500, 300});
  frames(2);
  ASSERT_EQ(traffic.trips().size(), 1U);
  EXPECT_FALSE(traffic.trips()[0].is_return);
  while (simulation().shots().live() > 0) frames(1);
  ASSERT_EQ(traffic.trips().size(), 1U);
  EXPECT_TRUE(traffic.trips()[0].is_return);
}

TEST(ThePlaygroundsSand, DoesNotCrowdThePoolOutOfTheOverlay) {
  GameRig rig(session_of("playground"));
  EXPECT_THAT(rig.sentence(), HasSubstr("borrows a physics body"));
  rig.session.apply(Flight::bulk);
  EXPECT_THAT(rig.sentence(), testing::StartsWith("In bulk"));
}

TEST(ARefusedClick, IsBlamedOnThePoolOnlyIfThatIsEmpty) {
  Arena empty("[pool]\nsize = 0\noverflow = 'drop'\n" + cannon_with("cannonball"));
  Arena spent("[pool]\nsize = 1\noverflow = 'drop'\n" + cannon_with("cannonball", 1));
  for (Arena* arena : {&empty, &spent}) {
    arena->click({9, 9});
    arena->click({9, 9});
    Effects effects;
    effects.observe(arena->simulation);
    EXPECT_EQ(effects.refusal(), arena == &empty ? 1 : 0);
  }
}

}  // namespace
}  // namespace salvo::test
