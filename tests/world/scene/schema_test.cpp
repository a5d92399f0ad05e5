#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "flight/geometry/boxes.hpp"
#include "helpers/scenes.hpp"
#include "support/random.hpp"
#include "world/scene/overlaps.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/validation.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

Scene scene_with_most_keys() {
  return read_scene(SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.2/scene.toml");
}

/// Sets the number that it meets at one turn, to just past its limit.
struct Spoiler : KeyVisitor {
  explicit Spoiler(int turn) : turns_left(turn) {}
  bool visit(const Key& key, Value value) override {
    auto* const* number = std::get_if<float*>(&value);
    if (number == nullptr || turns_left-- != 0) return false;
    **number = static_cast<float>(2 * key.limits.high + 1);
    spoiled = key.name;
    return true;
  }
  int turns_left;
  std::string spoiled;
};

TEST(Schema, ValidationAndTheReaderRefuseTheSameNumbers) {
  const Scene sound = scene_with_most_keys();
  EXPECT_TRUE(validate(sound).empty());
  int turn = 0;
  for (;; turn += 7) {
    Scene scene = sound;
    Spoiler spoiler(turn);
    Schema(spoiler, scene).scene(scene);
    if (spoiler.spoiled.empty()) break;
    const std::vector<Fault> faults = validate(scene);
    ASSERT_EQ(faults.size(), 1U) << spoiler.spoiled;
    EXPECT_THAT(faults[0].key, testing::EndsWith(spoiler.spoiled));
    EXPECT_THAT(test::refusal([&] { parse_scene(to_toml(scene), "a.toml"); }),
                HasSubstr(faults[0].key + ": "));
  }
  EXPECT_GT(turn, 400);
}

TEST(Schema, AFaultNamesTheKeyAndTheEditorsLabel) {
  Scene scene = scene_with_most_keys();
  scene.bodies.at(1).restitution = 2;
  scene.emitters.at(0).speed = {9, 1};
  const std::vector<Fault> faults = validate(scene);
  ASSERT_EQ(faults.size(), 2U);
  EXPECT_EQ(faults[0].key, "body.restitution");
  EXPECT_EQ(faults[0].in_editors_words(),
            "Bounciness: 2 is past the limit. Use a number from 0 to 1.");
  EXPECT_EQ(faults[1].key, "emitter.speed");
}

TEST(Schema, AWordThatIsLikeNoOtherGetsTheListAndNoGuess) {
  const std::string body = "[[body]]\nkind = 'static'\nbox = [1, 1]\nposition = [0, 0]\n";
  for (const char* line : {"material = 'sand'", "speed = 3"}) {
    const std::string refusal = test::refusal([&] { test::scene_of(body + line); });
    EXPECT_THAT(refusal, HasSubstr("can be"));
    EXPECT_THAT(refusal, testing::Not(HasSubstr("Did you mean")));
  }
}

TEST(Schema, TheKindThatIsSuggestedForAMissingOneExists) {
  EXPECT_THAT(test::refusal([] { test::scene_of("[rubble]"); }),
              HasSubstr("projectile = \"rubble\""));
  EXPECT_TRUE(test::scene_of("[rubble]\nprojectile = 'rubble'").rubble);
}

TEST(Schema, AMistypedKeyIsNamedBeforeWhatItCauses) {
  const std::string hinged_ball =
      "kind = 'dynamic'\ncircle = 1\nposition = [0, 0]\n[[joint]]\nkind = 'hinge'\nat = [9, 9]\n";
  const std::string listed = "[[body]]\n" + hinged_ball;
  for (const auto& [lines, meant] :
       {std::pair<std::string, std::string>{"[projectile.a]\nradus = 1", "radius"},
        {"[[bodys]]\n" + hinged_ball, "body"},
        {listed + "bodys = ['world', 0]", "bodies"},
        {"[[body]]\nkind = 'static'\nposition = [0, 0]\ncircel = 1", "circle"}}) {
    const std::string text = lines;
    EXPECT_THAT(test::refusal([&] { test::scene_of(text); }),
                HasSubstr("Did you mean \"" + meant + '"'));
  }
}

RC_GTEST_PROP(Overlaps, AreCountedExactly, (std::uint32_t seed)) {
  Random random(seed);
  std::vector<BodyDef> bodies(60);
  for (BodyDef& body : bodies) {
    // On a grid, so that many sides are level.
    for (float* number : {&body.position.x, &body.position.y})
      *number = std::round(random.between(0, 12)) / 2;
    body.shape = Box{{0.8F, std::round(random.between(1, 3)) - 0.2F}};
  }
  std::size_t pairs = 0;
  for (std::size_t a = 0; a < bodies.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      pairs += b2TestOverlap(inflated(bodies[a].box_of(0), b2_aabbExtension),
                             inflated(bodies[b].box_of(0), b2_aabbExtension))
                   ? 1
                   : 0;
  }
  RC_ASSERT(!body_past_overlap_limit(bodies, pairs));
  RC_ASSERT(body_past_overlap_limit(bodies, pairs - 1).has_value());
}

}  // namespace
}  // namespace salvo
