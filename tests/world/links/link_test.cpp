#include <gmock/gmock.h>

#include "helpers/duels.hpp"
#include "lab/session/link_playback.hpp"
#include "support/json.hpp"
#include "support/packed_text.hpp"
#include "support/random.hpp"
#include "world/replay/command_text.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

std::string link_of(const MatchLink& match) {
  return to_text(PlayLink{"https://example.org/games/salvo/", match});
}

std::string refusal_to_play(const std::string& link) {
  return refusal([&] { LinkPlayback(parse_link(link), {}).run_to_end(); });
}

/// With its JSON changed, and packed soundly again.
std::string forged(const std::string& link, const std::function<void(Json&)>& change) {
  Json json = Json::parse(unpack_text(link.substr(link.find('=') + 1), megabyte).value());
  change(json);
  return "#play=" + pack_text(json.dump());
}

/// Two turns on a battlefield with little water.
MatchLink short_match() {
  Bout bout(make_battlefield(7), 7);
  bout.run(20);
  bout.drive(1, 30);
  bout.take_turn("dirt", {0, 9});
  bout.take_turn("shell", {-10, 2});
  return {7, {"Ada", "Grace"}, bout.duel().turns()};
}

TEST(MatchLinks, TheRecordedMatchStillPlaysOut) {
  LinkPlayback playback(read_link(recorded_link), {});
  ASSERT_NO_THROW(playback.run_to_end()) << "Raise physics_number, and run tests/replays/record.";
  EXPECT_GE(playback.session().simulation().duel()->turns().size(), 20);
  EXPECT_EQ(playback.session().simulation().duel()->phase(), Duel::Phase::over);
}

TEST(MatchLinks, AnyFidgetingGivesALinkThatPlaysToTheSameWorld) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Random random(seed, 99);
    Bout bout(make_battlefield(seed), seed);
    while (bout.duel().turns().size() < 3 && !bout.duel().finish()) {
      for (std::uint64_t acts = random.bits() % 25; acts > 0; --acts) {
        const auto player = static_cast<PlayerId>(random.bits() % 2);
        const float x = random.between(-30, 30);
        const std::array<Command, 3> choices{
            Drive{KeyPair::a_d, static_cast<int>(random.bits() % 3) - 1}, Aim{{x, 20}},
            SelectWeapon{static_cast<std::uint8_t>(random.bits() % 11)}};
        bout.simulation.apply(given_by(player, choices.at(random.bits() % 5 % 3)));
        const std::uint64_t longest = random.bits() % 4 == 0 ? 150 : 12;
        bout.run(static_cast<int>(random.bits() % longest));
      }
      bout.simulation.apply(Trigger{true, bout.duel().player()});
      bout.finish_turn();
    }
    LinkPlayback playback(parse_link(link_of({seed, {}, bout.duel().turns()})), {});
    ASSERT_NO_THROW(playback.run_to_end()) << seed;
    EXPECT_EQ(playback.session().simulation().state_hash(), bout.simulation.state_hash()) << seed;
  }
}

TEST(MatchLinks, TwentyOfTheLargestTurnsFitInTwoThousandCharacters) {
  Random random(1);
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::uint32_t>(random.bits() % limit);
  };
  MatchLink match{random.bits(),
                  {"子供たちの戦車隊長です、よろしく", "Ὀδυσσεύς Λαερτιά"},
                  std::vector<Turn>(20)};
  for (Turn& turn : match.turns) {
    for (std::uint32_t press = 0; press < Turn::fuel_steps / Turn::least_press_steps; ++press)
      turn.presses.push_back(
          {300 * press + below(280), press % 2 == below(2) ? 1 : -1, Turn::least_press_steps});
    turn.fired_at = 2400 + below(200);
    turn.weapon = static_cast<std::uint8_t>(below(9));
    for (std::int32_t& cm : turn.aim_cm) cm = static_cast<std::int32_t>(below(19'999)) - 9999;
    turn.check = below(UINT32_MAX);
  }
  const std::string link = link_of(match);
  EXPECT_LE(link.size(), 2000);
  EXPECT_EQ(std::get<MatchLink>(parse_link(link).play), match);
}

TEST(MatchLinks, AreFoundInAMessageEvenIfMailHasBrokenTheLine) {
  const MatchLink match = short_match();
  std::string link = link_of(match);
  link.insert(70, "\r\n> ");
  const PlayLink read = parse_link("Your move: <" + link + ">.\r\n\r\nYours,\r\nAda");
  EXPECT_EQ(std::get<MatchLink>(read.play), match);
  EXPECT_EQ(read.site, "https://example.org/games/salvo/");
  EXPECT_EQ(parse_link("javascript:alert(1)" + link.substr(link.find('#'))).site, "");
}

TEST(MatchLinks, NamesStayShortTextOnOneLine) {
  const std::string link = forged(link_of({}), [](Json& json) {
    json["names"] = {"<b>%s%n##{}</b>", "a\nb\u001b" + std::string(5000, 'x')};
  });
  EXPECT_THAT(std::get<MatchLink>(parse_link(link).play).names,
              testing::ElementsAre("<b>%s%n##{}</b>", "a?b?xxxxxxxxxxxx"));
}

TEST(MatchLinks, NoCutOrChangedLetterGivesAnotherMatch) {
  const MatchLink match = short_match();
  const std::string link = link_of(match);
  for (std::size_t at = link.find('=') + 1; at < link.size(); ++at) {
    EXPECT_THAT(refusal([&] { parse_link(link.substr(0, at)); }), HasSubstr("cut short"));
    std::string changed = link;
    changed[at] = link[at] == 'A' ? 'g' : 'A';
    const std::string refused =
        refusal([&] { EXPECT_EQ(std::get<MatchLink>(parse_link(changed).play), match); });
    EXPECT_THAT(refused, testing::AnyOf(HasSubstr("damaged"), "nothing was refused"));
  }
}

TEST(MatchLinks, WhatCanBeToldWithoutPlayingIsRefusedWithTheReason) {
  const std::string link = link_of(short_match());
  const auto refusal_of = [&](const std::function<void(Json&)>& change) {
    return refusal([&] { const LinkPlayback unplayed(parse_link(forged(link, change)), {}); });
  };
  EXPECT_THAT(refusal_of([](Json& json) { json["physics"] = 1; }), HasSubstr("physics 1"));
  EXPECT_THAT(refusal_of([](Json& json) { json["format"] = 2; }), HasSubstr("newer Salvo"));
  EXPECT_THAT(refusal_of([](Json& json) { json["seed"] = -1; }), HasSubstr("out of range"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][1] = 1e30; }),
              HasSubstr("out of range"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][0] = 40; }),
              HasSubstr("does not exist"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][3] = 99'999; }),
              HasSubstr("turn 1 is too long"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][6] = 121; }), HasSubstr("fuel"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"].push_back(Json(json["turns"][0])); }),
              HasSubstr("turn 3 fires a Dirt that has been used up"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"] = std::vector(201, json["turns"][1]); }),
              HasSubstr("over 200 turns"));
  EXPECT_THAT(refusal([&] { parse_link(link + std::string(70'000, 'A')); }), HasSubstr("too long"));
  EXPECT_THAT(refusal([] { parse_link("#play=" + pack_text(std::string(3 * megabyte, ' '))); }),
              HasSubstr("damaged"));
  EXPECT_THAT(refusal([] { parse_link("#play=" + pack_text(std::string(100'000, '['))); }),
              HasSubstr("damaged"));
  EXPECT_THAT(refusal([] { parse_link("hello"); }), HasSubstr("not a link"));
}

TEST(MatchLinks, AForgedTurnIsFoundOutByPlayingIt) {
  const std::string link = link_of(short_match());
  const auto refusal_of = [&](const std::function<void(Json&)>& change) {
    return refusal_to_play(forged(link, change));
  };
  EXPECT_EQ(refusal_to_play(link), "nothing was refused");
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][1] = 50; }),
              HasSubstr("by turn 1. It has been altered"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][0][6] = 3; }),
              HasSubstr("turn 1 could not have been played so"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][1][3] = 2500; }),
              HasSubstr("turn 2 waits for longer"));
  EXPECT_THAT(refusal_of([](Json& json) { json["turns"][1][0] = 255; }),
              HasSubstr("turn 2 waits for longer"));
}

TEST(SavedLinks, FromAnotherPhysicsPlayTheirShotsWhereverTheWorldComesToRest) {
  MatchLink match = short_match();
  match.physics = 1;
  match.turns[1].presses = {{2000, -1, 20}};
  match.turns[1].fired_at = 2500;
  match.begun = {{2200, 1, 30}};
  EXPECT_THAT(refusal([&] { parse_link(link_of(match)); }), HasSubstr("physics 1"));

  LinkPlayback playback(parse_saved_link(link_of(match)), {});
  playback.run_to_end();
  const Duel& duel = *playback.session().simulation().duel();
  ASSERT_EQ(duel.turns().size(), 2);
  EXPECT_EQ(duel.turns()[1].aim_cm, match.turns[1].aim_cm);
  EXPECT_EQ(duel.turns()[1].presses.at(0).steps, 20);
  EXPECT_EQ(duel.fuel_steps(), Turn::fuel_steps - 30);
}

TEST(SavedLinks, FromAnotherPhysicsMayEndSoonerOrLaterThanTheyDid) {
  MatchLink match{.seed = 7, .names = {}, .turns = {}, .physics = 1};
  const auto play = [&] {
    LinkPlayback playback(parse_saved_link(link_of(match)), {});
    playback.run_to_end();
    return playback.session().simulation().duel()->phase();
  };
  match.turns.assign(100, {.presses = {}, .aim_cm = {0, -900}});
  EXPECT_EQ(play(), Duel::Phase::over);
  match.turns = {Turn::of_drive({{0, 1, 15}})};
  EXPECT_EQ(play(), Duel::Phase::aiming);

  match.turns.push_back(match.turns[0]);
  EXPECT_THAT(refusal(play), HasSubstr("turn 1 waits for longer"));
}

TEST(CommandsInText, NameTheSecondPlayerAndNoOther) {
  EXPECT_EQ(to_text(Aim{{1, 2}, 1}), "player 2 aim 1 2");
  EXPECT_EQ(to_text(Aim{{1, 2}}), "aim 1 2");
  EXPECT_EQ(player_of(parse_command("player 2 drive a-d -1").value()), 1);
  for (const char* text :
       {"player 3 trigger down", "player 2 pool 5", "player 2 player 2 weapon 1"})
    EXPECT_FALSE(parse_command(text)) << text;
}

// ---- Attempts at levels ----

/// The recorded win of a level, with the mouse moving in every tick before the first shot.
std::string attempt_at(const std::string& level, bool is_shipped) {
  const auto replay = std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/" + level + ".replay"));
  Random random(1);
  std::vector<StampedCommand> wandering(20'000, {0, Aim{{0, 0}}});
  for (StampedCommand& one : wandering) one.command = Aim{{random.between(-9, 9), 5}};
  replay->commands.insert(replay->commands.begin(), wandering.begin(), wandering.end());
  return to_text(PlayLink{{}, AttemptLink{"Ada", is_shipped ? level : "", replay}});
}

TEST(AttemptLinks, LeaveOutIdleAimingAndEarnTheirScoreByBeingPlayed) {
  for (const bool is_shipped : {true, false}) {
    const std::string link = attempt_at("01-first-light", is_shipped);
    EXPECT_LT(link.size(), is_shipped ? 500 : 2000);
    LinkPlayback playback(parse_link(link), {});
    playback.run_to_end();
    EXPECT_EQ(playback.session().simulation().level()->stars(), 3);
  }
}

TEST(AttemptLinks, AreRefusedIfAlteredOrUnfinishedOrForAnUnknownLevel) {
  const std::string link = attempt_at("01-first-light", true);
  const auto refusal_of = [&](const std::function<void(Json&)>& change) {
    return refusal_to_play(forged(link, change));
  };
  EXPECT_THAT(refusal_of([](Json& json) { json["commands"] = Json::array(); }),
              HasSubstr("altered"));
  EXPECT_THAT(refusal_of([](Json& json) { json["level"] = "../duel"; }),
              HasSubstr("does not have"));
  EXPECT_THAT(refusal_of([](Json& json) { json["ticks"] = 10'000'000; }),
              HasSubstr("out of range"));
  EXPECT_THAT(refusal_of([](Json& json) { json["settings"]["rate_scale"] = 0; }),
              HasSubstr("other settings"));

  const auto begun = std::make_shared<Replay>(*std::get<AttemptLink>(parse_link(link).play).replay);
  Session session(begun->scene, begun->settings);
  session.keep_replay();
  session.tick();
  *begun = session.replay();
  EXPECT_THAT(refusal_to_play(to_text(PlayLink{{}, AttemptLink{"", "01-first-light", begun}})),
              HasSubstr("before the level is decided"));
}

}  // namespace
}  // namespace salvo::test
