#pragma once

#include <future>
#include <memory>
#include <vector>

#include "game/ui/game_status.hpp"
#include "lab/frames/recorder.hpp"

namespace salvo {

/// The Record button's side of recording: start, stop and report, none of which waits for the disk.
class Recording {
 public:
  void start(const std::filesystem::path& path, IfExists if_exists, std::string metadata_json);
  void stop();
  /// Call for every frame, recording or not.
  void add(const FrameRow& row);
  /// Stops, and waits for every file to be complete.
  void finish();

  [[nodiscard]] const RecordingStatus& status() const { return status_; }
  /// Whether the latest file has yet to get its last rows, or its final name.
  [[nodiscard]] bool is_writing() const { return writing_; }

 private:
  void refresh_status();

  /// The last is the current one; the others are still writing their final rows.
  std::vector<std::unique_ptr<Recorder>> recorders_;
  RecordingStatus status_;
  bool writing_ = false;
  /// Kept by the current recorder's thread, if the name that it was given turns out to be taken.
  std::shared_ptr<std::promise<std::string>> renaming_;
  std::future<std::string> new_name_;
};

}  // namespace salvo
