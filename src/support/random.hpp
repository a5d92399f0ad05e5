#pragma once

#include <cstdint>

namespace salvo {

/// Scrambles 64 bits so that every input bit affects every output bit (the SplitMix64 finaliser).
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

/// Random numbers that are the same with every standard library, which <random>'s distributions are
/// not. A stream is cheap enough to make for a single shot. Draw once in an expression: compilers
/// differ in the order in which they work out arguments.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed) + stream)) {}

  constexpr std::uint64_t bits() { return mix(state_ += 0x9E3779B97F4A7C15ULL); }
  constexpr float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(bits() >> 40U) * 0x1p-24F);
  }

 private:
  std::uint64_t state_;
};

}  // namespace salvo
