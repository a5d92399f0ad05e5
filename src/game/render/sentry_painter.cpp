#include "game/render/sentry_painter.hpp"

#include <algorithm>
#include <array>

#include "support/random.hpp"

namespace salvo {
namespace {

using Mood = Expression::Mood;

constexpr float flinching_m = 4;
constexpr float alarming_m = 13;

/// Draws in shares of half the sentry's size, with y down.
struct Portrait {
  Canvas& canvas;
  const Placement& body;
  float size;
  Colour ink;

  [[nodiscard]] b2Vec2 at(float x, float y) const { return body.at(x * size, y * size); }
  void line(b2Vec2 from, b2Vec2 to, float width, Colour colour) const {
    canvas.line(at(from.x, from.y), at(to.x, to.y), width * size, colour);
  }
  void disc(b2Vec2 centre, float radius, Colour colour) const {
    canvas.disc(at(centre.x, centre.y), radius * size, colour, colour);
  }
};

/// `side` is -1 or 1 for one of a pair, and 0 for one alone.
void paint_eye(const Portrait& face, b2Vec2 centre, float radius, float side,
               const Expression& expression) {
  const b2Vec2 half(radius, 0);
  if (expression.mood == Mood::blinking)
    return face.line(centre - half, centre + half, 0.14F, face.ink);
  if (expression.mood == Mood::flinching) {
    const float inward = side == 0 ? 1 : -side;
    for (const float y : {-0.6F, 0.6F})
      face.line(centre + radius * b2Vec2(-0.8F * inward, y),
                centre + radius * b2Vec2(0.8F * inward, 0), 0.15F, face.ink);
    return;
  }
  const bool is_alarmed = expression.mood == Mood::alarmed;
  if (is_alarmed) radius *= 1.12F;
  face.disc(centre, radius + 0.08F, face.ink);
  face.disc(centre, radius, palette::white);
  const b2Vec2 pupil = face.at(centre.x, centre.y) + 0.45F * radius * face.size * expression.gaze;
  face.canvas.disc(pupil, (is_alarmed ? 0.3F : 0.48F) * radius * face.size, palette::night,
                   palette::night);
  if (is_alarmed) return;
  const float frown = (side == 0 ? -1 : side) * 0.25F * radius;
  face.line(centre + b2Vec2(-1.15F * radius, frown - 0.9F * radius),
            centre + b2Vec2(1.15F * radius, -frown - 0.9F * radius), 0.17F, face.ink);
}

void paint_mouth(const Portrait& face, Mood mood) {
  if (mood == Mood::alarmed) return face.disc({0, 0.62F}, 0.2F, face.ink);
  if (mood == Mood::flinching) {
    face.line({-0.45F, 0.58F}, {0.45F, 0.58F}, 0.36F, face.ink);
    return face.line({-0.37F, 0.58F}, {0.37F, 0.58F}, 0.19F, palette::white);
  }
  const float corners = mood == Mood::smug ? 0.48F : 0.66F;
  for (const float side : {-1.0F, 1.0F})
    face.line({0.32F * side, corners}, {0, 0.64F}, 0.12F, face.ink);
}

void paint_hat(const Portrait& face, std::uint64_t kind) {
  const float top = -face.body.half.y / face.size;
  const auto peak = [&](b2Vec2 left, b2Vec2 tip, b2Vec2 right, Colour colour) {
    face.canvas.polygon(std::array{face.at(left.x, top + left.y), face.at(tip.x, top + tip.y),
                                   face.at(right.x, top + right.y)},
                        colour, blend(colour, face.ink, 0.3F));
  };
  if (kind == 0) {  // An aerial.
    face.line({0.3F, top}, {0.45F, top - 0.5F}, 0.1F, rgb(0x3FCF8E));
    face.disc({0.45F, top - 0.55F}, 0.17F, palette::alarm);
  } else if (kind == 1) {  // Horns.
    for (const float side : {-1.0F, 1.0F})
      peak({0.3F * side, 0.12F}, {0.95F * side, -0.55F}, {0.8F * side, 0.25F}, rgb(0xFFF1D0));
  } else if (kind == 2) {  // A cap.
    face.line({-0.8F, top - 0.08F}, {0.8F, top - 0.08F}, 0.4F, rgb(0x3F63B8));
    face.line({-1.25F, top + 0.12F}, {0.85F, top + 0.12F}, 0.14F, rgb(0x24366E));
  } else if (kind == 3) {  // A tuft.
    for (const float x : {-0.3F, 0.0F, 0.3F})
      peak({x - 0.2F, 0.08F}, {1.6F * x, -0.45F}, {x + 0.2F, 0.08F}, rgb(0x3FCF8E));
  }
}

void paint_helmet(const Portrait& face) {
  const float top = -face.body.half.y / face.size;
  face.canvas.polygon(
      std::array{face.at(-1.08F, top + 0.3F), face.at(-0.8F, top - 0.25F), face.at(0, top - 0.48F),
                 face.at(0.8F, top - 0.25F), face.at(1.08F, top + 0.3F)},
      rgb(0xD5DDF2), rgb(0x66769E));
  face.line({-1.15F, top + 0.3F}, {1.15F, top + 0.3F}, 0.14F, rgb(0x2C3558));
}

/// A mortar on its shoulder.
void paint_gun(const Portrait& face) {
  const float top = -face.body.half.y / face.size;
  face.line({0.25F, top + 0.05F}, {-0.75F, top - 0.85F}, 0.6F, rgb(0x2A2438));
  face.line({-0.55F, top - 0.67F}, {-0.8F, top - 0.9F}, 0.74F, palette::alarm);
  face.disc({0.25F, top}, 0.32F, rgb(0x66769E));
}

}  // namespace

Expression expression_of(std::size_t prop, const Simulation& simulation) {
  const b2Body& body = *simulation.props()[prop].body;
  const auto shot = simulation.shots().find(simulation.cannon().latest_shot());
  b2Vec2 toward = (shot ? shot->position : simulation.cannon().position()) - body.GetPosition();
  const float distance_m = toward.Normalize();
  Expression expression{
      .gaze = flipped(toward),
      .has_gun = std::ranges::count(simulation.scene().emitters, prop, &EmitterDef::carrier) > 0};
  const float speed = shot ? shot->velocity.Length() : 0;
  const float closing = shot ? -b2Dot(shot->velocity, toward) : 0;
  const bool is_live = shot && simulation.kinds()[shot->kind].has_payload();
  if (distance_m < flinching_m && (speed > harmless_speed || is_live)) {
    expression.mood = Mood::flinching;
  } else if ((distance_m < alarming_m && closing > harmless_speed) ||
             body.GetLinearVelocity().Length() > 2.5F || simulation.props()[prop].charring > 0) {
    expression.mood = Mood::alarmed;
  } else if (simulation.level() != nullptr && simulation.level()->outcome() == Outcome::lost) {
    expression.mood = Mood::smug;
  } else if ((simulation.ticks() + 97 * prop + 60) % (200 + 13 * (prop % 7)) < 7) {
    expression.mood = Mood::blinking;
  }
  return expression;
}

void paint_sentry(Canvas& canvas, const Placement& body, const BodyDef& def, Colour ink,
                  const Expression& expression, std::uint64_t index) {
  const Portrait face{canvas, body, std::min(body.half.x, body.half.y), ink};
  Random random(index, 5);
  if (random.bits() % 5 < 2) {
    paint_eye(face, {0, -0.12F}, 0.48F, 0, expression);
  } else {
    for (const float side : {-1.0F, 1.0F})
      paint_eye(face, {0.4F * side, -0.1F}, 0.3F, side, expression);
  }
  paint_mouth(face, expression.mood);
  if (expression.has_gun) {
    paint_gun(face);
  } else if (def.strength > 1) {
    paint_helmet(face);
  } else {
    paint_hat(face, random.bits() % 5);
  }
}

}  // namespace salvo
