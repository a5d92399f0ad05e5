#include <gtest/gtest.h>

#include <cstdlib>

#include "helpers/scratch.hpp"

int main(int argc, char** argv) {
  // Seeded, so that a failure is the same on every machine. Set RC_PARAMS to explore further.
  setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  // Nothing that a test does may reach the real user's files, display or speakers.
  const salvo::test::Scratch home;
  setenv("HOME", home.path().c_str(), 1);
  setenv("SDL_AUDIODRIVER", "dummy", 1);
  for (const char* name :
       {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) {
    unsetenv(name);
  }
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
