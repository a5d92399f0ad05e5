#pragma once

#include <memory>
#include <span>
#include <vector>

#include "game/audio/cues.hpp"

struct Mix_Chunk;

namespace salvo {

/// Plays cues through SDL2_mixer. With no audio device it stays silent, which is no error.
class Speaker {
 public:
  /// More sounds at once than this are noise; the oldest then gives way.
  static constexpr int voices = 16;

  enum class Direction : std::uint8_t { forwards, backwards };

  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call once a tick. `visible` places sounds from left to right; `volume` is 0 to 1.
  void play(const Cues& cues, const b2AABB& visible, float volume,
            Direction direction = Direction::forwards);
  /// Fades out whatever is sounding.
  void hush() const;

  [[nodiscard]] bool has_device() const { return has_device_; }
  [[nodiscard]] std::size_t sounds_started() const { return sounds_started_; }

 private:
  static constexpr std::size_t pitches = 3;

  struct Clip {
    std::vector<std::int16_t> stereo;
    std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk{nullptr, nullptr};
  };

  static void load(Clip& clip, std::span<const float> samples);

  bool has_system_;
  bool has_device_;
  std::array<std::array<Clip, pitches>, sound_count> clips_;
  std::array<Clip, sound_count> reversed_;
  std::array<int, sound_count> ticks_to_rest_{};
  std::size_t sounds_started_ = 0;
};

}  // namespace salvo
