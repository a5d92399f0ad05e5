#include "sim/props.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace salvo {
namespace {

b2Body* create_prop_body(b2World& world, const BodyDef& def, b2Vec2 position) {
  b2BodyDef body_def;
  body_def.type = def.kind == BodyKind::dynamic ? b2_dynamicBody : b2_staticBody;
  body_def.position = position;
  body_def.angle = to_radians(def.angle_deg);
  b2Body* body = world.CreateBody(&body_def);

  b2PolygonShape polygon;
  b2CircleShape circle;
  b2FixtureDef fixture;
  if (const auto* box = std::get_if<Box>(&def.shape)) {
    polygon.SetAsBox(box->size.x / 2, box->size.y / 2);
    fixture.shape = &polygon;
  } else {
    circle.m_radius = std::get<Circle>(def.shape).radius_m;
    fixture.shape = &circle;
  }
  fixture.density = def.density;
  fixture.friction = def.friction;
  body->CreateFixture(&fixture);
  return body;
}

}  // namespace

Props::Props(const Scene& scene, b2World& world) {
  for (const BodyDef& def : scene.bodies) {
    for (std::size_t copy = 0; copy < def.copies(); ++copy) {
      Prop& prop = props_.emplace_back();
      prop.def = &def;
      prop.body = create_prop_body(world, def, def.position_of(copy));
      prop.previous = prop.pose();
    }
  }
}

void Props::register_with(Obstacles& obstacles) {
  for (const Prop& prop : props_) obstacles.add(*prop.body);
}

void Props::before_step() {
  for (Prop& prop : props_) {
    if (prop.def->kind == BodyKind::dynamic) prop.previous = prop.pose();
  }
}

}  // namespace salvo
