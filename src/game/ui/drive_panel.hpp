#pragma once

#include <string_view>

#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

bool uses_keys(const Scene& scene, KeyPair keys);

float key_pair_width();
/// Two buttons that are held as the keys would be. `held` is the direction that is lit. With
/// `reminds`, one that is held says so again whenever that is none, as after a restart.
void draw_key_pair(KeyPair keys, int held, bool reminds, std::string_view tip, Ui& ui);

/// Zero if the scene has no machine on keys.
float drive_bar_width(const Scene& scene);
void draw_drive_bar(const Simulation& simulation, const Area& area, Ui& ui);

}  // namespace salvo
