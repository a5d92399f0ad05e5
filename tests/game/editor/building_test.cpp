#include <gmock/gmock.h>

#include "helpers/gestures.hpp"
#include "helpers/scenes.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

class Building : public testing::Test {
 protected:
  void add(Tool tool, b2Vec2 from, b2Vec2 to) {
    test::draw(editor, tool, from, to);
    EXPECT_EQ(editor.take_refusal(), std::nullopt);
  }
  void add(Tool tool, b2Vec2 at) { add(tool, at, at); }
  /// Its wheels hang below the chassis, so that neither axle is on it.
  void add_car() {
    add(Tool::box, {0, 2}, {6, 3});
    for (const float x : {1.0F, 5.0F}) {
      add(Tool::circle, {x, 1}, {x + 1, 1});
      add(Tool::motor, {x + 0.2F, 0.8F});
    }
  }
  [[nodiscard]] const Scene& built() const { return editor.document().scene(); }
  [[nodiscard]] std::unique_ptr<Simulation> played(int ticks, int direction = 0) const {
    auto simulation = std::make_unique<Simulation>(built(), default_settings(built()));
    simulation->apply(Drive{KeyPair::a_d, direction});
    for (int i = 0; i < ticks; ++i) simulation->tick();
    return simulation;
  }

  Editor editor{blank_scene()};
};

TEST_F(Building, AWheelTakesItsChassisAndNotTheWorldAndTheCarDrivesBothWays) {
  add_car();
  EXPECT_EQ(built().joints.at(1).bodies, (JoinedBodies{1, 3}));
  for (const int direction : {-1, 1}) {
    const auto simulation = played(180, direction);
    const Pose pose = simulation->props()[1].pose();
    EXPECT_GT(static_cast<float>(direction) * (pose.position.x - 3), 10);
    EXPECT_NEAR(pose.angle_rad, 0, 0.1);
  }
}

TEST_F(Building, AWindmillWithAHubTurnsByItselfOnItsTower) {
  add(Tool::box, {-1, 0}, {1, 10});
  add(Tool::circle, {0, 9.5F}, {1, 9.5F});
  for (const b2Vec2 way : {b2Vec2(1, 0), b2Vec2(0, 1), b2Vec2(-1, 0), b2Vec2(0, -1)}) {
    const b2Vec2 hub(0, 9.5F);
    add(Tool::box, hub + 0.5F * way - 0.5F * way.Skew(), hub + 5.5F * way + 0.5F * way.Skew());
    add(Tool::weld, hub + 0.8F * way);
  }
  add(Tool::motor, {0, 9.5F});
  const auto simulation = played(1440);  // The motor's start rocks it for a while.
  EXPECT_NEAR(simulation->props()[1].pose().angle_rad, 0, 0.01);
  for (const Prop& part : simulation->props().subspan(2, 5))
    EXPECT_NEAR(part.pose().angle_rad, 8 * b2_pi, 0.02);
}

TEST_F(Building, AMotorOnCrossedSailsTakesTheTowerWhetherTheyAreWeldedBeforeOrAfter) {
  add(Tool::box, {-1, 0}, {1, 10});
  add(Tool::box, {-5, 9}, {5, 10});
  add(Tool::box, {-0.5F, 4.5F}, {0.5F, 14.5F});
  for (const auto& tools : {std::array{Tool::weld, Tool::motor}, {Tool::motor, Tool::weld}}) {
    for (const Tool tool : tools) add(tool, {0, 9.5F});
    EXPECT_NEAR(played(360)->props()[2].pose().angle_rad, 2 * b2_pi, 0.02);
    editor.undo();
    editor.undo();
  }
}

TEST_F(Building, ACranesBallSwingsIntoATower) {
  add(Tool::box, {-0.5F, 0}, {0.5F, 15});
  add(Tool::box, {-4, 14}, {12, 15});
  add(Tool::weld, {0, 14.5F});
  add(Tool::weld, {0, 0});
  editor.brush.material = built().materials.find("steel").value();
  add(Tool::circle, {4, 10}, {5.5F, 10});
  add(Tool::rope, {11.5F, 14.5F}, {4, 10});
  editor.brush.material = built().materials.find("wood").value();
  add(Tool::tower, {15, 0}, {19, 10});
  const auto simulation = played(300);
  EXPECT_NEAR(simulation->props()[2].pose().position.y, 14.5, 0.01);
  EXPECT_TRUE(simulation->joints().holds(2));
  EXPECT_LT(simulation->props().back().pose().position.y, 5);
}

TEST_F(Building, ATankCrossesABridgeWhoseRopesJustMissedIt) {
  editor.brush.kind = BodyKind::fixed;
  add(Tool::box, {-22, 0}, {-9, 6});
  add(Tool::box, {9, 0}, {60, 6});
  editor.brush.kind = BodyKind::dynamic;
  add(Tool::bridge, {-9, 6}, {9, 6});
  for (const float side : {-1.0F, 1.0F}) add(Tool::rope, {9 * side, 14}, {3 * side, 5});
  const std::size_t hull = built().bodies.size();
  add(Tool::box, {-19, 7.5F}, {-13, 9});
  for (const float x : {-18.5F, -16.0F, -13.5F}) {
    add(Tool::circle, {x, 7}, {x + 1, 7});
    add(Tool::motor, {x, 7});
  }
  const auto simulation = played(420, 1);
  EXPECT_GT(simulation->props()[hull].pose().position.x, 14);
  EXPECT_NEAR(simulation->props()[hull].pose().angle_rad, 0, 0.1);
  for (std::size_t joint = 0; joint < built().joints.size(); ++joint)
    EXPECT_TRUE(simulation->joints().holds(joint));
}

TEST_F(Building, JointsAndTheCannonKeepTheirBodiesWhateverIsDrawnOverThemOrDeleted) {
  add(Tool::barrel, {-10, 0});
  add_car();
  add(Tool::cannon, {3, 3.5F});
  editor.snap = false;
  add(Tool::box, {0.5F, 0.5F}, {1.5F, 1.5F});
  add(Tool::select, {-10, 0.7F});
  editor.erase();
  EXPECT_EQ(built().joints.at(0).bodies, (JoinedBodies{1, 2}));
  EXPECT_EQ(built().cannon->carrier, 1U);
}

TEST_F(Building, ACopyGoesIntoAnotherSceneWithItsJointsSwitchesAndKinds) {
  add_car();
  add(Tool::emitter, {3, 6}, {3, 8});
  add(Tool::timer, {0, 6}, {3, 6});
  add(Tool::select, {-3, 9}, {9, -0.5F});
  editor.copy();
  Editor other(test::scene_of("[projectile.first]\nradius = 1"));
  other.clipboard = editor.clipboard;
  other.paste(b2Vec2(20, 20));
  other.paste(b2Vec2(40, 20));
  const Scene& scene = other.document().scene();
  EXPECT_EQ(scene.joints.at(3).bodies, (JoinedBodies{3, 5}));
  EXPECT_EQ(scene.projectiles.at(scene.emitters.at(1).projectile).name, "marble");
  EXPECT_EQ(scene.switches.at(scene.emitters.at(1).switched_by.value()).name, "timer 2");
}

TEST_F(Building, MirroringTwiceGivesBackTheSameMachine) {
  add(Tool::box, {0, 4}, {6, 5});
  add(Tool::motor, {0.5F, 4.5F});
  add(Tool::box, {8, 4}, {9, 5});
  add(Tool::piston, {8.5F, 4.5F}, {11.5F, 7.5F});
  const std::string before = text_of(built());
  add(Tool::select, {-2, 8}, {14, 2});
  editor.mirror();
  EXPECT_EQ(built().joints.at(0).anchors[0].x, 8.5F);
  EXPECT_EQ(built().joints.at(0).speed, -60);
  EXPECT_EQ(built().joints.at(1).axis_deg, 135);
  editor.mirror();
  EXPECT_EQ(text_of(built()), before);
}

TEST_F(Building, AGroupIsPickedAsOneAndItsCopyIsAnother) {
  add_car();
  add(Tool::select, {-3, 9}, {9, -0.5F});
  editor.group();
  for (int copy = 0; copy < 3; ++copy) editor.duplicate();
  EXPECT_EQ(built().bodies.back().group, 4U);
  add(Tool::select, {3, 2.5F});
  EXPECT_EQ(editor.selection().size(), 3U);
  editor.group();
  add(Tool::select, {3, 2.5F});
  EXPECT_EQ(editor.selection().size(), 1U);
}

TEST_F(Building, ThingsStandOnWhatTheyArePutOnWithoutAJolt) {
  add(Tool::barrel, {0, 0});
  add(Tool::target, {0, 1.5F});
  add(Tool::circle, {5, 1}, {6.2F, 1.5F});
  const auto simulation = played(60);
  for (const Prop& prop : simulation->props())
    EXPECT_LT(b2Distance(prop.pose().position, prop.origin), 0.02F);
}

TEST_F(Building, AFreehandOutlineMayBeHollowAndOvershootItsStart) {
  editor.choose(Tool::freehand);
  test::trace(editor, {{0, 5},
                       {0, 8},
                       {1, 8},
                       {1, 5},
                       {5, 5},
                       {5, 8},
                       {6, 8},
                       {6, 4},
                       {-0.5F, 4},
                       {0.3F, 6},
                       {-0.4F, 7}});
  ASSERT_EQ(editor.take_refusal(), std::nullopt);
  const BodyDef& bowl = built().bodies.at(1);
  EXPECT_TRUE(bowl.is_at({3, 4.5F}, 0));
  EXPECT_TRUE(bowl.is_at({5.5F, 7}, 0));
  EXPECT_FALSE(bowl.is_at({3, 7}, 0));
}

TEST_F(Building, TheUsualEmitterDoesNoHarmToARamp) {
  editor.brush = {"glass", BodyKind::fixed};
  add(Tool::box, {-3, 4}, {3, 4.5F});
  add(Tool::emitter, {0, 12}, {0, 8});
  const auto simulation = played(300);
  EXPECT_GT(simulation->shots().counters().fired, 10U);
  EXPECT_EQ(simulation->props()[1].damage, 0);
}

TEST_F(Building, TheFrameGrowsRoundWhatIsBuiltAndCanBeDragged) {
  add(Tool::box, {40, 30}, {42, 32});
  EXPECT_TRUE(built().view->Contains(built().bodies.at(1).box_of(0)));
  add(Tool::select, {-22, 10}, {-20, 10});
  EXPECT_EQ(built().view->lowerBound.x, -20);
}

TEST_F(Building, ALevelWithNoSentryIsRefusedInTheEditorsWords) {
  editor.change_draft().level = LevelDef{};
  editor.commit();
  EXPECT_THAT(editor.take_refusal().value_or(""), testing::HasSubstr("with the Sentry tool"));
}

TEST_F(Building, TheBucketFillsABowlToItsBrimOrToTheClickAndSpillsNothing) {
  editor.brush.width_m = 0.5F;
  editor.choose(Tool::wall);
  test::trace(editor, {{-6, 7}, {-2, 3}, {2, 3}, {5, 6}});
  add(Tool::bucket, {-4, 12});
  EXPECT_NEAR(built().fills.at(0).area.upperBound.y, 6.2F, 0.2F);
  const auto full = played(240);
  EXPECT_GT(full->shots().live(), 300U);
  EXPECT_EQ(full->shots().count({.region = b2AABB{{-6, 3}, {5, 7}}}), full->shots().live());

  editor.undo();
  add(Tool::bucket, {0, 4.5F});
  EXPECT_NEAR(built().fills.at(0).area.upperBound.y, 4.5F, 0.26F);
  test::put(editor, Tool::bucket, {15, 5});
  EXPECT_THAT(editor.take_refusal().value(), testing::HasSubstr("Nothing there would hold it"));
  EXPECT_EQ(built().fills.size(), 1U);
}

TEST_F(Building, EarthIsPaintedDugAndErasedAndPlaysAsItWasDrawn) {
  add(Tool::earth, {-5, 1}, {5, 1});
  add(Tool::dig, {0, 3}, {0, -6});
  add(Tool::box, {10, 0.5F});
  add(Tool::barrel, {14, 0.5F});
  add(Tool::erase, {10, 3}, {10, -2});
  ASSERT_EQ(built().bodies.size(), 2U);
  const auto game = played(1);
  const earth::Field& ground = game->earth().landscape().earth;
  EXPECT_TRUE(ground.is_solid_at({3, 1.5F}));
  EXPECT_FALSE(ground.is_solid_at({0, -5}));
  EXPECT_FALSE(ground.is_solid_at({10, -2}));

  test::draw(editor, Tool::select, {3, 1}, {3, 5});
  EXPECT_EQ(built().grounds.at(0).points.front(), b2Vec2(-5, 5));
  EXPECT_EQ(editor.document().scene_to_play()->grounds, built().grounds);
}

TEST_F(Building, AThrusterLiftsItsBodyWhileItsKeyIsHeldAndGoesWithIt) {
  add(Tool::box, {0, 0}, {2, 2});
  add(Tool::thruster, {1, 0.5F}, {1, 4.5F});
  const auto game = played(30);
  EXPECT_LT(game->props()[1].pose().position.y, 1.1F);
  game->apply(Drive{KeyPair::i_k, 1});
  for (int tick = 0; tick < 60; ++tick) game->tick();
  EXPECT_NEAR(game->props()[1].pose().position.y, 6, 0.3F);  // It has twice the body's weight.
  EXPECT_TRUE(game->fires().fuels().empty());

  editor.select({{Item::Type::body, 1}});
  editor.erase();
  EXPECT_TRUE(built().emitters.empty());
}

}  // namespace
}  // namespace salvo
