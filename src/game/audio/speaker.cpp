#include "game/audio/speaker.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>

#include "game/audio/synth.hpp"

namespace salvo {
namespace {

constexpr int buffer_frames = 1024;
/// The same sound again sooner than this would only be louder, and would crowd out the others.
constexpr int ticks_between_repeats = 3;
/// Leaves room for several voices before the mix clips.
constexpr float headroom = 0.55F;

/// A sound played backwards swells up to its cause. Rewinding meets the cause first, so this is
/// only the last moment of the swell, which is not noticeably late.
std::vector<float> reversed_start_of(std::vector<float> samples) {
  samples.resize(std::min<std::size_t>(samples.size(), sample_rate / 5));
  std::ranges::reverse(samples);
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] *= 0.7F * static_cast<float>(i) / static_cast<float>(samples.size());
  return samples;
}

}  // namespace

Speaker::Speaker()
    : has_system_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0),
      has_device_(has_system_ && Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_frames,
                                                     nullptr, 0) == 0) {
  if (!has_device_) return;
  Mix_AllocateChannels(voices);
  for (std::size_t sound = 0; sound < sound_count; ++sound) {
    // A few pitches, taken in turn, keep a volley from sounding like a stuck record.
    for (float pitch = 0.93F; Clip & clip : clips_.at(sound)) {
      load(clip, synthesise(static_cast<Sound>(sound), pitch));
      pitch += 0.07F;
    }
    load(reversed_.at(sound), reversed_start_of(synthesise(static_cast<Sound>(sound), 1)));
  }
}

void Speaker::load(Clip& clip, std::span<const float> samples) {
  for (const float sample : samples)
    clip.stereo.insert(clip.stereo.end(), 2, static_cast<std::int16_t>(sample * INT16_MAX));
  const auto bytes = static_cast<Uint32>(clip.stereo.size() * sizeof(std::int16_t));
  clip.chunk = {Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(clip.stereo.data()), bytes),
                Mix_FreeChunk};
}

Speaker::~Speaker() {
  for (auto& variants : clips_) {
    for (Clip& clip : variants) clip.chunk.reset();  // Stops it, while its samples are still there.
  }
  for (Clip& clip : reversed_) clip.chunk.reset();
  if (has_device_) Mix_CloseAudio();
  if (has_system_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::hush() const {
  constexpr int fade_ms = 80;
  if (has_device_) Mix_FadeOutChannel(-1, fade_ms);
}

void Speaker::play(const Cues& cues, const b2AABB& visible, float volume, Direction direction) {
  if (!has_device_ || volume <= 0) return;
  for (std::size_t sound = 0; sound < sound_count; ++sound) {
    int& rest = ticks_to_rest_.at(sound);
    rest = std::max(rest - 1, 0);
    const Cue cue = cues.at(sound);
    if (cue.loudness <= 0 || rest > 0) continue;
    rest = ticks_between_repeats;

    const int free_voice = Mix_GroupAvailable(-1);
    const int voice = free_voice >= 0 ? free_voice : std::max(Mix_GroupOldest(-1), 0);
    Mix_HaltChannel(voice);  // First, because halting clears the voice's panning.
    const float across =
        std::clamp((cue.x_m - visible.GetCenter().x) / visible.GetExtents().x, -1.0F, 1.0F);
    const auto side = [](float away) {
      return static_cast<Uint8>(255 * (1 - 0.6F * std::max(away, 0.0F)));
    };
    Mix_SetPanning(voice, side(across), side(-across));
    Mix_Volume(voice, static_cast<int>(MIX_MAX_VOLUME * headroom * volume * cue.loudness));
    const Clip& clip = direction == Direction::backwards
                           ? reversed_.at(sound)
                           : clips_.at(sound).at(sounds_started_ % pitches);
    if (Mix_PlayChannel(voice, clip.chunk.get(), 0) >= 0) ++sounds_started_;
  }
}

}  // namespace salvo
