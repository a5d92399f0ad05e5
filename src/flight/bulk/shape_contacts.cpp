#include "flight/bulk/shape_contacts.hpp"

#include <algorithm>

namespace salvo {
namespace {

/// Calls `visit(part, is_shot)` for each shape that may come near a sweep and stop the shot.
template <class Visit>
void for_each_shape_near(const Sweep& sweep, ShotFilter filter, const Obstacles& obstacles,
                         const Obstacles* held_shots, const Visit& visit) {
  for (const Obstacles* among : {&obstacles, held_shots}) {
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

void ShapeContacts::find(const GrainStep& step, GrainIndex first, GrainIndex end,
                         const Obstacles* held_shots) {
  contacts_.clear();
  moving_.clear();
  for (GrainIndex grain = first; grain < end; ++grain) {
    if (step.set.has(grain, grain_flag::near_shape) || held_shots != nullptr)
      find_for(step, grain, held_shots);
  }
}

void ShapeContacts::find_for(const GrainStep& step, GrainIndex index, const Obstacles* held_shots) {
  const GrainKind& kind = step.kind_of(index);
  const ShotFilter filter = step.context.filter_of(step.set.grain(index).handle());
  const Obstacles& obstacles = step.context.obstacles;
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

void ShapeContacts::add_packing(const GrainStep& step) {
  for_each_grain([&](std::span<ShapeContact> contacts) {
    if (!step.kind_of(contacts.front().grain()).is_liquid) return;
    const ShapeContact& nearest = *std::min_element(
        contacts.begin(), contacts.end(), [](const ShapeContact& a, const ShapeContact& b) {
          return a.distance_m() < b.distance_m();
        });
    for (ShapeContact& contact : contacts) contact.add_packing(step, nearest);
  });
}

[[gnu::flatten]] void ShapeContacts::solve_static(const GrainStep& step, std::vector<Hit>& hits) {
  const GrainArrays set = step.arrays();
  for (const ShapeContact& contact : contacts_) set.prefetch(contact.grain());
  for (ShapeContact& contact : contacts_) {
    if (contact.body() == BodyCopies::ground) contact.solve(step, nullptr, hits);
  }
}

void ShapeContacts::remember(const GrainStep& step) const {
  for (const ShapeContact& contact : contacts_) contact.remember(step);
}

}  // namespace salvo
