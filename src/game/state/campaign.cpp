#include "game/state/campaign.hpp"

#include <algorithm>
#include <utility>

#include "game/state/gallery.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace {

/// No score that took a rewind replaces that of a three-star win.
bool is_outranked(const LevelState& level, BestResult best) {
  return level.was_rewound() && best.stars > LevelState::most_stars_after_rewind;
}

}  // namespace

void Campaign::load() {
  if (!levels_.empty()) return;
  const auto read_all = [](const std::vector<std::filesystem::path>& paths) {
    std::vector<ShippedScene> scenes;
    scenes.reserve(paths.size());
    for (const auto& path : paths) scenes.push_back({path.stem().string(), read_scene(path)});
    return scenes;
  };
  gallery_ = read_all(shipped_scenes());
  levels_ = read_all(shipped_levels());
}

void Campaign::set_current(const Scene& scene) {
  current_.reset();
  const std::string last_id = std::exchange(level_id_, {});
  if (!scene.level) return;
  load();
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (levels_[i].scene.source == scene.source) current_ = i;
  }
  level_id_ = current_ ? levels_[*current_].id : own_level_id(scene);
  if (level_id_ != last_id) is_try_open_ = has_failed_ = false;
}

std::size_t Campaign::first_unwon(const Profile& profile) const {
  std::size_t index = 0;
  while (index + 1 < levels_.size() && profile.best(levels_[index].id).stars > 0) ++index;
  return index;
}

void Campaign::record_progress(const Simulation& simulation, Profile& profile) {
  const LevelState* level = simulation.level();
  if (level == nullptr) return;
  if (level->outcome() == Outcome::lost || (is_try_open_ && simulation.ticks() == 1))
    has_failed_ = true;
  is_try_open_ = simulation.cannon().rounds_fired() > 0 && level->targets_left() > 0;
  if (level->targets_left() > 0) is_anothers_win_ = false;
  if (level->outcome() == Outcome::lost || !win_counts(simulation)) {
    previous_best_ = 0;
    return;
  }
  const std::string& id = level_id_;
  if (level->targets_left() > 0) {
    previous_best_ = is_outranked(*level, profile.best(id)) ? 0 : profile.best(id).score;
    return;
  }
  if (is_outranked(*level, profile.best(id))) return;
  // The win is kept from the tick of the last target, so no way of leaving the level can lose it.
  const std::uint32_t score = level->assured_score(simulation.cannon());
  const BestResult result{score, level->stars_for(score)};
  const Events& events = simulation.events();
  const bool just_won = std::any_of(events.begin(), events.end(), [](const Event& event) {
    return event.type == Event::Type::won;
  });
  if (just_won || result.stars > profile.best(id).stars) {
    profile.record_win(id, result);
  } else {
    profile.raise_best(id, result);
  }
}

bool Campaign::win_counts(const Simulation& simulation) const {
  return !is_anothers_win_ && (!simulation.pool_is_fixed() ||
                               simulation.settings() == default_settings(simulation.scene()));
}

}  // namespace salvo
