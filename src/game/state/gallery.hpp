#pragma once

#include <vector>

#include "game/profile/profile.hpp"
#include "game/ui/gallery_card.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {

/// The player's own scenes, newest first, and then the shipped ones, with the benchmarks last. The
/// player's are those in their folder of scenes, and those that they opened lately.
std::vector<GalleryCard> gallery_cards(const std::vector<ShippedScene>& shipped,
                                       const Profile& profile);

/// What the best score of one of the player's own levels is kept under. Any edit makes it another
/// level, except one of its name or its star scores.
std::string own_level_id(Scene level);

}  // namespace salvo
