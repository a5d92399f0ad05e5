#include <gtest/gtest.h>

#include "flight/coasting/shot_rows.hpp"
#include "game/render/crowd_layer.hpp"
#include "game/render/screenshot.hpp"
#include "game/render/trail.hpp"
#include "game/state/tick_clock.hpp"
#include "helpers/physics.hpp"
#include "helpers/scenes.hpp"

namespace salvo {
namespace {

Shot only_shot(const Simulation& simulation) {
  EXPECT_EQ(simulation.shots().live(), 1U);
  Shot found;
  simulation.shots().for_each([&](const Shot& shot) { found = shot; });
  return found;
}

void click_at(Simulation& simulation, b2Vec2 target) {
  for (const Command& command : std::array<Command, 3>{Aim{target}, Trigger{true}, Trigger{false}})
    simulation.apply(command);
}

const char* const lone_cannon =
    "[pool]\nsize = 1\noverflow = 'recycle'\n[projectile.a]\nradius = 0.1\n"
    "[cannon]\nposition = [0, 0]\nprojectile = 'a'\nspeed = 30\n";

TEST(Drawing, AReusedBodyStartsAtTheMuzzleWithNoStreak) {
  const Scene scene = test::scene_of(lone_cannon);
  Simulation simulation(scene, default_settings(scene));
  click_at(simulation, {-10, 10});
  for (int i = 0; i < 60; ++i) simulation.tick();
  click_at(simulation, {10, 0});
  simulation.tick();

  const b2Vec2 muzzle(Cannon::barrel_length_m, 0);
  const Shot shot = only_shot(simulation);
  EXPECT_EQ(drawn_position(shot, 0), muzzle);
  for (const b2Vec2 point : trail_of(shot, 0, simulation)) EXPECT_EQ(point, muzzle);
  EXPECT_LT(b2Distance(trail_of(shot, 1, simulation).back(), muzzle), 1e-4F);
}

TEST(Drawing, ATrailLiesOnThePathFlown) {
  const Scene scene = test::scene_of(lone_cannon);
  Simulation simulation(scene, default_settings(scene));
  click_at(simulation, {10, 10});
  for (int i = 0; i < 20; ++i) simulation.tick();
  const b2Vec2 earlier = only_shot(simulation).position;
  for (int i = 0; i < 16; ++i) simulation.tick();
  const Shot shot = only_shot(simulation);
  const Trail trail = trail_of(shot, 1, simulation);
  EXPECT_LT(b2Distance(trail.back(), earlier), 1e-3F);
}

TEST(Drawing, MovementIsEvenOnA144HzDisplay) {
  const Scene scene = test::scene_of(std::string("gravity = [0, 0]\n") + lone_cannon);
  for (const Flight flight : {Flight::held, Flight::coast}) {
    Simulation simulation(scene, settings_for(scene, {.flight = flight}));
    click_at(simulation, {10, 0});
    simulation.tick();
    TickClock clock;
    float last_x = Cannon::barrel_length_m;
    for (int frame = 0; frame < 144; ++frame) {
      for (int due = clock.advance(1.0 / 144).ticks; due > 0; --due) simulation.tick();
      const float x = drawn_position(only_shot(simulation), clock.alpha()).x;
      ASSERT_NEAR(x - std::exchange(last_x, x), 30.0F / 144, 1e-3F) << frame;
    }
  }
}

TEST(Drawing, ShotsShowWhetherFewOrCrowded) {
  const Scene rain = load_scene("rain");
  const auto picture = [&](double rate_scale) {
    Simulation simulation(rain, settings_for(rain, {.rate_scale = rate_scale}));
    for (int i = 0; i < 30; ++i) simulation.tick();
    return render_off_screen(simulation, Effects()).rgb;
  };
  const auto empty = picture(0);
  for (const auto& [rate_scale, shots] : {std::pair{0.05, 90}, {3.0, 5400}}) {
    const auto busy = picture(rate_scale);
    int brighter = 0;
    for (std::size_t red = 0; red < empty.size(); red += 3)
      brighter += busy[red] > empty[red] + 30 ? 1 : 0;
    EXPECT_GT(brighter, shots);
  }
}

TEST(Drawing, AddingACrowdAtOnceLightsAPixelForEachShotOnScreen) {
  const auto surface =
      own(SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_RGB888), "a surface");
  const auto renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "a renderer");
  Camera camera;
  camera.frame({{-30, 0}, {30, 20}});
  ShotRows shots;
  for (int y = -45; y < 765; y += 10) {
    for (int x = -45; x < 1325; x += 10)
      shots.push({.position = camera.to_world(
                      {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F})},
                 {});
  }
  Canvas canvas(*renderer);
  canvas.begin(1);
  CrowdLayer crowd;
  crowd.begin(camera.size());
  for (std::size_t block = 0; block < shots.block_count(); ++block)
    crowd.add_all(shots.view_of(block), 0, camera, 0x102030);
  crowd.present(canvas);
  SDL_RenderFlush(renderer.get());

  const auto* pixels = static_cast<const std::uint32_t*>(surface->pixels);
  for (int i = 0; i < 1280 * 720; ++i)
    ASSERT_EQ(pixels[i] & 0xFFFFFFU, i % 10 == 5 && i / 1280 % 10 == 5 ? 0x102030U : 0U) << i;
}

TEST(Camera, ZoomKeepsThePointUnderThePointer) {
  Camera camera;
  camera.frame({{-30, 0}, {30, 20}});
  const b2Vec2 before = camera.to_world({200, 500});
  camera.zoom(3, {200, 500});
  EXPECT_LT(b2Distance(camera.to_world({200, 500}), before), 1e-4F);
}

}  // namespace
}  // namespace salvo
