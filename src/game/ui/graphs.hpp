#pragma once

#include <salvo/pool/body_pool.hpp>

#include "game/ui/frame_history.hpp"

namespace salvo {

/// Each fills the width of the current ImGui window.
void occupancy_graph(const FrameHistory& history);
void frame_graph(const FrameHistory& history);

}  // namespace salvo
