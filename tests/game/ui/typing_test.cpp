#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "helpers/game_rig.hpp"
#include "helpers/panels.hpp"

namespace salvo::test {
namespace {

/// A point in a panel as it was last drawn, from its top left corner.
b2Vec2 in_panel(const char* id, b2Vec2 offset) {
  const ImVec2 corner = ImGui::FindWindowByName(id)->Pos;
  return b2Vec2(corner.x, corner.y) + offset;
}

class Typing : public testing::Test {
 protected:
  void hold_ctrl(bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.sym = SDLK_LCTRL;
    event.key.keysym.mod = down ? KMOD_LCTRL : KMOD_NONE;
    rig.game.handle(event);
  }
  void ctrl_click(b2Vec2 at) {
    hold_ctrl(true);
    rig.click(at);
    hold_ctrl(false);
    rig.frames(6);
  }
  void enter(const std::string& words, SDL_Keycode ending = SDLK_RETURN) {
    rig.type(words);
    rig.tap(ending);
    rig.frames(5);
  }
  void open(SDL_Keycode key) {
    rig.tap(key);
    rig.frames(4);
  }
  [[nodiscard]] const Scene& edited() const { return rig.game.state().documents.scene(); }
  static b2Vec2 name_field() { return in_panel("inspector", {120, 43}); }
  [[nodiscard]] b2Vec2 field(const char* label) const {
    return middle_of(rig.game.widget_areas().inspector_fields.at(label));
  }
  [[nodiscard]] std::uint32_t pool_size() const { return rig.simulation().pool().def().size; }

  GameRig rig;
};

TEST_F(Typing, ThePoolSizeIsTheNumberMeantOrStaysWithANotice) {
  for (const auto& [typed, size] :
       {std::pair{"2,5k", 2500U}, {"12.000", 12'000U}, {"banana", 12'000U}}) {
    rig.click(rig.pool_field());
    rig.frames(3);
    enter(typed);
    EXPECT_EQ(pool_size(), size) << typed;
  }
  EXPECT_THAT(rig.notice(), testing::StartsWith("“banana” is not a number"));
  EXPECT_THAT(rig.notice(), testing::EndsWith("It stays 12,000."));
}

TEST_F(Typing, ASlowFrameDoesNotRepeatAKey) {
  rig.click(rig.pool_field());
  rig.frames(3);
  rig.type("1234");
  SDL_Event backspace{};
  backspace.key.keysym.sym = SDLK_BACKSPACE;
  backspace.type = SDL_KEYDOWN;
  rig.game.handle(backspace);
  rig.frames(2);
  rig.frames(1, 0.5);
  backspace.type = SDL_KEYUP;
  rig.game.handle(backspace);
  rig.tap(SDLK_RETURN);
  rig.frames(5);
  EXPECT_EQ(pool_size(), 123U);
}

TEST_F(Typing, TheInspectorTakesADecimalCommaAndKeepsItsValueOtherwise) {
  open(SDLK_e);
  rig.click(field("Gravity"));
  rig.click(field("Gravity"));
  rig.frames(5);
  enter("-9,81");
  EXPECT_EQ(edited().gravity.y, -9.81F);

  ctrl_click(field("Gravity"));
  enter("-3", SDLK_ESCAPE);
  EXPECT_EQ(edited().gravity.y, -9.81F);
  EXPECT_EQ(rig.notice(), "");

  ctrl_click(field("Gravity"));
  enter("1,500");
  EXPECT_EQ(edited().gravity.y, -9.81F);
  EXPECT_THAT(rig.notice(), testing::HasSubstr("1500 or 1.5"));
}

TEST_F(Typing, TheValueShownForSeveralBodiesGoesToThemAllWhenItIsEntered) {
  open(SDLK_e);
  rig.tap_with_ctrl(SDLK_a);
  rig.frames(4);
  const float shown = edited().bodies.front().friction;
  const auto unlike = [&] {
    return std::ranges::count_if(edited().bodies,
                                 [&](const BodyDef& body) { return body.friction != shown; });
  };
  ctrl_click(field("Friction"));
  enter("", SDLK_ESCAPE);
  EXPECT_GT(unlike(), 0);
  ctrl_click(field("Friction"));
  enter("");
  EXPECT_EQ(unlike(), 0);
}

TEST_F(Typing, ANumberCountsWhenAClickGoesToAnotherField) {
  open(SDLK_e);
  ctrl_click(field("Pool size"));
  rig.type("12 000");
  ctrl_click(field("Gravity"));
  rig.type("-1,62");
  rig.click({500, 100});
  rig.frames(5);
  EXPECT_EQ(edited().pool.size, 12'000U);
  EXPECT_EQ(edited().gravity.y, -1.62F);
}

TEST_F(Typing, ANumberCanStillBeDragged) {
  open(SDLK_e);
  const std::uint32_t before = edited().pool.size;
  rig.button(field("Pool size"), true);
  rig.frames(2);
  rig.move(field("Pool size") + b2Vec2(50, 0));
  rig.frames(2);
  rig.button(field("Pool size") + b2Vec2(50, 0), false);
  rig.frames(3);
  EXPECT_EQ(edited().pool.size, before + 10);
}

TEST_F(Typing, CtrlClickOnASliderTypesIntoIt) {
  ctrl_click(middle_of(rig.game.widget_areas().pool_slider));
  enter("1 500");
  EXPECT_EQ(pool_size(), 1500U);
  open(SDLK_g);
  for (const char* typed : {"-1,62", "-981"}) {
    ctrl_click(place_of_button(rig, "sandbox", "##Gravity"));
    enter(typed);
    EXPECT_EQ(rig.simulation().world().GetGravity().y, -1.62F);
  }
  EXPECT_THAT(rig.notice(), testing::HasSubstr("from -30 to 10"));
}

TEST_F(Typing, TextInputIsOnOnlyInAField) {
  EXPECT_FALSE(SDL_IsTextInputActive());
  rig.click(rig.pool_field());
  rig.frames(3);
  EXPECT_TRUE(SDL_IsTextInputActive());
  enter("5");
  EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(Typing, EveryLetterOfANameThatTheTypefaceHasIsDrawn) {
  open(SDLK_e);
  rig.click(name_field());
  rig.frames(3);
  enter("ΆҐșệ€№東");
  for (const Font which : {Font::body, Font::small, Font::heading}) {
    for (const char16_t letter : std::u16string_view(u"ΆҐșệ€№"))
      EXPECT_NE(font(which)->FindGlyphNoFallback(letter), nullptr) << int{letter};
  }
  EXPECT_THAT(edited().name, testing::HasSubstr("ΆҐșệ€№東"));
  EXPECT_FALSE(fonts_lack_letters()) << "a letter that it lacks must not reload it every frame";
}

}  // namespace
}  // namespace salvo::test
