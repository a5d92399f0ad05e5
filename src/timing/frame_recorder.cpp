#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <salvo/timing/frame_recorder.hpp>
#include <stdexcept>

#include "timing/column_names.hpp"
#include "timing/recording_file.hpp"
#include "timing/row_writer.hpp"

namespace salvo {
namespace {

constexpr std::array pool_totals{
    &PoolCounts::acquired, &PoolCounts::released, &PoolCounts::created,  &PoolCounts::destroyed,
    &PoolCounts::dropped,  &PoolCounts::starved,  &PoolCounts::recycled, &PoolCounts::busy_ms};

}  // namespace

PoolCounts PoolCounts::since(const PoolCounts& earlier) const {
  PoolCounts change = *this;
  for (const auto total : pool_totals) {
    if (!std::isnan(earlier.*total)) change.*total -= earlier.*total;
  }
  return change;
}

bool PoolCounts::follows(const PoolCounts& earlier) const {
  return std::none_of(pool_totals.begin(), pool_totals.end(),
                      [&](auto total) { return this->*total < earlier.*total; });
}

namespace {

constexpr std::size_t longest_name_bytes = 60;
/// To the nanosecond.
constexpr int ms_decimals = 6;

struct PoolColumn {
  const char* name;
  double PoolCounts::*count;
  int decimals = 0;
};

constexpr auto recorded_pool_columns = std::to_array<PoolColumn>({
    {"pool_ms", &PoolCounts::busy_ms, ms_decimals},
    {"live", &PoolCounts::live},
    {"active", &PoolCounts::active},
    {"reserved", &PoolCounts::reserved},
    {"peak_active", &PoolCounts::peak_active},
    {"acquired", &PoolCounts::acquired},
    {"released", &PoolCounts::released},
    {"created", &PoolCounts::created},
    {"destroyed", &PoolCounts::destroyed},
    {"dropped", &PoolCounts::dropped},
    {"starved", &PoolCounts::starved},
    {"recycled", &PoolCounts::recycled},
});

[[noreturn]] void refuse_name(std::string_view sort, std::string_view name,
                              const std::string& problem) {
  throw std::invalid_argument("salvo::FrameRecorder: the " + std::string(sort) + " \"" +
                              std::string(name) + "\" " + problem);
}

/// Keeps apart the headings that a reader would take for the same.
class HeadingsInUse {
 public:
  void add(std::string_view sort, const std::string& name, const std::string& heading) {
    const auto has_byte = [&](unsigned char low, unsigned char high) {
      return std::any_of(name.begin(), name.end(),
                         [=](unsigned char byte) { return byte >= low && byte <= high; });
    };
    if (name.find_first_not_of(' ') == std::string::npos || name.size() > longest_name_bytes ||
        has_byte(0, ' ' - 1)) {
      refuse_name(sort, name,
                  "needs a name of 1 to " + std::to_string(longest_name_bytes) +
                      " bytes, with no tab, line break or other control character");
    }
    const auto [other, is_new] =
        headings_.emplace(has_byte(128, 255) ? heading : heading_key(heading), heading);
    if (!is_new)
      refuse_name(sort, name, "would be read as the column " + other->second + ". Rename it");
  }

 private:
  std::map<std::string, std::string> headings_;  ///< By key.
};

std::vector<RowWriter::Column> columns_for(const FrameRecorderDef& def) {
  if (def.phases.size() + def.counters.size() > max_own_columns) {
    throw std::invalid_argument("salvo::FrameRecorder: there may be at most " +
                                std::to_string(max_own_columns) + " phases and counters");
  }
  HeadingsInUse headings;
  for (const char* name : {"frame", "time_s", "frame_ms"}) headings.add("column", name, name);
  std::vector<RowWriter::Column> pool;
  for (const PoolColumn& column : recorded_pool_columns) {
    if (!def.pool_columns) break;
    headings.add("column", column.name, column.name);
    pool.push_back({column.name, column.decimals});
  }

  std::vector<RowWriter::Column> columns{{"frame_ms", ms_decimals}};
  for (const std::string& name : def.phases) {
    columns.push_back({name.ends_with("_ms") ? name : name + "_ms", ms_decimals});
    headings.add("phase", name, columns.back().name);
  }
  for (const std::string& name : def.counters) {
    if (name.ends_with("_ms")) refuse_name("counter", name, "would be read as a phase. Rename it");
    columns.push_back({name});
    headings.add("counter", name, name);
  }
  columns.insert(columns.end(), pool.begin(), pool.end());
  return columns;
}

std::size_t declared_index(std::string_view sort, const std::vector<std::string>& names,
                           std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string problem = "is not among the " + std::string(sort) + "s in its FrameRecorderDef";
  for (const std::string& other : names) problem += (&other == names.data() ? ": " : ", ") + other;
  refuse_name(sort, name, problem);
}

double ms_between(std::chrono::steady_clock::time_point start,
                  std::chrono::steady_clock::time_point end) {
  return std::chrono::duration<double, std::milli>(end - start).count();
}

bool is_a_duration(double duration_ms) {
  return std::isfinite(duration_ms) && duration_ms >= 0;
}

}  // namespace

FrameRecorder::FrameRecorder(const FrameRecorderDef& def)
    : def_(def),
      path_(def.path),
      phases_(def.phases.size()),
      counts_(def.counters.size()),
      writer_(std::make_unique<RowWriter>(
          columns_for(def),
          [this](std::string_view header) {
            const auto file = std::make_shared<RecordingFile>(path_, def_.replace, header);
            path_ = file->path();
            file->describe(def_.metadata);
            return [file](std::string_view lines) { file->append(lines); };
          },
          def.writing)) {
  row_.reserve(1 + phases_.size() + counts_.size() + recorded_pool_columns.size());
  writer_->wait_until_open();
  frame_start_ = Moment::clock::now();
}

FrameRecorder::Timer FrameRecorder::time(std::string_view phase) {
  const std::size_t index = declared_index("phase", def_.phases, phase);
  if (phases_[index].timers++ == 0) phases_[index].since = Moment::clock::now();
  return {*this, index};
}

void FrameRecorder::leave(std::size_t phase) {
  Phase& left = phases_[phase];
  if (--left.timers == 0) left.total_ms += ms_between(left.since, Moment::clock::now());
}

void FrameRecorder::add_ms(std::string_view phase, double duration_ms) {
  Phase& added = phases_[declared_index("phase", def_.phases, phase)];
  if (is_a_duration(duration_ms)) added.total_ms += duration_ms;
}

void FrameRecorder::set_count(std::string_view counter, double value) {
  counts_[declared_index("counter", def_.counters, counter)] = value;
}

void FrameRecorder::add_count(std::string_view counter, double amount) {
  counts_[declared_index("counter", def_.counters, counter)] += amount;
}

void FrameRecorder::record_pool(const PoolCounts& counts) {
  if (!def_.pool_columns) {
    throw std::invalid_argument(
        "salvo::FrameRecorder: record_pool needs pool_columns in its FrameRecorderDef");
  }
  if (!pool_ || !counts.follows(*pool_)) pool_at_frame_start_ = counts;
  pool_ = counts;
  pool_noted_ = true;
}

void FrameRecorder::begin_frame() {
  const Moment now = Moment::clock::now();
  time_s_ += ms_between(std::exchange(frame_start_, now), now) / 1000;
  for (Phase& phase : phases_) phase.since = now;
}

void FrameRecorder::end_frame() {
  const Moment now = Moment::clock::now();
  write_frame(now, ms_between(frame_start_, now));
}

void FrameRecorder::end_frame(double frame_ms) {
  write_frame(Moment::clock::now(), is_a_duration(frame_ms) ? frame_ms : PoolCounts::unknown);
}

void FrameRecorder::write_frame(Moment now, double frame_ms) {
  row_.assign({frame_ms});
  for (Phase& phase : phases_) {
    if (phase.timers > 0) phase.total_ms += ms_between(std::exchange(phase.since, now), now);
    row_.push_back(std::exchange(phase.total_ms, 0));
  }
  for (double& count : counts_) row_.push_back(std::exchange(count, 0));
  if (def_.pool_columns) {
    PoolCounts pool;
    if (std::exchange(pool_noted_, false))
      pool = pool_->since(std::exchange(pool_at_frame_start_, *pool_));
    for (const PoolColumn& column : recorded_pool_columns) row_.push_back(pool.*column.count);
  }
  writer_->add(time_s_, row_);
  if (is_a_duration(frame_ms)) time_s_ += frame_ms / 1000;
  frame_start_ = now;
}

bool FrameRecorder::finish() {
  writer_->finish();
  return error().empty();
}

RecordingProgress FrameRecorder::progress() const {
  return writer_->progress();
}

FrameRecorder::~FrameRecorder() = default;

}  // namespace salvo
