#include "lab/frames/recorder.hpp"

#include <gmock/gmock.h>

#include <future>

#include "helpers/process.hpp"
#include "timing/recording_file.hpp"

namespace salvo {
namespace {

TEST(Recorder, NoFrameWaitsForAStalledDiskAndMemoryIsBounded) {
  std::promise<void> disk_recovers;
  const std::shared_future<void> recovered = disk_recovers.get_future();
  std::string written;
  Recorder recorder(
      [&](std::string_view header) {
        recovered.wait();
        written = header;
        return [&](std::string_view lines) { written += lines; };
      },
      Writing::lose_when_full);
  // The disk stays stalled until all of these have returned, so one that waited would never return.
  for (std::size_t i = 0; i < Recorder::max_waiting_rows + 5; ++i) recorder.add({.frame_ms = 16});
  disk_recovers.set_value();
  recorder.finish();
  EXPECT_EQ(recorder.progress().rows_lost, 5U);
  EXPECT_EQ(test::split(written, '\n').size(), 1 + Recorder::max_waiting_rows);
}

TEST(Recorder, ARunThatOutpacesTheDiskLosesNothing) {
  const test::Scratch scratch;
  Recorder recorder(recording_file(scratch / "new/run.csv", IfExists::refuse, "{}"),
                    Writing::wait_when_full);
  for (int i = 0; i < 20'000; ++i) recorder.add({.time_s = 5.0 + i, .frame_ms = 1.5});
  recorder.finish();
  const auto times = test::csv_column(scratch / "new/run.csv", "time_s");
  ASSERT_EQ(times.size(), 20'000U);
  EXPECT_EQ(times.back(), 19'999);
  EXPECT_EQ(test::contents(scratch / "new/run.csv.json"), "{}");
}

TEST(Recorder, AFullDiskIsReportedWithoutWaitingForTheEnd) {
  const Recorder recorder(recording_file("/dev/full", IfExists::refuse, "{}"),
                          Writing::lose_when_full);
  ASSERT_TRUE(test::eventually([&] { return recorder.progress().done; }));
  EXPECT_THAT(recorder.progress().error, testing::HasSubstr("/dev/full: No space left"));
}

TEST(Recorder, ANameTakenAtTheLastMomentCostsNeitherRecording) {
  const test::Scratch scratch;
  std::filesystem::path used;
  Recorder recorder(recording_file(scratch.write("run.csv", "the first"), IfExists::refuse, "{}",
                                   [&](const std::filesystem::path& name) { used = name; }),
                    Writing::wait_when_full);
  recorder.add({.frame_ms = 16});
  recorder.finish();
  EXPECT_EQ(test::contents(scratch / "run.csv"), "the first");
  EXPECT_EQ(used, scratch / "run_2.csv");
  EXPECT_THAT(test::csv_column(used, "frame_ms"), testing::ElementsAre(16));
  EXPECT_EQ(test::contents(metadata_path(used)), "{}");
}

}  // namespace
}  // namespace salvo
