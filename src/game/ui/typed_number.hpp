#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace salvo {

/// What a field accepts.
struct NumberRule {
  double low = -1e9;
  double high = 1e9;
  bool whole = false;
  bool clamps = false;    ///< A number out of range gives the nearest limit, and is not refused.
  bool confirms = false;  ///< In a field, Enter gives the value even if it is unchanged.
};

struct TypedNumber {
  std::optional<double> value;
  std::string refusal;  ///< If there is no value: a sentence with the cause and the remedy.
};

/// Reads a number as people type or paste it in any country: "-9,81", "12 000", "1.234,5", "2,5k",
/// "1e6". What could mean two numbers is refused, never guessed.
TypedNumber read_typed_number(std::string_view typed, const NumberRule& rule);

}  // namespace salvo
