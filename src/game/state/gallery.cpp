#include "game/state/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "game/editor/document.hpp"
#include "game/editor/stamps.hpp"
#include "game/profile/user_files.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/random.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

/// So that the gallery opens at once. Ctrl+O reaches the rest.
constexpr std::size_t most_own_cards = 40;
constexpr std::uintmax_t largest_pictured_bytes = 300'000;

std::vector<fs::path> own_scene_files(const Profile& profile) {
  std::error_code error;
  std::vector<fs::path> candidates(profile.recent_files().begin(), profile.recent_files().end());
  for (const UserFile& file : list_user_files(user_data_folder())) {
    if (file.kind == UserFileKind::scene && !file.is_deleted) candidates.push_back(file.path);
  }

  std::set<std::pair<fs::file_time_type, fs::path>, std::greater<>> newest_first;
  for (const fs::path& path : candidates) {
    if (fs::is_regular_file(path, error))
      newest_first.emplace(fs::last_write_time(path, error), fs::weakly_canonical(path, error));
  }
  std::vector<fs::path> files;
  for (const auto& [time, path] : newest_first) {
    if (files.size() < most_own_cards) files.push_back(path);
  }
  return files;
}

/// Nothing if the file is no scene. It is still in Your files, where a click tells why.
std::optional<GalleryCard> own_card(const fs::path& file, const std::vector<ShippedScene>& shipped,
                                    const Profile& profile) {
  GalleryCard card{GalleryCard::Shelf::yours, {}, file};
  try {
    if (std::error_code ignored; fs::file_size(file, ignored) <= largest_pictured_bytes) {
      card.scene = read_scene(file);
    } else {
      card.scene.about = "This scene is too large to picture at a glance.";
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  // Unless the player has named the scene, its file's name is the one that they chose.
  const auto has_same_name = [&](const ShippedScene& other) {
    return other.scene.name == card.scene.name;
  };
  if (card.scene.name.empty() || card.scene.name == untitled_name ||
      card.scene.name == file.stem() || std::ranges::any_of(shipped, has_same_name))
    card.scene.name = name_of_file(file);
  if (!card.scene.level) return card;
  card.best = profile.best(own_level_id(card.scene));
  // Its maker may have set other star scores since.
  if (const LevelDef& level = *card.scene.level; card.best.stars > 0 && level.goals.empty()) {
    card.best.stars = 1;
    for (std::size_t i = 0; i < LevelDef::goal_count; ++i)
      card.best.stars += level.goal(i).is_met_by_score(card.best.score) ? 1 : 0;
  }
  return card;
}

}  // namespace

std::vector<GalleryCard> gallery_cards(const std::vector<ShippedScene>& shipped,
                                       const Profile& profile) {
  std::vector<GalleryCard> cards;
  for (const fs::path& file : own_scene_files(profile)) {
    if (auto card = own_card(file, shipped, profile)) cards.push_back(std::move(*card));
  }
  for (const auto& [id, scene] : shipped) {
    const bool is_benchmark = id == "rain" || id == "siege" || id == "pit";
    const auto shelf = is_benchmark ? GalleryCard::Shelf::benchmarks : GalleryCard::Shelf::shipped;
    cards.push_back({.shelf = shelf, .scene = scene, .id = id});
  }
  std::ranges::stable_sort(cards, {}, &GalleryCard::shelf);
  return cards;
}

std::string own_level_id(Scene level) {
  level.name.clear();
  level.level->star_scores = {};
  std::uint64_t hash = 0;
  for (const unsigned char byte : to_toml(with_grids_expanded(std::move(level))))
    hash = mix(hash + byte);
  return fmt::format("own-{:016x}", hash);
}

}  // namespace salvo
