#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace salvo {

/// The user's flag or file is wrong; the message says where and what to do. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The system refused something reasonable, such as a write. Exit status 1.
class IoError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// Reads "cannot ACTION PATH: REASON", the reason being that of an errno value.
  IoError(std::string_view action, const std::filesystem::path& path, int error_number);

  [[nodiscard]] int error_number() const { return error_number_; }

 private:
  int error_number_ = 0;
};

}  // namespace salvo
