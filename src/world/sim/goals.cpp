#include "world/sim/goals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace salvo {

Tally::Tally(const Scene& scene, const std::vector<WeaponDef>& weapons, std::span<const Prop> props)
    : scene_(scene), weapons_(weapons), bodies_(scene.materials.names().size()) {
  for (const Prop& prop : props) {
    ++bodies_[prop.def->material].left;
    targets_ += prop.material->is_target ? 1 : 0;
  }
  targets_left_ = targets_;
}

void Tally::take(const Events& events) {
  const bool is_undecided = targets_left_ > 0;
  for (const Event& event : events) {
    if (event.type == Event::Type::broke) note_broken(event, is_undecided);
    if (event.type == Event::Type::hurt) ++hits_;
    if (event.type != Event::Type::fired) continue;
    ++rounds_;
    has_fired_.at(event.weapon) = true;
    targets_since_round_ = 0;
  }
  if (rounds_ > 0 && targets_left_ > 0) ++ticks_;
}

void Tally::note_broken(const Event& event, bool is_undecided) {
  Bodies& bodies = bodies_[event.material];
  bodies.left -= std::min(bodies.left, 1U);  // A clod of earth was not there at the start.
  bodies.broken_before_win += is_undecided ? 1 : 0;
  ++broken_;
  if (!scene_.materials[event.material].is_target) return;
  --targets_left_;
  targets_burnt_ += event.is_burnt ? 1 : 0;
  most_targets_at_once_ = std::max(most_targets_at_once_, ++targets_since_round_);
}

bool Tally::meets(const GoalDef& goal, std::uint32_t score) const {
  switch (goal.kind) {
    case GoalKind::score: return goal.is_met_by_score(score);
    case GoalKind::shots: return rounds_ <= goal.count;
    case GoalKind::seconds: return ticks_ <= std::int64_t{goal.count} * ticks_per_second;
    case GoalKind::breaks: return broken_ >= goal.count;
    case GoalKind::at_once: return most_targets_at_once_ >= goal.count;
    case GoalKind::burn: return targets_burnt_ >= goal.count;
    case GoalKind::spare: return bodies_[goal.material].broken_before_win == 0;
    case GoalKind::wreck: return bodies_[goal.material].left == 0;
    case GoalKind::without:
      return !has_fired_.at(static_cast<std::size_t>(
          std::ranges::find(weapons_, goal.weapon, &WeaponDef::name) - weapons_.begin()));
    case GoalKind::unhurt: return hits_ == 0;
  }
  return false;
}

std::optional<std::uint32_t> Tally::count_for(const GoalDef& goal) const {
  switch (goal.kind) {
    case GoalKind::shots: return rounds_;
    case GoalKind::seconds: return ticks_ / ticks_per_second;
    case GoalKind::breaks: return broken_;
    case GoalKind::at_once: return most_targets_at_once_;
    case GoalKind::burn: return targets_burnt_;
    default: return std::nullopt;
  }
}

bool Tally::is_a_limit(const GoalDef& goal) {
  using enum GoalKind;
  return goal.kind == shots || goal.kind == seconds || goal.kind == spare || goal.kind == without ||
         goal.kind == unhurt;
}

std::string in_words(const GoalDef& goal, const Scene& scene) {
  const std::string count = with_commas(goal.count);
  const MaterialDef& material = scene.materials[goal.material];
  // Barrels and sentries are counted, and the rest is stuff.
  const bool is_a_thing = material.blast || material.is_target;
  switch (goal.kind) {
    case GoalKind::score: return "Score " + count;
    case GoalKind::shots: return goal.count == 1 ? "One shot" : count + " shots at most";
    case GoalKind::seconds: return "Within " + counted(goal.count, "second");
    case GoalKind::breaks: return "Break " + counted(goal.count, "thing");
    case GoalKind::at_once:
      return goal.count == 1 ? "A sentry with one shot" : count + " sentries with one shot";
    case GoalKind::burn: return goal.count == 1 ? "Burn a sentry" : "Burn " + count + " sentries";
    case GoalKind::spare: return "Break no " + material.name;
    case GoalKind::wreck:
      return fmt::format("Break {} {}", is_a_thing ? "every" : "all the", material.name);
    case GoalKind::without:
      return "No " + lower_case(std::ranges::find(scene.cannon.value().weapons, goal.weapon,
                                                  &WeaponDef::name)
                                    ->title);
    case GoalKind::unhurt: return "Take no hit";
  }
  return {};
}

}  // namespace salvo
