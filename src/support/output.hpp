#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "support/files.hpp"

namespace salvo {

/// A sort of file that Salvo writes; output_kinds.hpp lists them.
struct OutputKind {
  std::string_view name;  ///< For messages.
  /// Whether a file that begins so is an earlier output of this kind, from any version. Null for a
  /// kind that cannot be made again, and so is never replaced unasked.
  bool (*is_earlier)(std::string_view beginning) = nullptr;
};

/// Whether the user has given --force.
enum class IfExists : std::uint8_t { refuse, replace };

/// A file that is to be written, and the one rule for what it may replace: unless forced, only an
/// empty file or an earlier output of its kind, which was there when the Output was made.
class Output {
 public:
  Output(const std::filesystem::path& path, OutputKind kind, IfExists if_exists = IfExists::refuse);

  /// False for an empty path, which stands for an output that nobody asked for.
  [[nodiscard]] bool wanted() const { return !path_.empty(); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Throws InputError if the name is taken by something that it may not replace.
  void check_name() const;

  /// Writes atomically, and gives the file, still open for more. If the name is by now taken, the
  /// file gets a numbered one beside it. Throws IoError.
  [[nodiscard]] OutputFile write(const TextSource& produce) const;
  [[nodiscard]] OutputFile write(std::string_view bytes) const;

 private:
  [[nodiscard]] bool may_replace() const;
  [[nodiscard]] std::filesystem::path claim_name(const std::filesystem::path& target) const;

  std::filesystem::path path_;
  OutputKind kind_;
  bool forced_;
  bool existed_;
};

/// For before a command's work, so that a long run does not find out at its end. Throws InputError
/// if an output would replace an input, another output or anything else that it may not; then makes
/// missing folders, and throws IoError if one could not be written.
void prepare_outputs(std::span<const Output> outputs,
                     std::span<const std::filesystem::path> inputs = {});

}  // namespace salvo
