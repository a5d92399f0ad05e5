#include "lab/report/card.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <stdexcept>

#include "helpers/process.hpp"
#include "lab/report/log_reader.hpp"
#include "support/errors.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

std::string log_of_frames(int count, const std::function<double(int)>& frame_ms) {
  std::string text = "frame_ms\n";
  for (int i = 0; i < count; ++i) text += fmt::format("{}\n", frame_ms(i));
  return text;
}

TEST(PlainAnswer, SaysHowItRan) {
  const auto headline = [](int frames, double usual_ms, int every, double slow_ms) {
    const std::string log =
        log_of_frames(frames, [&](int i) { return i % every == 0 ? slow_ms : usual_ms; });
    return plain_answer(Analysis(parse_log(log, "a.csv")[0])).headline;
  };
  EXPECT_EQ(headline(600, 16.7, 10, 19), "It ran smoothly from start to finish.");
  EXPECT_EQ(headline(600, 1, 10, 4), "It ran smoothly from start to finish.");
  EXPECT_EQ(headline(600, 16.7, 1000, 33.3), "It ran smoothly, apart from one stutter.");
  EXPECT_EQ(headline(600, 16.7, 100, 33.3), "It ran smoothly, apart from rare stutters.");
  EXPECT_EQ(headline(600, 16.7, 90, 33.3), "It stuttered often.");
  EXPECT_EQ(headline(600, 50, 10, 55), "It ran steadily, but slowly.");
  EXPECT_EQ(headline(600, 50, 10, 200), "It ran slowly, and stuttered often.");
  EXPECT_EQ(headline(50, 16.7, 10, 17), "This is too short to judge.");
  EXPECT_EQ(headline(600, 0, 10, 1), "These frames have no times to judge.");
}

TEST(PlainAnswer, JudgesARunWithNoWindowByItsTicks) {
  const auto headline = [](const std::string& row) {
    std::string log = "frame_ms,sim_ms,ticks,coasting\n1,1,1,0\n";
    for (int i = 0; i < 200; ++i) log += row;
    return plain_answer(Analysis(parse_log(log, "a.csv")[0])).headline;
  };
  EXPECT_THAT(headline("16,16,1,0\n"), HasSubstr("always fast enough"));
  EXPECT_THAT(headline("17,17,1,0\n"), HasSubstr("was too slow"));
}

TEST(Card, SetsALogAgainstAnotherAndItsPageIsTheCommandLines) {
  const test::Scratch scratch;
  const std::string old = scratch.write("old.csv", log_of_frames(300, [](int) { return 10; }));
  const std::string now = scratch.write("now.csv", log_of_frames(300, [](int) { return 12.5; }));
  std::ignore = scratch.write("old.csv.json", R"({"scene": "pit", "started": "1"})");
  std::ignore = scratch.write("now.csv.json", R"({"scene": "rain", "started": "2"})");
  const TimingsCard card = make_card({now, old});
  ASSERT_EQ(card.runs.size(), 1U);
  const Difference& difference = card.runs[0].difference.value();
  EXPECT_THAT(difference.sentence, HasSubstr("25% longer (10.00 ms, then 12.50)"));
  EXPECT_THAT(difference.table[3], testing::ElementsAre("change", "-20.0%", "-20.0%", "+25.0%",
                                                        "+25.0%", "+25.0%", "+25.0%"));
  EXPECT_THAT(difference.circumstances, testing::ElementsAre("Different scene: pit; then rain."));

  ASSERT_EQ(test::run_salvo({"report", old, now, "--html", scratch / "page.html"}).status, 0);
  EXPECT_EQ(card.page, test::contents(scratch / "page.html"));
}

TEST(Card, ListsOtherLogsNewestFirstAndSurvivesABadOne) {
  const test::Scratch scratch;
  const std::string log = scratch.write("log.csv", "frame_ms\n5\n");
  const std::string bad = scratch.write("a.csv", "");
  const std::string older = scratch.write("b.CSV", "frame_ms\n5\n");
  std::ignore = scratch.write("c.txt", "");
  std::filesystem::last_write_time(older,
                                   std::filesystem::last_write_time(bad) - std::chrono::hours(1));
  const TimingsCard card = make_card({log, bad, {scratch.path(), scratch / ".", scratch / "none"}});
  EXPECT_THAT(card.other_logs, testing::ElementsAre(bad, older));
  EXPECT_THAT(card.earlier_error, HasSubstr("the file is empty"));
  EXPECT_EQ(card.runs.at(0).answer.detail,
            "It has only 1 frame. Record for a few seconds or more.");
  EXPECT_THROW(make_card({bad, log}), InputError);
}

TEST(Card, OpensOnTheProgramWithTheMostFrames) {
  const test::Scratch scratch;
  const TimingsCard card = make_card({scratch.write(
      "two.csv", "Application,ProcessID,MsBetweenPresents\ndwm,1,16\ngame,2,8\ngame,2,9\n")});
  ASSERT_EQ(card.runs.size(), 2U);
  EXPECT_THAT(card.runs[card.longest_run].name, HasSubstr("game"));
}

TEST(Card, CanBeAbandonedAtEveryStage) {
  const test::Scratch scratch;
  const std::string log = scratch.write("a.csv", log_of_frames(1000, [](int) { return 10; }));
  for (const double limit : {0.0, 0.3, 0.6, 0.8, 0.95}) {
    double reached = -1;
    const Progress progress([&](double done) {
      reached = done;
      if (done >= limit) throw std::range_error("enough");
    });
    EXPECT_THROW(make_card({log, log}, progress), std::range_error);
    EXPECT_NEAR(reached, limit, 0.12);
  }
}

}  // namespace
}  // namespace salvo
