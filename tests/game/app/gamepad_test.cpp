#include <gtest/gtest.h>

#include "game/screens/menu_screens.hpp"
#include "helpers/game_rig.hpp"

namespace salvo::test {
namespace {

class Pad : public testing::Test {
 protected:
  void press(SDL_GameControllerButton button) {
    for (const Uint32 type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP}) {
      SDL_Event event{};
      event.type = type;
      event.cbutton.button = static_cast<Uint8>(button);
      rig.game.handle(event);
    }
    rig.frames(6);
  }

  void tilt(SDL_GameControllerAxis axis, float share, int frames) {
    for (const float value : {share, 0.0F}) {
      SDL_Event event{};
      event.type = SDL_CONTROLLERAXISMOTION;
      event.caxis.axis = static_cast<Uint8>(axis);
      event.caxis.value = static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX);
      rig.game.handle(event);
      rig.frames(value != 0 ? frames : 3);
    }
  }

  /// The menu's second row starts with Levels and Duel.
  void choose_from_menu(int column) {
    press(SDL_CONTROLLER_BUTTON_START);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    for (int step = 0; step < 2; ++step) press(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    for (int step = 0; step < column; ++step) press(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    press(SDL_CONTROLLER_BUTTON_A);
  }

  [[nodiscard]] const Cannon& cannon() const { return rig.simulation().cannon(); }

  GameRig rig;
};

TEST_F(Pad, TheLeftStickAimsAndTheBumpersChooseAWeapon) {
  const float height = cannon().direction().y;
  const float power = cannon().power();
  tilt(SDL_CONTROLLER_AXIS_LEFTY, -1, 20);
  EXPECT_GT(cannon().direction().y, height + 0.1F);
  EXPECT_NEAR(cannon().power(), power, 0.001F);
  tilt(SDL_CONTROLLER_AXIS_LEFTX, 1, 20);
  EXPECT_GT(cannon().power(), power + 0.1F);
  press(SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
  EXPECT_EQ(cannon().selected(), cannon().weapons().size() - 1);
  tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, 2);
  EXPECT_EQ(cannon().rounds_fired(), 1U);
}

TEST_F(Pad, AStickThatDriftsMovesNothing) {
  const b2Vec2 target = cannon().target();
  tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.15F, 60);
  EXPECT_EQ(cannon().target(), target);
  EXPECT_EQ(rig.game.state().view.device, Device::mouse);
}

TEST_F(Pad, ItOpensALevelLosesItAndTriesAgain) {
  choose_from_menu(0);
  ASSERT_NE(rig.game.state().screens.find<LevelsScreen>(), nullptr);
  tilt(SDL_CONTROLLER_AXIS_LEFTX, 1, 3);
  press(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  press(SDL_CONTROLLER_BUTTON_A);
  ASSERT_EQ(rig.simulation().scene().name, "Powder Keg");
  EXPECT_EQ(cannon().rounds_fired(), 0U);

  tilt(SDL_CONTROLLER_AXIS_LEFTY, -1, 150);
  while (!cannon().out_of_ammo()) press(SDL_CONTROLLER_BUTTON_A);
  while (rig.simulation().level()->outcome() == Outcome::playing) rig.game.advance(4.0 / 60);
  rig.frames(6);
  press(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(rig.simulation().level()->outcome(), Outcome::playing);
  EXPECT_EQ(cannon().rounds_fired(), 0U);
}

TEST_F(Pad, ItStartsADuelDrivesAndFires) {
  choose_from_menu(1);
  ASSERT_NE(rig.simulation().duel(), nullptr);
  const Duel& duel = *rig.simulation().duel();
  rig.frames(60);
  const float x = duel.tank(0).position().x;
  tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1, 40);
  EXPECT_GT(duel.tank(0).position().x, x + 0.3F);
  press(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(duel.turns().size(), 1U);
  forget_match(path_of(rig.game.state().match));
}

}  // namespace
}  // namespace salvo::test
