#include "world/sim/paintbrush.hpp"

#include <algorithm>
#include <cmath>

#include "flight/box2d/world_access.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// A move is cut into dabs, each of half the brush's width. One that needs more than these jumps.
constexpr int most_dabs = 128;

}  // namespace

void Paintbrush::set_width(float width_m) {
  width_m_ = std::clamp(width_m, SetBrush::widths_m.low, SetBrush::widths_m.high);
}

void Paintbrush::press(HandAction action, b2Vec2 point) {
  action_ = action;
  poured_ = action == HandAction::light ? spout_.kind_to_pour(substance::fire) : std::nullopt;
  ticks_held_ = 0;
  stroke_to(position_ = point);
}

void Paintbrush::pour(std::size_t substance, b2Vec2 point) {
  const std::vector<std::string_view> names = pourable_names(scene_);
  action_.reset();
  poured_ = substance < names.size() ? spout_.kind_to_pour(names[substance]) : std::nullopt;
  ticks_held_ = 0;
  stroke_to(position_ = point);
}

void Paintbrush::drag(b2Vec2 point) {
  if (is_down()) stroke_to(point);
}

void Paintbrush::lift() {
  action_.reset();
  poured_.reset();
}

void Paintbrush::tick() {
  if (!is_down() || ++ticks_held_ % Spout::ticks_between_pours != 0) return;
  if (poured_ || action_ == HandAction::erase) stroke_to(position_);
}

void Paintbrush::stroke_to(b2Vec2 point) {
  const float radius_m = width_m_ / 2;
  const float needed = std::ceil(b2Distance(position_, point) / std::max(radius_m, 0.5F));
  const b2Vec2 start = needed > most_dabs ? point : position_;
  const int dabs = needed > most_dabs ? 1 : std::max(static_cast<int>(needed), 1);
  const auto at = [&](int dab) {
    return start + static_cast<float>(dab) / static_cast<float>(dabs) * (point - start);
  };
  for (int dab = 0; dab < dabs; ++dab) apply({{at(dab), at(dab + 1)}, radius_m});
  position_ = point;
}

void Paintbrush::apply(const earth::Capsule& stroke) {
  if (poured_) spout_.pour(*poured_, stroke.axis.to, stroke.radius_m);
  if (action_ == HandAction::paint_earth)
    earth_.add_earth(stencil_of(stroke), earth::Crust::turf, false);
  if (action_ == HandAction::paint_wall) earth_.add_wall(stencil_of(stroke));
  if (action_ == HandAction::dig) digging_.dig_by_hand(stroke);
  if (action_ == HandAction::erase) erase(stroke);
  if (action_ == HandAction::light) fires_.warm(stroke.axis.to, stroke.radius_m, 2);
}

/// All but the scene's plain static bodies, of which a touch would take the whole floor.
void Paintbrush::erase(const earth::Capsule& stroke) {
  shots_.end_within(stroke.box(), [&](const Shot& shot) { return stroke(shot.position); });
  joints_.cut_along(stroke.axis, stroke.radius_m, events_);
  erased_.clear();
  for_each_fixture_in(world_, stroke.box(), [&](b2Fixture& fixture) {
    Prop* prop = props_.find(*fixture.GetBody());
    if (prop != nullptr && !prop->is_meshed && !prop->def->is_terrain() &&
        distance_to(fixture, stroke.axis.to) < stroke.radius_m)
      erased_.push_back(prop);
  });
  for (Prop* prop : erased_) {
    if (!prop->broken) Props::remove(*prop, shots_.obstacles());
  }
  earth_.cut_wall(stencil_of(stroke));
  if (earth_.has_any_in(stroke.box())) earth_.dig(stencil_of(stroke), earth::Crust::bare);
}

void Paintbrush::add_state_to(Hasher& hasher) const {
  hasher.add(width_m_, is_down());
  if (is_down())
    hasher.add(action_.value_or(HandAction::drag), poured_.value_or(0), position_, ticks_held_);
}

}  // namespace salvo
