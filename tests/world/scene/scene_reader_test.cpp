#include <gmock/gmock.h>

#include "helpers/scenes.hpp"
#include "helpers/scratch.hpp"

namespace salvo {
namespace {

using test::refusal;
using test::scene_of;
using testing::AllOf;
using testing::HasSubstr;

TEST(SceneReader, ReadsRain) {
  const Scene scene = load_scene("rain");
  EXPECT_EQ(scene.name, "Rain");
  EXPECT_EQ(scene.pool.flight, Flight::coast);
  EXPECT_EQ(scene.projectiles.at(0).radius_m, 0.05F);
  EXPECT_EQ(scene.emitters.at(0).per_second, 3600);
  EXPECT_EQ(scene.bodies.at(1).copies(), 7U);
  EXPECT_EQ(scene.bodies.at(1).position_of(6).x, 51);
}

TEST(SceneReader, OmittedKeysTakeTheirDefaults) {
  const Scene scene = scene_of(
      "[projectile.a]\nradius = 1\n[[body]]\nkind = 'dynamic'\ncircle = 2\nposition = [0, 1]");
  EXPECT_EQ(scene.name, "test");
  EXPECT_EQ(scene.pool.overflow, Overflow::grow);
  EXPECT_EQ(scene.pool.flight, Flight::held);
  EXPECT_EQ(scene.projectiles.at(0).lifetime_s, 3);
  EXPECT_EQ(scene.projectiles.at(0).on_hit, OnHit::release);
  EXPECT_EQ(scene.bodies.at(0).friction, 0.2F);
}

TEST(SceneReader, AFileAsWindowsSavesItReadsLikeACleanOne) {
  const std::string clean = load_scene("pit").source;
  const std::string crlf = test::replaced(clean, "\n", "\r\n");
  for (const std::string& saved : {"\xEF\xBB\xBF" + crlf, test::utf16le(crlf)}) {
    EXPECT_EQ(read_scene(test::Scratch().write("pit.toml", saved)).source, clean);
  }
}

TEST(SceneReader, AMistakeNamesItsLineKeyAndRemedy) {
  const std::string body = "[[body]]\nkind = 'dynamic'\nposition = [0, 0]\n";
  const std::string emitter =
      "[projectile.pellet]\nradius = 1\n[[emitter]]\narea = [[0, 0], [1, 1]]\nper_second = "
      "1\nangle = 0\n";
  const std::vector<std::array<std::string, 3>> mistakes{
      {"gravty = [0, 0]", ":2: gravty", "Did you mean \"gravity\""},
      {"gravity = [nan, 0]", ":2: gravity", "from -1000 to 1000"},
      {"gravity = [0, -inf]", ":2: gravity", "from -1000 to 1000"},
      {"gravity = -10", ":2: gravity", "two numbers"},
      {"bounds = [[1, 1], [0, 0]]", ":2: bounds", "low corner first"},
      {"[pool]\nsize = 200001", ":3: pool.size", "200000"},
      {"[pool]\nsize = 1.5", ":3: pool.size", "whole number"},
      {"[pool]\nsize = '5'", ":3: pool.size", "no quotes"},
      {"[pool]\noverflow = 'recyle'", ":3: pool.overflow", "Did you mean \"recycle\""},
      {"[projectile.a]\nradius = 0", ":3: projectile.a.radius", "from 0.001"},
      {"[projectile.a]\ndensity = 1", ":2: projectile.a.radius", "missing"},
      {body + "box = [0, 1]", ":5: body.box", "from 0.01"},
      {body + "box = [1, 1]\ncircle = 1", ":6: body.circle", "one shape"},
      {body + "box = [1, 1]\ndensity = 0", ":6: body.density", "from 0.001"},
      {"[[body]]\nkind = 'static'\nbox = [1, 1]\nposition = [1e30, 0]", ":5: body.position",
       "10000"},
      {body + "box = [1, 1]\ngrid = { count = [50000, 50000], step = [0.1, 0.1] }", ":6: body.grid",
       "50,000"},
      {body + "box = [1, 1]\ngrid = { count = [3, 1], step = [9000, 0] }", ":6: body.grid",
       "last copy"},
      {body + "box = [1, 1]\ngrid = { count = [5000, 1], step = [0, 0] }", ":6: body.grid",
       "Spread them"},
      {"[body]\nkind = 'static'", ":2: body", "[[body]]"},
      {emitter + "projectile = 'pellet'\nspeed = [1, 121]", ":9: emitter.speed", "120"},
      {emitter + "projectile = 'pellet'\nspeed = [9, 1]", ":9: emitter.speed", "Write [1, 9]"},
      {emitter + "projectile = 'pelet'\nspeed = 1", ":8: emitter.projectile",
       "Did you mean \"pellet\""},
      {body + "box = [1, 1]\nmaterial = 'woood'", ":6: body.material", "Did you mean \"wood\""},
      {body + "box = [1, 1]\n[[joint]]\nkind = 'hinge'\nat = [9, 9]", ":6: joint",
       "no dynamic body"},
      {body + "box = [1, 1]\n[[joint]]\nkind = 'rope'\nfrom = [0, 0]\nto = [0.1, 0]", ":6: joint",
       "one body"},
      {"[[body]]\nkind = 'dynamic'\nmaterial = 'wood'\ncircle = 1\nposition = [130, 0]", ":2: body",
       "widen bounds"},
      {"view = [[500, 500], [600, 600]]", ":2: view", "widen bounds"},
      {"[cannon]\nposition = [0, 0]\nweapons = ['bolt', 'bolt']", ":4: cannon.weapons", "twice"},
      {"[level]", ":2: level", "target"},
      {"[cannon]\nposition = [0, 0]\nweapons = ['shotgnu']", ":4: cannon.weapons",
       "Did you mean \"shotgun\""},
      {"[cannon]\nposition = [0, 0]\nweapons = []", ":4: cannon.weapons", "from 1 to 12"},
      {"[cannon]\nposition = [0, 0]\nweapons = ['bolt']\nammo = { swarm = 1 }",
       ":5: cannon.ammo.swarm", "no such weapon"},
      {"[projectile.a]\nradius = 1\nburst = { projectile = 'a', count = 2, speed = 1 }",
       ":4: projectile.a.burst", "without end"},
      {"name = Rain", ":2: not valid TOML", "name = Rain"},
      {"name = “Rain”", ":2: ", "curly quote"},
      {"[[\n", ":2: ", "needs a name"},
      {"a = " + std::string(100'000, '['), ":2: ", "nested more than"},
      {"[" + test::replaced(std::string(100'000, 'a'), "a", "a.") + "a]",
       ":2: ", "nested more than"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { scene_of(mistake[0]); }),
                AllOf(HasSubstr("test.toml" + mistake[1]), HasSubstr(mistake[2])));
  }
}

TEST(SceneReader, AMissingOrNewerFormatIsNamed) {
  EXPECT_THAT(refusal([] { parse_scene("", "a.toml"); }), HasSubstr("format = 1"));
  EXPECT_THAT(refusal([] { parse_scene("format = 2\nnovelty = 1", "a.toml"); }),
              HasSubstr("newer Salvo"));
}

TEST(SceneReader, BracketsAndDotsInTextAreNotNesting) {
  const std::string busy = std::string(40, '[') + std::string(40, '.') + "é";
  EXPECT_EQ(scene_of("# " + busy + "\nname = \"\\\"" + busy + "\"").name, '"' + busy);
}

TEST(SceneReader, AFilePastTheSizeLimitIsRefused) {
  const test::Scratch scratch;
  const std::string path = scratch.write("big.toml", "");
  std::filesystem::resize_file(path, max_scene_file_bytes + 1);
  EXPECT_THAT(refusal([&] { read_scene(path); }), HasSubstr("16 MB"));
}

TEST(SceneCatalogue, AnUnknownNameListsTheShippedScenes) {
  EXPECT_THAT(refusal([] { load_scene("rian"); }), AllOf(HasSubstr("rian"), HasSubstr("rain")));
}

}  // namespace
}  // namespace salvo
