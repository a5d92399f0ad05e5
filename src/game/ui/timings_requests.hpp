#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <variant>

namespace salvo {

/// The parts of the timings card that take turns under its graph.
enum class TimingsTab : std::uint8_t { changes, slowest, pool, compare, runs, about };
/// Of a log that holds several.
struct ShowRun {
  std::size_t index;
};
struct CompareWith {
  std::filesystem::path earlier;
};
struct ToggleDetails {};
struct OpenReport {};
struct CopyTimings {};

/// What the timings card's buttons ask for.
struct TimingsRequest {
  std::variant<TimingsTab, ShowRun, CompareWith, ToggleDetails, OpenReport, CopyTimings> what;
};

}  // namespace salvo
