#include <gtest/gtest.h>

#include "game/screens/menu_screens.hpp"
#include "game/screens/play_screen.hpp"
#include "helpers/panels.hpp"

namespace salvo::test {
namespace {

bool is_at(const GameRig& rig, std::string_view place) {
  const ScreenStack& screens = rig.game.state().screens;
  if (place == "Levels") return screens.find<LevelsScreen>() != nullptr;
  if (place == "Scenes") return screens.find<GalleryScreen>() != nullptr;
  if (screens.has(Layer::menu)) return false;
  if (place == "Build") return screens.has(Layer::editor);
  if (place == "Duel") return rig.simulation().duel() != nullptr;
  return !screens.has(Layer::editor) && screens.find<PlayScreen>()->has_sandbox_open();
}

TEST(Places, EachIsOneClickFromEveryOtherAndFromALevel) {
  constexpr std::array places{"Levels", "Duel", "Sandbox", "Build", "Scenes"};
  const auto go = [](GameRig& rig, const char* place) {
    const char* panel = is_at(rig, "Scenes") ? "gallery" : "places";
    click_button(rig, is_at(rig, "Levels") ? "levels" : panel, place);
    if (rig.simulation().duel() != nullptr) forget_match(path_of(rig.game.state().match));
  };
  for (const char* from : places) {
    for (const char* to : places) {
      if (std::string_view(from) == to) continue;
      GameRig rig(session_of("01-first-light"));
      go(rig, from);
      EXPECT_TRUE(is_at(rig, from)) << "from a level to " << from;
      go(rig, to);
      EXPECT_TRUE(is_at(rig, to)) << "from " << from << " to " << to;
    }
  }
}

TEST(Places, TheButtonThatIsLitLeadsBackToPlaying) {
  for (const char* place : {"Sandbox", "Build"}) {
    GameRig rig;
    for (const bool is_there : {true, false}) {
      click_button(rig, "places", place);
      EXPECT_EQ(is_at(rig, place), is_there) << place;
    }
  }
}

TEST(Places, ChoosingAWeaponInTheSandboxLetsAClickFireIt) {
  GameRig rig;
  click_button(rig, "places", "Sandbox");
  click_button(rig, "weapons", "Grenade");
  rig.click({700, 200});
  rig.frames(2);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST(Places, RetryingAPausedLevelLetsItRun) {
  GameRig rig(session_of("01-first-light"));
  for (const SDL_Keycode key : {SDLK_SPACE, SDLK_r}) rig.tap(key);
  EXPECT_FALSE(rig.game.state().world.paused());
}

TEST(Hints, OneIsDroppedOnceItsControlHasBeenUsedOnThatDevice) {
  GameRig rig;
  const auto has_used = [&](Device device) {
    return (rig.game.state().profile.preferences().used_controls & bit_of(Control::fire, device)) !=
           0;
  };
  rig.tap(SDLK_ESCAPE);
  rig.tap(SDLK_RETURN);  // It opens a level, and is no shot.
  EXPECT_FALSE(has_used(Device::mouse));
  rig.frames(2);
  rig.click({600, 300});
  EXPECT_TRUE(has_used(Device::mouse));
  EXPECT_FALSE(has_used(Device::touch));
}

}  // namespace
}  // namespace salvo::test
