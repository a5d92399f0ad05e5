#include <gmock/gmock.h>

#include "support/text.hpp"
#include "support/text_table.hpp"
#include "window/real_window.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

void expect_the_reports_figures(const std::string& card, const Json& run) {
  const auto expect = [&](const std::string& line) { EXPECT_THAT(card, HasSubstr(line)); };
  expect(run["answer"]["headline"]);
  expect(fmt::format(": {} frames over", with_commas(run["frames"])));
  expect(fmt::format("\nmean FPS: {:.1f}\n", run["fps_mean"].get<double>()));
  expect(fmt::format("\n1% low FPS: {:.1f}\n", run["low_1pct_fps"].get<double>()));
  for (const char* rank : {"p50", "p95", "p99"})
    expect(fmt::format("\n{} ms: {}\n", rank, format_ms(run["frame_ms"][rank])));
  expect(fmt::format("\nslowest ms: {}\n", format_ms(run["frame_ms"]["max"])));
  expect(fmt::format("\np50 ms of work: {}\n", format_ms(run["work_ms"]["p50"])));
  expect("Recommended pool size: " + with_commas(run["recommended_pool"]));
  for (const Json& warning : run["pool"]["warnings"]) expect(warning);
  ASSERT_EQ(run["slowest"].size(), 10U);
  for (const Json& slow : run["slowest"]) {
    expect(fmt::format("\t{}\t{}\t{}\n", format_ms(slow["frame_ms"]),
                       slow["cause"].get<std::string>(), slow["evidence"].get<std::string>()));
  }
  ASSERT_EQ(run["stretches"].size(), 2U);
  const Json& change = run["stretches"][1]["change"];
  EXPECT_THAT(change["what"].get<std::string>(), testing::StartsWith("pool size from 128 to "));
  expect(change["what"].get<std::string>() + ". " + change["effect"].get<std::string>());
}

TEST_F(RealWindow, StoppingARecordingShowsTheReportsFiguresAndOpensItsPage) {
  // What SDL starts to open a page. It comes first on the path, so no real browser does.
  const std::string opener = scratch.write("xdg-open", "#!/bin/sh\necho \"$1\" >\"$0.log\"\n");
  std::filesystem::permissions(opener, std::filesystem::perms::owner_all);
  add_to_environment(fmt::format("PATH={}:{}", scratch.path().string(), std::getenv("PATH")));

  const GameRig layout;
  start({"--record", scratch / "first.csv"});
  ASSERT_TRUE(eventually([&] { return latest(scratch / "first.csv", "frame") > 3; }));
  move({300, 300});
  xdotool({"key", "F9"});
  const b2Vec2 record_button = middle_of(layout.game.widget_areas().record_button);
  click(record_button);
  ASSERT_TRUE(eventually([&] { return latest(user_file("recordings", ".csv"), "frame") > 15; }));
  const std::string log = user_file("recordings", ".csv");
  click({300, 300});
  click(middle_of(layout.game.widget_areas().pool_slider));
  ASSERT_TRUE(eventually([&] { return latest(log, "setting_pool") != 128; }));
  const double changed_at = latest(log, "frame");
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > changed_at + 15; }));
  click(record_button);

  std::string card;
  ASSERT_TRUE(eventually([&] {
    xdotool({"key", "ctrl+c"});
    card = on_display({"xclip", "-o", "-selection", "clipboard"}).out;
    return !card.empty();
  }));
  const Finished report = run_salvo({"report", log, "--json", "--html", scratch / "page.html"});
  expect_the_reports_figures(card, Json::parse(report.out)["runs"][0]);

  xdotool({"key", "Return"});
  ASSERT_TRUE(eventually([&] { return contents(opener + ".log").ends_with('\n'); }));
  EXPECT_EQ(contents(opener + ".log"), "file://" + user_file("reports", ".html") + "\n");
  EXPECT_EQ(contents(user_file("reports", ".html")), contents(scratch / "page.html"));
  EXPECT_EQ(quit()["pool"]["acquired"], 1);
}

}  // namespace
}  // namespace salvo::test
