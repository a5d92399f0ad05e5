#include "game/render/effects.hpp"

#include <algorithm>
#include <cmath>

#include "game/render/looks.hpp"
#include "game/render/trail.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_afterglows = 48;
constexpr std::size_t max_popups = 24;
constexpr std::size_t max_hits_shown = 12;  ///< In one tick.
constexpr float afterglow_s = 0.22F;
/// Shots smaller than this come in dozens or thousands, and get the least of everything.
constexpr float pellet_radius_m = 0.15F;
/// A round with this momentum, in N·s, gets the full flash and recoil.
constexpr float heavy_round = 60;
const b2Vec2 up(0, 1);

}  // namespace

Effects::Effects() {
  afterglows_.reserve(max_afterglows);
  popups_.reserve(max_popups);
}

void Effects::observe(const Simulation& simulation) {
  gravity_ = simulation.world().GetGravity();
  wind_ = simulation.shots().forces().wind();
  show_fires(simulation);
  if (const Duel* duel = simulation.duel()) show_tanks(*duel);
  traffic_.observe(simulation.pool());
  for (const Event& event : simulation.events()) show(event, simulation);
  const auto hits = simulation.shots().hits();
  // Sand and water strike no sparks, and must not crowd the player's hits out of the sample.
  const auto is_shown = [&](const Hit& hit) {
    return simulation.appearance_of(hit.shot.kind) == Appearance::balls;
  };
  const std::size_t count =
      simulation.shots().grains().empty() ? hits.size() : std::ranges::count_if(hits, is_shown);
  const std::size_t stride = count / max_hits_shown + 1;
  for (std::size_t i = 0; i < hits.size();) {
    if (is_shown(hits[i])) {
      show_hit(hits[i], simulation);
      i += stride;
    } else {
      ++i;
    }
  }
}

void Effects::show(const Event& event, const Simulation& simulation) {
  const Colour colour = colour_of(simulation.kinds(), event.kind);
  const MaterialDef& material = simulation.scene().materials[event.material];
  switch (event.type) {
    case Event::Type::fired: show_fired(event, colour); break;
    case Event::Type::pool_empty:
      refusal_ = 1;
      shockwave(simulation.cannon().position(), 3, palette::alarm);
      [[fallthrough]];
    case Event::Type::refused:
      smoke(1, event.position, event.direction, 0.35F, faded(palette::smoke, 0.5F));
      break;
    case Event::Type::knock:
      if (event.size > 12)
        smoke(1, event.position, up, 0.4F, faded(look_of(material).light, 0.25F));
      jolt(std::min(event.size / 900, 0.4F));
      break;
    case Event::Type::broke:
      show_broken(event, material);
      if (simulation.level() != nullptr ? simulation.level()->outcome() == Outcome::playing
                                        : simulation.duel() == nullptr)
        show_points(event);
      break;
    case Event::Type::blast:
      show_blast(event);
      scorches_.add(event.position, event.size, simulation);
      break;
    case Event::Type::burst:
      flash(event.position, 2.5F, 0.2F, colour);
      shockwave(event.position, 2.5F, colour);
      break;
    case Event::Type::recycled:
      if (event.size < pellet_radius_m) break;
      shockwave(event.position, 2.5F * event.size, colour);
      sparks(8, event.position, up, b2_pi, 7 * event.size, colour);
      break;
    case Event::Type::snapped: sparks(10, event.position, up, b2_pi, 7, palette::flame); break;
    case Event::Type::switched: shockwave(event.position, 1.5F, palette::active); break;
    case Event::Type::dug:
    case Event::Type::heaped: {
      const bool is_large = event.type == Event::Type::heaped;
      if (is_large || random_.between(0, 1) < 0.4F)
        smoke(is_large ? 9 : 1, event.position, 3 * event.direction,
              0.6F * std::min(event.size, 2.0F), faded(rgb(0xB08A6A), 0.4F));
      jolt(is_large ? 0.3F : 0.08F);
      break;
    }
    case Event::Type::caught: embers(4, event.position, 3); break;
    case Event::Type::hurt: show_hurt(event); break;
    case Event::Type::turn:
    case Event::Type::steamed:
    case Event::Type::won: break;
    case Event::Type::lost:
      if (simulation.level() != nullptr && simulation.level()->health() == 0U)
        show_blast({.type = Event::Type::blast, .position = event.position, .size = 7});
      break;
  }
}

void Effects::show_fired(const Event& event, Colour colour) {
  const float weight = std::min(event.size / heavy_round, 1.0F);
  recoil_ = std::max(recoil_, 0.15F + 0.85F * weight);
  jolt(0.2F * weight);
  flash(event.position + 0.4F * event.direction, 0.7F + 1.6F * weight, 0.05F + 0.06F * weight,
        blend(colour, palette::white, 0.4F));
  sparks(static_cast<int>(6 * weight), event.position, event.direction, 0.35F, 24, palette::flame);
  smoke(static_cast<int>(3.5F * weight), event.position, 5 * event.direction, 0.5F,
        faded(palette::smoke, 0.25F));
}

void Effects::show_broken(const Event& event, const MaterialDef& material) {
  const Colour colour = event.is_burnt ? charcoal : faded(look_of(material).light, 1);
  if (event.is_burnt) embers(static_cast<int>(std::min(10 * event.size, 25.0F)), event.position, 9);
  switch (material.break_effect) {
    case BreakEffect::flash:
      flash(event.position, 3, 0.3F, colour);
      shockwave(event.position, 2.4F, colour);
      sparks(16, event.position, up, b2_pi, 13, colour);
      jolt(0.25F);
      break;
    case BreakEffect::sparks:
      sparks(8, event.position, up, b2_pi, 8, look_of(material).edge);
      break;
    case BreakEffect::dust:
      smoke(2, event.position, up, 0.6F * std::min(event.size, 2.0F), faded(colour, 0.3F));
      break;
  }
}

void Effects::show_blast(const Event& event) {
  const float radius_m = event.size;
  flash(event.position, 0.6F * radius_m, 0.14F, palette::ember);
  if (!reduced_motion_)
    particles_.add(
        {Particle::Form::starburst, event.position, {0, 0}, 0.8F * radius_m, 0.2F, palette::flame});
  shockwave(event.position, radius_m, faded(palette::flame, 0.5F));
  for (int flames = static_cast<int>(std::min(2 + 1.6F * radius_m, 13.0F)); flames > 0; --flames) {
    const b2Vec2 outward = b2Rot(random_.between(0, 2 * b2_pi)).GetXAxis();
    const float reach = random_.between(0.1F, 1);
    particles_.add({Particle::Form::fire, event.position + 0.16F * reach * radius_m * outward,
                    1.15F * reach * radius_m * outward, (0.26F - 0.13F * reach) * radius_m,
                    random_.between(0.4F, 0.6F) + 0.07F * radius_m, palette::white});
  }
  sparks(static_cast<int>(std::min(4 * radius_m, 30.0F)), event.position, up, b2_pi,
         4.5F * radius_m, palette::active);
  smoke(static_cast<int>(std::min(0.8F * radius_m, 6.0F)), event.position, 0.5F * radius_m * up,
        0.16F * radius_m, faded(rgb(0x3A2F4A), 0.7F));
  jolt(std::min(radius_m / 7, 1.0F));
}

void Effects::show_hit(const Hit& hit, const Simulation& simulation) {
  const float speed = std::abs(b2Dot(hit.shot.velocity, hit.normal));
  if (speed < harmless_speed) return;
  const float radius_m = simulation.shots().kind(hit.shot.kind).radius_m;
  const Colour colour = colour_of(simulation.kinds(), hit.shot.kind);
  const float strength = std::min(speed / 25, 1.0F);
  if (hit.struck_kind && simulation.appearance_of(*hit.struck_kind) != Appearance::balls) {
    // Sand and water throw up some of themselves, and strike no fire.
    sparks(radius_m < pellet_radius_m ? 1 : 2 + static_cast<int>(8 * strength), hit.point,
           hit.normal, 0.9F, 3 + 8 * strength, colour_of(simulation.kinds(), *hit.struck_kind));
    return;
  }
  if (radius_m < pellet_radius_m) {
    sparks(1, hit.point, hit.normal, 1.3F, 3 + 6 * strength, colour);
    return;
  }
  sparks(2 + static_cast<int>(8 * strength), hit.point, hit.normal, 1.3F, 4 + 12 * strength,
         blend(colour, palette::flame, 0.5F));
  flash(hit.point, radius_m * (2 + 3 * strength), 0.14F, colour);
  if (afterglows_.size() < max_afterglows)
    afterglows_.push_back({trail_of(hit.shot, 1, simulation), radius_m, colour});
}

/// Smoke and embers rise from where flames go out. A large fire gives no more, but larger puffs.
void Effects::show_fires(const Simulation& simulation) {
  const auto& kinds = simulation.kinds();
  const auto is_flame = [](const ProjectileDef& kind) { return kind.gas && kind.heat > 0; };
  if (std::ranges::none_of(kinds, is_flame)) return;
  const auto has_gone_out = [&](const Ending& ending) {
    return ending.reason == EndReason::expired && is_flame(kinds[ending.shot.kind]);
  };
  const auto count =
      static_cast<float>(std::ranges::count_if(simulation.shots().endings(), has_gone_out));
  for (const Ending& ending : simulation.shots().endings()) {
    if (!has_gone_out(ending)) continue;
    const Shot& flame = ending.shot;
    if (random_.between(0, 1.5F + 1.1F * count) < 1) {
      const float radius_m =
          random_.between(0.55F, 0.85F) * std::min(0.7F + 0.25F * std::sqrt(count), 1.5F);
      particles_.add({Particle::Form::plume, flame.position - 0.2F * flame.velocity, flame.velocity,
                      radius_m, random_.between(2, 3.6F), rgb(0x2A2229)});
    }
    if (random_.between(0, 3 + 0.6F * count) < 1)
      embers(1, flame.position - 0.4F * flame.velocity, 4);
  }
}

void Effects::embers(int count, b2Vec2 from, float speed) {
  for (int i = 0; i < count; ++i) {
    const b2Vec2 heading = b2Rot(random_.between(0, b2_pi)).GetXAxis();
    particles_.add({Particle::Form::ember, from, random_.between(0.3F, 1) * speed * heading, 0.045F,
                    random_.between(0.8F, 2.4F), palette::ember});
  }
}

void Effects::show_hurt(const Event& event) {
  const auto lost = static_cast<std::uint32_t>(event.size);
  if (event.harm != Harm::fire) jolt(std::min(event.size / 50, 0.7F));
  for (ScorePopup& popup : popups_) {
    if (popup.harm != event.harm || popup.age_s > 0.7F ||
        b2Distance(popup.position, event.position) > 4)
      continue;
    popup = {event.position, popup.points + lost, std::min(popup.age_s, 0.3F), event.harm};
    return;
  }
  if (popups_.size() < max_popups) popups_.push_back({event.position, lost, 0, event.harm});
}

/// A tank smokes once it is badly hurt, and blows up as it is destroyed.
void Effects::show_tanks(const Duel& duel) {
  for (const PlayerId player : std::array<PlayerId, 2>{0, 1}) {
    const Tank& tank = duel.tank(player);
    if (tank.health() == 0 && !std::exchange(is_wrecked_.at(player), true)) {
      show_blast({.type = Event::Type::blast, .position = tank.hatch(), .size = 7});
      embers(25, tank.hatch(), 12);
    }
    const float hurt =
        1 - 3 * static_cast<float>(tank.health()) / static_cast<float>(duel.def().health);
    if (hurt > 0 && random_.between(0, 1) < 0.04F + 0.1F * hurt && !duel.is_drowning(player))
      particles_.add({Particle::Form::plume,
                      tank.hatch(),
                      {0, 2},
                      0.3F + 0.3F * hurt,
                      random_.between(1.5F, 2.5F),
                      rgb(0x2A2229)});
  }
}

void Effects::show_points(const Event& event) {
  // Points scored together are shown together, or a collapse would be a heap of digits.
  for (ScorePopup& popup : popups_) {
    if (popup.age_s > 0.4F || b2Distance(popup.position, event.position) > 3) continue;
    popup.points += event.points;
    return;
  }
  if (popups_.size() < max_popups) popups_.push_back({event.position, event.points});
}

void Effects::sparks(int count, b2Vec2 from, b2Vec2 direction, float spread_rad, float speed,
                     Colour colour) {
  for (int i = 0; i < count; ++i) {
    const b2Vec2 heading = b2Mul(b2Rot(random_.between(-spread_rad, spread_rad)), direction);
    particles_.add({Particle::Form::spark, from, random_.between(0.3F, 1) * speed * heading, 0.06F,
                    random_.between(0.15F, 0.5F), colour});
  }
}

void Effects::smoke(int count, b2Vec2 from, b2Vec2 velocity, float radius_m, Colour colour) {
  for (int i = 0; i < count; ++i) {
    const b2Vec2 drift = 5 * radius_m * b2Rot(random_.between(0, 2 * b2_pi)).GetXAxis();
    particles_.add({Particle::Form::smoke, from, random_.between(0.3F, 1) * (velocity + drift),
                    random_.between(0.7F, 1.2F) * radius_m, random_.between(0.5F, 1.1F), colour});
  }
}

void Effects::flash(b2Vec2 at, float radius_m, float life_s, Colour colour) {
  if (!reduced_motion_)
    particles_.add({Particle::Form::flash, at, {0, 0}, radius_m, life_s, colour});
}

void Effects::shockwave(b2Vec2 at, float radius_m, Colour colour) {
  particles_.add({Particle::Form::shockwave, at, {0, 0}, radius_m, 0.4F, colour});
}

void Effects::update(float elapsed_s) {
  particles_.update(elapsed_s, gravity_, wind_);
  for (Afterglow& afterglow : afterglows_) afterglow.age_s += elapsed_s;
  std::erase_if(afterglows_,
                [](const Afterglow& afterglow) { return afterglow.age_s >= afterglow_s; });
  for (ScorePopup& popup : popups_) popup.age_s += elapsed_s;
  std::erase_if(popups_, [](const ScorePopup& popup) { return popup.age_s >= ScorePopup::life_s; });
  traffic_.update(elapsed_s);
  refusal_ = std::max(refusal_ - 0.7F * elapsed_s, 0.0F);
  recoil_ *= std::exp(-12 * elapsed_s);
  jolt_ *= std::exp(-7 * elapsed_s);
  jolt_phase_s_ = jolt_ > 0.01F ? jolt_phase_s_ + elapsed_s : 0;
}

void Effects::paint(Canvas& canvas, const Camera& camera) const {
  scorches_.paint(canvas, camera);
  particles_.paint(canvas, camera);
  canvas.set_blend(Canvas::Blend::add);
  for (const Afterglow& afterglow : afterglows_) {
    paint_trail(canvas, camera, afterglow.trail, afterglow.radius_m * camera.scale(),
                faded(afterglow.colour, 1 - afterglow.age_s / afterglow_s));
  }
}

b2Vec2 Effects::shake() const {
  if (reduced_motion_) return {0, 0};
  return 0.013F * jolt_ * b2Vec2(std::sin(71 * jolt_phase_s_), std::sin(93 * jolt_phase_s_));
}

}  // namespace salvo
