#include "lab/report/generated_frames.hpp"

#include <fmt/core.h>

#include <span>

#include "support/text.hpp"
#include "timing/column_names.hpp"

namespace salvo {
namespace {

constexpr std::size_t most_generated_for_a_frame = 5;
/// One quick frame after a slow one is only a game catching up.
constexpr std::size_t fewest_batches_in_a_cadence = 3;

bool are_back_to_back(std::span<const FrameRow> batch, double rendered_ms) {
  const auto [quickest, slowest] = std::ranges::minmax(batch, {}, &FrameRow::frame_ms);
  return slowest.frame_ms <= rendered_ms / (quickest.frame_ms < 1 ? 6 : 20);
}

/// How many of the first rows are a batch of generated frames with a rendered one after it.
std::size_t leading_batch(std::span<const FrameRow> rows) {
  for (std::size_t size = 1; size <= most_generated_for_a_frame && size < rows.size(); ++size) {
    if (are_back_to_back(rows.first(size), rows[size].frame_ms)) return size;
  }
  return 0;
}

/// The indices of the generated frames in the cadence that begins at `next`, which moves past it.
std::vector<std::size_t> take_cadence(std::span<const FrameRow> rows, std::size_t& next) {
  std::vector<std::size_t> found;
  std::size_t at = next;
  std::size_t batches = 0;
  for (std::size_t size = 0; (size = leading_batch(rows.subspan(at))) > 0; ++batches, ++at) {
    for (; size > 0; --size) found.push_back(at++);
  }
  if (batches < fewest_batches_in_a_cadence) {
    ++next;
    return {};
  }
  // The log may end in the middle of a batch.
  const std::span rest = rows.subspan(at);
  if (!rest.empty() && rest.size() <= most_generated_for_a_frame &&
      are_back_to_back(rest, rows[at - 1].frame_ms)) {
    while (at < rows.size()) found.push_back(at++);
  }
  next = at;
  return found;
}

}  // namespace

bool is_generated_frame_type(std::string_view frame_type) {
  const std::string key = heading_key(frame_type);
  return !key.empty() && key != "application" && key != "na" && key != "notset" &&
         key != "unspecified" && key != "unknown";
}

void fold_generated_frames(RunLog& run, std::vector<bool> generated) {
  // Frames are generated from rendered ones, so a type that every row has is some other type.
  if (std::find(generated.begin(), generated.end(), false) == generated.end()) generated.flip();
  const bool marked = std::find(generated.begin(), generated.end(), true) != generated.end();
  for (std::size_t next = 0; !marked && next < run.rows.size();) {
    for (const std::size_t index : take_cadence(run.rows, next)) generated[index] = true;
  }
  run.generated_frames =
      static_cast<std::size_t>(std::count(generated.begin(), generated.end(), true));
  if (run.generated_frames == 0) return;

  std::vector<FrameRow> rendered;
  double carried_ms = 0;
  for (std::size_t i = 0; i < run.rows.size(); ++i) {
    carried_ms += run.rows[i].frame_ms;
    if (!generated[i]) rendered.push_back({.frame_ms = std::exchange(carried_ms, 0)});
  }
  run.notes.push_back(fmt::format(
      "{}: {} of {} frames {}. The figures are of the {} that the game rendered.",
      printable(run.name, 200), with_commas(run.generated_frames), with_commas(run.rows.size()),
      marked ? "are generated frames"
             : "were presented back to back, and are taken to be generated frames",
      with_commas(rendered.size())));
  run.rows = std::move(rendered);
}

}  // namespace salvo
