#include "game/audio/cues.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// In N·s. Anything under a hundredth of this is not heard.
constexpr float loudest_impulse = 40;

float loudness_of(float impulse) {
  return impulse < loudest_impulse / 100 ? 0 : std::min(std::sqrt(impulse / loudest_impulse), 1.0F);
}

std::optional<Sound> ambience_of(Backdrop backdrop) {
  switch (backdrop) {
    case Backdrop::highlands:
    case Backdrop::desert: return Sound::gust;
    case Backdrop::harbour: return Sound::surf;
    case Backdrop::foundry: return Sound::forge;
    default: return std::nullopt;
  }
}

/// A fire roars in swells that overlap, louder the more flames it has, and wood crackles at random.
void add_fire(const Simulation& simulation, Cues& cues) {
  constexpr std::uint64_t roar_ticks = 24;
  const auto lit = static_cast<float>(simulation.fires().lit());
  Random random(simulation.ticks());
  const bool roars = simulation.ticks() % roar_ticks == 0;
  const bool crackles = random.between(0, 100) < std::min(2 * std::sqrt(lit), 18.0F);
  if (!roars && !crackles) return;
  float flames = 0;
  float sum_x_m = 0;
  for (std::size_t kind = 0; kind < simulation.kinds().size(); ++kind) {
    if (simulation.appearance_of(static_cast<KindId>(kind)) != Appearance::flame) continue;
    simulation.shots().for_each({.kind = static_cast<KindId>(kind)}, [&](const Shot& flame) {
      ++flames;
      sum_x_m += flame.position.x;
    });
  }
  if (flames == 0) return;
  if (roars)
    cues.at(static_cast<std::size_t>(Sound::roar)) = {
        std::min(0.15F + 0.04F * std::sqrt(flames), 0.9F), sum_x_m / flames};
  if (crackles)
    cues.at(static_cast<std::size_t>(Sound::crackle)) = {random.between(0.25F, 0.9F),
                                                         sum_x_m / flames};
}

}  // namespace

Cues cues_of(const Simulation& simulation) {
  Cues cues;
  const auto play = [&](Sound sound, float loudness, b2Vec2 at) {
    Cue& cue = cues.at(static_cast<std::size_t>(sound));
    if (loudness > cue.loudness) cue = {std::min(loudness, 1.0F), at.x};
  };
  const auto& kinds = simulation.kinds();
  for (const Event& event : simulation.events()) {
    const MaterialDef& material = simulation.scene().materials[event.material];
    switch (event.type) {
      case Event::Type::fired:
        play(simulation.cannon().weapons()[event.weapon].sound, 0.9F, event.position);
        break;
      case Event::Type::refused: play(Sound::dry_click, 0.8F, event.position); break;
      case Event::Type::pool_empty: play(Sound::denied, 0.9F, event.position); break;
      case Event::Type::knock:
        play(material.knock_sound, loudness_of(event.size), event.position);
        break;
      case Event::Type::broke:
        play(material.break_sound, 0.5F + 0.3F * event.size, event.position);
        break;
      case Event::Type::blast: play(Sound::blast, event.size / 7, event.position); break;
      case Event::Type::burst: play(Sound::burst, 0.9F, event.position); break;
      case Event::Type::recycled: play(Sound::recycle, 0.3F + event.size, event.position); break;
      case Event::Type::snapped: play(Sound::wood_break, 0.6F, event.position); break;
      case Event::Type::switched: play(Sound::dry_click, 0.7F, event.position); break;
      case Event::Type::dug:
      case Event::Type::heaped:
        play(Sound::rumble, 0.2F + 0.3F * event.size, event.position);
        break;
      case Event::Type::caught: play(Sound::ignite, 0.6F, event.position); break;
      case Event::Type::steamed: play(Sound::sizzle, 0.5F, event.position); break;
      case Event::Type::hurt:
        if (event.harm != Harm::fire)
          play(Sound::steel_knock, 0.4F + event.size / 30, event.position);
        break;
      case Event::Type::turn: play(Sound::dry_click, 0.5F, event.position); break;
      case Event::Type::won: play(Sound::won, 1, simulation.stage().GetCenter()); break;
      case Event::Type::lost: play(Sound::lost, 1, simulation.stage().GetCenter()); break;
    }
  }
  add_fire(simulation, cues);
  constexpr std::uint64_t ambience_ticks = 200;
  if (const auto sound = ambience_of(simulation.scene().shown_backdrop());
      sound && simulation.ticks() % ambience_ticks == 1)
    play(*sound, 0.6F, simulation.stage().GetCenter());
  // Things of no material raise no event. A sample of the hits is plenty, in a storm of them.
  int sample_left = 32;
  for (const Hit& hit : simulation.shots().hits()) {
    if (simulation.appearance_of(hit.shot.kind) != Appearance::balls) continue;
    if (sample_left-- == 0) break;
    play(Sound::thud,
         0.7F * loudness_of(kinds[hit.shot.kind].mass_kg() *
                            std::abs(b2Dot(hit.shot.velocity, hit.normal))),
         hit.point);
  }
  return cues;
}

}  // namespace salvo
