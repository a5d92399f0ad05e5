#include "lab/report/other_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "timing/column_names.hpp"

namespace salvo {
namespace {

struct OtherFormat {
  std::string_view name;
  /// Both are near the start of such a file, as heading_key() spells them.
  std::array<std::string_view, 2> marks;
  bool companion = false;
};

constexpr auto other_formats = std::to_array<OtherFormat>({
    {"MangoHud's summary of a log", {"minfps", "97percentile"}, true},
    {"MangoHud's summary of a log", {"1minfps", "averagefps"}, true},
    {"PresentMon's summary of a log", {"totalframes", "averagefps"}, true},
    {"FrameView's summary of its logs", {"logname", "avgfps"}, true},
    {"OCAT's summary of its logs", {"applicationname", "averagefpsapplication"}, true},
    {"the description of a Salvo recording", {"started", "firsttick"}, true},
    {"the description of a Salvo recording", {"recordersalvotiming"}, true},
    {"an MSI Afterburner log", {"hardwaremonitoringlog"}},
    {"an MSI Afterburner or RTSS benchmark result", {"benchmarkcompleted", "framesrendered"}},
    {"a CapFrameX JSON capture", {"hash", "processname"}},
    {"a CapFrameX JSON capture", {"capturedata"}},
    {"an Unreal Engine CSV profile", {"gamethreadtime", "renderthreadtime"}},
    {"a GPU-Z sensor log", {"dategpuclockmhz"}},
    {"a HWiNFO sensor log", {"datetime", "mhz"}},
    {"a Fraps benchmark result", {"framestimemsminmaxavg"}},
    {"a Fraps log", {"frametimems10000"}},
    {"a Trace Event file", {"traceevents"}},
});

}  // namespace

void refuse_other_format(std::string_view text, const std::string& file) {
  const std::string head = heading_key(text.substr(0, 8192));
  const auto is_in_head = [&](std::string_view mark) {
    return head.find(mark) != std::string::npos;
  };
  for (const OtherFormat& format : other_formats) {
    if (!std::all_of(format.marks.begin(), format.marks.end(), is_in_head)) continue;
    if (format.companion)
      throw CompanionFile(fmt::format("{}: it is {}, and has no frames", file, format.name));
    throw InputError(
        fmt::format("{}: it is {}, a format that Salvo does not read. Record with MangoHud or "
                    "PresentMon instead.",
                    file, format.name));
  }
}

}  // namespace salvo
