#pragma once

#include <functional>
#include <string_view>

#include "cli/options.hpp"
#include "render/screenshot.hpp"
#include "session/session.hpp"
#include "support/files.hpp"

namespace salvo {

/// A message for the user, on standard error.
void tell(std::string_view message) noexcept;
/// A result, on standard output. Throws IoError.
void print(std::string_view text);

inline IfExists if_exists(const OutputOptions& outputs) {
  return outputs.force ? IfExists::replace : IfExists::refuse;
}

struct OutputPath {
  std::filesystem::path path;  ///< Passed over if empty.
  IfExists if_exists;
};
/// Throws if any output could not be written, or would replace an input or another output.
void check_paths(const std::vector<std::string>& inputs, const std::vector<OutputPath>& outputs);
/// check_paths() for the files of a run, before it starts.
void check_outputs(const OutputOptions& outputs, const std::string& input);

/// After a run: writes its files and prints its summary. One failure does not cost the user the
/// others. False if there was one, which has been reported.
bool write_outputs(const OutputOptions& outputs, const Session& session,
                   const std::function<Image()>& last_frame);

}  // namespace salvo
