// All are dim and cool enough for what is in play, and for white text, to stand out.
#include "game/render/scenery.hpp"

namespace salvo {
namespace {

using enum Scenery::Landmark;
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
                           110,
                           pines,
                           {rgb(0x8FBF5F), rgb(0x3F7548), true},
                           rgb(0x7C6C98),
                           rgb(0x8F88BE),
                           rgb(0x8F88BE),
                           rgba(0x2A2140E6)};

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
    0,
    cacti,
    {rgb(0xEBC88A), rgb(0xB98A55), false},
    rgb(0xB8734F),
    rgb(0xA87660),
    rgb(0xA87660),
    rgba(0x3E2830E6)};

const Scenery harbour_scenery{
    {{{0.00F, rgb(0x8FB8B4)},
      {0.15F, rgb(0x5C8E9C)},
      {0.32F, rgb(0x33607F)},
      {0.55F, rgb(0x1C3A5E)},
      {0.90F, rgb(0x0E1D3A)}}},
    {{{swells, 0.03F, 0.200F, 1.3F, 0.04F, rgb(0x3F6A82), rgb(0x5A8694)},
      {roofs, 0.025F, 0.075F, 3.4F, 0.12F, rgb(0x294A66), rgb(0x386079)},
      {swells, 0.022F, 0.006F, 17.0F, 0.3F, rgb(0x2B5878), rgb(0x17334F)}}},
    {{0.36F, 0.46F}, 0.032F, rgb(0xE6F2F5), rgb(0x7FA9C4)},
    70,
    cranes,
    {rgb(0x7DBF8E), rgb(0x35705C), true},
    rgb(0x5F7E92),
    rgb(0x7F98A8),
    rgb(0xD9A441),
    rgba(0x14283FE6)};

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
    0,
    chimneys,
    {rgb(0x8A7C82), rgb(0x463A45), false},
    rgb(0x8E5348),
    rgb(0xA8695A),
    rgb(0x8C93A8),
    rgba(0x6A5560D9)};

/// Its sky is never drawn, but a planet has ground.
const Scenery space_scenery = [] {
  Scenery scenery = dusk_scenery;
  scenery.turf = {rgb(0xB9B4CC), rgb(0x6A6585), false};
  return scenery;
}();

const Scenery highlands_scenery{
    {{{0.00F, rgb(0xD9A9B4)},
      {0.18F, rgb(0x8E8FBE)},
      {0.36F, rgb(0x47679F)},
      {0.58F, rgb(0x23406F)},
      {0.90F, rgb(0x0F1F42)}}},
    {{{peaks, 0.100F, 0.330F, 2.4F, 0.05F, rgb(0xAEB6DE), rgb(0x6F76A8)},
      {peaks, 0.050F, 0.170F, 3.6F, 0.12F, rgb(0x4F6197), rgb(0x44507F)},
      {peaks, 0.012F, 0.060F, 5.2F, 0.25F, rgb(0x22345A), rgb(0x26335A)}}},
    {{0.42F, 0.6F}, 0.026F, rgb(0xF2F0FF), rgb(0x8FA2DA)},
    90,
    pines,
    {rgb(0xF4F8FF), rgb(0xAFC2E4), false},
    rgb(0x6F7CA6),
    rgb(0x8892B8),
    rgb(0x8892B8),
    rgba(0x1A2444E6)};

}  // namespace

const Scenery& scenery_of(Backdrop backdrop) {
  switch (backdrop) {
    case Backdrop::desert: return desert_scenery;
    case Backdrop::harbour: return harbour_scenery;
    case Backdrop::foundry: return foundry_scenery;
    case Backdrop::highlands: return highlands_scenery;
    case Backdrop::space: return space_scenery;
    default: return dusk_scenery;
  }
}

}  // namespace salvo
