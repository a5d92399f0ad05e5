#include <gtest/gtest.h>

#include "helpers/arena.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/scratch.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

Replay first_levels_replay() {
  return read_replay(SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay");
}

/// Gives a replay's commands as a player would, with every effect running.
void play_by(const Replay& replay, test::GameRig& rig) {
  auto next = replay.commands.begin();
  while (rig.simulation().ticks() < replay.ticks) {
    for (; next != replay.commands.end() && next->tick <= rig.simulation().ticks(); ++next)
      rig.game.request(next->command);
    rig.game.advance(1.00001 / 60);
  }
}

TEST(Campaign, AWinIsRecordedAndEnterOpensTheNextLevelWithoutFiring) {
  test::GameRig rig;
  rig.tap(SDLK_ESCAPE);
  rig.tap(SDLK_RETURN);
  ASSERT_EQ(rig.simulation().scene().name, "First Light");
  const Replay replay = first_levels_replay();
  play_by(replay, rig);
  EXPECT_EQ(rig.session.summary().state_hash, replay.checkpoints.back().hash)
      << "effects must not touch the simulation";
  EXPECT_EQ(rig.game.state().profile.best("01-first-light").stars, 3);
  rig.frames(2);

  rig.tap(SDLK_RETURN);
  rig.frames(3);
  EXPECT_EQ(rig.simulation().scene().name, "Glasshouse");
  EXPECT_EQ(rig.fired(), 0U);
}

TEST(Campaign, ALevelThatSeemsLostOffersARetryAndCanStillBeWon) {
  const Scene scene = test::scene_of(
      test::cannon_with("grenade", 1) + test::ground() +
      test::body("target", {0, -0.48F}, {1, 1}, "static") +
      "[level]\n[projectile.grenade]\nradius = 0.3\nlifetime = 8\non_hit = 'bounce'\n"
      "damage = 0\nblast = { radius = 9, power = 900 }");
  test::GameRig rig({scene, default_settings(scene)});
  const auto has_card = [&] { return rig.game.state().screens.has(Layer::result); };
  for (const bool waits : {false, true}) {
    rig.click(rig.camera().to_screen({0, 1}));
    rig.frames(3 * ticks_per_second);
    EXPECT_FALSE(has_card());
    rig.frames(2 * ticks_per_second);
    EXPECT_TRUE(has_card());
    if (waits) break;
    rig.tap(SDLK_r);
    rig.frames(60);
    EXPECT_FALSE(has_card());
    EXPECT_EQ(rig.fired(), 0U);
  }
  rig.tap(SDLK_RETURN);  // It fast-forwards, and does not throw the win away.
  rig.frames(3 * ticks_per_second);
  EXPECT_EQ(rig.simulation().level()->outcome(), Outcome::won);
  EXPECT_TRUE(has_card());
}

TEST(Campaign, AMenuPausesTheGameAndShieldsTheCannon) {
  test::GameRig rig;
  rig.tap(SDLK_F1);
  const std::uint64_t ticks = rig.simulation().ticks();
  rig.frames(2);
  rig.click({5, 5});
  rig.tap(SDLK_PERIOD);
  rig.frames(2);
  EXPECT_EQ(rig.simulation().ticks(), ticks);
  rig.tap(SDLK_ESCAPE);
  rig.frames(2);
  EXPECT_GT(rig.simulation().ticks(), ticks);
  EXPECT_EQ(rig.fired(), 0U);
}

TEST(Keyboard, AloneAimsChoosesAWeaponAndFires) {
  test::GameRig rig;
  const Cannon before = rig.simulation().cannon();
  for (int i = 0; i < 10; ++i) rig.tap(SDLK_UP);
  rig.tap(SDLK_RIGHT);
  rig.tap(SDLK_3, SDL_SCANCODE_3);
  rig.frames(1);
  rig.tap(SDLK_f);
  rig.frames(1);
  const Cannon& cannon = rig.simulation().cannon();
  EXPECT_NEAR(b2Cross(before.direction(), cannon.direction()), std::sin(to_radians(10)), 1e-4F);
  EXPECT_GT(cannon.power(), before.power());
  EXPECT_EQ(rig.fired(), 14U);
}

TEST(Keyboard, AloneChangesSettings) {
  test::GameRig rig;
  for (const SDL_Keycode key : {SDLK_m, SDLK_o, SDLK_LEFT, SDLK_DOWN, SDLK_DOWN, SDLK_DOWN,
                                SDLK_RIGHT, SDLK_DOWN, SDLK_RETURN})
    rig.tap(key);
  rig.frames(2);
  EXPECT_EQ(rig.game.state().profile.preferences(), (Preferences{0.6F, true, false, 1.1F, true}));
}

TEST(Effects, ReducedMotionStopsTheShake) {
  const Replay replay = first_levels_replay();
  Session session(ReplayPlayer(std::make_shared<Replay>(replay), {}));
  Effects effects;
  while (effects.shake().Length() == 0 && session.simulation().ticks() < replay.ticks) {
    session.tick();
    effects.observe(session.simulation());
    effects.update(tick_s);
  }
  EXPECT_GT(effects.shake().Length(), 0);
  effects.set_reduced_motion(true);
  EXPECT_EQ(effects.shake().Length(), 0);
}

TEST(Campaign, AWinIsOnDiskFromTheTickOfTheLastSentryAndItsScoreAtAnyExit) {
  const test::Scratch scratch;
  const auto saved = [&] { return Profile({}, scratch / "progress.json"); };
  const test::GameRig rig;
  Session session = test::session_of("first-light");
  Game game(session, *rig.renderer, {}, {.world = {.uncapped = true}}, saved());
  const LevelState& level = *session.simulation().level();
  const Replay replay = first_levels_replay();
  auto next = replay.commands.begin();
  while (level.targets_left() > 0 && session.simulation().ticks() < replay.ticks) {
    for (; next != replay.commands.end() && next->tick <= session.simulation().ticks(); ++next)
      game.request(next->command);
    game.advance(0);
  }
  ASSERT_EQ(level.outcome(), Outcome::playing);
  EXPECT_GE(saved().best("01-first-light").stars, 1);

  for (int tick = 0; tick < 90; ++tick) game.advance(0);
  EXPECT_TRUE(game.save_before_exit().empty());
  const BestResult kept = saved().best("01-first-light");
  const std::uint32_t points = level.score();
  for (int tick = 0; tick < 20; ++tick) game.advance(0);
  ASSERT_EQ(level.outcome(), Outcome::won);
  EXPECT_EQ(kept.score, points + level.ammo_bonus());
  EXPECT_EQ(saved().best("01-first-light").score, level.score());
}

}  // namespace
}  // namespace salvo
