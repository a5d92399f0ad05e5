#include <gtest/gtest.h>

#include "game/render/parking_painter.hpp"
#include "game/render/screenshot.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/physics.hpp"

namespace salvo {
namespace {

using test::GameRig;
using test::middle_of;

const b2Vec2 sky(300, 300);

TEST(Input, MovingOntoTheOverlayAndPressingWithinAFrameFiresNothing) {
  GameRig rig;
  rig.move(sky);
  rig.frames(2);
  rig.click(middle_of(rig.game.widget_areas().pool_slider));
  rig.frames(5);
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_GT(rig.simulation().pool().def().size, 300U);
}

TEST(Input, MovingOffTheOverlayAndPressingWithinAFrameFires) {
  GameRig rig;
  rig.move(middle_of(rig.game.widget_areas().record_button));
  rig.frames(2);
  rig.click(sky);
  rig.frames(1);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST(Input, FiringStopsWithTheFocusAndNothingSticks) {
  GameRig rig;
  rig.button(sky, true);
  rig.frames(8, 4.0 / 60);
  const std::uint64_t while_held = rig.fired();
  EXPECT_GT(while_held, 1U);
  rig.window_event(SDL_WINDOWEVENT_FOCUS_LOST);
  rig.frames(8, 4.0 / 60);
  rig.window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
  rig.button(sky, false);
  rig.frames(8, 4.0 / 60);
  EXPECT_EQ(rig.fired(), while_held);
  rig.click(sky);
  rig.frames(8, 4.0 / 60);
  EXPECT_EQ(rig.fired(), while_held + 1);
}

TEST(Input, AClickIsOneShotHoweverManyTicksItsFrameRuns) {
  GameRig rig;
  std::uint64_t clicks = 0;
  for (const int ticks : {0, 1, 4}) {
    rig.click(sky);
    rig.frames(1, ticks / 60.0);
    rig.frames(6, 4.0 / 60);
    EXPECT_EQ(rig.fired(), ++clicks);
  }
  rig.click(sky);
  rig.click(sky);
  rig.frames(1);
  EXPECT_EQ(rig.fired(), clicks + 2);
}

/// The Record button lights up where it was clicked, and a shot aims at the pointer.
void expect_things_work_where_drawn(GameRig& rig, float pixel_ratio) {
  const Area button = rig.game.widget_areas().record_button;
  const b2Vec2 corner(std::round(button.low.x) + 6, std::round(button.low.y) + 6);
  rig.click(corner);
  rig.frames(5);
  EXPECT_TRUE(rig.game.state().recording.status().on);
  const Image image = read_pixels(*rig.renderer);
  const auto pixel = static_cast<std::size_t>(pixel_ratio * corner.y) * image.width +
                     static_cast<std::size_t>(pixel_ratio * corner.x);
  EXPECT_EQ(image.rgb[3 * pixel], palette::alarm.r);

  rig.click(sky);
  EXPECT_LT(b2Distance(rig.camera().to_screen(rig.simulation().cannon().target()), sky),
            1 / pixel_ratio);
}

TEST(Input, WorksAtAnyDisplayScale) {
  for (const int width_px : {1408, 1536, 1707, 2560}) {
    const Viewport viewport = Viewport::of(1280, 720, width_px);
    EXPECT_FLOAT_EQ(viewport.size.x * viewport.pixel_ratio, static_cast<float>(width_px));
    GameRig rig(viewport);
    expect_things_work_where_drawn(rig, viewport.pixel_ratio);
  }
}

TEST(Input, WorksAfterTheWindowTurnsTall) {
  GameRig rig;
  rig.game.set_viewport({{700, 900}, 1});
  rig.frames(2);
  EXPECT_LT(rig.game.widget_areas().record_button.high.x, 700);
  expect_things_work_where_drawn(rig, 1);
}

TEST(Input, AnAbsurdTypedSizeIsClampedAndItsKeysAreNotHotkeys) {
  GameRig rig;
  for (const auto& [typed, size] : {std::pair{"-5", 0U}, {"2000000000", max_pool_size}}) {
    rig.click(rig.pool_field());
    rig.frames(4);
    const std::uint64_t ticks = rig.simulation().ticks();
    rig.tap(SDLK_r);
    rig.type(typed);
    rig.tap(SDLK_RETURN, SDL_SCANCODE_RETURN);
    rig.frames(24);
    EXPECT_EQ(rig.simulation().pool().def().size, size);
    EXPECT_EQ(rig.simulation().ticks(), ticks + 24);
  }
}

TEST(Input, AClickThatEndsTypingFiresNothing) {
  GameRig rig;
  rig.click(rig.pool_field());
  rig.frames(4);
  for (const std::uint64_t fired : {0U, 1U}) {
    rig.click(sky);
    rig.frames(4);
    EXPECT_EQ(rig.fired(), fired);
  }
}

TEST(Input, PauseSingleStepAndSlowMotionSetThePace) {
  GameRig rig;
  const std::uint64_t start = rig.simulation().ticks();
  rig.tap(SDLK_SPACE);
  rig.frames(5);
  EXPECT_EQ(rig.simulation().ticks(), start);
  rig.tap(SDLK_PERIOD);
  rig.frames(5);
  EXPECT_EQ(rig.simulation().ticks(), start + 1);
  rig.tap(SDLK_SPACE);
  rig.tap(SDLK_s);
  rig.frames(10);
  EXPECT_EQ(rig.simulation().ticks(), start + 3);
}

TEST(Input, TheParkingViewShowsBodiesThatWereOffScreen) {
  GameRig rig;
  const b2AABB lot = parking_region(rig.simulation().pool());
  EXPECT_FALSE(b2TestOverlap(rig.camera().visible(), lot));
  rig.tap(SDLK_l);
  rig.frames(4, 0.5);
  EXPECT_TRUE(rig.camera().visible().Contains(lot));
}

}  // namespace
}  // namespace salvo
