#include "lab/report/log_reader.hpp"

#include <gmock/gmock.h>

#include "helpers/scenes.hpp"
#include "helpers/scratch.hpp"

namespace salvo {
namespace {

using test::replaced;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string clean_log = "frame,frame_ms,live\n0,16.5,1200\n1,1033.25,7\n";

std::vector<double> frame_times(const std::string& text, std::optional<DecimalMark> mark = {}) {
  return parse_log(text, "log.csv", mark).at(0).column(&FrameRow::frame_ms);
}

TEST(LogReader, AFileAsSpreadsheetsSaveItReadsLikeACleanOne) {
  const std::string european = replaced(replaced(clean_log, ",", ";"), ".", ",");
  const std::vector<std::string> variants{
      "\xEF\xBB\xBF" + replaced(clean_log, "\n", "\r\n"),
      replaced(clean_log, "\n", "\r"),
      test::utf16le(replaced(clean_log, ",", "\t")),
      european,
      "sep=;\n" + european,
      "Frame times, Tuesday;;\n;;\n" + replaced(european, "\n", "\n;;\n"),
      "Live, Frame_MS ,FRAME\n1200,16.5,0\n7,1033.25,1",
      "\"frame\",\"frame_ms\",\"live\"\n\"0\",\"16,5\",\"1.200\"\n\"1\",\"1.033,25\",\"7\"\n",
      "frame,frame_ms,live\n0,16.5,\"1,200\"\n1,\"1,033.25\",7\n",
      "frame,frame_ms,live\n1,1.03325E+03,7\n0,16.5,1200\n",
      clean_log + "Total,1049.75,1207\n",
      clean_log + "2,16.",
      clean_log + "2",
  };
  for (const std::string& text : variants) {
    const RunLog run = parse_log(text, "log.csv").at(0);
    EXPECT_THAT(run.column(&FrameRow::frame_ms), ElementsAre(16.5, 1033.25)) << text;
    EXPECT_THAT(run.column(&FrameRow::live), ElementsAre(1200, 7)) << text;
  }
}

TEST(LogReader, SaysWhatItLeftOut) {
  EXPECT_THAT(parse_log(clean_log + "2,16.", "log.csv").at(0).notes,
              ElementsAre(HasSubstr("cut short")));
  const RunLog run = parse_log("frame_ms,minimised\n16,0\n50,1\n", "log.csv").at(0);
  EXPECT_EQ(run.rows.size(), 1U);
  EXPECT_THAT(run.notes, ElementsAre(HasSubstr("1 minimised")));
}

TEST(LogReader, AnAmbiguousOrBrokenFileGetsItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not a timing log"},
      {"frame_ms\n", "no frames"},
      {"frame\tframe_ms\n0\t16,667\n", "--decimal comma"},
      {"frame;frame_ms\n0;16,5\n1;16.5\n", "both decimal points"},
      {"frame,frame_ms\n0,16,5\n", "log.csv:2: 3 cells under 2 headings"},
      {"frame;frame_ms\n0;16.667.123\n", "taken the decimal points for thousands"},
      {"frame_ms,Frame_ms\n1,2\n", "two columns"},
      {"frame,frame_ms\n0,-1\n", "log.csv:2: frame_ms"},
      {"frame,frame_ms\n0,1\n1,nan\n", "log.csv:3: frame_ms"},
      {"frametime,elapsed\n16,1\n", "ms or in µs"},
  };
  for (const auto& broken : cases) {
    EXPECT_THAT(test::refusal([&] { frame_times(broken.first); }), HasSubstr(broken.second));
  }
  EXPECT_THAT(frame_times("frame\tframe_ms\n0\t16,667\n", DecimalMark::comma), ElementsAre(16.667));
}

TEST(LogReader, TellsMangoHudsUnitFromItsRate) {
  const std::string head =
      "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux,A,B,1,6.1,,\nfps,frametime,cpu_load,"
      "elapsed\n";
  EXPECT_THAT(frame_times(head + "50,20,3,1\n40,25,3,2\n"), ElementsAre(20, 25));
  EXPECT_THAT(frame_times(head + "50,20000,3,1\n40,25000,3,2\n"), ElementsAre(20, 25));
}

TEST(LogReader, ASpreadsheetsErrorInTheRateIsNotAComment) {
  const std::string head = "os,cpu\nLinux,A\nfps,frametime\n50,20\n";
  for (const std::string error : {"#N/A", "#DIV/0!", "#NAME?"})
    EXPECT_THAT(frame_times(head + error + ",30\n40,25\n"), ElementsAre(20, 30, 25)) << error;
  EXPECT_THAT(frame_times(head + "#33,30\n# WHY?,9\n40,25\n"), ElementsAre(20, 25));
}

TEST(LogReader, EachPresentMonSwapChainIsARun) {
  for (const std::string column : {"FrameTime", "msBetweenPresents"}) {
    const auto runs = parse_log("Application,ProcessID,SwapChainAddress," + column +
                                    ",Other\na.exe,1,0xA,NA,1\na.exe,1,0xA,10,NA\nb.exe,2,0xA,20,"
                                    "1\na.exe,1,0xB,30,1\na.exe,1,0xA,40,1\n",
                                "log.csv");
    ASSERT_EQ(runs.size(), 3U);
    EXPECT_THAT(runs[0].column(&FrameRow::frame_ms), ElementsAre(10, 40));
    EXPECT_THAT(runs[1].name, HasSubstr("b.exe 2"));
  }
}

}  // namespace
}  // namespace salvo
