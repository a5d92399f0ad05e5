#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/settings.hpp"

namespace salvo {

/// The files that a run writes; an empty path means none.
struct OutputOptions {
  std::string record;
  std::string state;
  std::string screenshot;
  bool force = false;
  bool json = false;
};

struct WindowOptions {
  int width = 1280;
  int height = 720;
  float ui_scale = 1;
  bool uncapped = false;
};

/// What playing and `run` have in common.
struct SessionOptions {
  std::string scene = "playground";
  SettingsOverrides settings;
  std::optional<std::uint64_t> ticks;
  std::uint64_t warmup = 0;
  OutputOptions outputs;
  WindowOptions window;
};

}  // namespace salvo
