#pragma once

#include <string>
#include <string_view>

#include "support/errors.hpp"

namespace salvo {

/// The file is one that a tool writes beside its log, so a pattern of file names easily catches it.
class CompanionFile : public InputError {
 public:
  using InputError::InputError;
};

/// For a text with no header that we can use. Throws CompanionFile or InputError, naming the
/// format, if it is a known one.
void refuse_other_format(std::string_view text, const std::string& file);

}  // namespace salvo
