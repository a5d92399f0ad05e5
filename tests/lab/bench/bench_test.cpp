#include "lab/bench/bench.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "helpers/scenes.hpp"
#include "helpers/scratch.hpp"
#include "lab/bench/bench_output.hpp"
#include "lab/bench/noise.hpp"
#include "lab/bench/speed_chart.hpp"
#include "lab/bench/verdict.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// Held then coasting, each as none, park, filter, stacked, and then bulk, with repeats 2% either
/// side.
BenchResult with_times(std::vector<double> median_ms, double bulk_ms = 100) {
  median_ms.push_back(bulk_ms);
  BenchResult result;
  result.repeats = 3;
  result.unlimited_peak = {100, 7, 0};
  result.most_shots = 100;
  result.advice = advise_size(std::vector<Demand>(9, {100}));
  for (std::size_t i = 0; i < median_ms.size(); ++i) {
    constexpr std::array order{Strategy::none, Strategy::park, Strategy::filter, Strategy::stacked};
    const Spread spread{median_ms.at(i), 0.98 * median_ms.at(i), 1.02 * median_ms.at(i)};
    result.strategies.push_back({.settings = {.strategy = i < 8 ? order.at(i % 4) : Strategy::park,
                                              .flight = static_cast<Flight>(i / 4)},
                                 .p50_ms = spread,
                                 .mean_ms = spread,
                                 .fired = 1});
  }
  result.sizes = {{.settings = {.pool_size = 50}, .lost = 12}, {.settings = {.pool_size = 110}}};
  add_verdict(result);
  return result;
}

TEST(Verdict, SaysSoWhenThereIsNoMeasurableDifference) {
  const BenchResult result = with_times({1, 1.03, 1, 1, 1, 1, 1, 1});
  EXPECT_THAT(result.verdict.front(), HasSubstr("no measurable difference"));
  EXPECT_THAT(result.verdict.back(), HasSubstr("does not speed this workload up"));
}

TEST(Verdict, ReportsWinsAndLossesAlike) {
  const BenchResult win = with_times({10, 8, 8, 30, 0.1, 0.1, 0.1, 0.1});
  EXPECT_THAT(win.verdict, Contains(HasSubstr("destroying: 20% faster")));
  EXPECT_THAT(win.verdict, Contains(HasSubstr("stacked against parking: 3.8 times slower")));
  EXPECT_THAT(win.verdict.back(), HasSubstr("strategy park with flight coast"));
  EXPECT_THAT(with_times({1, 1.5, 2, 2, 2, 2, 2, 2}).verdict.back(), HasSubstr("do not pool"));
}

TEST(Verdict, OffersBulkOnlyWhereItBeatsTheBestWithBodies) {
  const BenchResult wins = with_times({10, 8, 8, 30, 4, 4, 4, 4}, 1);
  EXPECT_THAT(wins.verdict, Contains(HasSubstr("Bulk against held flight: 8.0 times faster")));
  EXPECT_THAT(wins.verdict.back(), testing::AllOf(HasSubstr("park with flight coast"),
                                                  HasSubstr("flight bulk is 4.0 times faster")));
  EXPECT_THAT(with_times({10, 8, 8, 30, 4, 4, 4, 4}, 4).verdict.back(),
              testing::Not(HasSubstr("bulk")));
}

TEST(Verdict, AGapThatTheRepeatsOverlapIsNoDifference) {
  EXPECT_FALSE(differ_measurably({1, 0.9, 1.6}, {1.5, 1.4, 1.7}));
  EXPECT_TRUE(differ_measurably({1, 0.9, 1.1}, {1.5, 1.4, 1.7}));
}

TEST(Verdict, TheSizeCoversThePeakAndGivesItsReason) {
  const BenchResult result = with_times({1, 1, 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(result.recommended_size(), 110U);
  EXPECT_THAT(result.size_reason,
              testing::AllOf(HasSubstr("Peak demand was 100"), HasSubstr("A pool of 50 lost 12")));
  EXPECT_EQ(size_with_spare(0), 0U);
  EXPECT_EQ(size_with_spare(9066), 10'000U);
  BenchResult huge;
  huge.advice.size = size_with_spare(max_pool_size);
  EXPECT_EQ(huge.recommended_size(), max_pool_size);
}

TEST(Verdict, TheShortAnswerCreditsThePoolOnlyWithWhatThePoolGained) {
  EXPECT_EQ(with_times({1, 1, 1, 1, 1, 1, 1, 1}).answer, "Not for speed.");
  EXPECT_EQ(with_times({1, 2, 2, 2, 2, 2, 2, 2}).answer, "Not for speed.");
  EXPECT_EQ(with_times({10, 8, 8, 8, 9, 9, 9, 9}).answer, "Yes: a pool is faster here.");
  EXPECT_EQ(with_times({10, 8, 8, 8, 1, 1, 1, 1}).answer, "Yes, and let shots coast.");
  EXPECT_EQ(with_times({10, 10, 10, 10, 1, 1, 1, 1}).answer,
            "The gain is in coasting, not in the pool.");
}

TEST(Verdict, NeverDeniesAGainThatItsChartShows) {
  BenchResult result = with_times({10, 8, 10, 10, 7, 10, 10, 10});
  result.strategies.at(1).mean_ms = {8, 6, 11};
  add_verdict(result);
  EXPECT_EQ(result.answer, "The gain is in coasting, not in the pool.");
}

TEST(Verdict, AdvisesTheFastestCaseThatGainsWhereParkingDoesNot) {
  BenchResult result = with_times({10, 10, 6.2, 10, 10, 10, 5.5, 10});
  result.strategies.at(6).mean_ms = {5.5, 5, 7};
  add_verdict(result);
  EXPECT_THAT(result.verdict.back(), HasSubstr("filter with flight coast"));
}

TEST(Verdict, OnANoisyMachineBelievesOnlyAGainThatIsLargerThanTheNoise) {
  const auto noisy = [](BenchResult result) {
    std::vector<CaseResult*> cases;
    for (CaseResult& one : result.strategies) {
      // The first two are steady by luck.
      if (cases.size() >= 2) one.mean_ms.high = 1.6 * one.mean_ms.median;
      cases.push_back(&one);
    }
    share_noise(cases, &CaseResult::mean_ms);
    add_verdict(result);
    return result;
  };
  const BenchResult lucky = noisy(with_times({10, 7, 10, 10, 10, 10, 10, 10}));
  EXPECT_EQ(lucky.answer, "Too noisy to tell.");
  EXPECT_THAT(lucky.verdict.back(), HasSubstr("Close other programs"));
  EXPECT_EQ(noisy(with_times({10, 10, 10, 10, 1, 1, 1, 1})).answer,
            "The gain is in coasting, not in the pool.");
}

TEST(Bench, AMeanKeepsATickThatIsAlwaysSlowAndLeavesOutAStall) {
  const std::vector<std::vector<double>> repeats{{1, 9, 1, 1}, {1, 9, 50, 1}, {1, 9, 1, 1.4}};
  const Spread mean = mean_without_stalls(repeats, 0);
  EXPECT_DOUBLE_EQ(mean.median, 3);
  EXPECT_DOUBLE_EQ(mean.high, 3.1);
  // A coarse clock shows a short tick as nothing or as one step, and neither is a stall.
  const std::vector<std::vector<double>> coarse{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  EXPECT_DOUBLE_EQ(mean_without_stalls(coarse, 1).median, 1.0 / 3);
}

TEST(Bench, AMeanLeavesOutAStallThatMostRepeatsMetOnTheSameTick) {
  const std::vector<std::vector<double>> repeats{{40, 1, 1, 1}, {40, 40, 1, 1}, {1, 40, 1, 1}};
  const Spread mean = mean_without_stalls(repeats, 0);
  EXPECT_DOUBLE_EQ(mean.low, 1);
  EXPECT_DOUBLE_EQ(mean.high, 1);
}

TEST(Bench, AnExcerptSkipsLightFireBeforeTheHeavy) {
  std::vector<double> load(100, 0);
  load.insert(load.end(), 200, 28);
  load.insert(load.end(), 100, 1200);
  EXPECT_EQ(start_of_fire(load, {320, 400}), 270U);
  EXPECT_EQ(start_of_fire(load, {150, 250}), 100U);
}

TEST(Verdict, CreditsNothingWhereNoShotNeededABody) {
  BenchResult result = with_times({10, 8, 8, 8, 9, 9, 9, 9});
  result.most_shots = 0;
  add_verdict(result);
  EXPECT_EQ(result.answer, "Too little to tell.");
  EXPECT_THAT(result.verdict, testing::ElementsAre(HasSubstr("No shot needed a body")));
}

TEST(Verdict, LeadsTheTextAndIsFollowedByItsChart) {
  const BenchResult result = with_times({10, 8, 10, 300, 1, 1, 1, 1}, 4);
  const SpeedChart chart = speed_chart(result);
  std::vector<std::string> rows;
  for (const SpeedBar& bar : chart.bars)
    rows.push_back(bar.label + ": " + bar.difference + (bar.advised ? "!" : ""));
  EXPECT_THAT(rows, testing::ElementsAre(
                        "No pool: ", "Pool: 20% faster", "Filtered pool: no clear difference",
                        "Stacked pool: 30 times slower", "No pool, coasting: 10 times faster",
                        "Pool, coasting: 10 times faster!", "Bulk, no bodies: 2.5 times faster"));
  EXPECT_EQ(chart.full_ms, 25) << "one slow case must not flatten the rest";
  EXPECT_THAT(chart.scale_note, HasSubstr("60% of a frame"));

  const std::string text = to_text(result);
  EXPECT_THAT(text, testing::StartsWith("Verdict: should you pool? Yes, and let shots coast."));
  EXPECT_LT(text.find(" ############ "), text.find("Recommended pool size: 110"));
  EXPECT_LT(text.find("Recommended pool size: 110"), text.find("p50 ms"));
}

TEST(Verdict, NeverSetsFiguresFromDifferentSpansSideBySide) {
  BenchResult result = with_times({1, 1, 1, 1, 1, 1, 1, 1});
  result.input_ticks = result.demand_ticks = result.ran.end = 600;
  result.peak_ticks = {600, 600, 600};
  result.sizes[0].timed_lost = 5;
  add_verdict(result);
  EXPECT_THAT(result.size_reason, HasSubstr("(7 with coast) over 10.0 s of play"));
  EXPECT_EQ(size_table(result)[1].back(), "5") << "like its times, without the warm-up";

  result.peak_ticks = {600, 200, 200};
  result.ran.end = 100;
  add_verdict(result);
  EXPECT_EQ(result.size_reason,
            "Peak demand was 100 bodies with flight held over 10.0 s of play, and this leaves a "
            "tenth or more to spare.");
  EXPECT_THAT(size_table(result)[0], testing::Not(Contains("lost while timed")));
  EXPECT_THAT(method_line(result), HasSubstr("lost shots are left out"));
}

TEST(Verdict, SaysInWordsWhichCasesEndedInAnotherWorld) {
  BenchResult result = with_times({1, 1, 1, 1, 1, 1, 1, 1});
  EXPECT_THAT(sameness_line(result), HasSubstr("exactly the same world"));
  result.strategies[5].state_hash = result.strategies[8].state_hash = 1;
  EXPECT_THAT(sameness_line(result), testing::EndsWith(": coast, park; bulk, park."));
}

Replay light_rain() {
  const Scene rain = load_scene("rain");
  return scripted_input(rain, settings_for(rain, {.flight = Flight::held, .rate_scale = 0.01}), 50);
}

TEST(Bench, GivesEveryCaseTheSameInputAndCountsWhatSmallPoolsLose) {
  double last_progress = 0;
  const auto result = run_bench(light_rain(), {.budget_s = 1e6, .repeats = 2}, [&](double done) {
    EXPECT_GE(done, std::exchange(last_progress, done));
    return true;
  });
  ASSERT_TRUE(result);
  EXPECT_EQ(result->ran.end, 50U);
  ASSERT_EQ(result->strategies.size(), 9U);
  for (const CaseResult& one : result->strategies)
    EXPECT_EQ(one.state_hash, result->strategies[0].state_hash);
  for (const CaseResult& one : result->sizes)
    EXPECT_EQ(one.lost > 0, one.settings.pool_size < result->peak(Flight::held));
  EXPECT_THAT(result->peak_ticks, testing::Each(50U));
  EXPECT_GT(result->sizes.front().timed_lost, 0U);
  EXPECT_LE(result->sizes.front().timed_lost, result->sizes.front().lost);
  EXPECT_GT(result->sizes.back().memory_bytes, 3'000'000U);  // Ten thousand spare bodies.
}

TEST(Bench, HasNoResultForNoTicks) {
  Replay input = light_rain();
  input.ticks = 0;
  EXPECT_FALSE(run_bench(input, {}, [](double) { return true; }));
}

TEST(Bench, CanBeCancelled) {
  EXPECT_FALSE(run_bench(light_rain(), {}, [](double) { return false; }));
}

/// The lesson's cannon, held down for three seconds after `idle_ticks`, and then left.
Replay late_fire(std::uint64_t idle_ticks) {
  const Scene scene = read_scene(assets_folder() / "lesson.toml");
  return {scene,
          settings_for(scene, {.rate_scale = 0}),
          idle_ticks + 500,
          {{1, Aim{{-10, 20}}}, {idle_ticks, Trigger{true}}, {idle_ticks + 180, Trigger{false}}}};
}

BenchResult bench_of(const Replay& input, const BenchDef& def,
                     const std::optional<Played>& played = {}) {
  Bench bench(input, def, played);
  while (bench.step()) {
  }
  return bench.result().value();
}

TEST(Bench, TimesTheStretchWhereTheShotsFlewAndSaysSoFirst) {
  const BenchResult result = bench_of(late_fire(590), {.budget_s = 1e6, .repeats = 1});
  EXPECT_GE(result.timed.begin, 590U);
  EXPECT_LE(result.timed.end, 590U + 180 + 180);
  EXPECT_EQ(result.most_shots, result.advice.peak_demand);
  EXPECT_THAT(
      test::split(to_text(result), '\n').at(1),
      HasSubstr(fmt::format("busiest stretch of the play: {:.1f} to", result.timed.begin / 60.0)));
}

TEST(Bench, SkipsAWaitThatItHasNoTimeToPlayAndStillTimesTheFire) {
  Session session(ReplayPlayer(std::make_shared<Replay>(late_fire(2000)), {}));
  session.keep_replay();
  while (session.simulation().ticks() < 2500) session.tick();
  PlayHistory slow = session.timeline().play();
  std::ranges::fill(slow.tick_ms, 1e6);

  const BenchResult result = bench_of(session.replay(), {.budget_s = 1e6, .repeats = 1},
                                      Played{slow, session.timeline().history(), session.world()});
  EXPECT_EQ(result.ran.begin, 2000U);
  EXPECT_GT(result.timed.begin, 2000U);
  EXPECT_EQ(result.most_shots, session.demand().peak());
  EXPECT_THAT(method_line(result), HasSubstr("start at tick 2,001"));
}

/// Fire knocks a crate aside, and long afterwards comes more fire, which it would have stopped.
TEST(Bench, CasesStartFromTheWorldAsItWasPlayed) {
  const Scene scene = test::scene_of(R"(
gravity = [0, 0]
[cannon]
position = [0, 0]
weapons = ["machine-gun"]
[[body]]
kind = "dynamic"
box = [1, 3]
position = [5, 0]
material = "glass"
)");
  const Replay input{
      scene,
      default_settings(scene),
      900,
      {{0, Aim{{50, 0}}}, {0, Trigger{true}}, {30, Trigger{false}}, {600, Trigger{true}}}};
  Session session(ReplayPlayer(std::make_shared<Replay>(input), {}));
  session.keep_replay();
  session.travel([](Timeline& timeline) { timeline.keep_history(default_history_bytes); });
  while (session.simulation().ticks() < input.ticks) {
    session.tick();
    session.travel([](Timeline& timeline) { timeline.keep_moment(); });
  }
  PlayHistory slow = session.timeline().play();
  std::ranges::fill(slow.tick_ms, 1e6);
  const BenchResult result = bench_of(session.replay(), {.budget_s = 1e6, .repeats = 2},
                                      Played{slow, session.timeline().history(), session.world()});
  ASSERT_TRUE(result.skips_fire);
  EXPECT_GE(result.ran.begin, 600U);
  const CaseResult& parked = case_for(result, Strategy::park, Flight::held);
  EXPECT_EQ(parked.state_hash, session.replay().checkpoints.at(result.ran.end - 1).hash);
  EXPECT_EQ(parked.settings.pool_size, session.demand().peak());
  EXPECT_LT(result.peak(Flight::coast), result.peak(Flight::held));
  EXPECT_GT(result.sizes.back().memory_bytes, 10 * parked.memory_bytes);
}

TEST(Bench, GivesNoVerdictOnSandAndWaterOrOnAShotOrTwoAndSaysWhatToTry) {
  const Scene playground = load_scene("playground");
  Replay input{playground, default_settings(playground), 30};
  for (const char* reason : {"No shot needed a body", "at most one shot"}) {
    const BenchResult result = bench_of(input, {.budget_s = 1e6, .times_idle_input = false});
    EXPECT_EQ(result.answer, "Too little to tell.");
    EXPECT_THAT(to_text(result), testing::AllOf(HasSubstr(reason), HasSubstr("Hold fire")));
    input.commands = {{5, Trigger{true}}, {5, Trigger{false}}};
  }
}

TEST(Bench, LeavesTheTimeOfSandAndWaterOutOfWhatItCompares) {
  const Scene playground = load_scene("playground");
  const BenchResult result =
      bench_of({playground, default_settings(playground), 4}, {.budget_s = 1e6, .repeats = 1});
  for (const CaseResult& one : result.strategies)
    EXPECT_LT(one.mean_ms.median, one.whole_mean_ms.median);
}

TEST(Verdict, DoesNotAdviseACaseThatOnlyMovesItsWorkToTheSand) {
  BenchResult result = with_times({10, 10, 10, 10, 1, 1, 1, 1});
  for (CaseResult& one : result.strategies)
    one.whole_mean_ms =
        one.settings.flight == Flight::held ? Spread{20, 20, 20} : Spread{30, 30, 30};
  add_verdict(result);
  EXPECT_EQ(result.answer, "Not for speed.");
}

}  // namespace
}  // namespace salvo
