#include "world/sim/tank.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "world/sim/blast.hpp"

namespace salvo {
namespace {

/// Its ends slope, so that it rides up onto what it meets.
const std::array<b2Vec2, 8> hull_corners{{{-1.2F, -0.6F},
                                          {1.2F, -0.6F},
                                          {Tank::half_width_m, -0.05F},
                                          {1.45F, 0.35F},
                                          {0.6F, 0.95F},
                                          {-0.6F, 0.95F},
                                          {-1.45F, 0.35F},
                                          {-Tank::half_width_m, -0.05F}}};
constexpr float pivot_above_centre_m = Tank::height_m - 0.6F;

/// On sand. It must beat friction and weight together, up a dune.
constexpr float most_drive_m_s2 = 24;
/// It is righted once it leans further than any slope that it can stand on.
constexpr float most_lean_rad = 1.2F;

/// A blow hurts by the change of speed past this, which is a fall of 1 m.
constexpr float harmless_blow_m_s = 4.5F;
constexpr float harm_per_m_s = 4;

/// Of the shots that touch it. Past this, more make it no hotter.
constexpr float full_heat = 4;
constexpr float fire_harm_per_s = 7;
/// So that a slow player does not burn to death while aiming.
constexpr int most_fire_harm_in_a_turn = 36;

bool is_on_roof(const b2Contact& contact, const b2Body& hull) {
  if (!contact.IsTouching()) return false;
  b2WorldManifold manifold{};
  contact.GetWorldManifold(&manifold);
  return hull.GetLocalPoint(manifold.points[0]).y > 0.3F;
}

}  // namespace

float blast_harm(const BlastDef& blast, float distance_m) {
  // By the root, as a crater's radius goes.
  return 1.8F * std::sqrt(blast.power) * std::clamp(1 - distance_m / blast.radius_m, 0.0F, 1.0F);
}

Tank::Tank(PlayerId player, b2Vec2 pivot, int health, b2World& world, Props& props,
           Projectiles& shots, Events& events)
    : player_(player),
      world_(world),
      props_(props),
      shots_(shots),
      events_(events),
      prop_(props.add_live({.kind = BodyKind::dynamic,
                            .shape = Polygon::of(hull_corners),
                            .position = pivot - b2Vec2(0, pivot_above_centre_m),
                            .density = 7,
                            .friction = 4},
                           world, shots.obstacles(), false)),
      health_(health) {
  // With its weight in its tracks, their pull does not make it rear.
  b2Body& body = *prop().body;
  const b2Vec2 centre(0, hull_corners[0].y);
  const b2MassData mass{body.GetMass(), centre,
                        body.GetInertia() + body.GetMass() * centre.LengthSquared()};
  body.SetMassData(&mass);
  body.SetAngularDamping(2);
}

void Tank::drive(int direction) {
  b2Body& body = *prop().body;
  velocity_before_ = body.GetLinearVelocity();
  if (const float excess = std::abs(body.GetAngle()) - most_lean_rad; excess > 0)
    body.SetAngularVelocity(std::copysign(std::min(1 + 8 * excess, 6.0F), -body.GetAngle()));

  // Its tracks are a conveyor belt, so friction pulls it up slopes and over steps.
  const float track_m_s = static_cast<float>(direction) * speed_m_s;
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
    edge->contact->SetTangentSpeed(is_on_roof(*edge->contact, body) ? 0 : track_m_s);
  if (direction == 0) return;
  body.SetAwake(true);

  // Grains know nothing of that, so on sand it is pushed.
  const auto footing = shots_.footing_of(body);
  if (!footing || !footing->sand) return;
  const b2Vec2 along = -static_cast<float>(direction) * footing->normal.Skew();
  const float lack_m_s = speed_m_s - b2Dot(body.GetLinearVelocity(), along);
  body.ApplyLinearImpulseToCenter(
      body.GetMass() * std::clamp(lack_m_s, 0.0F, most_drive_m_s2 * tick_s) * along, true);
}

void Tank::feel_blows(const Impacts& impacts) {
  const b2Body& body = *prop().body;
  const bool has_struck = std::ranges::any_of(impacts.all(), [&](const Impact& impact) {
    return impact.fixtures[0]->GetBody() == &body || impact.fixtures[1]->GetBody() == &body;
  });
  // By the speed that it lost. The impulses would also count being wedged, which can be vast.
  const float lost_m_s =
      std::min(b2Distance(body.GetLinearVelocity(), velocity_before_), velocity_before_.Length());
  if (has_struck) hurt(static_cast<int>(harm_per_m_s * (lost_m_s - harmless_blow_m_s)), Harm::fall);
}

void Tank::feel_heat(const Kinds& kinds) {
  constexpr float reach_m = 0.5F;
  float heat = 0;
  for (KindId kind = 0; kind < kinds.size(); ++kind) {
    if (kinds[kind].heat == 0) continue;
    int touching = 0;
    shots_.for_each(
        {.kind = kind, .region = inflated({position(), position()}, half_width_m + 2 * reach_m)},
        [&](const Shot& shot) { touching += distance_to(shot.position) < reach_m ? 1 : 0; });
    heat += static_cast<float>(touching) * kinds[kind].heat;
  }
  warmth_ += fire_harm_per_s * tick_s * std::min(heat / full_heat, 1.0F);
  if (warmth_ < 1) return;
  warmth_ -= 1;
  if (++burnt_ <= most_fire_harm_in_a_turn) hurt(1, Harm::fire);
}

void Tank::feel_blast(const Event& blast) {
  constexpr float share_behind_cover = 0.6F;
  const float distance_m = distance_to(blast.position);
  if (distance_m >= blast.size) return;
  const auto first = first_prop_along(world_, blast.position, hatch());
  const bool has_cover = distance_m > 0 && first && first->body != prop().body;
  const float amount = blast_harm({blast.size, blast.power}, distance_m);
  hurt(static_cast<int>(std::lround((has_cover ? share_behind_cover : 1) * amount)), Harm::blast);
}

void Tank::hurt(int amount, Harm harm) {
  amount = std::min(amount, health_);
  if (amount <= 0) return;
  health_ -= amount;
  last_harm_ = harm;
  events_.push_back({.type = Event::Type::hurt,
                     .position = position(),
                     .size = static_cast<float>(amount),
                     .player = player_,
                     .harm = harm});
}

b2Vec2 Tank::hatch() const {
  return position() + b2Vec2(0, 1);
}

float Tank::distance_to(b2Vec2 point) const {
  return salvo::distance_to(*prop().body->GetFixtureList(), point);
}

bool Tank::is_moving() const {
  const b2Body& body = *prop().body;
  return body.GetLinearVelocity().Length() + std::abs(body.GetAngularVelocity()) > 0.3F;
}

bool Tank::is_buried(const Earth& earth) const {
  // Clear of the room that new earth leaves round a body.
  const b2Vec2 above = hatch() + b2Vec2(0, 0.5F);
  const auto sounding = shots_.depth_at(above);
  if (sounding && !shots_.kind(sounding->kind).liquid) return true;
  return earth.has_any_in({above, above}) && is_near_prop(world_, above, 0.05F, [&](b2Body& body) {
           return earth.owns(*body.GetFixtureList());
         });
}

bool Tank::is_submerged() const {
  const auto sounding = shots_.depth_at(hatch() + b2Vec2(0, 0.15F));
  return sounding && shots_.kind(sounding->kind).liquid;
}

}  // namespace salvo
