// What a release has saved must open whole in every later one. Never change these files: add a
// folder for a new format.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "game/profile/profile.hpp"
#include "game/state/gallery.hpp"
#include "hardening/end_of_replay.hpp"
#include "helpers/scratch.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

const std::filesystem::path saved_by_0_1 = SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.1";

TEST(SavedByFirstRelease, Scene) {
  const Scene scene = read_scene(saved_by_0_1 / "scene.toml");
  EXPECT_EQ(scene.name, "Every key é");
  EXPECT_EQ(scene.wind, 0.25F);
  EXPECT_EQ(scene.pool.overflow, Overflow::recycle);
  EXPECT_EQ(scene.emitters.at(0).per_second, 30.5);
  ASSERT_EQ(scene.bodies.size(), 4U);
  EXPECT_EQ(scene.bodies[1].copies(), 4U);
  EXPECT_EQ(std::get<Polygon>(scene.bodies[3].shape).count, 3U);
  EXPECT_EQ(scene.joints.size(), 4U);
  EXPECT_EQ(scene.placed_shots.size(), 1U);
  const WeaponDef& mortar = scene.cannon.value().weapons.at(0);
  EXPECT_EQ(mortar.ammo, 9U);
  EXPECT_EQ(scene.projectiles.at(mortar.projectile).blast.value().scatter, 5);
  EXPECT_EQ(scene.projectiles.at(mortar.projectile).burst.value().count, 6U);
  EXPECT_EQ(scene.level.value().time_s, 30);
}

TEST(SavedByFirstRelease, Replay) {
  const auto replay = std::make_shared<Replay>(read_replay(saved_by_0_1 / "session.replay"));
  std::set<std::size_t> kinds_of_command;
  for (const auto& [tick, command] : replay->commands) kinds_of_command.insert(command.index());
  EXPECT_EQ(kinds_of_command.size(), 8U);
  EXPECT_EQ(replay->commands.size(), 17U);
  EXPECT_EQ(replay->checkpoints.size(), 30U);

  Session session(ReplayPlayer(replay, {}));
  while (session.simulation().ticks() < replay->ticks) session.tick();
  EXPECT_EQ(session.summary().settings,
            (Settings{55, Overflow::grow, Strategy::filter, Flight::held, 7, 1}));
  EXPECT_FALSE(session.summary().replay.value().is_judged());
}

TEST(SavedByFirstRelease, WeaponsThatNameNoIconOrSoundHaveThoseThatTheyHad) {
  const std::string weapons =
      read_replay(saved_by_0_1 / "replays/01-first-light.replay").scene.shipped->weapons_text;
  const Scene scene = parse_scene(
      "format = 1\n[cannon]\nposition = [0, 0]\nweapons = ['cannonball', 'machine-gun', 'shotgun', "
      "'grenade', 'cluster', 'bolt', 'swarm']",
      "old.toml", {.weapons = weapons});
  std::vector<std::string> styles;
  for (const WeaponDef& weapon : scene.cannon.value().weapons)
    styles.push_back(fmt::format("{} {}", name_of(weapon.icon), name_of(weapon.sound)));
  EXPECT_THAT(styles, testing::ElementsAre("ball cannon", "bullets gun", "pellets shotgun",
                                           "bomb lob", "cluster lob", "arrow bolt", "spray hose"));
}

/// It need not verify, since physics may change.
/// A replay, and the commands, hashes and ticks that its file has.
using SavedReplay = std::tuple<const char*, std::size_t, std::size_t, std::uint64_t>;
class ReplayOfFirstRelease : public testing::TestWithParam<SavedReplay> {};

TEST_P(ReplayOfFirstRelease, OpensWholeAndPlaysToItsEndUnjudged) {
  const auto [name, commands, hashes, ticks] = GetParam();
  const Replay replay = read_replay(saved_by_0_1 / "replays" / (std::string(name) + ".replay"));
  EXPECT_EQ(replay.commands.size(), commands);
  EXPECT_EQ(replay.checkpoints.size(), hashes);
  const Summary summary = end_of(replay);
  EXPECT_EQ(summary.ticks, ticks);
  EXPECT_GT(summary.shots.fired, 0U);
  EXPECT_TRUE(summary.replay.value().has_other_physics);
  EXPECT_EQ(summary.replay.value().diverged_at, std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(
    Saved, ReplayOfFirstRelease,
    testing::ValuesIn(std::vector<SavedReplay>{{"01-first-light", 4, 286, 286},
                                               {"02-glasshouse", 8, 451, 451},
                                               {"03-powder-keg", 8, 583, 583},
                                               {"04-needle", 8, 437, 437},
                                               {"05-rope-bridge", 4, 318, 318},
                                               {"06-over-the-wall", 8, 772, 772},
                                               {"07-magazine", 12, 687, 687},
                                               {"08-wrecking-ball", 4, 447, 447},
                                               {"09-hailstorm", 12, 793, 793},
                                               {"10-keystone", 12, 732, 732},
                                               {"11-windmill", 8, 607, 607},
                                               {"12-last-one-out", 12, 1297, 1297},
                                               {"galton", 0, 1800, 1800},
                                               {"rain", 0, 219, 600},
                                               {"siege", 0, 238, 600},
                                               {"water-wheel", 0, 1800, 1800}}),
    [](const auto& one) { return test::replaced(std::get<0>(one.param), "-", "_"); });

TEST(SavedByFirstRelease, Recording) {
  const RunLog run = read_log(saved_by_0_1 / "recording.csv").at(0);
  EXPECT_EQ(run.rows.size(), 30U);
  EXPECT_EQ(run.fields.size(), 32U);
  EXPECT_EQ(run.column(&FrameRow::frame_ms),
            test::csv_column(saved_by_0_1 / "recording.csv", "frame_ms"));
  EXPECT_THAT(run.details, testing::Contains(testing::Pair("scene", "Every key é")));
  EXPECT_THAT(run.notes, testing::IsEmpty());
}

TEST(SavedByFirstRelease, SettingsAndProgress) {
  const test::Scratch scratch;  // A file that is not understood gets renamed.
  std::filesystem::copy(saved_by_0_1, scratch.path());
  Profile profile(scratch / "settings.json", scratch / "progress.json");
  EXPECT_THAT(profile.take_notices(), testing::IsEmpty());
  EXPECT_EQ(profile.preferences(), (Preferences{0.4F, true, true, 1.25F, true}));
  EXPECT_THAT(profile.recent_files(), testing::ElementsAre("scenes/my tower é.toml"));
  EXPECT_EQ(profile.best("01-first-light").score, 5200U);
  EXPECT_EQ(profile.best("02-glasshouse").stars, 1);
}

const std::filesystem::path saved_by_0_2 = SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.2";

/// The shipped tank, with a rope, a spring, a piston, a plate, sand and water added in the editor.
void expect_whole_workshop(const Scene& scene) {
  EXPECT_EQ(scene.bodies.size(), 86U);
  EXPECT_EQ(scene.backdrop, Backdrop::desert);
  EXPECT_EQ(scene.cannon.value().carrier, 1U);
  EXPECT_EQ(scene.cannon.value().weapons.size(), 4U);
  EXPECT_EQ(scene.projectiles.at(scene.emitters.at(0).projectile).name, "marble");

  std::map<JointKind, int> joints;
  for (const JointDef& joint : scene.joints) ++joints[joint.kind];
  using enum JointKind;
  EXPECT_EQ(joints, (std::map<JointKind, int>{{motor, 4}, {rope, 1}, {spring, 1}, {piston, 2}}));
  EXPECT_EQ(std::ranges::count(scene.joints, KeyPair::a_d, &JointDef::keys), 4);
  EXPECT_EQ(scene.switches.at(1).area.upperBound, b2Vec2(19, 4.75F));

  ASSERT_EQ(scene.fills.size(), 3U);
  EXPECT_TRUE(scene.projectiles.at(scene.fills[0].projectile).liquid);
  EXPECT_EQ(scene.projectiles.at(scene.fills[1].projectile).name, "sand");
  EXPECT_EQ(scene.fills[1].points.at(2), b2Vec2(10.592F, 2.239F));
  EXPECT_EQ(scene.fills[1].stroke_width_m, 2);
}

TEST(SavedBySecondRelease, SceneAndAutosave) {
  expect_whole_workshop(read_scene(saved_by_0_2 / "scene.toml"));
  const Scene edited_level = read_scene(saved_by_0_2 / "autosave.toml");
  EXPECT_EQ(edited_level.bodies.size(), 19U);
  EXPECT_TRUE(edited_level.level && edited_level.rubble);
}

/// The progress file keeps the best score on a player's own level under this.
TEST(SavedBySecondRelease, OwnLevelKeepsItsId) {
  EXPECT_EQ(own_level_id(read_scene(saved_by_0_2 / "autosave.toml")), "own-139df1d7e19da7b7");
}

TEST(SavedBySecondRelease, Replays) {
  const Replay session = read_replay(saved_by_0_2 / "session.replay");
  expect_whole_workshop(session.scene);
  EXPECT_EQ(session.commands.size(), 127U);
  EXPECT_EQ(session.checkpoints.size(), 357U);
  const Summary summary = end_of(session);
  EXPECT_EQ(summary.ticks, 357U);
  EXPECT_EQ(summary.settings.pool_size, 52U);

  const Replay level = read_replay(saved_by_0_2 / "level.replay");
  EXPECT_FALSE(level.scene.fields.wells.empty());
  EXPECT_TRUE(end_of(level).level);
}

TEST(SavedBySecondRelease, Recording) {
  const RunLog run = read_log(saved_by_0_2 / "recording.csv").at(0);
  EXPECT_EQ(run.rows.size(), 345U);
  ASSERT_EQ(run.fields.size(), 41U);
  for (const FrameColumn& column : frame_columns) {
    if (!run.has(column.field)) continue;
    EXPECT_EQ(run.column(column.field),
              test::csv_column(saved_by_0_2 / "recording.csv", std::string(column.name)));
  }
  EXPECT_THAT(run.details, testing::Contains(testing::Pair("scene", "Tank")));
  EXPECT_THAT(run.notes, testing::IsEmpty());
}

TEST(SavedBySecondRelease, SettingsAndProgress) {
  const test::Scratch scratch;
  std::filesystem::copy(saved_by_0_2, scratch.path());
  Profile profile(scratch / "settings.json", scratch / "progress.json");
  EXPECT_THAT(profile.take_notices(), testing::IsEmpty());
  EXPECT_EQ(profile.preferences(), Preferences{.muted = true});
  EXPECT_THAT(profile.recent_files(), testing::ElementsAre(testing::EndsWith("workshop.toml")));
  EXPECT_EQ(profile.best("01-first-light").score, 6660U);
  EXPECT_EQ(profile.best("01-first-light").stars, 3);
}

}  // namespace
}  // namespace salvo
