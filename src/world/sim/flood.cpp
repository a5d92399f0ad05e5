#include "world/sim/flood.hpp"

#include <algorithm>

#include "world/scene/shipped.hpp"

namespace salvo {

void Flood::step() {
  constexpr int steps_between_layers = 15;
  constexpr float layers_in_a_rise = 4;
  if (!is_rising() || ++steps_ % steps_between_layers != 0) return;
  level_m_ = std::min(level_m_ + def_.rise_m / layers_in_a_rise, goal_m_);

  b2AABB area = def_.flood;
  area.upperBound.y = std::min(level_m_, area.upperBound.y);
  if (const auto water = kinds_.called(substance::water, std::nullopt, shots_))
    shots_.fill(*water, area);
}

}  // namespace salvo
