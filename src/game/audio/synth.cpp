#include "game/audio/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/random.hpp"

namespace salvo {
namespace {

/// A tone, or noise below a cut-off, that slides from one frequency to another as it dies away.
struct Voice {
  bool noise;
  float from_hz;
  float to_hz;
  float gain;
  float length_s;
  float delay_s = 0;
  float attack_s = 0.002F;  ///< Any sharper, and the start clicks.
};

constexpr Voice tone(float from_hz, float to_hz, float gain, float length_s, float delay_s = 0) {
  return {false, from_hz, to_hz, gain, length_s, delay_s};
}
constexpr Voice ring(float hz, float gain, float length_s, float delay_s = 0) {
  return tone(hz, hz, gain, length_s, delay_s);
}
constexpr Voice hiss(float from_hz, float to_hz, float gain, float length_s, float delay_s = 0) {
  return {true, from_hz, to_hz, gain, length_s, delay_s};
}

constexpr Voice swell(float from_hz, float to_hz, float gain, float length_s, float delay_s = 0) {
  return {true, from_hz, to_hz, gain, length_s, delay_s, length_s};
}

/// A struck thing is a click and a few overtones: low and brief for wood, high and long for glass,
/// and out of tune with each other for steel.
std::vector<Voice> recipe_for(Sound sound) {
  switch (sound) {
    case Sound::cannon: return {tone(150, 38, 0.9F, 0.45F), hiss(2600, 150, 0.6F, 0.5F)};
    case Sound::gun: return {tone(320, 90, 0.35F, 0.09F), hiss(6000, 900, 0.3F, 0.08F)};
    case Sound::shotgun: return {tone(180, 55, 0.55F, 0.2F), hiss(7000, 500, 0.6F, 0.35F)};
    case Sound::lob: return {tone(130, 330, 0.6F, 0.18F), hiss(900, 300, 0.25F, 0.12F)};
    case Sound::bolt:
      return {tone(1900, 220, 0.35F, 0.3F), tone(2850, 330, 0.15F, 0.22F),
              hiss(8000, 2500, 0.15F, 0.15F)};
    case Sound::hose:
      return {hiss(5200, 4200, 0.09F, 0.22F), hiss(4800, 4000, 0.07F, 0.2F, 0.025F)};
    case Sound::dry_click: return {ring(1150, 0.25F, 0.03F), ring(760, 0.25F, 0.05F, 0.06F)};
    case Sound::thud: return {tone(105, 55, 0.7F, 0.17F), hiss(700, 150, 0.3F, 0.1F)};
    case Sound::wood_knock:
      return {ring(235, 0.55F, 0.13F), ring(540, 0.3F, 0.08F), hiss(3000, 900, 0.2F, 0.03F)};
    case Sound::stone_knock:
      return {tone(170, 120, 0.5F, 0.1F), ring(930, 0.15F, 0.04F), hiss(4200, 700, 0.35F, 0.07F)};
    case Sound::glass_knock:
      return {ring(2350, 0.25F, 0.25F), ring(3790, 0.15F, 0.18F), ring(5600, 0.08F, 0.1F)};
    case Sound::steel_knock:
      return {ring(410, 0.3F, 0.6F), ring(1130, 0.22F, 0.45F), ring(2210, 0.14F, 0.3F),
              hiss(6000, 2000, 0.15F, 0.02F)};
    case Sound::wood_break:
      return {hiss(4200, 600, 0.45F, 0.12F), hiss(3200, 500, 0.35F, 0.1F, 0.045F),
              hiss(2400, 400, 0.25F, 0.16F, 0.1F), tone(210, 120, 0.4F, 0.2F)};
    case Sound::stone_break:
      return {hiss(2200, 180, 0.6F, 0.55F), hiss(1500, 200, 0.3F, 0.3F, 0.12F),
              tone(95, 48, 0.55F, 0.3F)};
    case Sound::glass_break:
      return {hiss(11'000, 4500, 0.25F, 0.25F), ring(3150, 0.18F, 0.3F),
              ring(4480, 0.15F, 0.3F, 0.04F),   ring(5900, 0.12F, 0.25F, 0.09F),
              ring(3720, 0.1F, 0.3F, 0.16F),    ring(6650, 0.07F, 0.25F, 0.24F)};
    case Sound::target_break:
      return {tone(280, 950, 0.45F, 0.13F), ring(1047, 0.25F, 0.35F, 0.07F),
              ring(1568, 0.2F, 0.45F, 0.14F)};
    case Sound::blast:
      return {tone(110, 26, 1, 0.9F), hiss(3800, 70, 0.85F, 1.2F), hiss(500, 60, 0.4F, 1, 0.15F)};
    case Sound::burst: return {tone(520, 160, 0.45F, 0.14F), hiss(7500, 1500, 0.35F, 0.25F)};
    case Sound::recycle: return {tone(1250, 310, 0.3F, 0.3F), tone(1875, 465, 0.15F, 0.25F, 0.03F)};
    case Sound::denied:
      return {tone(233, 220, 0.4F, 0.14F), tone(699, 660, 0.14F, 0.12F),
              tone(175, 160, 0.45F, 0.26F, 0.11F), tone(525, 480, 0.16F, 0.2F, 0.11F)};
    case Sound::rumble:
      return {hiss(420, 90, 0.8F, 0.4F), tone(70, 42, 0.45F, 0.3F),
              hiss(2400, 700, 0.12F, 0.22F, 0.06F)};
    case Sound::ignite: return {swell(300, 1500, 1.6F, 0.45F), hiss(900, 160, 0.35F, 0.5F, 0.1F)};
    case Sound::crackle:
      return {hiss(7000, 2500, 0.3F, 0.012F), hiss(4500, 1500, 0.2F, 0.02F, 0.05F),
              ring(1300, 0.1F, 0.015F, 0.05F), hiss(9000, 4000, 0.15F, 0.01F, 0.13F)};
    case Sound::roar: return {swell(170, 260, 2.2F, 1.3F), swell(1100, 700, 0.35F, 1.1F, 0.1F)};
    case Sound::sizzle: return {hiss(9500, 6500, 0.16F, 0.6F), swell(7000, 9000, 0.5F, 0.5F)};
    case Sound::gust: return {swell(260, 900, 0.9F, 3), swell(1400, 500, 0.4F, 2.4F, 0.6F)};
    case Sound::surf:
      return {swell(2200, 250, 1, 3), tone(1500, 1050, 0.03F, 0.35F, 1.3F),
              tone(1420, 980, 0.025F, 0.4F, 1.7F)};
    case Sound::forge:
      return {swell(110, 70, 1.2F, 3), ring(310, 0.07F, 0.9F, 0.5F), ring(823, 0.04F, 0.7F, 0.5F),
              ring(310, 0.05F, 0.9F, 1.1F), swell(6000, 3500, 0.25F, 0.9F, 2)};
    case Sound::won:
      return {ring(523, 0.28F, 0.6F), ring(659, 0.28F, 0.6F, 0.11F), ring(784, 0.28F, 0.7F, 0.22F),
              ring(1047, 0.3F, 1.2F, 0.36F), ring(523, 0.2F, 1.2F, 0.36F)};
    case Sound::lost:
      return {ring(392, 0.3F, 0.5F), ring(349, 0.3F, 0.5F, 0.2F),
              tone(311, 290, 0.32F, 1.1F, 0.4F)};
  }
  return {};
}

void add_voice(const Voice& voice, float pitch, Random& random, std::vector<float>& samples) {
  const float attack_samples = voice.attack_s * sample_rate;
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  const auto start = static_cast<std::size_t>(voice.delay_s * sample_rate);
  const float count = voice.length_s * sample_rate;
  samples.resize(std::max(samples.size(), start + static_cast<std::size_t>(count)));
  const float slide = std::pow(voice.to_hz / voice.from_hz, 1 / count);
  float step = turn * pitch * voice.from_hz / sample_rate;
  float state = 0;  // The tone's phase, or the noise filter's output.
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i, step *= slide) {
    float value = 0;
    if (voice.noise) {
      const float openness = step / (1 + step);
      state += openness * (random.between(-1, 1) - state);
      value = state / std::sqrt(openness);  // Makes up the loudness that the filter takes.
    } else {
      state += state + step > turn ? step - turn : step;
      value = std::sin(state);
    }
    const float left = 1 - static_cast<float>(i) / count;
    samples[start + i] += voice.gain * value *
                          std::min(static_cast<float>(i) / attack_samples, 1.0F) * left * left *
                          left;
  }
}

}  // namespace

std::vector<float> synthesise(Sound sound, float pitch) {
  Random random(static_cast<std::uint64_t>(1000 * pitch), static_cast<std::uint64_t>(sound));
  std::vector<float> samples;
  for (const Voice& voice : recipe_for(sound)) add_voice(voice, pitch, random, samples);
  for (float& sample : samples) sample /= std::sqrt(1 + sample * sample);  // Rounds off the peaks.
  return samples;
}

}  // namespace salvo
