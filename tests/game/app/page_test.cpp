#include "platform/page.hpp"

#include <gmock/gmock.h>

#include "helpers/game_rig.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

/// The game in a page that notes what it is asked.
class InAPage : public testing::Test, public platform::Page {
 protected:
  InAPage() { platform::page = this; }
  ~InAPage() override { platform::page = nullptr; }

  void download(const std::string& name, std::string_view bytes) override {
    downloads.emplace_back(name, bytes);
  }
  void open_in_new_tab(const std::string& /*html*/) override {}
  void pick_file() override {}
  void copy_text(const std::string& /*text*/) override {}
  void copy_link_to(const std::string& scene_text) override { linked = scene_text; }
  void set_fullscreen(bool /*fullscreen*/) override {}
  std::optional<platform::PageEvent> take_event() override { return std::exchange(event, {}); }
  [[nodiscard]] double clock_step_ms() const override { return 1; }

  void post(platform::PageEvent::Type type, const std::string& text) {
    event = {type, text};
    rig.frames(2);
  }

  test::GameRig rig;
  std::optional<platform::PageEvent> event;
  std::vector<std::pair<std::string, std::string>> downloads;
  std::string linked;
};

TEST_F(InAPage, ALinkOpensItsSceneAndABrokenOneChangesNothing) {
  post(platform::PageEvent::Type::linked_scene, "format = 1\nname = \"<b>%s</b>\"\n");
  EXPECT_EQ(rig.simulation().scene().name, "<b>%s</b>");
  post(platform::PageEvent::Type::linked_scene, "format = 1\nnmae = 2\n");
  EXPECT_THAT(rig.notice(), HasSubstr("The link's scene:2"));
  EXPECT_EQ(rig.simulation().scene().name, "<b>%s</b>");
}

TEST_F(InAPage, ALinkAndADownloadHoldEditsThatAreNotSavedAndAnotherLinkAsksFirst) {
  rig.tap(SDLK_e);
  rig.draw_a_box();
  const std::string edited = rig.game.state().documents.scene().source;
  rig.game.request(PageAction::copy_link);
  rig.game.request(PageAction::download_scene);
  rig.frames(1);
  post(platform::PageEvent::Type::linked_scene, "format = 1\n");
  EXPECT_EQ(linked, edited);
  EXPECT_THAT(downloads, testing::ElementsAre(testing::Pair(testing::EndsWith(".toml"), edited)));
  EXPECT_TRUE(rig.game.state().documents.question());
}

TEST_F(InAPage, ASavedReplayIsDownloaded) {
  rig.tap(SDLK_F10);
  EXPECT_THAT(downloads, testing::ElementsAre(testing::Pair(testing::EndsWith(".replay"),
                                                            testing::StartsWith("salvo-replay"))));
}

}  // namespace
}  // namespace salvo
