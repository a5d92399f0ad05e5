#include "game/state/file_kind.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "helpers/scratch.hpp"
#include "support/errors.hpp"

namespace salvo::test {
namespace {

std::string refusal_to_open(const std::string& path) {
  try {
    kind_of_file(path);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(FileKinds, AreToldByContentUnderAnyNameAndInAnyEncoding) {
  const Scratch scratch;
  const std::string tests = SALVO_SOURCE_FOLDER "/tests/";
  for (const auto& [text, kind] : std::vector<std::pair<std::string, FileKind>>{
           {"# frame_ms, frame_ms\n\nname = 'x'\n  'format'=1\n", FileKind::scene},
           {contents(tests + "cases/heap.toml"), FileKind::scene},
           {contents(tests + "replays/01-first-light.replay"), FileKind::replay},
           {"frame_ms\n10\n", FileKind::timing_log},
           {"title = my run\nframe_ms\n10\n", FileKind::timing_log},
           {contents(tests + "hardening/seeds/mangohud.csv"), FileKind::timing_log},
           {contents(tests + "hardening/seeds/presentmon.csv"), FileKind::timing_log}}) {
    for (const char* name : {"bare", "a.txt", "a.toml", "a.replay", "A.CSV"}) {
      for (const std::string& bytes :
           {text, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), utf16le(text)})
        EXPECT_EQ(kind_of_file(scratch.write(name, bytes)), kind) << name << text.substr(0, 40);
    }
  }
}

TEST(FileKinds, ADamagedFileGoesToTheReaderThatCanSayWhatIsWrong) {
  const Scratch scratch;
  EXPECT_EQ(kind_of_file(scratch.write("a.TOML", "?")), FileKind::scene);
  EXPECT_EQ(kind_of_file(scratch.write("a.replay", "?")), FileKind::replay);
  EXPECT_EQ(kind_of_file(scratch.write("no-format", "# Mine\ngravity = [0, 0]\n")),
            FileKind::scene);
  EXPECT_EQ(kind_of_file(scratch.write("wordy", std::string(70'000, '#') + "\nformat = 1\n")),
            FileKind::scene);
}

TEST(FileKinds, AnythingElseIsRefusedWithItsReason) {
  const Scratch scratch;
  mkfifo((scratch / "pipe").c_str(), 0600);
  for (const auto& [path, reason] : std::vector<std::pair<std::string, std::string>>{
           {scratch.write("a.png", "\x89PNG\r\n\x1A\n"), "not a scene, a replay or a timing log"},
           {scratch.write("empty", ""), "the file is empty"},
           {scratch.write("prices.csv", "item,price\n"), "not a timing log"},
           {scratch.write("a.hml", "Hardware monitoring log v1.5\n"), "MSI Afterburner"},
           {scratch / "missing", "cannot read"},
           {scratch / "pipe", "a pipe"},
           {scratch.path(), "a folder"}}) {
    EXPECT_THAT(refusal_to_open(path),
                testing::AllOf(testing::HasSubstr(path), testing::HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace salvo::test
