#include "platform/encoding.hpp"

#include "platform/emscripten/imports.hpp"

namespace salvo::platform {

std::string to_utf8(std::string bytes, const std::string& encoding) {
  // To a browser, the name UTF-16 means the little-endian kind.
  const char* name = bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : encoding.c_str();
  std::size_t length = 0;
  const ReturnedText text(salvo_decode(bytes.data(), bytes.size(), name, &length));
  if (!text) return bytes;
  return {text.get(), length};
}

}  // namespace salvo::platform
