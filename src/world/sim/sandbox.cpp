#include "world/sim/sandbox.hpp"

#include <algorithm>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "support/overloaded.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

constexpr BlastDef hand_blast{7, 420, 25};
constexpr double max_commanded_rate_scale = 10'000;

b2Vec2 clamped_on_each_axis(b2Vec2 vector, float limit) {
  return b2Clamp(vector, {-limit, -limit}, {limit, limit});
}

bool is_in_ground(const b2World& world, const Shape& shape, b2Vec2 position) {
  const b2Transform pose(position, b2Rot(0));
  bool is_in = false;
  for_each_box2d_shape(shape, [&](const b2Shape& part) {
    for_each_fixture_in(world, box_round(shape, pose), [&](const b2Fixture& fixture) {
      is_in |=
          fixture.GetFilterData().categoryBits == category::terrain &&
          b2TestOverlap(&part, 0, fixture.GetShape(), 0, pose, fixture.GetBody()->GetTransform());
    });
  });
  return is_in;
}

}  // namespace

void Sandbox::apply(const SandboxCommand& command) {
  std::visit(
      Overloaded{
          [&](UseHand use) {
            use_hand(use.action, clamped_on_each_axis(use.point, max_coordinate_m));
          },
          [&](Pour pour) {
            paintbrush_.pour(pour.substance, clamped_on_each_axis(pour.point, max_coordinate_m));
          },
          [&](SetBrush set) { paintbrush_.set_width(set.width_m); },
          [&](SetGravity set) {
            world_.SetGravity(clamped_on_each_axis(set.gravity, max_gravity));
            wake_everything();
          },
          [&](SetWind set) {
            shots_.set_wind({std::clamp(set.wind, -max_wind, max_wind), 0});
            wake_everything();
          },
          [&](SetRateScale set) {
            const double most = max_shots_per_second / std::max(emitters_per_second(scene_), 1.0);
            settings_.rate_scale =
                std::clamp<double>(set.scale, 0, std::min(most, max_commanded_rate_scale));
          },
      },
      command);
}

void Sandbox::use_hand(HandAction action, b2Vec2 point) {
  switch (action) {
    case HandAction::grab: hand_.grab(point, props_.all(), world_); break;
    case HandAction::drag:
      hand_.drag(point);
      paintbrush_.drag(point);
      break;
    case HandAction::let_go:
      hand_.let_go(world_);
      paintbrush_.lift();
      break;
    case HandAction::drop_box: drop(material_name::wood, Box{{1.4F, 1.4F}}, point); break;
    case HandAction::drop_ball: drop(material_name::wood, Circle{0.7F}, point); break;
    case HandAction::drop_plank: drop(material_name::wood, Box{{5, 0.45F}}, point); break;
    case HandAction::drop_barrel: drop(material_name::barrel, usual_barrel, point); break;
    case HandAction::drop_sentry: drop(material_name::target, usual_sentry, point); break;
    case HandAction::blast: destruction_.light_fuse(point, hand_blast); break;
    case HandAction::paint_earth:
    case HandAction::paint_wall:
    case HandAction::dig:
    case HandAction::erase:
    case HandAction::light:
      destruction_.expect_breakables();
      paintbrush_.press(action, point);
      break;
  }
}

/// One that would start in the ground is put on top of it.
void Sandbox::drop(const char* made_of, const Shape& shape, b2Vec2 point) {
  constexpr int most_lifts = 40;
  const auto material = scene_.materials.find(made_of);
  for (int lift = 0; lift < most_lifts && is_in_ground(world_, shape, point); ++lift)
    point.y += 0.25F;
  if (!material || !contains(scene_.bounds, point) || is_in_ground(world_, shape, point)) return;
  destruction_.expect_breakables();
  props_.drop({.kind = BodyKind::dynamic,
               .shape = shape,
               .position = point,
               .density = scene_.materials[*material].density,
               .friction = scene_.materials[*material].friction,
               .material = *material},
              world_, shots_.obstacles());
}

void Sandbox::wake_everything() {
  for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->IsEnabled() && body->GetGravityScale() != 0)
      body->SetAwake(true);  // Not those parked by filter.
  }
}

}  // namespace salvo
