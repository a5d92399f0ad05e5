// An export that a release has saved must import whole in every later one. It has a file of every
// other format in it. Never change it: add a folder for a new format.
#include <gmock/gmock.h>

#include "game/profile/backup.hpp"
#include "game/profile/matches.hpp"
#include "hardening/end_of_replay.hpp"
#include "helpers/disk.hpp"
#include "lab/report/log_reader.hpp"
#include "support/locations.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

class SavedByThirdRelease : public testing::Test {
 protected:
  SavedByThirdRelease() {
    while (job.step()) {
    }
  }

  test::FreshDataHome home;
  std::filesystem::path folder = user_data_folder();
  Import job{SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.3/export.zip"};
};

TEST_F(SavedByThirdRelease, SettingsAndProgress) {
  const Profile& profile = job.result().profile;
  EXPECT_TRUE(profile.preferences().muted);
  EXPECT_EQ(profile.preferences().used_controls, 1U);
  EXPECT_EQ(profile.best("01-first-light").score, 6680U);
  EXPECT_EQ(profile.best("01-first-light").stars, 3);
}

TEST_F(SavedByThirdRelease, Scene) {
  const Scene fort = read_scene(folder / "scenes/fort.toml");
  EXPECT_EQ(fort.backdrop, Backdrop::highlands);
  EXPECT_EQ(fort.grounds.at(0).points.size(), 12U);
  EXPECT_EQ(fort.emitters.at(0).aims_within_m, 3.5F);
  EXPECT_EQ(fort.level.value().health, 4U);
  EXPECT_THAT(fort.level.value().goals,
              testing::ElementsAre(GoalDef{GoalKind::burn, 3}, GoalDef{GoalKind::shots, 5}));
}

TEST_F(SavedByThirdRelease, ReplayAndAutosavedSandbox) {
  EXPECT_EQ(end_of(read_replay(folder / "replays/first-light_2027-01-02_16-44-07.replay")).ticks,
            758U);
  EXPECT_TRUE(job.result().has_unsaved_work);
  EXPECT_EQ(end_of(read_replay(folder / "autosave/2027-01-02_16-44-07_dece0d18.replay")).ticks,
            518U);
}

TEST_F(SavedByThirdRelease, Recording) {
  const RunLog run = read_log(folder / "recordings/playground_2027-01-02_16-44-22.csv").at(0);
  EXPECT_EQ(run.rows.size(), 130U);
  EXPECT_THAT(run.details, testing::Contains(testing::Pair("scene", "Playground")));
}

TEST_F(SavedByThirdRelease, Match) {
  const SavedMatch saved = saved_matches().at(0);
  EXPECT_EQ(saved.fault, "");
  EXPECT_EQ(saved.match.seed, 245763089U);
  EXPECT_EQ(saved.match.seats[1], Seat::easy);
  EXPECT_EQ(saved.turns.size(), 2U);
}

}  // namespace
}  // namespace salvo
