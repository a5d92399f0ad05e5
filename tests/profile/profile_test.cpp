#include "profile/profile.hpp"

#include <gmock/gmock.h>

#include "helpers/scratch.hpp"

namespace salvo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SavedProfile : public testing::Test {
 protected:
  [[nodiscard]] Profile open() const {
    return {scratch / "settings.json", scratch / "progress.json"};
  }

  test::Scratch scratch;
};

TEST_F(SavedProfile, KeepsSettingsAndTheBestOfEachLevel) {
  const Preferences chosen{0.3F, true, true, 1.5F, true};
  Profile profile = open();
  profile.set_preferences(chosen);
  profile.record_win("a", {900, 3});
  profile.record_win("a", {100, 1});
  Profile later = open();
  EXPECT_EQ(later.preferences(), chosen);
  EXPECT_EQ(later.best("a").score, 900U);
  EXPECT_EQ(later.best("a").stars, 3);
  EXPECT_THAT(later.take_notices(), testing::IsEmpty());
}

TEST_F(SavedProfile, TwoRunningCopiesKeepEachOthersWins) {
  Profile first = open();
  Profile second = open();
  first.record_win("a", {1, 1});
  second.record_win("b", {2, 2});
  EXPECT_EQ(open().best("a").stars + open().best("b").stars, 3);
}

TEST_F(SavedProfile, ADamagedFileIsSetAsideWithANotice) {
  for (const std::string& damaged :
       {std::string("{\"format\": 1, \"lev"), std::string("{\"format\": 1, \"levels\": 5}"),
        std::string(100'000, '[')}) {
    (void)scratch.write("progress.json", damaged);
    Profile profile = open();
    const auto notices = profile.take_notices();
    ASSERT_THAT(notices, ElementsAre(HasSubstr("damaged")));
    profile.record_win("a", {1, 1});
    const std::size_t from = notices[0].find('/');
    EXPECT_EQ(test::contents(notices[0].substr(from, notices[0].size() - from - 1)), damaged);
    EXPECT_EQ(open().best("a").stars, 1);
  }
}

TEST_F(SavedProfile, ANewerFileIsNeverWrittenOver) {
  const std::string newer = R"({"format": 2, "volume": "eleven"})";
  (void)scratch.write("settings.json", newer);
  Profile profile = open();
  EXPECT_THAT(profile.take_notices(), ElementsAre(HasSubstr("newer")));
  profile.set_preferences({.muted = true});
  EXPECT_TRUE(profile.preferences().muted);
  EXPECT_EQ(test::contents(scratch / "settings.json"), newer);
}

TEST_F(SavedProfile, AnEditedFileIsReadAndItsValuesKeptInRange) {
  (void)scratch.write("settings.json",
                      "\xEF\xBB\xBF{\"format\": 1,\r\n\"volume\": 1e300, \"ui_scale\": -4}\r\n");
  EXPECT_EQ(open().preferences(),
            (Preferences{.volume = 1, .ui_scale = Preferences::min_ui_scale}));
}

TEST_F(SavedProfile, AFolderThatCannotBeMadeIsANoticeAndNoMore) {
  Profile profile(scratch.write("file", "") + "/settings.json", "");
  profile.set_preferences({.muted = true});
  EXPECT_THAT(profile.take_notices(), ElementsAre(HasSubstr("cannot write")));
}

}  // namespace
}  // namespace salvo
