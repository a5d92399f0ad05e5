#pragma once

#include <functional>
#include <string_view>

#include "cli/options.hpp"
#include "game/render/screenshot.hpp"
#include "lab/session/session.hpp"
#include "support/output.hpp"

namespace salvo {

/// A message for the user, on standard error.
void tell(std::string_view message) noexcept;
/// A result, on standard output. Throws IoError.
void print(std::string_view text);

inline IfExists if_exists(bool force) {
  return force ? IfExists::replace : IfExists::refuse;
}

/// Says so if the data meant for one name is under another.
void tell_if_renamed(const std::filesystem::path& asked, const std::filesystem::path& written);
/// Writes an output, if it is wanted. False if that failed, which has been reported.
bool deliver(const Output& output, const TextSource& produce);

/// The files of one run, and its summary.
class RunOutputs {
 public:
  /// Made before the run, it checks every path. `input` is the scene or replay.
  RunOutputs(const OutputOptions& options, const std::string& input);

  [[nodiscard]] const OutputOptions& options() const { return options_; }
  /// Adds a screenshot that the user did not ask for.
  void set_screenshot(const std::filesystem::path& path);
  /// After the run: writes the files and prints the summary. One failure does not cost the user the
  /// others. False if there was one, which has been reported.
  bool write(const Session& session, const std::function<Image()>& last_frame) const;

 private:
  OutputOptions options_;
  Output replay_;
  Output link_;
  Output state_;
  Output bodies_;
  Output screenshot_;
};

}  // namespace salvo
