#include "game/render/strata.hpp"

#include <array>
#include <cmath>

#include "support/random.hpp"

namespace salvo {
namespace {

constexpr int strata_px = Strata::side_px;
constexpr float strata_px_per_m = Strata::side_px / Strata::side_m;

Colour& pixel_at(std::vector<Colour>& pixels, int x, int y) {
  return pixels[(y + strata_px) % strata_px * strata_px + (x + strata_px) % strata_px];
}

/// Of each row, before the beds are bent.
std::array<Colour, strata_px> bed_colours(const Look& look, Random& random) {
  constexpr std::array casts{rgb(0xB8834F), rgb(0x8A4A38), rgb(0x6A5560), rgb(0xA8714A)};
  std::array<Colour, strata_px> rows{};
  for (int bottom = 0, bed = 0; bottom < strata_px; ++bed) {
    const int thickness =
        static_cast<int>(strata_px_per_m * random.between(0.45F, bed % 3 == 0 ? 0.8F : 2));
    const Colour plain =
        blend(look.light, look.dark, (bed % 2 == 0 ? 0.05F : 0.4F) + random.between(0, 0.25F));
    const Colour colour = blend(plain, casts.at(random.bits() % casts.size()), 0.22F);
    for (int row = 0; row < thickness && bottom < strata_px; ++row)
      rows.at(bottom++) = blend(
          colour, look.edge,
          row < 2 ? 0.2F : 0.1F * (1 - static_cast<float>(row) / static_cast<float>(thickness)));
  }
  return rows;
}

void add_pebble(std::vector<Colour>& pixels, const Look& look, Random& random) {
  const int x = static_cast<int>(random.between(0, strata_px));
  const int y = static_cast<int>(random.between(0, strata_px));
  const float size = random.between(0, 1);
  const float half_height = strata_px_per_m * (0.05F + 0.16F * size * size * size);
  const float half_width = half_height * random.between(1.1F, 1.8F);
  const Colour stone =
      blend(blend(look.light, rgb(0xB5A9A6), 0.6F), look.dark, random.between(0, 0.75F));
  const int reach = static_cast<int>(half_width) + 2;
  // Its shadow, and then itself.
  for (const int drop : {1, 0}) {
    for (int down = -reach; down <= reach; ++down) {
      for (int across = -reach; across <= reach; ++across) {
        const b2Vec2 at(static_cast<float>(across) / half_width,
                        static_cast<float>(down) / half_height);
        Colour& pixel = pixel_at(pixels, x + across, y - down - drop);
        const float cover = std::clamp((1 - at.Length()) * half_height + 0.5F, 0.0F, 1.0F);
        pixel = drop == 1 ? blend(pixel, look.edge, 0.5F * cover)
                          : blend(pixel, blend(stone, look.dark, 0.25F + 0.3F * at.y), cover);
      }
    }
  }
}

}  // namespace

std::vector<Colour> Strata::paint(const Look& look) {
  Random random(7);
  const auto beds = bed_colours(look, random);
  // Whole waves, so that the picture tiles. Two sets are mixed by height, so that beds swell and
  // thin.
  std::array<b2Vec2, strata_px> bends{};
  for (int x = 0; x < strata_px; ++x) {
    const float turn = 2 * b2_pi * static_cast<float>(x) / strata_px;
    const float ripple = 0.05F * std::sin(17 * turn) + 0.03F * std::sin(41 * turn + 1);
    bends.at(x) = strata_px_per_m *
                  b2Vec2(0.55F * std::sin(turn) + 0.25F * std::sin(3 * turn + 2) +
                             0.1F * std::sin(7 * turn) + ripple,
                         0.5F * std::sin(2 * turn + 1) + 0.2F * std::sin(5 * turn) - ripple);
  }

  std::vector<Colour> pixels(std::size_t{strata_px} * strata_px);
  for (int y = 0; y < strata_px; ++y) {
    const float share = 0.5F + 0.5F * std::sin(10 * b2_pi * static_cast<float>(y) / strata_px);
    for (int x = 0; x < strata_px; ++x) {
      const float grit = random.between(-1, 1);
      const float row = static_cast<float>(y + strata_px) +
                        std::lerp(bends.at(x).x, bends.at(x).y, share) + 0.9F * grit;
      pixel_at(pixels, x, y) = blend(beds.at(static_cast<std::size_t>(row) % strata_px),
                                     grit > 0 ? look.light : look.edge, 0.14F * grit * grit);
    }
  }
  for (int pebble = 0; pebble < 900; ++pebble) add_pebble(pixels, look, random);
  return pixels;
}

}  // namespace salvo
