// All are dim and cool enough for what is in play, and for white text, to stand out.
#include "game/render/scenery.hpp"

namespace salvo {
namespace {

using enum Scenery::Skyline;

const Scenery dusk_scenery{{{{0.00F, rgb(0xE8906A)},
                             {0.17F, rgb(0xC2627A)},
                             {0.32F, rgb(0x6C4079)},
                             {0.52F, rgb(0x2F2A5C)},
                             {0.85F, rgb(0x141736)}}},
                           {{{peaks, 0.085F, 0.150F, 3.1F, 0.05F, rgb(0x6A4075), rgb(0x96567A)},
                             {peaks, 0.040F, 0.105F, 4.3F, 0.12F, rgb(0x452F62), rgb(0x633D6C)},
                             {peaks, 0.008F, 0.060F, 5.7F, 0.25F, rgb(0x282348), rgb(0x342850)}}},
                           {{0.36F, 0.2F}, 0.05F, rgb(0xFFD2A0), rgb(0xFFB98A)},
                           110};

const Scenery desert_scenery{
    {{{0.00F, rgb(0xE9B27A)},
      {0.16F, rgb(0xB98F7C)},
      {0.32F, rgb(0x5B7C8C)},
      {0.55F, rgb(0x2C5270)},
      {0.90F, rgb(0x18304F)}}},
    {{{swells, 0.06F, 0.120F, 1.7F, 0.05F, rgb(0xA2705F), rgb(0xBD8A6C)},
      {swells, 0.03F, 0.090F, 2.3F, 0.12F, rgb(0x7C5050), rgb(0x93635A)},
      {swells, 0.004F, 0.060F, 2.9F, 0.25F, rgb(0x533744), rgb(0x62404A)}}},
    {{0.62F, 0.5F}, 0.035F, rgb(0xFFF3D6), rgb(0xC9B08C)},
    0};

const Scenery harbour_scenery{
    {{{0.00F, rgb(0x8FB8B4)},
      {0.15F, rgb(0x5C8E9C)},
      {0.32F, rgb(0x33607F)},
      {0.55F, rgb(0x1C3A5E)},
      {0.90F, rgb(0x0E1D3A)}}},
    {{{swells, 0.03F, 0.200F, 1.3F, 0.04F, rgb(0x3F6A82), rgb(0x5A8694)},
      {roofs, 0.025F, 0.075F, 3.4F, 0.12F, rgb(0x294A66), rgb(0x386079)},
      {swells, 0.022F, 0.006F, 17.0F, 0.3F, rgb(0x2B5878), rgb(0x17334F)}}},
    {{0.22F, 0.46F}, 0.032F, rgb(0xE6F2F5), rgb(0x7FA9C4)},
    70};

const Scenery foundry_scenery{
    {{{0.00F, rgb(0xC8552E)},
      {0.14F, rgb(0x86362F)},
      {0.30F, rgb(0x4A2734)},
      {0.52F, rgb(0x261C2C)},
      {0.85F, rgb(0x121019)}}},
    {{{roofs, 0.07F, 0.230F, 2.6F, 0.05F, rgb(0x472631), rgb(0x7C3630)},
      {roofs, 0.035F, 0.140F, 1.9F, 0.12F, rgb(0x2F1D2A), rgb(0x4C272E)},
      {roofs, 0.008F, 0.060F, 1.3F, 0.25F, rgb(0x1B1520), rgb(0x271A25)}}},
    {{0.7F, 0.1F}, 0, rgb(0xFF9A4D), rgb(0xFF7A3D)},
    0};

const Scenery highlands_scenery{
    {{{0.00F, rgb(0xD9A9B4)},
      {0.18F, rgb(0x8E8FBE)},
      {0.36F, rgb(0x47679F)},
      {0.58F, rgb(0x23406F)},
      {0.90F, rgb(0x0F1F42)}}},
    {{{peaks, 0.100F, 0.330F, 2.4F, 0.05F, rgb(0xAEB6DE), rgb(0x6F76A8)},
      {peaks, 0.050F, 0.170F, 3.6F, 0.12F, rgb(0x4F6197), rgb(0x44507F)},
      {peaks, 0.012F, 0.060F, 5.2F, 0.25F, rgb(0x22345A), rgb(0x26335A)}}},
    {{0.2F, 0.56F}, 0.026F, rgb(0xF2F0FF), rgb(0x8FA2DA)},
    90};

}  // namespace

const Scenery& scenery_of(Backdrop backdrop) {
  switch (backdrop) {
    case Backdrop::desert: return desert_scenery;
    case Backdrop::harbour: return harbour_scenery;
    case Backdrop::foundry: return foundry_scenery;
    case Backdrop::highlands: return highlands_scenery;
    default: return dusk_scenery;
  }
}

}  // namespace salvo
