// Each shipped scene of sand or water does what it is for.
#include <gtest/gtest.h>

#include <numeric>

#include "flight/geometry/boxes.hpp"
#include "helpers/grains.hpp"

namespace salvo {
namespace {

struct Showcase {
  explicit Showcase(const Scene& scene) : simulation(scene, default_settings(scene)) {}
  void run_s(float seconds) {
    for (int tick = 0; tick < static_cast<int>(seconds * ticks_per_second); ++tick)
      simulation.tick();
  }
  [[nodiscard]] std::ptrdiff_t count_within(const b2AABB& box) const {
    return std::ranges::count_if(test::shots_in(simulation),
                                 [&](const Shot& shot) { return contains(box, shot.position); });
  }
  [[nodiscard]] const b2Body& jointed_body(std::size_t joint) const {
    return *simulation.props()[simulation.scene().joints.at(joint).bodies[1].value_or(0)].body;
  }

  Simulation simulation;
};

/// The scene with larger shots of its first kind, which are quicker to simulate.
Scene coarser(const char* name, float factor) {
  Scene scene = load_scene(name);
  scene.projectiles[scene.fills.at(0).projectile].radius_m *= factor;
  for (EmitterDef& emitter : scene.emitters) emitter.per_second /= factor * factor;
  return scene;
}

TEST(Showcase, TheHourglassTurnsOverAndItsSandRunsThrough) {
  Scene scene = load_scene("hourglass");
  scene.fills.at(0).area.upperBound.y -= 5.5F;  // Less sand, which is quicker to simulate.
  Showcase hourglass(scene);
  const b2AABB lower_bulb{{-4, 4}, {10, 16}};
  hourglass.run_s(6.5F);
  EXPECT_NEAR(hourglass.jointed_body(0).GetAngle(), b2_pi, 0.02F);
  const auto at_first = hourglass.count_within(lower_bulb);
  hourglass.run_s(3);
  EXPECT_NEAR(hourglass.jointed_body(0).GetAngle(), b2_pi, 0.01F);
  EXPECT_GT(hourglass.count_within(lower_bulb), at_first + 250);
  EXPECT_EQ(hourglass.count_within({{-4, 4}, {10, 28}}),
            hourglass.simulation.shots().counters().fired);
}

TEST(Showcase, TheDamHoldsAndThenTheFloodCarriesOffEveryHouse) {
  Showcase valley(coarser("dam-break", 2));
  valley.run_s(1.9F);
  EXPECT_EQ(valley.count_within({{-9, 0}, {70, 30}}), 0);
  valley.run_s(7);
  int houses = 0;
  for (const Prop& prop : valley.simulation.props()) {
    if (prop.def->kind != BodyKind::dynamic || !std::holds_alternative<Polygon>(prop.def->shape))
      continue;
    ++houses;  // By their roofs.
    EXPECT_GT(prop.body->GetPosition().x, prop.origin.x + 3);
  }
  EXPECT_EQ(houses, 5);
}

TEST(Showcase, WaterTurnsTheWheel) {
  Showcase mill(coarser("water-wheel", 1.6F));
  mill.run_s(8);
  const float angle_rad = mill.jointed_body(0).GetAngle();
  mill.run_s(4);
  EXPECT_LT(mill.jointed_body(0).GetAngle(), angle_rad - 1);
}

TEST(Showcase, TheGaltonBoardFillsItsBinsInABell) {
  Showcase board(load_scene("galton"));
  board.run_s(25);
  std::array<std::ptrdiff_t, 7> threes{};  // Of bins.
  for (std::size_t i = 0; i < threes.size(); ++i) {
    const float left = -11.55F + 3.3F * static_cast<float>(i);
    threes.at(i) = board.count_within({{left, 0}, {left + 3.3F, 10}});
  }
  EXPECT_GT(std::accumulate(threes.begin(), threes.end(), std::ptrdiff_t{0}), 400);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_LT(threes.at(i), threes.at(i + 1)) << i;
    EXPECT_LT(threes.at(6 - i), threes.at(5 - i)) << i;
  }
}

TEST(Showcase, TheDunesHaveAHundredThousandGrains) {
  EXPECT_NEAR(static_cast<double>(Showcase(load_scene("dunes")).simulation.shots().live()), 100'500,
              500);
}

TEST(Showcase, AShellCratersTheDunes) {
  Scene scene = load_scene("dunes");
  // Only the part below the cannon, made flat and shallow.
  scene.fills = {{{.area = {{-130, -10}, {-95, -6}}}, scene.fills.at(0).projectile}};
  Showcase dunes(scene);
  for (const Command& command :
       std::array<Command, 3>{Aim{{-128, 9}}, Trigger{true}, Trigger{false}})
    dunes.simulation.apply(command);
  std::optional<b2Vec2> blast;
  while (!blast && dunes.simulation.ticks() < 300) {
    dunes.simulation.tick();
    for (const Event& event : dunes.simulation.events()) {
      if (event.type == Event::Type::blast) blast = event.position;
    }
  }
  const b2Vec2 centre = blast.value_or(b2Vec2(0, 0));
  ASSERT_NEAR(centre.y, -6, 0.8F) << "it goes off on the sand, and not on the rock below";
  const b2AABB crater{{centre.x - 1.5F, -7}, {centre.x + 1.5F, -6}};
  const auto before = dunes.count_within(crater);
  dunes.run_s(0.7F);
  EXPECT_LT(dunes.count_within(crater), before / 4);
  EXPECT_GT(dunes.count_within({{-170, -4}, {170, 100}}), 100);
}

}  // namespace
}  // namespace salvo
