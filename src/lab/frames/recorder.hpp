#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "lab/frames/frame_row.hpp"
#include "support/output.hpp"
#include "timing/row_writer.hpp"

namespace salvo {

/// The library's RowWriter, with the game's columns. Where there are no threads, it uses none.
class Recorder : public RowWriter {
 public:
  Recorder(Open open, Writing writing);

  /// The row's `frame` and `time_s` are written to count from the first row added.
  void add(const FrameRow& row);
};

/// Opens `path` for a Recorder, as an Output, and writes `metadata_json` beside it. If the name is
/// taken, `renamed` is called on the writing thread with the one used instead.
Recorder::Open recording_file(std::filesystem::path path, IfExists if_exists,
                              std::string metadata_json,
                              std::function<void(const std::filesystem::path&)> renamed = {});

}  // namespace salvo
