#include "flight/coupling/shape_contacts.hpp"

#include <algorithm>

#include "flight/geometry/sorted.hpp"

namespace salvo {
namespace {

/// Calls `visit(part, is_shot)` for each shape that may come near a sweep and stop the shot.
template <class Visit>
void for_each_shape_near(const Sweep& sweep, ShotFilter filter, const ObstacleSet& obstacles,
                         const ObstacleSet* held_shots, const Visit& visit) {
  for (const ObstacleSet* among : {&obstacles, held_shots}) {
    if (among == nullptr) continue;
    if (among == held_shots) filter.pierced_categories = 0;  // Shots are not pierced.
    among->for_each_forecast_near(sweep, filter, [&](const ObstaclePart& part) {
      if (may_touch(sweep, *part.fixture->GetShape(), part.child, part.pose, part.travel_m) &&
          filter.is_stopped_by(*part.fixture))
        visit(part, among == held_shots);
      return true;
    });
  }
}

}  // namespace

void ShapeContacts::reserve(std::size_t contacts) {
  contacts_.reserve(contacts);
  moving_.reserve(contacts);
}

void ShapeContacts::clear() {
  contacts_.clear();
  moving_.clear();
}

std::span<const ShapeContact> ShapeContacts::screens_of(const GrainStep& step,
                                                        GrainIndex index) const {
  const auto own = run_with(contacts_, index, &ShapeContact::grain);
  const auto is_thin = [&](const ShapeContact& contact) {
    return is_thin_for(contact.part(), step.kind_of(index));
  };
  if (std::ranges::none_of(own, is_thin)) return {};
  return own;
}

void ShapeContacts::find_for(const GrainStep& step, GrainIndex index,
                             const ObstacleSet* held_shots) {
  const GrainKind& kind = step.kind_of(index);
  const ShotFilter filter = step.context.filter_of(step.set.grain(index).handle());
  const ObstacleSet& obstacles = step.context.obstacles;
  std::uint8_t& flags = step.set.flags[index];
  flags &= ~grain_flag::near_shape;
  const Sweep path = path_of(step.set.grain(index), kind, step.flight_of(index));

  // Whatever it meets may send it anywhere, as fast as it came and twice as fast as the shape.
  float shape_travel_m = -1;
  for_each_shape_near(path, filter, obstacles, held_shots, [&](const ObstaclePart& part, bool) {
    shape_travel_m = std::max(shape_travel_m, part.travel_m);
  });
  if (shape_travel_m < 0) return;
  const float reach_m = path.radius_m + b2Distance(path.from, path.to) + 2 * shape_travel_m;
  const std::size_t first = contacts_.size();
  for_each_shape_near({path.from, path.from, reach_m}, filter, obstacles, held_shots,
                      [&](const ObstaclePart& part, bool is_shot) {
                        contacts_.emplace_back(step, index, part, is_shot);
                      });
  flags |= grain_flag::near_shape;
  for (std::size_t i = first; i < contacts_.size(); ++i) {
    if (!contacts_[i].part().moves()) continue;
    contacts_[i].plan_run_off(step, std::span(contacts_).subspan(first));
    moving_.push_back(static_cast<std::uint32_t>(i));
    flags |= grain_flag::near_moving_shape;
  }
}

template <class Visit>
void ShapeContacts::for_each_grain(const Visit& visit) {
  for (auto first = contacts_.begin(); first != contacts_.end();) {
    auto end = first + 1;
    while (end != contacts_.end() && end->grain() == first->grain()) ++end;
    visit(std::span(first, end));
    first = end;
  }
}

[[gnu::flatten]] void ShapeContacts::follow(const GrainStep& step, const BodyCopies& bodies) {
  // Being held back by one shape can put a grain into another. Static shapes have the last word,
  // and only ever shorten its path, so it cannot be pushed through one.
  constexpr int most_rounds = 3;
  for_each_grain([&](std::span<ShapeContact> contacts) {
    if (contacts.size() == 1 && contacts[0].follow_if_clear(step, bodies)) return;
    bool was_moved = true;
    for (int round = 0; round < most_rounds && was_moved; ++round) {
      was_moved = false;
      for (const ShapeContact& contact : contacts) {
        if (contact.part().moves()) was_moved |= contact.hold_back(step, bodies);
      }
      for (const ShapeContact& contact : contacts) {
        if (!contact.part().moves()) was_moved |= contact.hold_back(step, bodies);
      }
    }
    for (ShapeContact& contact : contacts) contact.measure(step, bodies);
  });
}

void ShapeContacts::add_density(const GrainStep& step) {
  for_each_grain([&](std::span<ShapeContact> contacts) {
    if (!step.kind_of(contacts.front().grain()).is_liquid) return;
    for (ShapeContact& contact : contacts) contact.measure_wall(step);
    for (ShapeContact& contact : contacts) contact.add_density(step, contacts);
  });
}

[[gnu::flatten]] void ShapeContacts::solve_static(const GrainStep& step, std::vector<Hit>& hits) {
  for (ShapeContact& contact : contacts_) {
    if (contact.body() == BodyCopies::ground) contact.solve(step, nullptr, hits);
  }
}

void ShapeContacts::remember(const GrainStep& step) const {
  for (const ShapeContact& contact : contacts_) contact.remember(step);
}

}  // namespace salvo
