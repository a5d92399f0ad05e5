#include "game/render/stills.hpp"

#include <gtest/gtest.h>

#include "helpers/game_rig.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace {

TEST(Stills, EveryShippedSceneHasOneInTheShapeOfItsCard) {
  const test::GameRig rig;
  Stills stills(*rig.renderer);
  for (const auto& scene : shipped_scenes()) {
    SCOPED_TRACE(scene.stem().string() + ": run src/packaging/make-stills");
    int width = 0;
    int height = 0;
    ASSERT_EQ(SDL_QueryTexture(stills.of(scene.stem().string()), nullptr, nullptr, &width, &height),
              0);
    EXPECT_EQ(width, 2 * height);
  }
  EXPECT_EQ(stills.of("no-such-scene"), nullptr);
}

}  // namespace
}  // namespace salvo
