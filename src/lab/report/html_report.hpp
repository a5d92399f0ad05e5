#pragma once

#include "lab/report/analysis.hpp"

namespace salvo {

/// One page that needs no other file and runs no script.
std::string report_html(std::span<const Analysis> runs, const Progress& progress = {});

}  // namespace salvo
