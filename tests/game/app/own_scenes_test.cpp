#include <gmock/gmock.h>

#include "flight/geometry/boxes.hpp"
#include "game/state/gallery.hpp"
#include "helpers/arena.hpp"
#include "helpers/disk.hpp"
#include "helpers/game_rig.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

TEST(ALevelOfYourOwn, ProposesItsStarsWhenWonAndIsInTheGalleryWithItsBest) {
  const test::FreshDataHome home;
  const auto file = user_data_folder() / "scenes/keep.toml";
  write_file_atomically(file, "format = 1\nname = 'My keep'\n[level]\n" +
                                  test::cannon_with("bolt", 2) + test::ground() +
                                  test::body("target", {10, -0.48F}) +
                                  test::body("none", {-9, 5}, {1, 1}, "static") +
                                  "grid = { count = [2, 1], step = [2, 0] }");
  write_file_atomically(user_data_folder() / "scenes/faulty.toml", "format = ");
  test::GameRig rig;
  rig.game.request(OpenFile{file});
  for (const Command& command :
       std::array<Command, 3>{Aim{{10, -0.3F}}, Trigger{true}, Trigger{false}})
    rig.game.request(command);
  rig.frames(40, 4.0 / 60);
  ASSERT_EQ(rig.simulation().level()->score(), 3250U);
  rig.game.request(ResultAction::set_stars);
  rig.game.request(FileAction::save_scene);
  rig.frames(2);
  EXPECT_EQ(read_scene(file).level->star_scores.low, 2400);
  EXPECT_EQ(read_scene(file).level->star_scores.high, 3000);

  const auto cards = gallery_cards({}, rig.game.state().profile);
  ASSERT_EQ(cards.size(), 1U) << "a file that is no scene gets no card";
  EXPECT_EQ(cards[0].scene.name, "My keep");
  EXPECT_EQ(cards[0].best.score, 3250U);
  EXPECT_EQ(cards[0].best.stars, 3);
}

TEST(ALevelsHint, WaitsUntilATryHasBeenGivenUp) {
  test::GameRig rig(test::session_of("first-light"));
  rig.tap(SDLK_r);
  rig.click({100, 300});
  rig.frames(3);
  EXPECT_FALSE(rig.game.state().status().shows_hint);
  rig.tap(SDLK_r);
  rig.frames(3);
  EXPECT_TRUE(rig.game.state().status().shows_hint);
}

TEST(TheCamera, FollowsTheTankAsItIsDriven) {
  test::GameRig rig(test::session_of("tank"));
  const b2AABB at_first = rig.camera().visible();
  rig.game.request(Command(Drive{KeyPair::a_d, 1}));
  rig.frames(130, 4.0 / 60);
  const b2Vec2 tank = rig.simulation().cannon().position();
  EXPECT_GT(rig.camera().visible().lowerBound.x, at_first.lowerBound.x + 10);
  EXPECT_TRUE(contains(rig.camera().visible(), tank));
}

TEST(TheCamera, KeepsALobInViewUntilThePlayerPans) {
  for (const bool pans : {false, true}) {
    test::GameRig rig;
    if (pans) {
      rig.button({500, 300}, true, SDL_BUTTON_RIGHT);
      rig.move({501, 300});
      rig.button({501, 300}, false, SDL_BUTTON_RIGHT);
    }
    rig.click({350, 110});
    rig.frames(40, 3.0 / 60);
    const auto shot = rig.simulation().shots().find(rig.simulation().cannon().latest_shot());
    EXPECT_EQ(contains(rig.camera().visible(), shot.value().position), !pans);
  }
}

TEST(TheTrebuchet, WaitsForItsKeyAndThenKnocksThingsDown) {
  const Scene scene = load_scene("trebuchet");
  Simulation simulation(scene, default_settings(scene));
  const auto broken_after = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) simulation.tick();
    return std::ranges::count(simulation.props(), true, &Prop::broken);
  };
  EXPECT_EQ(broken_after(200), 0);
  simulation.apply(Drive{KeyPair::z_x, 1});
  EXPECT_GT(broken_after(500), 2);
}

}  // namespace
}  // namespace salvo
