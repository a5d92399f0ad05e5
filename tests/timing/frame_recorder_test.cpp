#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <salvo/flight/projectiles.hpp>
#include <salvo/timing/frame_recorder.hpp>

#include "helpers/disk.hpp"
#include "helpers/process.hpp"
#include "support/allocations.hpp"
#include "support/json.hpp"

namespace salvo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OwnFrames : public testing::TestWithParam<Writing> {
 protected:
  [[nodiscard]] FrameRecorderDef def() const {
    return {
        .path = path, .phases = {"ai", "physics"}, .counters = {"enemies"}, .writing = GetParam()};
  }
  [[nodiscard]] auto column(const char* name) const { return test::csv_column(path, name); }

  test::Scratch scratch;
  std::string path = scratch / "new/frames.csv";
};

INSTANTIATE_TEST_SUITE_P(FrameRecorder, OwnFrames,
                         testing::Values(Writing::lose_when_full, Writing::without_thread));

TEST_P(OwnFrames, AreWrittenAsTheyWereGiven) {
  FrameRecorderDef plain = def();
  plain.pool_columns = false;
  FrameRecorder recorder(plain);
  recorder.add_ms("ai", 1.5);
  recorder.add_ms("ai", 2);
  recorder.add_ms("physics", -1);
  recorder.set_count("enemies", 1'000'000);
  recorder.add_count("enemies", 0.25);
  recorder.end_frame(16);
  recorder.add_ms("physics", NAN);
  recorder.end_frame(20);
  EXPECT_TRUE(recorder.finish());
  EXPECT_EQ(test::contents(path),
            "frame,time_s,frame_ms,ai_ms,physics_ms,enemies\n"
            "0,0,16.000000,3.500000,0,1000000.25\n"
            "1,0.016000000,20.000000,0,0,0\n");
}

TEST_P(OwnFrames, ATimerCountsOnceWhenNestedAndIsSplitAtTheEndOfAFrame) {
  FrameRecorder recorder(def());
  {
    const auto outer = recorder.time("ai");
    {
      const auto inner = recorder.time("ai");
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    recorder.end_frame();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  recorder.end_frame();
  recorder.finish();
  EXPECT_THAT(column("ai_ms"), ElementsAre(testing::Ge(3), testing::Ge(2)));
  EXPECT_THAT(column("ai_ms"), testing::Pointwise(testing::Le(), column("frame_ms")));
}

TEST_P(OwnFrames, APoolsEventsAreThoseOfEachFrameEvenWhenItIsMadeAnew) {
  b2World world({0, 0});
  FrameRecorder recorder(def());
  for (const int shots_fired : {5, 3}) {
    ProjectilesDef small;
    small.pool.size = 2;
    small.pool.overflow = Overflow::drop;
    small.flight = Flight::held;
    Projectiles shots(world, small);
    const KindId kind = shots.add_kind({});
    recorder.record_pool(shots);
    recorder.end_frame();
    for (int i = 0; i < shots_fired; ++i) shots.fire({kind, {0, static_cast<float>(i)}, {1, 0}});
    recorder.record_pool(shots);
    recorder.end_frame();
  }
  recorder.finish();
  EXPECT_THAT(column("dropped"), ElementsAre(0, 3, 0, 1));
  EXPECT_THAT(column("acquired"), ElementsAre(0, 2, 0, 2));
  EXPECT_THAT(column("live"), ElementsAre(0, 2, 0, 2));
  EXPECT_THAT(column("reserved"), ElementsAre(2, 0, 2, 0));
}

TEST_P(OwnFrames, AllocateNothing) {
  b2World world({0, 0});
  const BodyPool pool(world, {.size = 1});
  FrameRecorder recorder(def());
  const std::uint64_t before = allocations_so_far();
  for (int frame = 0; frame < 10'000; ++frame) {
    const auto timer = recorder.time("ai");
    recorder.add_count("enemies");
    recorder.record_pool(pool);
    recorder.end_frame();
  }
  EXPECT_EQ(allocations_so_far(), before);
}

TEST_P(OwnFrames, OutliveAKilledProcess) {
  const pid_t child = fork();
  if (child == 0) {
    FrameRecorder recorder(def());
    while (test::split(test::contents(path), '\n').size() < 3) {
      recorder.end_frame(16);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    std::raise(SIGKILL);
  }
  waitpid(child, nullptr, 0);
  EXPECT_THAT(test::contents(path), testing::EndsWith("\n"));
  EXPECT_THAT(column("frame_ms"),
              testing::AllOf(testing::SizeIs(testing::Ge(2)), testing::Each(16)));
}

TEST_P(OwnFrames, EndOnAWholeLineWhenTheDiskFills) {
  FrameRecorder recorder(def());
  const std::string header = test::contents(path);
  {
    const test::DiskIsFull full;
    rlimit cap{};
    getrlimit(RLIMIT_FSIZE, &cap);
    cap.rlim_cur = header.size() + 5;
    setrlimit(RLIMIT_FSIZE, &cap);
    recorder.end_frame(16);
    recorder.finish();
  }
  EXPECT_FALSE(recorder.finish());
  EXPECT_EQ(recorder.error(), "cannot write " + path + ": File too large");
  EXPECT_EQ(test::contents(path), header);
}

TEST_P(OwnFrames, APathThatCannotBeWrittenIsKnownAtOnceAndStopsNoGame) {
  path = scratch.write("file", "text") + "/frames.csv";
  FrameRecorder recorder(def());
  EXPECT_THAT(recorder.error(), HasSubstr("cannot write " + path));
  recorder.end_frame();
  EXPECT_EQ(recorder.progress().rows, 0U);
}

TEST(FrameRecorder, ReplacesAFileOnlyIfAskedAndAble) {
  const test::Scratch scratch;
  const std::string path = scratch.write("frames.csv", "precious");
  const std::string notes = scratch.write("frames_2.csv.json", "mine");
  EXPECT_EQ(FrameRecorder({.path = path}).path(), scratch / "frames_3.csv");
  std::string error;
  {
    const test::DiskIsFull full;
    error = FrameRecorder({.path = path, .replace = true}).error();
  }
  EXPECT_THAT(error, HasSubstr("File too large"));
  EXPECT_EQ(test::contents(path), "precious");
  EXPECT_EQ(test::contents(notes), "mine");
  EXPECT_EQ(FrameRecorder({.path = path, .replace = true}).path(), path);
  EXPECT_THAT(test::contents(path), testing::StartsWith("frame,time_s,frame_ms,pool_ms,live,"));
  const std::filesystem::directory_iterator files(scratch / "");
  EXPECT_EQ(std::distance(begin(files), end(files)), 5);
}

TEST(FrameRecorder, NamesAndMetadataStayText) {
  const test::Scratch scratch;
  const std::string path = scratch / "frames.csv";
  FrameRecorder({.path = path,
                 .phases = {"=1+1", "a, \"b\"", "gpu_ms"},
                 .counters = {"@x;y", "敵"},
                 .metadata = {{"level", "C:\\a \"b\"\n"}, {"seed", "7"}},
                 .pool_columns = false})
      .finish();
  EXPECT_EQ(test::contents(path),
            "frame,time_s,frame_ms,'=1+1_ms,\"a, \"\"b\"\"_ms\",gpu_ms,\"'@x;y\",敵\n");
  EXPECT_EQ(Json::parse(test::contents(path + ".json"))["metadata"],
            Json({{"level", "C:\\a \"b\"\n"}, {"seed", "7"}}));
}

TEST(FrameRecorder, AMistakenNameIsRefusedWithItsReason) {
  const test::Scratch scratch;
  const auto refusal = [&](std::vector<std::string> phases, std::vector<std::string> counters) {
    try {
      FrameRecorder({scratch / "frames.csv", std::move(phases), std::move(counters)})
          .add_ms("al", 1);
    } catch (const std::invalid_argument& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_THAT(refusal({"ai", "draw"}, {}),
              HasSubstr("\"al\" is not among the phases in its FrameRecorderDef: ai, draw"));
  EXPECT_THAT(refusal({"Frame"}, {}), HasSubstr("read as the column frame_ms"));
  EXPECT_THAT(refusal({"ai", "AI"}, {}), HasSubstr("read as the column ai_ms"));
  EXPECT_THAT(refusal({}, {"active"}), HasSubstr("read as the column active"));
  EXPECT_THAT(refusal({}, {"ping_ms"}), HasSubstr("read as a phase"));
  EXPECT_THAT(refusal({"a\nb"}, {}), HasSubstr("line break"));
  EXPECT_THAT(refusal({""}, {}), HasSubstr("1 to 60 bytes"));
}

}  // namespace
}  // namespace salvo
