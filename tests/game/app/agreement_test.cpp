// The overlay, the card, the recording and the benchmark tell one story of any play.
#include <gmock/gmock.h>

#include "game/screens/bench_screen.hpp"
#include "game/screens/timings_screen.hpp"
#include "helpers/disk.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/process.hpp"
#include "lab/bench/bench.hpp"
#include "lab/report/log_reader.hpp"
#include "support/random.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

class RandomPlay : public testing::TestWithParam<int>, protected FreshDataHome, protected GameRig {
 protected:
  /// What the overlay has shown, over all the scenes that were played.
  struct Shown {
    std::uint64_t peak_demand = 0;
    std::uint64_t lost = 0;
    std::uint64_t recycled = 0;
    std::size_t scenes = 0;
  };

  int below(int count) { return static_cast<int>(random.bits() % count); }
  void wait(int ticks) {
    for (int step = 0; ticks > 0; ticks -= step) {
      step = 3 + below(3);
      frames(1, step / 60.0);
    }
  }

  void drag_slider() {
    const Area slider = game.widget_areas().pool_slider;
    b2Vec2 at = middle_of(slider);
    move(at);
    button(at, true);
    for (int step = 0; step < 5; ++step) {
      // Mostly to sizes that run out.
      at.x = slider.low.x + slider.width() * random.between(0.05F, 0.3F);
      move(at);
      wait(6);
    }
    button(at, false);
    wait(6);
  }

  void note_overlay() {
    const ShotCounters& shots = simulation().shots().counters();
    shown.peak_demand = std::max(shown.peak_demand, game.state().status().demand.peak());
    shown.lost += shots.dropped + shots.ended_by(EndReason::starved);
    shown.recycled += shots.ended_by(EndReason::recycled);
    ++shown.scenes;
    if (const std::uint64_t peak = game.state().status().demand.peak(); peak > 0) {
      last_busy_scene = {peak, shots.dropped + shots.ended_by(EndReason::starved),
                         shots.ended_by(EndReason::recycled)};
    }
  }

  void change_scene() {
    note_overlay();
    const std::string size = std::to_string(4 + below(30));
    game.request(OpenFile{scratch.write(
        std::to_string(shown.scenes) + ".toml",
        replaced(contents(dry_playground), "size = 128", "overflow = 'drop'\nsize = " + size))});
    wait(3);
  }

  void do_something() {
    switch (below(6)) {
      case 0: move({random.between(300, 800), random.between(250, 500)}); break;
      case 1: game.request(Command(SelectWeapon{static_cast<std::uint8_t>(below(4))})); break;
      case 2: game.request(Command(static_cast<Overflow>(1 + below(2)))); break;
      case 3:
        tap(SDLK_SPACE);
        drag_slider();
        tap(SDLK_SPACE);
        break;
      default: drag_slider();
    }
    wait(below(40));
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  Shown shown;
  Shown last_busy_scene;
};

TEST_P(RandomPlay, TheOverlayTheCardTheRecordingAndTheBenchmarkAgree) {
  tap(SDLK_F9);
  for (int scenes_left = GetParam() % 3;; --scenes_left) {
    wait(below(150));
    key(SDLK_f, true);
    for (int deed = 0; deed < 5; ++deed) do_something();
    key(SDLK_f, false);
    wait(3 + below(60));
    if (scenes_left == 0) break;
    change_scene();
  }
  note_overlay();
  tap(SDLK_F9);
  const auto& view = game.state().screens.find<TimingsScreen>()->view();
  ASSERT_TRUE(eventually([&] {
    frames(1);
    return view.card.has_value();
  }));

  const auto sum_of = [&](const char* column) {
    const std::vector<double> values = csv_column(view.log, column);
    return static_cast<std::uint64_t>(std::accumulate(values.begin(), values.end(), 0.0));
  };
  EXPECT_EQ(std::ranges::max(csv_column(view.log, "demand")), shown.peak_demand);
  EXPECT_EQ(sum_of("dropped") + sum_of("starved"), shown.lost);
  EXPECT_EQ(sum_of("recycled"), shown.recycled);

  const RunCard& card = view.shown();
  EXPECT_EQ(card.pool.value().peak_demand, last_busy_scene.peak_demand);
  EXPECT_EQ(card.pool.value().dropped, last_busy_scene.lost);
  EXPECT_EQ(card.pool.value().recycled, last_busy_scene.recycled);
  Shown in_stretches{.scenes = 1};
  std::size_t frames_in_stretches = 0;
  for (const Stretch& stretch : card.stretches) {
    in_stretches.lost += stretch.lost;
    in_stretches.recycled += stretch.recycled;
    in_stretches.scenes += stretch.change == "another scene" ? 1 : 0;
    frames_in_stretches += stretch.frames.frames;
  }
  EXPECT_EQ(in_stretches.lost, shown.lost);
  EXPECT_EQ(in_stretches.recycled, shown.recycled);
  EXPECT_EQ(in_stretches.scenes, shown.scenes);
  EXPECT_EQ(frames_in_stretches, csv_column(view.log, "frame").size());

  // The benchmark is about the scene in play, so the recording is cut to that.
  RunLog last_scene = read_log(view.log).at(0);
  const auto start =
      std::ranges::find(last_scene.rows.rbegin(), last_scene.rows.rend(), 1, &FrameRow::new_scene);
  if (start != last_scene.rows.rend())
    last_scene.rows.erase(last_scene.rows.begin(), start.base() - 1);
  const PoolAdvice recorded = advise_on_pool(last_scene).value();
  EXPECT_EQ(recorded.peak_demand, session.demand().peak());

  // As in the game, and as from a saved replay. The advice is final before any case is timed.
  const Replay saved = parse_replay(to_text(session.replay()), "saved.replay");
  for (const auto& played : {std::optional(Played::in(session)), std::optional<Played>()}) {
    Bench bench(saved, {.budget_s = 1e6, .repeats = 1}, played);
    while (!bench.advice() && bench.step()) {
    }
    bench.give_world_back();
    EXPECT_EQ(bench.advice().value().peak_demand, recorded.peak_demand);
    EXPECT_EQ(bench.advice().value().size_in_words(), recorded.size_in_words());
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomPlay, testing::Range(0, 9));

TEST(TheBenchmarkInTheGame, AnswersAtOnceIfNothingWasFiredAndEnterThenClosesIt) {
  GameRig rig(session_of("playground"));
  rig.tap(SDLK_b);
  const auto& screen = *rig.game.state().screens.find<BenchScreen>();
  rig.frames(2);
  ASSERT_NE(screen.result(), nullptr);
  EXPECT_EQ(screen.result()->answer, "Too little to tell.");
  EXPECT_THAT(screen.result()->strategies, testing::IsEmpty());
  rig.tap(SDLK_RETURN);
  EXPECT_EQ(rig.game.state().screens.find<BenchScreen>(), nullptr);
}

TEST(TheCard, SaysWhatSizeAPoolHadGrownToBeforeItWasSet) {
  const FreshDataHome home;
  const Scene scene = load_scene(dry_playground);
  GameRig rig(Session(scene, settings_for(scene, {4U})));
  rig.game.start_recording(home.scratch / "run.csv", IfExists::refuse);
  for (int shot = 0; shot < 28; ++shot) rig.click({500, 300});
  rig.frames(3);
  rig.game.request(Command(ResizePool{10}));
  rig.frames(3);
  rig.game.finish_recording();
  EXPECT_EQ(stretches_of(read_log(home.scratch / "run.csv").at(0)).at(1).change,
            "pool size from 28 to 10");
}

}  // namespace
}  // namespace salvo::test
