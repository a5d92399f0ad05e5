#include "lab/session/metadata.hpp"

#include <fmt/chrono.h>

#include <thread>

#include "platform/machine.hpp"
#include "platform/page.hpp"
#include "world/sim/settings_json.hpp"

namespace salvo {
namespace {

constexpr int recording_format = 1;

}  // namespace

std::string build_description() {
  return SALVO_VERSION ", " SALVO_BUILD_TYPE ", " SALVO_COMPILER;
}

std::string machine_description() {
  static const std::string description =
      fmt::format("{}, {} cores, {}", platform::cpu_name().value_or("unknown CPU"),
                  std::thread::hardware_concurrency(), platform::system_name());
  return description;
}

std::string recording_metadata(const Simulation& simulation, std::string_view display) {
  Json metadata{{"format", recording_format},
                {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
                {"machine", machine_description()},
                {"build", build_description()},
                {"instructions", chosen_instructions() == Instructions::avx2 ? "avx2" : "portable"},
                {"threads", simulation.thread_count()},
                {"display", display.empty() ? "none" : display},
                {"scene", simulation.scene().name},
                {"first_tick", simulation.ticks()},
                {"settings", as_json(simulation.settings())}};
  if (platform::page != nullptr) metadata["clock_step_ms"] = platform::page->clock_step_ms();
  return to_json_text(metadata);
}

}  // namespace salvo
