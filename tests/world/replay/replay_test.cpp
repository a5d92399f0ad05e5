#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "helpers/replays.hpp"
#include "helpers/scenes.hpp"
#include "helpers/scratch.hpp"
#include "lab/session/session.hpp"
#include "support/random.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

using test::refusal;
using testing::HasSubstr;

/// Random play, with every sort of command.
Session played(std::uint64_t seed, int ticks = 90) {
  const Scene scene = load_scene(test::dry_playground);
  Session session(scene, settings_for(scene, {.pool_size = 3}));
  session.keep_replay();
  Random random(seed);
  for (int tick = 0; tick < ticks; ++tick) {
    const std::uint64_t bits = random.bits() >> 8U;
    const b2Vec2 point(random.between(0, 9), 1);
    const std::array<Command, 3> settings{SetGravity{point}, SetWind{point.x},
                                          SetRateScale{point.x}};
    const std::array<Command, 6> changes{
        bits % 9 < 6 ? UseHand{static_cast<HandAction>(bits % 9), point} : settings.at(bits % 3),
        SelectWeapon{static_cast<std::uint8_t>(bits % 2 * 3)},
        ResizePool{static_cast<std::uint32_t>(bits % 9)},
        static_cast<Overflow>(bits % 3),
        static_cast<Strategy>(bits % 4),
        static_cast<Flight>(bits % 2)};
    if (const std::uint64_t choice = random.bits() % 30; choice < changes.size())
      session.apply(changes.at(choice));
    session.apply(Aim{{random.between(-20, 20), random.between(0, 9)}});
    session.apply(Trigger{tick % 6 < 3});
    session.tick();
  }
  return session;
}

Summary replayed(const Replay& replay, const SettingsOverrides& overrides = {}) {
  Session session(ReplayPlayer(std::make_shared<Replay>(replay), overrides));
  while (session.simulation().ticks() < replay.ticks) session.tick();
  return session.summary();
}

RC_GTEST_PROP(Replay, AnyPlaySavedAndReadBackRunsToTheSameHash, (std::uint32_t seed)) {
  const Session original = played(seed, 50);
  const Summary again = replayed(parse_replay(to_text(original.replay()), "a.replay"));
  RC_ASSERT(again.state_hash == original.summary().state_hash);
  RC_ASSERT(again.replay->matched_through == 50U);
  RC_ASSERT(again.pool.created == original.summary().pool.created);
}

TEST(Replay, AfterARestartHoldsOnlyWhatFollowed) {
  Session session = played(1);
  session.restart();
  session.apply(Trigger{true});
  for (int i = 0; i < 40; ++i) session.tick();
  EXPECT_EQ(session.replay().ticks, 40U);
  EXPECT_EQ(replayed(session.replay()).state_hash, session.summary().state_hash);
}

TEST(Replay, NamesTheFirstTickThatDivergesAndPlaysOn) {
  Replay replay = played(1).replay();
  const auto later = std::find_if(replay.commands.begin(), replay.commands.end(),
                                  [](const auto& entry) { return entry.tick == 40; });
  replay.commands.insert(later, {{40, Trigger{true}}, {40, Trigger{false}}});
  const Summary summary = replayed(replay);
  EXPECT_EQ(summary.replay->diverged_at, 41U);
  EXPECT_EQ(summary.replay->matched_through, 40U);
  EXPECT_EQ(summary.ticks, 90U);
}

TEST(Replay, AnOverrideOutlastsTheReplaysOwnChangesAndIsNotChecked) {
  const Summary summary = replayed(
      played(1).replay(), {.pool_size = 1, .overflow = Overflow::drop, .flight = Flight::held});
  EXPECT_EQ(summary.pool.peak_active, 1U);
  EXPECT_EQ(summary.shots.fired + summary.shots.dropped, 15U);
  EXPECT_FALSE(summary.replay->is_judged());
  EXPECT_FALSE(summary.replay->diverged_at);
}

TEST(Replay, OfOtherPhysicsOrNonePlaysToItsEndUnjudged) {
  Replay replay = played(1).replay();
  replay.checkpoints.front().hash ^= 1U;
  const std::string text = to_text(replay);
  const std::string number = fmt::format("\"physics\":{},", physics_number);
  for (const char* other : {"", "\"physics\":4000,", "\"physics\":-1,"}) {
    const std::string lines = test::replaced(text.substr(0, text.rfind("end ")), number, other);
    const Summary summary = replayed(parse_replay(with_checksum(lines), "a.replay"));
    EXPECT_EQ(summary.ticks, 90U);
    EXPECT_TRUE(summary.replay->has_other_physics);
    EXPECT_FALSE(summary.replay->diverged_at);
  }
  EXPECT_EQ(replayed(replay).replay->diverged_at, 1U);
}

/// The levels have theirs. These cover the sandbox, earth and fire, the machines and each flight.
class StoredReplay : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Each, StoredReplay,
                         testing::Values("sandbox", "rain", "siege", "pit", "galton", "trebuchet",
                                         "earth-and-fire"));

TEST_P(StoredReplay, HasTheHashesOfItsPhysicsNumber) {
  const std::string path = fmt::format(SALVO_SOURCE_FOLDER "/tests/replays/{}.replay", GetParam());
  Session session(ReplayPlayer(std::make_shared<Replay>(read_replay(path)), {}));
  test::expect_same_physics(session);
}

/// Two runs that differ in one thing, which has not yet moved anything.
TEST(StateHash, CoversWhatWillOnlyShowLater) {
  const auto hash_of = [](const std::string& lines, const std::vector<Command>& commands = {},
                          std::uint64_t seed = 1) {
    const Scene scene = test::scene_of("gravity = [0, 0]\n" + lines);
    Simulation simulation(scene, settings_for(scene, {.seed = seed}));
    for (const Command& command : commands) simulation.apply(command);
    simulation.tick();
    return simulation.state_hash();
  };
  const std::string cannon = "[cannon]\nposition = [0, 0]\nweapons = ['cannonball', 'bolt']\n";
  const std::string timer = "[[switch]]\nname = 't'\nkind = 'timer'\nposition = [0, 0]\nafter = ";
  const std::string hinge = cannon +
                            "[[body]]\nkind = 'dynamic'\ncircle = 1\nposition = [9, "
                            "9]\n[[joint]]\nkind = 'hinge'\nat = [9, 9]\nkeys = ";
  EXPECT_NE(hash_of(cannon), hash_of(cannon, {}, 2));
  EXPECT_NE(hash_of(cannon), hash_of(cannon, {SelectWeapon{1}}));
  EXPECT_NE(hash_of(cannon), hash_of(cannon, {SetWind{1}}));
  EXPECT_NE(hash_of(cannon + timer + "0"), hash_of(cannon + timer + "9"));
  EXPECT_NE(hash_of(hinge + "'a-d'", {Drive{KeyPair::a_d, 1}}),
            hash_of(hinge + "'z-x'", {Drive{KeyPair::a_d, 1}}));
}

TEST(ReplayFile, SurvivesAWindowsEditor) {
  const std::string text = to_text(played(1).replay());
  const std::string crlf = test::replaced(text, "\n", "\r\n");
  for (const std::string& saved : {"\xEF\xBB\xBF" + crlf + "\r\n", test::utf16le(crlf)}) {
    EXPECT_EQ(to_text(parse_replay(saved, "a.replay")), text);
  }
}

RC_GTEST_PROP(ReplayFile, AnyCutOrChangedByteIsRefusedByName, ()) {
  static const std::string text = to_text(played(1).replay());
  const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size() - 2));
  std::string changed = text;
  changed[at] = text[at] == '7' ? '8' : '7';
  for (const std::string& damaged : {text.substr(0, at), changed}) {
    RC_ASSERT(refusal([&] { parse_replay(damaged, "a.replay"); }).starts_with("a.replay: "));
  }
}

TEST(ReplayFile, ValuesThatNoPlayerCouldGiveAreRefused) {
  Replay replay = played(1, 5).replay();
  replay.commands.push_back({5, Aim{{NAN, 0}}});
  EXPECT_THAT(refusal([&] { parse_replay(to_text(replay), "a.replay"); }), HasSubstr("aim nan"));
  replay.commands.pop_back();
  replay.settings.pool_size = 4'000'000'000;
  EXPECT_THAT(refusal([&] { parse_replay(to_text(replay), "a.replay"); }),
              HasSubstr("out of range"));
  EXPECT_THAT(refusal([] { parse_replay("salvo-replay 99\n", "a.replay"); }),
              HasSubstr("newer Salvo"));
}

TEST(TrailingCommands, AReplaySavedBeforeTheNextTickVerifiesAndEndsAsItWasLeft) {
  // A small world's last hash is from before the commands, and a large one's from after them.
  for (const double rate_scale : {0.1, 20.0}) {
    const Scene scene = load_scene("rain");
    Session played(scene, settings_for(scene, {.flight = Flight::coast, .rate_scale = rate_scale}));
    played.keep_replay();
    for (int tick = 0; tick < 4; ++tick) played.tick();
    played.apply(UseHand{HandAction::drop_box, {0, 20}});
    played.apply(UseHand{HandAction::blast, {0, 21}});
    Replay saved = parse_replay(to_text(played.replay()), "saved");
    const auto watch = [&] {
      Session watched(ReplayPlayer(std::make_shared<Replay>(saved), {}));
      while (watched.simulation().ticks() < saved.ticks) watched.tick();
      return watched.summary();
    };
    const Summary summary = watch();
    EXPECT_EQ(summary.replay->matched_through, 4U);
    EXPECT_EQ(summary.state_hash, played.summary().state_hash);
    EXPECT_EQ(saved.checkpoints.back().hash == summary.state_hash, rate_scale > 1);
    ++saved.checkpoints.back().hash;
    EXPECT_EQ(watch().replay->diverged_at, 4U);
  }
}

}  // namespace
}  // namespace salvo
