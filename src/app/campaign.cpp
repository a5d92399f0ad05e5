#include "app/campaign.hpp"

#include "scene/scene_catalogue.hpp"
#include "scene/scene_reader.hpp"

namespace salvo {

void Campaign::load() {
  if (!levels_.empty()) return;
  std::vector<CampaignLevel> levels;
  for (const auto& path : shipped_levels())
    levels.push_back({path.stem().string(), read_scene(path)});
  levels_ = std::move(levels);
}

void Campaign::note_scene(const Scene& scene) {
  current_.reset();
  if (!scene.level) return;
  load();
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (levels_[i].scene.source == scene.source) current_ = i;
  }
}

std::size_t Campaign::first_unwon(const Profile& profile) const {
  std::size_t index = 0;
  while (index + 1 < levels_.size() && profile.best(levels_[index].id).stars > 0) ++index;
  return index;
}

bool Campaign::counts(const Simulation& simulation) const {
  return current_ && (!simulation.pool_is_fixed() ||
                      simulation.settings() == default_settings(levels_[*current_].scene));
}

}  // namespace salvo
