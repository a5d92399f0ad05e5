#include "hardening/readers.hpp"

#include <gtest/gtest.h>

#include "helpers/scratch.hpp"

namespace salvo {
namespace {

/// A fuzzer whose seeds are refused would only ever try the error messages.
TEST(FuzzTargets, AcceptTheirSeedsAndRefuseRubbish) {
  for (const auto& [reader, seed] : {std::pair{"scene", "saved-by-0.1/scene.toml"},
                                     {"replay", "saved-by-0.1/session.replay"},
                                     {"link", "../replays/duel.link"},
                                     {"link", "seeds/match.json"},
                                     {"link", "seeds/attempt.json"},
                                     {"log", "saved-by-0.1/recording.csv"},
                                     {"log", "seeds/mangohud.csv"},
                                     {"log", "seeds/presentmon.csv"},
                                     {"log", "seeds/spreadsheet.csv"},
                                     {"settings", "saved-by-0.1/settings.json"}}) {
    EXPECT_TRUE(test::read_and_use(
        reader, test::contents(std::string(SALVO_SOURCE_FOLDER "/tests/hardening/") + seed)))
        << seed;
    EXPECT_FALSE(test::read_and_use(reader, "\xFF{[")) << reader;
  }
}

}  // namespace
}  // namespace salvo
