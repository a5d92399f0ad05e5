#include "game/render/duel_painter.hpp"

#include <cmath>

#include "game/render/looks.hpp"
#include "game/render/placement.hpp"
#include "game/render/trail.hpp"

namespace salvo {
namespace {

constexpr Colour track_colour = rgb(0x23253F);
constexpr Colour wheel_colour = rgb(0xA9B0CF);

/// A tank's own axes on screen, in metres and with y up.
struct HullFrame {
  Placement body;
  float scale;
  float facing;

  b2Vec2 operator()(float x, float y) const { return body.at(facing * scale * x, -scale * y); }
};

void paint_barrel(Canvas& canvas, const HullFrame& at, b2Vec2 direction, float recoil,
                  const Look& look, Colour loaded) {
  const b2Vec2 axis = flipped(direction);
  const auto tube = [&](float from, float to, float radius, Colour top, Colour bottom) {
    const auto along = [&](float length, float across) {
      return at(0, 0.65F) + at.scale * ((length - 0.5F * recoil) * axis + across * axis.Skew());
    };
    canvas.polygon(std::array{along(from, -radius), along(to, -radius), along(to, radius),
                              along(from, radius)},
                   top, bottom);
  };
  tube(0, Cannon::barrel_length_m, 0.23F, look.edge, look.edge);
  tube(0, Cannon::barrel_length_m, 0.15F, look.light, look.dark);
  tube(Cannon::barrel_length_m - 0.35F, Cannon::barrel_length_m + 0.05F, 0.27F, loaded,
       blend(loaded, palette::night, 0.4F));
}

/// It streams with the wind, and hangs without any.
void paint_pennant(Canvas& canvas, const HullFrame& at, float wind_share, float time_s,
                   Colour colour) {
  const b2Vec2 top = at(-1.05F, 2.1F);
  canvas.line(at(-1.05F, 0.4F), top, std::max(0.07F * at.scale, 1.0F), wheel_colour);
  const float lift = std::sqrt(std::abs(wind_share));
  const b2Vec2 tip(std::copysign(0.25F + 0.95F * lift, wind_share),
                   0.95F - 0.7F * lift + 0.1F * lift * std::sin(9 * time_s));
  canvas.polygon(std::array{top, top + at.scale * tip, top + at.scale * b2Vec2(0, 0.5F)}, colour,
                 colour);
}

void paint_hull(Canvas& canvas, const HullFrame& at, float travelled_m, const Look& look) {
  canvas.disc(at(0, 0.42F), 0.72F * at.scale, look.edge, look.edge);
  canvas.disc(at(0, 0.42F), 0.64F * at.scale, look.light, look.dark);
  canvas.polygon(
      std::array{at(-1.72F, -0.1F), at(-1.45F, 0.46F), at(1.2F, 0.46F), at(1.78F, -0.1F)},
      look.edge, look.edge);
  canvas.polygon(
      std::array{at(-1.6F, -0.04F), at(-1.4F, 0.38F), at(1.16F, 0.38F), at(1.6F, -0.04F)},
      look.light, look.dark);
  canvas.polygon(std::array{at(-1.7F, -0.06F), at(1.7F, -0.06F), at(1.66F, -0.34F),
                            at(1.25F, -0.66F), at(-1.25F, -0.66F), at(-1.66F, -0.34F)},
                 track_colour, track_colour);

  constexpr float wheel_m = 0.23F;
  const b2Vec2 spoke = 0.7F * wheel_m * at.scale * b2Rot(travelled_m / wheel_m).GetXAxis();
  for (const float x : {-1.2F, -0.6F, 0.0F, 0.6F, 1.2F}) {
    const b2Vec2 hub = at(x, -0.34F);
    canvas.disc(hub, wheel_m * at.scale, wheel_colour, blend(wheel_colour, track_colour, 0.5F));
    canvas.line(hub - spoke, hub + spoke, std::max(0.07F * at.scale, 1.0F), track_colour);
  }
  canvas.disc(at(0.22F, 0.72F), 0.12F * at.scale, look.edge, look.edge);
}

void paint_mine(Canvas& canvas, b2Vec2 centre, float radius, Colour owner) {
  for (int spike = 0; spike < 4; ++spike) {
    const b2Vec2 reach = 1.5F * radius * b2Rot(static_cast<float>(spike) * b2_pi / 4).GetXAxis();
    canvas.line(centre - reach, centre + reach, std::max(0.3F * radius, 1.0F), owner);
  }
  canvas.disc(centre, radius, owner, blend(owner, palette::night, 0.35F));
  canvas.disc(centre, 0.5F * radius, palette::night, palette::night);
}

/// Three sticks and a lit fuse, as on its weapon's card.
void paint_charge(Canvas& canvas, b2Vec2 centre, float radius, Colour owner, float pulse) {
  const auto at = [&](float x, float y) { return centre + radius * b2Vec2(x, -y); };
  canvas.line(at(0, -0.9F), at(0, 1.2F), 2.4F * radius, palette::night);
  for (const float x : {-0.75F, 0.0F, 0.75F})
    canvas.line(at(x, -0.8F), at(x, 1.1F), 0.55F * radius, owner);
  canvas.line(at(-1.1F, 0.1F), at(1.1F, 0.1F), 0.35F * radius, palette::night);
  canvas.line(at(0, 1.1F), at(0.35F, 1.8F), std::max(0.15F * radius, 1.0F), wheel_colour);
  canvas.disc(at(0.35F, 1.8F), (0.25F + 0.25F * pulse) * radius, palette::white, palette::flame);
}

void paint_cross(Canvas& canvas, b2Vec2 centre, float reach, float width, Colour colour) {
  for (const float lean : {-1.0F, 1.0F})
    canvas.line(centre - reach * b2Vec2(1, lean), centre + reach * b2Vec2(1, lean), width, colour);
}

}  // namespace

void paint_tanks(Canvas& canvas, const Camera& camera, const Simulation& simulation, float recoil,
                 float alpha) {
  const Duel& duel = *simulation.duel();
  canvas.set_blend(Canvas::Blend::over);
  for (const Cannon& cannon : simulation.cannons()) {
    const Tank& tank = duel.tank(cannon.player());
    const Pose pose = tank.prop().pose_at(alpha);
    const HullFrame at{{camera, pose, {1, 1}}, camera.scale(), cannon.player() == 0 ? 1.0F : -1.0F};
    const Colour colour = palette::players.at(cannon.player());
    const Look whole{colour, blend(colour, palette::night, 0.4F),
                     blend(colour, palette::night, 0.8F)};
    const Look look = charred(whole, tank.health() == 0 ? 0.95F : 0);

    if (tank.health() > 0) {
      paint_pennant(canvas, at, duel.wind_share(),
                    static_cast<float>(simulation.ticks() % 3600) * tick_s, colour);
      paint_barrel(canvas, at, cannon.direction(), cannon.player() == duel.player() ? recoil : 0,
                   look, colour_of(simulation.kinds(), cannon.weapon().projectile));
    } else {
      paint_barrel(canvas, at, {at.facing * 0.97F, -0.2F}, 1, look, look.dark);
    }
    paint_hull(canvas, at, pose.position.x, look);
  }
}

void paint_traps(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  const float pulse = 0.5F + 0.5F * std::sin(0.12F * static_cast<float>(simulation.ticks() % 3600));
  for (const Traps::Trap& trap : simulation.duel()->traps().all()) {
    const ProjectileDef& kind = simulation.kinds()[trap.shot.kind];
    const b2Vec2 centre = camera.to_screen(drawn_position(trap.shot, alpha));
    const Colour owner = palette::players.at(player_of(trap.shot));
    const bool is_timed = kind.trap->turns > 0;
    const float radius = 1.3F * kind.radius_m * camera.scale();
    if (trap.shot.velocity.Length() < 1) {
      canvas.circle(centre, (is_timed ? kind.blast->radius_m : kind.trap->trip_m) * camera.scale(),
                    1.8F, faded(owner, is_timed ? 0.55F + 0.4F * pulse : 0.55F));
    }
    is_timed ? paint_charge(canvas, centre, radius, owner, pulse)
             : paint_mine(canvas, centre, radius, owner);
  }
}

void paint_aiming_marks(Canvas& canvas, const Camera& camera, const Simulation& simulation) {
  const Duel& duel = *simulation.duel();
  const Cannon& cannon = simulation.cannon();
  const float unit = std::max(camera.size().y / 720, 1.0F);
  const Colour colour = palette::players.at(duel.player());
  canvas.set_blend(Canvas::Blend::over);

  if (const auto& mark = duel.mark(duel.player())) {
    const b2Vec2 aim = camera.to_screen(cannon.position() + mark->aim_m);
    canvas.disc(aim, 7 * unit, faded(palette::night, 0.5F), faded(palette::night, 0.5F));
    canvas.circle(aim, 6 * unit, 1.4F * unit, colour);
    canvas.disc(aim, 1.5F * unit, colour, colour);
    if (mark->landing) {
      // Kept in sight, so that a shot that left the view still tells which way it missed.
      const b2Vec2 margin = 12 * unit * b2Vec2(1, 3);
      const b2Vec2 tip = b2Clamp(camera.to_screen(*mark->landing), margin, camera.size() - margin);
      canvas.polygon(std::array{tip, tip + unit * b2Vec2(-7, -14), tip + unit * b2Vec2(7, -14)},
                     colour, colour);
      canvas.line(tip - unit * b2Vec2(0, 14), tip - unit * b2Vec2(0, 26), 4 * unit, colour);
    }
  }

  const std::size_t recycled =
      forecast_pool(cannon.weapon(), simulation.kinds(), simulation.shots()).recycled;
  for (const Traps::Trap& trap : duel.traps().oldest(recycled))
    paint_cross(canvas, camera.to_screen(trap.shot.position), 11 * unit, 2.5F * unit,
                palette::white);

  if (duel.turn_number() + 1 < duel.def().dry_turns) return;
  const float y = camera.to_screen({0, duel.flood().level_m() + duel.def().rise_m}).y;
  for (int dash = 0; static_cast<float>(24 * dash) * unit < camera.size().x; ++dash) {
    const float x = static_cast<float>(24 * dash) * unit;
    canvas.line({x, y}, {x + 12 * unit, y}, 1.5F * unit, faded(palette::reserved, 0.8F));
  }
}

}  // namespace salvo
