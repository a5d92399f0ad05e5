#include "world/history/history.hpp"

#include <algorithm>
#include <bit>

namespace salvo {
namespace {

constexpr double minute_ticks = 3600;
/// The cap must hold this many whole copies of a world, which is what rewinding it can need.
constexpr std::size_t fewest_copies = 8;

/// What a keyframe is worth: the gap that it would leave, over the gap that suits its distance from
/// the playhead. Odd multiples of a spacing go before even ones, so the rest stay evenly spaced.
double worth_of(std::uint64_t tick, std::uint64_t playhead) {
  constexpr auto dense = static_cast<double>(History::keyframe_ticks);
  constexpr auto sparse = static_cast<double>(History::longest_seek_ticks);
  const double gap = 2 * static_cast<double>(std::uint64_t{1} << std::countr_zero(tick));
  const double minutes =
      static_cast<double>(std::max(tick, playhead) - std::min(tick, playhead)) / minute_ticks;
  const double nearness = 1e-3 / (1 + minutes);  // Of two that are alike, the further goes first.
  if (minutes > 10) return gap / (sparse * minutes / 10);
  // Seeking anywhere at once matters more than rewinding the last minute at the least cost.
  if (gap > sparse) return sparse / dense + gap / sparse + nearness;
  return gap / (minutes > 1.1 ? sparse : dense) + nearness;
}

}  // namespace

void History::keep(std::uint64_t tick) {
  if (cap_bytes_ == 0 || is_too_large_ || (!is_on() && tick > 0)) return;
  forget_in_betweens_outside(0, 0);
  if (tick % keyframe_ticks != 0 || has(tick)) return compress_some(tick);

  if (snapshots_->extent() > cap_bytes_) return give_up();
  add(tick, tick);
  pages_per_keyframe_ = snapshots_->pages_changed();
  expect(snapshots_->pages_used() * Arena::page_size);
}

void History::expect(std::size_t bytes) {
  if (cap_bytes_ > 0 && bytes > cap_bytes_ / fewest_copies) give_up();
}

void History::give_up() {
  is_too_large_ = true;
  moments_.clear();
  snapshots_->forget_latest();
}

void History::begin_again(const Snapshot& start) {
  is_too_large_ = false;
  pages_per_keyframe_ = 0;
  moments_.emplace(0, Moment{start});
}

void History::add(std::uint64_t tick, std::uint64_t playhead) {
  if (has(tick)) return;
  moments_.emplace(tick, Moment{snapshots_->take()});
  (tick % keyframe_ticks == 0 ? has_uncompressed_ : has_in_betweens_) = true;
  if (tick % keyframe_ticks == 0 && tick != playhead) {
    // Going backwards leaves no ticks of play over which to spread this.
    for (std::uint64_t i = 0; i < keyframe_ticks; ++i) compress_some(playhead);
  }
  thin_out(playhead);
}

void History::restore(std::uint64_t tick, Snapshots::Since since) {
  Moment& moment = moments_.at(latest_at(tick));
  snapshots_->restore(moment.snapshot, since);
  moment.is_compressed = false;
  has_uncompressed_ = true;
}

void History::forget_in_betweens_outside(std::uint64_t first, std::uint64_t last) {
  if (!has_in_betweens_) return;
  has_in_betweens_ = false;
  std::erase_if(moments_, [&](const auto& entry) {
    if (entry.first % keyframe_ticks == 0) return false;
    const bool is_outside = entry.first < first || entry.first > last;
    has_in_betweens_ = has_in_betweens_ || !is_outside;
    return is_outside;
  });
}

void History::set_budget(std::size_t bytes, std::uint64_t playhead) {
  budget_bytes_ = std::min(bytes, cap_bytes_);
  thin_out(playhead);
}

std::optional<History::Gap> History::gap_behind(std::uint64_t tick, std::uint64_t spacing,
                                                std::uint64_t reach) const {
  // Tick 0 always has a snapshot.
  for (std::uint64_t wanted = tick / spacing * spacing; wanted > 0 && tick - wanted <= reach;
       wanted -= spacing) {
    if (!has(wanted)) return Gap{latest_at(wanted), wanted};
  }
  return std::nullopt;
}

std::uint64_t History::finest_spacing() const {
  const std::size_t each_bytes = pages_per_keyframe_ * Arena::page_size;
  return std::min<std::uint64_t>(
      std::bit_ceil(keyframe_ticks * each_bytes / (budget_bytes_ / 3 + 1) + 1), keyframe_ticks);
}

/// Enough to be done with one keyframe well before the next is taken.
void History::compress_some(std::uint64_t playhead) {
  if (!has_uncompressed_) return;
  const std::size_t pages = 4 + 3 * pages_per_keyframe_ / (2 * keyframe_ticks);
  const auto due = std::find_if(moments_.rbegin(), moments_.rend(), [&](const auto& entry) {
    const bool is_in_use = entry.first <= playhead && playhead - entry.first < keyframe_ticks;
    return !entry.second.is_compressed && !is_in_use && entry.first % keyframe_ticks == 0;
  });
  has_uncompressed_ = due != moments_.rend();
  if (has_uncompressed_)
    due->second.is_compressed = snapshots_->compress(due->second.snapshot, pages);
}

void History::thin_out(std::uint64_t playhead) {
  while (bytes() > budget_bytes_ && is_on()) {
    // Rewinding fills the gaps just behind the playhead, and would never be done if it lost them.
    const std::uint64_t reach = rewind_reach() + 2 * keyframe_ticks;
    const std::uint64_t first_needed =
        latest_at(playhead - std::min(playhead, has_in_betweens_ ? reach : 0));
    std::optional<std::uint64_t> least;
    double least_worth = 0;
    for (const auto& [tick, moment] : moments_) {
      if (tick == 0 || tick % keyframe_ticks != 0 || (tick >= first_needed && tick <= playhead))
        continue;
      if (const double worth = worth_of(tick, playhead); !least || worth < least_worth) {
        least = tick;
        least_worth = worth;
      }
    }
    if (!least) return;
    moments_.erase(*least);
  }
}

}  // namespace salvo
