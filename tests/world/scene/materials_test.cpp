#include <gmock/gmock.h>

#include "helpers/arena.hpp"
#include "helpers/scratch.hpp"
#include "lab/session/session.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/materials.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

const std::string crystal_table = R"([material.crystal]
density = 0.5
friction = 0.02
toughness = 2
points = 70
pierceable = true
colours = { light = "#E0F7FF80", dark = "#9AD0E8", edge = "#FFFFFF" }
pattern = "glints"
finish = "glassy"
debris = "chunks"
break_effect = "sparks"
sounds = { knock = "glass_knock", break = "stone_break" }
)";

Materials shipped_and(const std::string& table) {
  return parse_materials(shipped_materials().source() + table, "more.toml");
}

/// A level whose only target is of a material that explodes.
Scene crystal_level() {
  return parse_scene("format = 1\n" + test::cannon_with("bolt") + test::ground() +
                         test::body("crystal", {10, -0.48F}) + "[level]\n",
                     "crystal.toml",
                     {.materials = shipped_and(
                          crystal_table + "target = true\nblast = { radius = 3, power = 9 }")});
}

TEST(Materials, ANewOneNeedsOnlyItsTable) {
  const Scene scene = crystal_level();
  const MaterialDef& crystal = scene.materials[scene.bodies.at(1).material];
  EXPECT_EQ(crystal.light_rgba, 0xE0F7FF80U);
  EXPECT_EQ(crystal.dark_rgba, 0x9AD0E8FFU);
  EXPECT_EQ(crystal.break_sound, Sound::stone_break);
  EXPECT_THAT(to_toml(scene), testing::HasSubstr("material = \"crystal\""));

  Simulation simulation(scene, default_settings(scene));
  EXPECT_EQ(simulation.props()[1].body->GetMass(), 0.5F);
  simulation.apply(Aim{{10, -0.3F}});
  simulation.apply(Trigger{true});
  simulation.apply(Trigger{false});
  std::vector<float> blast_radii_m;
  for (int tick = 0; tick < 40; ++tick) {
    simulation.tick();
    for (const Event& event : simulation.events()) {
      if (event.type == Event::Type::blast) blast_radii_m.push_back(event.size);
    }
  }
  EXPECT_THAT(blast_radii_m, testing::ElementsAre(3));
  EXPECT_EQ(simulation.level()->targets_left(), 0U);
  EXPECT_EQ(simulation.level()->score(), 70U);
}

TEST(Materials, AReplayVerifiesWhereItsMaterialsAreNotShipped) {
  const Scene scene = crystal_level();
  Session played(scene, default_settings(scene));
  played.keep_replay();
  played.apply(Aim{{10, -0.3F}});
  played.apply(Trigger{true});
  for (int tick = 0; tick < 40; ++tick) played.tick();

  Session watched(
      ReplayPlayer(std::make_shared<Replay>(parse_replay(to_text(played.replay()), "saved")), {}));
  for (int tick = 0; tick < 40; ++tick) watched.tick();
  EXPECT_EQ(watched.summary().replay.value().matched_through, 40U);
}

TEST(Materials, EveryMissingKeyIsNamed) {
  const auto lines = test::split(crystal_table, '\n');
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::string key = line.substr(0, line.find(' '));
    EXPECT_THAT(test::refusal([&] { shipped_and(test::replaced(crystal_table, line, "")); }),
                testing::ContainsRegex("^more.toml:[0-9]+: material.crystal." + key + ": missing"));
  }
}

TEST(Materials, ABadValueIsRefusedWithItsRemedy) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"density = 0.5", "density = 0", "crystal.density: 0 is past the limit"},
      {"points = 70", "points = 0.5", "crystal.points: 0.5 has a fraction"},
      {"friction", "frictoin", "Did you mean \"friction\""},
      {"#9AD0E8", "blue", "crystal.colours.dark: expected a colour"},
      {"\"glints\"", "\"glint\"", "Did you mean \"glints\""},
      {"stone_break", "stone_brake", "crystal.sounds.break: \"stone_brake\" is not known"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(
        test::refusal([&] { shipped_and(test::replaced(crystal_table, mistake[0], mistake[1])); }),
        testing::HasSubstr(mistake[2]));
  }
}

TEST(Materials, ThoseThatTheProgramNamesCannotBeRemoved) {
  const std::string shipped = shipped_materials().source();
  const auto refusal_of = [](const std::string& text) {
    return test::refusal([&] { parse_materials(text, "more.toml"); });
  };
  EXPECT_THAT(refusal_of(""), testing::HasSubstr("[material.none] is missing"));
  EXPECT_THAT(refusal_of(test::replaced(shipped, "material.wood", "material.oak")),
              testing::HasSubstr("[material.wood] is missing"));
  EXPECT_THAT(refusal_of(crystal_table + shipped), testing::HasSubstr("must come first"));
}

TEST(WeaponStyle, IsAsNamedWhateverTheFiguresAndSurvivesSaving) {
  const Scene scene =
      test::scene_of(test::cannon_with("mine") +
                     "[weapon.mine]\nprojectile = 'bolt'\ncount = 5\nicon = 'bomb'\nsound = 'gun'");
  const WeaponDef weapon = parse_scene(to_toml(scene), "saved.toml").cannon.value().weapons.at(0);
  EXPECT_EQ(weapon.icon, WeaponIcon::bomb);
  EXPECT_EQ(weapon.sound, Sound::gun);
}

}  // namespace
}  // namespace salvo
