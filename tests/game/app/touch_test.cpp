#include <gtest/gtest.h>

#include "helpers/game_rig.hpp"

namespace salvo {
namespace {

/// A finger's events as SDL gives them: the first finger is also the mouse.
class Touch : public testing::Test {
 protected:
  void finger(Uint32 type, SDL_FingerID id, b2Vec2 at) {
    SDL_Event event{};
    if (id == 0 && type == SDL_FINGERMOTION) {
      rig.move(at);
    } else if (id == 0) {
      event.type = type == SDL_FINGERDOWN ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
      event.button.button = SDL_BUTTON_LEFT;
      event.button.which = SDL_TOUCH_MOUSEID;
      event.button.x = static_cast<int>(at.x);
      event.button.y = static_cast<int>(at.y);
      rig.game.handle(event);
    }
    event = {};
    event.type = type;
    event.tfinger.fingerId = id;
    event.tfinger.x = at.x / 1280;
    event.tfinger.y = at.y / 720;
    rig.game.handle(event);
  }

  test::GameRig rig;
};

TEST_F(Touch, AFingerAimsWhileItMovesAndFiresOnceAsItLifts) {
  finger(SDL_FINGERDOWN, 0, {400, 300});
  finger(SDL_FINGERMOTION, 0, {500, 260});
  rig.frames(60);
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_EQ(rig.simulation().cannon().target(), rig.camera().to_world({500, 260}));
  finger(SDL_FINGERUP, 0, {500, 260});
  rig.frames(60);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST_F(Touch, AFingerHeldStillKeepsFiringUntilItLifts) {
  finger(SDL_FINGERDOWN, 0, {400, 300});
  rig.frames(120);
  finger(SDL_FINGERUP, 0, {400, 300});
  const std::uint64_t fired = rig.fired();
  EXPECT_GT(fired, 1U);
  rig.frames(60);
  EXPECT_EQ(rig.fired(), fired);
}

TEST_F(Touch, TwoFingersZoomAndFireNothing) {
  const float scale = rig.camera().scale();
  finger(SDL_FINGERDOWN, 0, {400, 300});
  finger(SDL_FINGERDOWN, 1, {500, 300});
  finger(SDL_FINGERMOTION, 1, {600, 300});
  rig.frames(60);
  finger(SDL_FINGERUP, 1, {600, 300});
  finger(SDL_FINGERUP, 0, {400, 300});
  rig.frames(5);
  EXPECT_NEAR(rig.camera().scale(), 2 * scale, 0.01F);
  EXPECT_EQ(rig.fired(), 0U);
}

}  // namespace
}  // namespace salvo
