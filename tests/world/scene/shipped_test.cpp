#include "world/scene/shipped.hpp"

#include <gmock/gmock.h>

#include "helpers/grains.hpp"
#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

using testing::ElementsAre;

std::vector<std::string> kind_names(const Scene& scene) {
  std::vector<std::string> all;
  all.reserve(scene.projectiles.size());
  for (const ProjectileDef& kind : scene.projectiles) all.push_back(kind.name);
  return all;
}

TEST(ShippedKinds, ASceneHasThoseThatItNamesAndWritesOnlyTheirNames) {
  const Scene scene = test::scene_of("[cannon]\nposition = [0, 9]\nweapons = ['cluster']\n" +
                                     test::fill_of("water", {0, 0}, {2, 2}));
  EXPECT_THAT(kind_names(scene), ElementsAre("shell", "bomblet", "water"));
  EXPECT_TRUE(scene.projectiles.at(scene.fills.at(0).projectile).liquid);
  EXPECT_EQ(scene.projectiles.at(0).burst.value().projectile, 1);
  EXPECT_THAT(to_toml(scene), testing::Not(testing::HasSubstr("[projectile.")));
}

TEST(ShippedKinds, AScenesOwnTableComesFirstEvenAsAFragment) {
  const Scene scene = test::scene_of(
      "[cannon]\nposition = [0, 9]\nweapons = ['cluster']\n[projectile.sand]\nradius = "
      "0.5\n[projectile.bomblet]\nradius = 1\n" +
      test::fill_of("sand", {0, 0}, {2, 2}));
  EXPECT_THAT(kind_names(scene), ElementsAre("sand", "bomblet", "shell"));
  EXPECT_EQ(scene.projectiles[0].radius_m, 0.5F);
  EXPECT_EQ(scene.projectiles[2].burst.value().projectile, 1);
}

TEST(ShippedKinds, ANewSubstanceIsOneTableAndAReplayCarriesIt) {
  const std::string substances =
      test::scene_of("").shipped->substances_text +
      "[projectile.seed]\nradius = 0.1\nrestitution = 0.5\non_hit = 'bounce'\nhits_projectiles = "
      "true\nflight = 'bulk'\nappearance = 'sand'\n";
  const Scene scene = parse_scene("format = 1\n" + test::fill_of("seed", {0, 0}, {2, 2}), "a.toml",
                                  {.substances = substances});
  Session played(scene, default_settings(scene));
  played.keep_replay();
  for (int tick = 0; tick < 9; ++tick) played.tick();
  EXPECT_EQ(played.simulation().appearance_of(0), Appearance::sand);

  Session watched(
      ReplayPlayer(std::make_shared<Replay>(parse_replay(to_text(played.replay()), "saved")), {}));
  for (int tick = 0; tick < 9; ++tick) watched.tick();
  EXPECT_EQ(watched.summary().replay.value().matched_through, 9U);
}

TEST(ShippedKinds, ThoseThatTheProgramNamesCannotBeRemoved) {
  EXPECT_THAT(test::refusal([] { parse_scene("format = 1", "a.toml", {.substances = ""}); }),
              testing::HasSubstr("[projectile.sand] is missing"));
}

}  // namespace
}  // namespace salvo
