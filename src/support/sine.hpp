// The one part of the arithmetic that differs between systems is the C library's sine, which Box2D
// calls for every rotation. So a program that uses this header gets sinf, cosf and sincosf from
// sine.cpp, for itself and for Box2D.
#pragma once

#include <cstdint>

namespace salvo {

enum class Sine : std::uint8_t {
  portable,  ///< Ours, which gives the same bits everywhere.
  glibc,     ///< What 0.1 used. Where there is no glibc, ours stands in.
};

bool is_available(Sine sine);

/// Chooses the sine of this thread, until the end of the scope. Outside any, it is the portable
/// one.
class SineScope {
 public:
  explicit SineScope(Sine sine);
  SineScope(const SineScope&) = delete;
  SineScope& operator=(const SineScope&) = delete;
  ~SineScope();

  static Sine current();

 private:
  Sine outer_;
};

}  // namespace salvo
