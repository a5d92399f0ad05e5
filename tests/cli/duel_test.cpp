#include <gmock/gmock.h>

#include "helpers/process.hpp"
#include "helpers/scratch.hpp"
#include "support/json.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

TEST(DuelCommand, PlaysToTheEndAndItsReplayAndLinkGiveTheSameMatch) {
  const Scratch scratch;
  const std::string replay = scratch / "match.replay";
  const std::string link = scratch / "match.link";
  const std::string record = scratch / "match.csv";
  const Finished played =
      run_salvo({"duel", "--players", "Hard,normal", "--seed", "7", "--json", "--threads", "2",
                 "--record", record, "--save-replay", replay, "--save-link", link});
  ASSERT_EQ(played.status, 0) << played.err;
  const Json summary = Json::parse(played.out);
  EXPECT_GT(summary["turns"], 4);
  EXPECT_EQ(summary["health"][1 - summary["winner"].get<int>()], 0);
  EXPECT_GT(std::ranges::count(contents(record), '\n'), summary["ticks"]);
  EXPECT_THAT(contents(replay), HasSubstr(" player 2 trigger down\n"));

  for (const std::string& input : {replay, link}) {
    const Finished again = run_salvo({"replay", input, "--json", "--threads", "1"});
    EXPECT_EQ(again.status, 0) << again.err;
    for (const char* key : {"turns", "winner", "state_hash"})
      EXPECT_EQ(Json::parse(again.out)[key], summary[key]) << input;
  }
}

TEST(DuelCommand, AMatchThatIsCutShortHasNoWinner) {
  const Json summary =
      Json::parse(run_salvo({"duel", "--players", "easy,easy", "--ticks", "200", "--json"}).out);
  EXPECT_EQ(summary["turns"], 1);
  EXPECT_TRUE(summary["winner"].is_null());
}

TEST(DuelCommand, RefusesWhatItCannotUse) {
  for (const auto& [arguments, reason] : std::vector<std::pair<Words, std::string>>{
           {{"duel", "--players", "hard"}, "not two players"},
           {{"duel", "--players", "easy,easy,easy"}, "not two players"},
           {{"duel", "--players", "hard,brutal"}, "human, easy, normal or hard"},
           {{"--pool", "9", "duel", "--players", "easy,easy"}, "part of its rules"},
           {{"replay", "salvo#play=eNoV"}, "cut short"},
           {{"salvo#play=eNoV"}, "cut short"}}) {
    const Finished refused = run_salvo(arguments);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace salvo::test
