#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

namespace salvo {

/// Keeps keys in the order written. This header is slow to compile, so few should include it.
using Json = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8, as in a file's name, are replaced.
inline std::string to_json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Throws if the text is not JSON, or is nested so deep that handling it could overflow the stack.
inline Json parse_shallow_json(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    return depth < 8 ? true : throw std::out_of_range("nested too deep");
  });
}

/// To six decimals: for milliseconds, that is the clock's resolution.
inline double rounded(double value) {
  return std::round(value * 1e6) / 1e6;
}

}  // namespace salvo
