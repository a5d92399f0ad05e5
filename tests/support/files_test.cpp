#include "support/files.hpp"

#include <gmock/gmock.h>

#include "helpers/disk.hpp"
#include "helpers/scenes.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

TEST(Files, AnAtomicWriteMakesFoldersAndLeavesNothingElse) {
  const test::Scratch scratch;
  write_file_atomically(scratch / "a b/é/file", "old");
  write_file_atomically(scratch / "a b/é/file", "new");
  EXPECT_EQ(test::contents(scratch / "a b/é/file"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "a b/é"), {}), 1);
}

TEST(Files, AnEndlessFileIsRefusedAtTheLimit) {
  EXPECT_THAT(test::refusal([] { read_file("/dev/zero", megabyte, "scene"); }),
              HasSubstr("at most 1 MB"));
}

TEST(Files, TheUsersFoldersAreMadePrivate) {
  const test::FreshDataHome home;
  write_file_atomically(new_user_file("replays", "x", "replay"), "x");
  for (const char* folder : {"local", "local/share", "local/share/salvo"}) {
    EXPECT_EQ(std::filesystem::status(home.scratch / folder).permissions(),
              std::filesystem::perms::owner_all);
  }
}

TEST(Files, ANameKeepsLettersOfEveryScriptAndCutsNoneInTwo) {
  const auto name_for = [](const std::string& scene) {
    return new_user_file("replays", scene, "replay").filename().string();
  };
  EXPECT_THAT(name_for("Осада 東京/../A"), testing::StartsWith("Осада-東京----a_"));
  std::string long_name = "x";
  for (int i = 0; i < 100; ++i) long_name += "東";
  EXPECT_THAT(name_for(long_name), HasSubstr("東_"));
  EXPECT_LT(name_for(long_name).size(), 200U);
}

}  // namespace
}  // namespace salvo
