#include "lab/frames/recorder.hpp"

#include <array>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "platform/paths.hpp"
#include "platform/scheduling.hpp"
#include "support/output_kinds.hpp"
#include "timing/recording_file.hpp"

namespace salvo {
namespace {

/// All but `frame` and `time_s`, which the writer supplies.
constexpr auto measured_columns = std::span(frame_columns).subspan<2>();

std::vector<RowWriter::Column> columns_of_the_game() {
  std::vector<RowWriter::Column> columns;
  for (const FrameColumn& column : measured_columns)
    columns.push_back({std::string(column.name), column.decimals});
  return columns;
}

}  // namespace

Recorder::Recorder(Open open, Writing writing)
    : RowWriter(columns_of_the_game(), std::move(open),
                platform::has_threads() ? writing : Writing::without_thread) {}

void Recorder::add(const FrameRow& row) {
  std::array<double, measured_columns.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = row.*measured_columns[i].field;
  RowWriter::add(row.time_s, values);
}

Recorder::Open recording_file(std::filesystem::path path, IfExists if_exists,
                              std::string metadata_json,
                              std::function<void(const std::filesystem::path&)> renamed) {
  return [path = std::move(path), if_exists, metadata = std::move(metadata_json),
          renamed = std::move(renamed)](std::string_view header) {
    const Output output(path, output_kinds::recording, if_exists);
    const auto file = std::make_shared<OutputFile>(output.write(header));
    if (file->path() != output.path() && renamed) renamed(file->path());
    // There is no "beside" for a pipe or a device.
    if (!platform::is_stream(path)) {
      std::ignore = Output(metadata_path(file->path()), output_kinds::recording_metadata, if_exists)
                        .write(metadata);
    }
    return [file](std::string_view lines) { lines.empty() ? file->sync() : file->append(lines); };
  };
}

}  // namespace salvo
