#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <salvo/timing/frame_recorder.hpp>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace salvo {

/// Writes rows of numbers as CSV, under the columns `frame`, `time_s` and the given ones.
///
/// Rows go out as whole lines ten times a second, so a killed process leaves a readable file that
/// lacks only its last moments. Only the constructor allocates: two buffers of `max_waiting_rows`.
class RowWriter {
 public:
  /// Over two minutes of a stalled disk at 60 Hz.
  static constexpr std::size_t max_waiting_rows = 8192;

  struct Column {
    std::string name;
    std::optional<int> decimals = {};  ///< At most 9. With none, as many as the number needs.
  };
  /// Its last call has no lines, and is the time to make sure that the others are on the disk.
  using Append = std::function<void(std::string_view lines)>;
  /// Begins the file. It and its result run on the writing thread, and report failure by throwing.
  using Open = std::function<Append(std::string_view header)>;

  RowWriter(const std::vector<Column>& columns, Open open, Writing writing);
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;
  ~RowWriter();

  /// `time_s` is written as the time since the first row's. A value that is not finite leaves its
  /// cell empty. Precondition: there is a value for each of the given columns.
  void add(double time_s, std::span<const double> values);
  /// Waits until `open` has returned or failed.
  void wait_until_open();
  /// Asks for the remaining rows to be written, without waiting for the thread.
  void stop();
  /// Waits until they have been.
  void finish();
  [[nodiscard]] RecordingProgress progress() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  [[nodiscard]] std::size_t waiting_rows() const { return waiting_.size() / columns_.size(); }
  /// Each takes the lock held, and lets go of it during I/O.
  template <class Work>
  void attempt(Lock& lock, const Work& work);
  void open_file(Lock& lock);
  void write_waiting_rows(Lock& lock);
  void write_until_done();

  std::vector<Column> columns_;
  Writing writing_;
  double start_s_ = 0;

  // The writing thread's own.
  Open open_;
  Append append_;
  std::vector<double> batch_;
  std::string text_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<double> waiting_;  ///< Row after row.
  std::chrono::steady_clock::time_point next_write_;
  RecordingProgress progress_;
  bool opened_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace salvo
