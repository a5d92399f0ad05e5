#include <gtest/gtest.h>

#include "flight/geometry/boxes.hpp"
#include "helpers/disk.hpp"
#include "helpers/fake_page.hpp"
#include "helpers/panels.hpp"
#include "support/locations.hpp"

namespace salvo::test {
namespace {

struct PhonePage : FakePage {
  PhonePage() { is_a_phone = true; }
};

class Touch : public testing::Test {
 protected:
  void tap(const char* panel, const char* label) { rig.touch(place_of_button(rig, panel, label)); }

  PhonePage page;
  GameRig rig{{{844, 390}, 1}};
};

TEST_F(Touch, AFingerAimsWhileItMovesAndFiresOnceAsItLifts) {
  rig.finger(SDL_FINGERDOWN, {400, 200});
  rig.finger(SDL_FINGERMOTION, {500, 160});
  rig.frames(60);
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_LT(b2Distance(rig.simulation().cannon().target(), rig.camera().to_world({500, 160})),
            0.01F);
  rig.finger(SDL_FINGERUP, {500, 160});
  rig.frames(60);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST_F(Touch, AFingerThatRestsFiresOneShotAsItLifts) {
  rig.finger(SDL_FINGERDOWN, {400, 200});
  rig.frames(120);
  EXPECT_EQ(rig.fired(), 0U);
  rig.finger(SDL_FINGERUP, {400, 200});
  rig.frames(60);
  EXPECT_EQ(rig.fired(), 1U);
}

TEST_F(Touch, LiftingOverABarFiresNothing) {
  rig.finger(SDL_FINGERDOWN, {400, 200});
  rig.finger(SDL_FINGERUP, place_of_button(rig, "places", "Levels"));
  rig.frames(10);
  EXPECT_EQ(rig.fired(), 0U);
  EXPECT_FALSE(rig.game.state().screens.has(Layer::menu));
}

TEST_F(Touch, TheFireButtonKeepsFiringUntilItIsLetGo) {
  const b2Vec2 fire = place_of_button(rig, "timeline", "Fire");
  rig.finger(SDL_FINGERDOWN, fire);
  rig.frames(120);
  rig.finger(SDL_FINGERUP, fire);
  rig.frames(3);
  const std::uint64_t fired = rig.fired();
  EXPECT_GT(fired, 5U);
  rig.frames(60);
  EXPECT_EQ(rig.fired(), fired);
}

TEST_F(Touch, TwoFingersZoomAndFireNothingAndAButtonResetsTheView) {
  rig.frames(5);
  const float scale = rig.camera().scale();
  rig.finger(SDL_FINGERDOWN, {400, 200}, 0);
  rig.finger(SDL_FINGERDOWN, {500, 200}, 1);
  rig.finger(SDL_FINGERMOTION, {600, 200}, 1);
  rig.frames(60);
  rig.finger(SDL_FINGERUP, {600, 200}, 1);
  rig.finger(SDL_FINGERUP, {400, 200}, 0);
  rig.frames(5);
  EXPECT_NEAR(rig.camera().scale(), 2 * scale, 0.01F);
  EXPECT_EQ(rig.fired(), 0U);
  tap("view", "Reset view");
  rig.frames(60);
  EXPECT_NEAR(rig.camera().scale(), scale, 0.01F);
}

TEST_F(Touch, OneFingerDrivesWhileAnotherFires) {
  rig.game.request(OpenFile{assets_folder() / "scenes" / "tank.toml"});
  const b2Vec2 forward = place_of_button(rig, "drive", "→");
  rig.finger(SDL_FINGERDOWN, forward, 1);
  rig.frames(5);
  rig.touch({500, 150});
  EXPECT_EQ(rig.simulation().switches().held(KeyPair::a_d), 1);
  EXPECT_EQ(rig.simulation().cannon().rounds_fired(), 1U);
  rig.finger(SDL_FINGERUP, forward, 1);
  rig.frames(3);
  EXPECT_EQ(rig.simulation().switches().held(KeyPair::a_d), 0);
}

TEST_F(Touch, InADuelTheCameraClosesInOnTheRoundAndDrawsBackForTheNextTurn) {
  const FreshDataHome home;
  rig.game.set_viewport({{360, 640}, 1});
  rig.game.request(DuelAction::show_menu);
  rig.game.request(Opponent::friend_here);
  rig.frames(90);
  const Duel& duel = *rig.simulation().duel();
  const float whole = rig.camera().scale();
  rig.touch(rig.camera().to_screen(rig.simulation().cannon().position() + b2Vec2(8, 12)));
  std::optional<b2Vec2> landing;
  float closest = whole;
  for (int frame = 0; frame < 2000 && duel.phase() == Duel::Phase::flying; ++frame) {
    rig.frames(1);
    closest = std::max(closest, rig.camera().scale());
    landing = duel.mark(0).value().landing;
  }
  EXPECT_GT(closest, 2 * whole);
  EXPECT_TRUE(contains(rig.camera().visible(), landing.value()));
  rig.frames(180);
  EXPECT_NEAR(rig.camera().scale(), whole, 0.01F * whole);
}

TEST_F(Touch, ASwipeScrollsAListAndOpensNothing) {
  tap("places", "Levels");
  const b2Vec2 before = place_of_button(rig, "levels", "7  Magazine");
  rig.finger(SDL_FINGERDOWN, before);
  for (const float up : {20.0F, 40.0F, 60.0F}) {
    rig.finger(SDL_FINGERMOTION, before - b2Vec2(0, up));
    rig.frames(2);
  }
  EXPECT_NEAR(place_of_button(rig, "levels", "7  Magazine").y, before.y - 60, 1);
  rig.finger(SDL_FINGERUP, before - b2Vec2(0, 60));
  rig.frames(5);
  EXPECT_EQ(rig.simulation().level(), nullptr);
  tap("levels", "7  Magazine");
  EXPECT_EQ(rig.simulation().scene().name, "Magazine");
}

TEST_F(Touch, ATappedFieldAsksThePageForItsText) {
  tap("overlay", "More");
  for (const auto& typed : {std::optional<std::string>("2 500"), std::optional<std::string>()}) {
    page.typed = typed;
    tap("details", "##typed size");
    rig.frames(12);
    EXPECT_EQ(rig.simulation().pool().def().size, 2500U);
    EXPECT_FALSE(ImGui::IsAnyItemActive());
  }
}

}  // namespace
}  // namespace salvo::test
