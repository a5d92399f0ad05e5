#include "support/errors.hpp"

#include <fmt/core.h>

#include <system_error>

namespace salvo {

IoError::IoError(std::string_view action, const std::filesystem::path& path, int error_number)
    : std::runtime_error(fmt::format("cannot {} {}: {}", action, path.string(),
                                     std::generic_category().message(error_number))),
      error_number_(error_number) {}

}  // namespace salvo
