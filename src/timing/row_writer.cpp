#include "timing/row_writer.hpp"

#include <array>
#include <cassert>
#include <charconv>
#include <cmath>
#include <exception>
#include <utility>

#include "timing/column_names.hpp"

namespace salvo {
namespace {

constexpr std::chrono::milliseconds write_interval{100};
constexpr std::size_t bytes_per_write = 1U << 16U;
/// Room for any double in full.
constexpr std::size_t longest_csv_number = 340;

/// The decimal mark is a point in every locale.
void append_csv_row(std::span<const RowWriter::Column> columns, const double* values,
                    std::string& text) {
  std::array<char, longest_csv_number> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  for (const RowWriter::Column& column : columns) {
    if (const double value = *values++; std::isfinite(value)) {
      const auto written =
          column.decimals && value != 0
              ? std::to_chars(first, last, value, std::chars_format::fixed, *column.decimals)
              : std::to_chars(first, last, value, std::chars_format::fixed);
      text.append(first, static_cast<std::size_t>(written.ptr - first));
    }
    text.push_back(',');
  }
  text.back() = '\n';
}

}  // namespace

RowWriter::RowWriter(const std::vector<Column>& columns, Open open, Writing writing)
    : columns_{{"frame", 0}, {"time_s", 9}}, writing_(writing), open_(std::move(open)) {
  columns_.insert(columns_.end(), columns.begin(), columns.end());
  waiting_.reserve(max_waiting_rows * columns_.size());
  batch_.reserve(max_waiting_rows * columns_.size());
  text_.reserve(bytes_per_write + (longest_csv_number + 1) * columns_.size());
  if (writing == Writing::without_thread) {
    Lock lock(mutex_);
    open_file(lock);
  } else {
    thread_ = std::thread([this] { write_until_done(); });
  }
}

RowWriter::~RowWriter() {
  finish();
}

void RowWriter::add(double time_s, std::span<const double> values) {
  assert(values.size() + 2 == columns_.size());
  Lock lock(mutex_);
  if (writing_ == Writing::wait_when_full)
    changed_.wait(lock, [this] { return waiting_rows() < max_waiting_rows || progress_.done; });
  if (stopping_ || progress_.done) return;
  const std::uint64_t frame = progress_.rows + progress_.rows_lost;
  if (frame == 0) start_s_ = time_s;
  if (waiting_rows() == max_waiting_rows) {
    ++progress_.rows_lost;
    return;
  }
  waiting_.insert(waiting_.end(), {static_cast<double>(frame), time_s - start_s_});
  waiting_.insert(waiting_.end(), values.begin(), values.end());
  ++progress_.rows;

  const bool half_full = waiting_rows() == max_waiting_rows / 2;
  if (writing_ != Writing::without_thread) {
    if (half_full) changed_.notify_all();
  } else if (half_full || std::chrono::steady_clock::now() >= next_write_) {
    write_waiting_rows(lock);
  }
}

void RowWriter::wait_until_open() {
  Lock lock(mutex_);
  changed_.wait(lock, [this] { return opened_; });
}

void RowWriter::stop() {
  Lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
  if (writing_ == Writing::without_thread && !progress_.done) write_waiting_rows(lock);
}

void RowWriter::finish() {
  stop();
  if (thread_.joinable()) thread_.join();
}

RecordingProgress RowWriter::progress() const {
  const Lock lock(mutex_);
  return progress_;
}

template <class Work>
void RowWriter::attempt(Lock& lock, const Work& work) {
  lock.unlock();
  try {
    work();
    lock.lock();
  } catch (const std::exception& failure) {
    append_ = {};
    lock.lock();
    progress_.error = failure.what();
    progress_.done = true;
  }
  next_write_ = std::chrono::steady_clock::now() + write_interval;
  changed_.notify_all();
}

void RowWriter::open_file(Lock& lock) {
  attempt(lock, [this] {
    std::string header;
    for (const Column& column : columns_) header.append(as_csv_text(column.name)).push_back(',');
    header.back() = '\n';
    append_ = std::exchange(open_, {})(header);
  });
  opened_ = true;
}

void RowWriter::write_waiting_rows(Lock& lock) {
  batch_.swap(waiting_);
  changed_.notify_all();
  const bool last = stopping_;
  attempt(lock, [&] {
    for (std::size_t at = 0; at < batch_.size(); at += columns_.size()) {
      append_csv_row(columns_, &batch_[at], text_);
      if (text_.size() < bytes_per_write && at + columns_.size() < batch_.size()) continue;
      append_(text_);
      text_.clear();
    }
    batch_.clear();
    if (!last) return;
    append_({});
    append_ = {};  // Closes the file.
  });
  progress_.done = progress_.done || last;
}

void RowWriter::write_until_done() {
  Lock lock(mutex_);
  open_file(lock);
  while (!progress_.done) {
    changed_.wait_until(lock, next_write_,
                        [this] { return stopping_ || waiting_rows() >= max_waiting_rows / 2; });
    write_waiting_rows(lock);
  }
}

}  // namespace salvo
