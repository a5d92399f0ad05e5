#include <gtest/gtest.h>

#include <set>

#include "flight/geometry/boxes.hpp"
#include "helpers/game_rig.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

TEST(Pouring, FollowsThePointerWhileTheButtonIsDownAndReplays) {
  test::GameRig rig;
  rig.tap(SDLK_g);
  rig.frames(60);  // The camera makes way for the panel.
  rig.game.request(Command(Flight::bulk));
  for (const Substance substance : {Substance{0}, Substance{1}}) {
    rig.game.request(ChooseHandTool{substance});
    rig.frames(2);
    rig.move({500, 200});
    rig.button({500, 200}, true);
    rig.frames(6);
    rig.move({800, 200});
    rig.frames(6);
    rig.button({800, 200}, false);
    rig.frames(6);
  }
  rig.game.draw_world();
  const auto grains = rig.simulation().shots().grains();
  std::set<KindId> kinds;
  std::optional<b2AABB> box;
  for (const Grain& grain : grains) {
    kinds.insert(grain.kind);
    include(box, {grain.position(), grain.position()});
  }
  EXPECT_EQ(kinds.size(), 2U);
  EXPECT_NEAR(box.value().lowerBound.x,
              rig.camera().to_world({500, 200}).x - SetBrush::usual_width_m / 2, 0.5);
  EXPECT_NEAR(box.value().upperBound.x,
              rig.camera().to_world({800, 200}).x + SetBrush::usual_width_m / 2, 0.5);
  const std::uint64_t poured = rig.fired();
  rig.frames(10);
  EXPECT_EQ(rig.fired(), poured);

  const auto replay = std::make_shared<Replay>(parse_replay(to_text(rig.session.replay()), "a"));
  Session again(ReplayPlayer(replay, {}));
  while (again.simulation().ticks() < replay->ticks) again.tick();
  EXPECT_EQ(again.summary().state_hash, rig.session.summary().state_hash);
}

}  // namespace
}  // namespace salvo
