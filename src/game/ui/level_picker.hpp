#pragma once

#include <span>
#include <string>

#include "game/profile/profile.hpp"
#include "game/render/stills.hpp"
#include "game/ui/gallery_card.hpp"
#include "game/ui/requests.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {

inline constexpr int level_picker_columns = 6;
inline constexpr int gallery_columns = 5;

/// A card for each level, with its picture and stars. `focus` is the keyboard's place among them;
/// one past the last is the playground.
void draw_level_picker(std::span<const ShippedScene> levels, const Profile& profile,
                       std::size_t focus, bool scrolls_to_focus, Requests& requests);

/// Likewise for the other scenes, shelf by shelf.
void draw_gallery(std::span<const GalleryCard> cards, std::size_t focus, bool scrolls_to_focus,
                  Stills& stills, Requests& requests);

}  // namespace salvo
