#pragma once

namespace salvo::platform {

struct SineFunctions {
  float (*sine)(float);
  float (*cosine)(float);
  void (*both)(float, float*, float*);
};

/// The GNU C library's own, though the program has others of the same names. Null on other systems.
const SineFunctions* glibc_sine();

}  // namespace salvo::platform
