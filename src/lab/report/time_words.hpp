#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace salvo {

/// To follow "took": "about as long" within a tenth, or such as "25% longer (4.00 ms, then 5.00)".
std::string compare_times(double before_ms, double after_ms);

/// Such as "+25.0%".
std::string percent_change(double value, double baseline);

}  // namespace salvo
