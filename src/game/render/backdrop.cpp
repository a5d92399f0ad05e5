#include "game/render/backdrop.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "game/render/landmarks.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

Colour darkened(Colour colour, float night) {
  return blend(colour, rgb(0x04050F), 0.86F * night);
}

float noise_at(float whole_number, std::uint64_t seed) {
  return Random(seed, static_cast<std::uint64_t>(static_cast<std::int64_t>(whole_number)))
      .between(0, 1);
}

float noise_between(float x, std::uint64_t seed, bool is_smooth = false) {
  const float cell = std::floor(x);
  const float share = x - cell;
  return std::lerp(noise_at(cell, seed), noise_at(cell + 1, seed),
                   is_smooth ? share * share * (3 - 2 * share) : share);
}

constexpr float corners_per_peak = 8;

/// From 0 to 1, at the corner of that number.
float relief_at(float corner, Scenery::Skyline skyline, std::uint64_t seed) {
  const float peak = corner / corners_per_peak;
  if (skyline == Scenery::Skyline::swells) return noise_between(peak, seed, true);
  if (skyline == Scenery::Skyline::roofs) {
    const bool is_chimney = noise_at(corner, seed + 1) > 0.88F;
    return (is_chimney ? 0.45F : 0) + 0.55F * noise_at(std::floor(corner / 3), seed);
  }
  return 0.68F * noise_between(peak, seed) + 0.24F * noise_between(peak * 2.67F, seed + 1) +
         0.08F * noise_between(corner, seed + 2);
}

/// What a scenery's heights are shares of: the window's, unless that is tall and narrow.
float scenery_unit(b2Vec2 size) {
  return std::min(size.y, size.x);
}

void paint_sky(Canvas& canvas, b2Vec2 size, float horizon_y, const Scenery& scenery, float night) {
  const float unit = scenery_unit(size);
  const auto& sky = scenery.sky;
  canvas.set_blend(Canvas::Blend::opaque);
  const auto fill = [&](float top_y, float bottom_y, Colour top, Colour bottom) {
    if (top_y < bottom_y)
      canvas.rectangle({0, top_y}, {size.x, bottom_y}, darkened(top, night),
                       darkened(bottom, night));
  };
  const auto y_of = [&](const Scenery::SkyBand& band) { return horizon_y - band.height * unit; };
  fill(0, y_of(sky.back()), sky.back().colour, sky.back().colour);
  for (std::size_t i = 1; i < sky.size(); ++i)
    fill(y_of(sky.at(i)), y_of(sky.at(i - 1)), sky.at(i).colour, sky.at(i - 1).colour);
  const float dark_y = horizon_y + 0.2F * size.y;
  fill(horizon_y, dark_y, scenery.ridges.back().foot, palette::night);
  fill(dark_y, size.y, palette::night, palette::night);

  canvas.set_blend(Canvas::Blend::over);
  Random random(7);
  for (int star = 0; star < scenery.stars; ++star) {
    const float x = random.between(0, size.x);
    const float height = random.between(0.36F, 1.3F);
    const float brightness = random.between(0.2F, 1) * std::min((height - 0.36F) * 3, 0.6F);
    canvas.sprite(Sprite::glow, {x, horizon_y - height * std::max(unit, 0.7F * size.y)},
                  random.between(1.6F, 3), faded(palette::text, brightness));
  }
  if (night >= 1) return;
  const Scenery::Sun& sun = scenery.sun;
  const b2Vec2 centre(sun.place.x * size.x, horizon_y - sun.place.y * (1 - 0.7F * night) * unit);
  canvas.sprite(Sprite::glow, centre, 0.2F * unit, faded(sun.glow, 0.75F * (1 - night)), {1, 0},
                1.5F);
  if (sun.radius > 0)
    canvas.sprite(Sprite::disc, centre, sun.radius * unit, faded(sun.disc, 1 - night));
}

void paint_ridge(Canvas& canvas, b2Vec2 size, float horizon_y, const Scenery::Ridge& ridge,
                 float slide, std::optional<Scenery::Landmark> landmark) {
  // Corners are fixed to the ridge, not to the screen, so that its outline does not swim.
  const auto seed = static_cast<std::uint64_t>(ridge.peaks_per_height * 10);
  const float step = size.y / (ridge.peaks_per_height * corners_per_peak);
  const float first = std::floor(slide / step);
  const auto crest_at = [&](int corner) {
    const float along = first + static_cast<float>(corner);
    const float relief = relief_at(along, ridge.skyline, seed);
    return b2Vec2(along * step - slide, horizon_y - (ridge.base + ridge.relief * relief) * size.y);
  };
  b2Vec2 left = crest_at(0);
  for (int corner = 1; left.x < size.x; ++corner) {
    const b2Vec2 right = crest_at(corner);
    if (ridge.skyline == Scenery::Skyline::roofs) left.y = right.y;
    const b2Vec2 up(0, -1 / canvas.pixel_ratio());
    canvas.quad({left + up, right + up, right, left}, faded(ridge.crest, 0), ridge.crest);
    canvas.quad({left, right, {right.x, horizon_y}, {left.x, horizon_y}}, ridge.crest, ridge.foot);
    left = right;
  }
  // From well off each side, since a crane's arm is long.
  constexpr int spare = 8;
  for (int corner = -spare; landmark && crest_at(corner - spare).x < size.x; ++corner) {
    const auto number = static_cast<std::int64_t>(first) + corner;
    paint_landmark(canvas, *landmark, crest_at(corner), 0.055F * size.y, ridge.crest,
                   Random(static_cast<std::uint64_t>(number), seed));
  }
}

}  // namespace

void paint_backdrop(Canvas& canvas, const Camera& camera, const Scenery& scenery,
                    const b2AABB& stage, float night) {
  const b2Vec2 size = b2Max(camera.size(), b2Vec2(64, 64));
  const bool shows_zero = stage.lowerBound.y <= 0 && stage.GetCenter().y > 0;
  const b2Vec2 ground =
      camera.to_screen({stage.GetCenter().x, shows_zero ? 0 : stage.lowerBound.y});
  const float horizon_y = std::clamp(ground.y, -0.5F * size.y, 1.5F * size.y);
  paint_sky(canvas, size, horizon_y, scenery, night);
  // A town's stand on its roofs, and trees on the nearest hill.
  const bool is_town = scenery.ridges[1].skyline == Scenery::Skyline::roofs;
  for (int place = 0; Scenery::Ridge ridge : scenery.ridges) {
    const bool has_landmarks = place++ == (is_town ? 1 : 2);
    ridge.crest = darkened(ridge.crest, night);
    ridge.foot = darkened(ridge.foot, night);
    paint_ridge(canvas, {size.x, scenery_unit(size)}, horizon_y, ridge, -ground.x * ridge.parallax,
                has_landmarks ? std::optional(scenery.landmark) : std::nullopt);
  }
}

void paint_space(Canvas& canvas, const Camera& camera) {
  const b2Vec2 size = b2Max(camera.size(), b2Vec2(64, 64));
  canvas.set_blend(Canvas::Blend::opaque);
  canvas.rectangle({0, 0}, size, rgb(0x090B1E), rgb(0x1A1638));
  canvas.set_blend(Canvas::Blend::over);
  const b2Vec2 origin = camera.to_screen({0, 0});
  Random random(7);
  for (int star = 0; star < 260; ++star) {
    const float nearness = random.between(0.2F, 1);
    const auto wrapped = [&](float slide, float length) {
      const float place = random.between(0, length) + 0.06F * nearness * slide;
      return place - length * std::floor(place / length);
    };
    const float x = wrapped(origin.x, size.x);
    canvas.sprite(Sprite::glow, {x, wrapped(origin.y, size.y)}, 1.3F + 1.8F * nearness,
                  faded(palette::text, 0.65F * nearness));
  }
}

float night_for(const Projectiles& shots) {
  constexpr float dusk_shots = 20'000;
  constexpr float night_shots = 300'000;
  const auto crowd = static_cast<float>(shots.live() - shots.grains().size());
  return std::log(std::clamp(crowd, dusk_shots, night_shots) / dusk_shots) /
         std::log(night_shots / dusk_shots);
}

}  // namespace salvo
