#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "game/editor/editor.hpp"
#include "helpers/gestures.hpp"
#include "helpers/scenes.hpp"
#include "support/random.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/toml_text.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

using test::drag;
using test::draw;

std::uint64_t hash_after(const Scene& scene, int ticks) {
  Simulation simulation(scene, settings_for(scene, {.pool_size = 8}));
  for (int i = 0; i < ticks; ++i) simulation.tick();
  return simulation.state_hash();
}

TEST(Editor, AFillIsPickedWhereNothingLiesInItAndCanBeMovedErasedAndBroughtBack) {
  Editor editor(test::scene_of(
      "[projectile.a]\nradius = 0.1\nliquid = true\n[[fill]]\nprojectile = "
      "'a'\narea = [[0, 0], [4, 4]]\n[[body]]\nkind = 'dynamic'\ncircle = 0.5\nposition = [2, 3]"));
  const auto fills = [&] { return editor.document().scene().fills; };
  drag(editor, {2, 3}, {2, 3});
  EXPECT_EQ(editor.selection().begin()->type, Item::Type::body);
  drag(editor, {1, 1}, {1, 1});
  EXPECT_EQ(editor.selection().begin()->type, Item::Type::fill);
  drag(editor, {0, 2}, {3, 2});
  EXPECT_EQ(fills().at(0).area.lowerBound, b2Vec2(3, 0));
  editor.erase();
  EXPECT_TRUE(fills().empty());
  editor.undo();
  editor.undo();
  EXPECT_EQ(fills().at(0).area.upperBound, b2Vec2(4, 4));
}

void edit_at_random(Editor& editor, Random& random) {
  const auto anywhere = [&] {
    const float x = random.between(-6, 6);
    return b2Vec2(x, random.between(0, 8));
  };
  const b2Vec2 from = anywhere();
  editor.snap = random.bits() % 2 == 0;
  const auto materials = editor.document().scene().materials.names();
  editor.brush = {std::string(materials.at(random.bits() % materials.size())),
                  static_cast<BodyKind>(random.bits() % 4 > 0)};
  const std::uint64_t choice = random.bits() % 20;
  if (choice < 12) {
    editor.choose(static_cast<Tool>(random.bits() % tool_count));
    // Mostly from a body, so that joints take hold.
    const auto& bodies = editor.document().draft().bodies;
    const bool from_body = choice > 3 && !bodies.empty();
    std::vector path{from_body ? bodies[random.bits() % bodies.size()].position : from};
    for (std::uint64_t more = choice % 6; more > 0; --more) path.push_back(anywhere());
    if (choice % 2 == 1) path.push_back(path.front());
    test::trace(editor, path);
    for (int corner = 0; corner < 4 && editor.tool() == Tool::polygon; ++corner)
      drag(editor, anywhere(), from);
    editor.close_polygon();
    return;
  }
  draw(editor, Tool::select, {-9, 12}, from);
  if (editor.selection().empty()) return;
  editor.copy();
  if (choice == 12) editor.duplicate();
  if (choice == 13) editor.erase();
  if (choice == 14) editor.paste(anywhere());
  if (choice == 15) editor.mirror();
  if (choice == 16) editor.group();
  if (choice == 17) editor.nudge({0.1F, 0});
  if (choice >= 18) drag(editor, editor.handles(0.2F).at(choice - 18), anywhere());
}

/// With every part that only the inspector can set.
const char* const all_parts = R"(# By hand.
backdrop = "foundry"
about = "Parts"
[cannon]
position = [0, 1.5]
weapons = ["cannonball"]
rides_on = 0
[[switch]]
name = "t"
kind = "timer"
position = [-5, 7]
cycle = [0.02, 0.02]
[[switch]]
name = "p"
kind = "plate"
area = [[-5, 5], [-4, 5.2]]
stays_on = false
[[body]]
kind = "dynamic"
box = [1, 1]
position = [0, 1]
grid = { count = [2, 2], step = [2, 2] }
restitution = 0.5
colour = "#102030"
[[joint]]
kind = "motor"
at = [0, 1]
bodies = [1, 0]
speed = 40
limits = [-10, 80]
keys = "i-k"
[[joint]]
kind = "piston"
at = [0, 3]
angle = 30
limits = [0, 2]
speed = 1
force = 90
switch = "t"
[[joint]]
kind = "spring"
from = [2, 6]
to = [2, 3]
length = 2
frequency = 5
damping = 0.5
breaks_at = 900
switch = "p"
)";

RC_GTEST_PROP(Editor, EveryEditLoadsAndRunsAndAllOfThemUndoneGiveTheOriginal,
              (std::uint32_t seed)) {
  static const Scene original = test::scene_of(all_parts);
  Editor editor(original);
  Random random(seed);
  for (int edit = 0; edit < 8; ++edit) {
    edit_at_random(editor, random);
    const std::string refusal = editor.take_refusal().value_or("");
    RC_ASSERT(refusal.find_first_of("=_") == std::string::npos);
    RC_ASSERT(refusal.find('.') >= refusal.find(':') || refusal.find(':') == std::string::npos);
  }
  const Scene built = editor.document().scene();
  const std::string text = editor.document().text();
  const Scene played = *editor.document().scene_to_play();
  RC_ASSERT(to_toml(played) == to_toml(built));
  RC_ASSERT(hash_after(parse_scene(text, "saved.toml"), 3) == hash_after(played, 3));

  int steps = 0;
  for (; editor.document().can_undo(); ++steps) editor.undo();
  RC_ASSERT(editor.document().text() == original.source);
  for (; steps > 0; --steps) editor.redo();
  RC_ASSERT(editor.document().text() == text);
}

TEST(Editor, AGestureIsOneUndoStepAndASelectionIsNone) {
  Editor editor(blank_scene());
  draw(editor, Tool::tower, {0, 0}, {4, 9});
  EXPECT_EQ(editor.document().scene().bodies.size(), 10U);
  draw(editor, Tool::select, {-3, 12}, {8, 2});
  EXPECT_EQ(editor.selection().size(), 7U);
  editor.undo();
  EXPECT_FALSE(editor.document().can_undo());
}

TEST(Editor, MovesTurnsAndResizesOnTheGridAndJointsGoAlong) {
  Editor editor(blank_scene());
  draw(editor, Tool::box, {0.1F, 4.1F}, {3.9F, 5.9F});
  draw(editor, Tool::hinge, {0.5F, 5}, {0.5F, 5});
  draw(editor, Tool::select, {3, 5}, {13.1F, 5});
  const auto body = [&] { return editor.document().scene().bodies.at(1); };
  EXPECT_EQ(body().position.x, 12);
  EXPECT_EQ(editor.document().scene().joints.at(0).anchors[0].x, 10.5F);
  drag(editor, editor.handles(0.2F)[0], editor.handles(0.2F)[0] + b2Vec2(2, 0));
  EXPECT_EQ(std::get<Box>(body().shape).size.x, 6);
  drag(editor, editor.handles(0.2F)[1], body().position - b2Vec2(5, 0));
  EXPECT_EQ(body().angle_deg, 90);
  editor.duplicate();
  EXPECT_EQ(editor.document().scene().joints.at(1).bodies[1], 2U);
  editor.erase();
  EXPECT_EQ(editor.document().scene().joints.size(), 1U);
}

TEST(Editor, ARefusalInMidGestureEndsIt) {
  Editor editor(blank_scene());
  editor.handle({Pointer::Phase::press, {0, -3}});
  editor.document().draft().bodies[0].shape = Box{{0, 1}};
  editor.commit();
  editor.handle({Pointer::Phase::release, {5, -3}});
  EXPECT_FALSE(editor.document().can_undo());
}

TEST(Editor, DegenerateShapesAreRefusedWithAReason) {
  Editor editor(blank_scene());
  draw(editor, Tool::box, {0, 5}, {4, 5});
  EXPECT_THAT(editor.take_refusal().value_or(""), testing::StartsWith("Size: 0 is past"));
  const std::vector<std::pair<std::vector<b2Vec2>, const char*>> outlines{
      {{{0, 5}, {2, 5}, {4, 5}}, "no area"},
      {{{0, 5}, {2, 5}}, "from 3 to"},
      {{{0, 5}, {4, 9}, {4, 5}, {0, 9}}, "crosses"}};
  for (const auto& [corners, reason] : outlines) {
    editor.choose(Tool::polygon);
    for (const b2Vec2 corner : corners) drag(editor, corner, corner);
    editor.close_polygon();
    EXPECT_THAT(editor.take_refusal().value_or(""), HasSubstr(reason));
  }
  EXPECT_FALSE(editor.document().can_undo());
}

TEST(SceneWriter, EveryShippedSceneReadsBackAsTheSameWorld) {
  EXPECT_GE(shipped_scenes().size(), 9U);
  for (const auto& folder : {shipped_scenes(), shipped_levels()}) {
    for (const auto& path : folder) {
      const Scene scene = read_scene(path);
      const Scene again = parse_scene(to_toml(scene), "again.toml");
      EXPECT_EQ(to_toml(again), to_toml(scene)) << path;
      EXPECT_EQ(hash_after(again, 20), hash_after(scene, 20)) << path;
    }
  }
}

TEST(SceneWriter, NamesStayText) {
  Scene scene = blank_scene();
  scene.name = "a \"b\"\n[[body]] \\ # é";
  scene.projectiles.emplace_back("x.y ]");
  const Scene again = parse_scene(to_toml(scene), "again.toml");
  EXPECT_EQ(again.name, scene.name);
  EXPECT_EQ(again.projectiles.at(0).name, "x.y ]");
  EXPECT_FALSE(has_comments(again.source));
}

TEST(UndoHistory, TakesMemoryByTheSizeOfTheEditAndGivesBackEveryVersion) {
  Document document(
      test::scene_of("# Kept.\n[[body]]\nkind = 'static'\ncircle = 0.2\nposition = [0, 0]\n"
                     "grid = { count = [30, 20], step = [1, 1] }"));
  std::vector<std::string> versions{document.text()};
  for (std::size_t edit = 0; edit < 6; ++edit) {
    // At both ends of the file at once.
    std::vector<BodyDef>& bodies = document.draft().bodies;
    bodies.erase(bodies.begin());
    bodies.back().position.y += 1;
    ASSERT_EQ(document.commit(), std::nullopt);
    versions.push_back(document.text());
  }
  EXPECT_GT(versions.back().size(), 20'000U);
  EXPECT_LT(document.history_bytes(), 6 * 600U);
  for (std::size_t i = versions.size() - 1; i-- > 0;) {
    document.undo();
    EXPECT_EQ(document.text(), versions[i]);
  }
  EXPECT_EQ(document.scene().name, "test");
  for (std::size_t i = 1; i < versions.size(); ++i) {
    document.redo();
    EXPECT_EQ(document.text(), versions[i]);
  }
}

TEST(Editor, AHingeCollidesWithTheGroundButNotWithAPost) {
  const std::string pole = "[[body]]\nkind = 'dynamic'\nbox = [0.4, 5]\nposition = [0, 2.4]\n";
  for (const auto& [width, collide] : {std::pair{"40", true}, {"0.5", false}}) {
    Editor editor(test::scene_of(pole + "[[body]]\nkind = 'static'\nposition = [0, -5]\nbox = [" +
                                 width + ", 10]"));
    draw(editor, Tool::hinge, {0, 0}, {0, 0});
    EXPECT_EQ(editor.document().scene().joints.at(0).collide, collide);
  }
}

}  // namespace
}  // namespace salvo
