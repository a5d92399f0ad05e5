#pragma once

#include <span>
#include <string>

#include "game/profile/profile.hpp"
#include "game/render/stills.hpp"
#include "game/ui/gallery_card.hpp"
#include "game/ui/requests.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {

/// In the present window. It divides the number of levels in a world.
int card_columns();

/// The levels of a world come together, and share a backdrop. Precondition: there is a level.
std::span<const ShippedScene> first_world_of(std::span<const ShippedScene> levels);
const char* name_of_world(const Scene& level);

struct WorldRecord {
  int won = 0;
  int stars = 0;
};
WorldRecord record_of(std::span<const ShippedScene> levels, const Profile& profile);

/// A card for each level, with its picture and stars. `focus` is the keyboard's place among them;
/// one past the last is the playground.
void draw_level_picker(std::span<const ShippedScene> levels, const Profile& profile,
                       std::size_t focus, bool scrolls_to_focus, Requests& requests);

/// Likewise for the other scenes, shelf by shelf.
void draw_gallery(std::span<const GalleryCard> cards, std::size_t focus, bool scrolls_to_focus,
                  Stills& stills, Requests& requests);

}  // namespace salvo
