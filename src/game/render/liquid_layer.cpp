#include "game/render/liquid_layer.hpp"

namespace salvo {
namespace {

constexpr float bump_reach_radii = 3.2F;
/// In window units. A droplet of this size always shows.
constexpr float least_liquid_radius = 0.62F;
/// Low enough that a lone particle is a droplet, and that the liquid reaches under its walls.
constexpr float surface_density = 0.68F * Bump::peak;
constexpr float liquid_light_depth_m = 8;
constexpr Colour liquid_deep = rgb(0x0B1E5A);
constexpr Colour liquid_foam = rgb(0xF0FAFF);
constexpr float molten_core_depth_m = 1.6F;
constexpr Colour molten_core = rgb(0xFFE27A);
constexpr Colour molten_skin = rgb(0x8A1608);

}  // namespace

void LiquidLayer::begin(b2Vec2 size) {
  for (PixelField* field : {&density_, &foam_, &nearest_}) field->begin(size);
  daylight_.resize(density_.width());
  image_.resize(size);
  colour_count_ = 0;
  largest_radius_ = 0;
}

void LiquidLayer::prepare(GrainBrush& brush, Colour colour, float radius) {
  brush.radius = std::max(radius, least_liquid_radius);
  brush.colour = colour_count_++ % pixels::ColourTable::size;
  brush.stamp.make(Bump(), bump_reach_radii * brush.radius);
  colours_.set(brush.colour, colour);
}

void LiquidLayer::present(Canvas& canvas, float scale) {
  if (density_.stamped().is_empty()) return;
  daylight_.begin((light_ == Light::its_own ? molten_core_depth_m : liquid_light_depth_m) * scale);
  image_.show(canvas, density_.stamped(),
              [this](int y, std::uint32_t* out) { return paint_row(y, out); });
}

b2AABB LiquidLayer::extent() const {
  const PixelBox box = density_.stamped();
  return {{static_cast<float>(box.left), static_cast<float>(box.top)},
          {static_cast<float>(box.right), static_cast<float>(box.bottom)}};
}

float LiquidLayer::wetness_beside(b2Vec2 point, b2Vec2 outward) const {
  return static_cast<float>(density_.at(point + 1.5F * largest_radius_ * outward)) -
         1.05F * Bump::peak;
}

Colour LiquidLayer::tint_at(b2Vec2 point) const {
  return blend(colours_.at(nearest_.at(point)), liquid_deep, 0.35F);
}

PixelBox LiquidLayer::paint_row(int y, std::uint32_t* out) {
  using namespace pixels;
  const float rise_per_pixel = 2.2F * Bump::peak / (bump_reach_radii * largest_radius_);
  const Ramp inside(surface_density - 0.5F * std::min(rise_per_pixel, 700.0F), rise_per_pixel);
  const bool is_molten = light_ == Light::its_own;
  const Ramp foaming(0, 2.1F * Bump::peak);
  const Colours deep = Colours::of(is_molten ? molten_core : liquid_deep);
  const Colours white = Colours::of(is_molten ? molten_skin : liquid_foam);
  const std::int16_t* here = density_.row(y);
  // The surface's bright line is where there is liquid, but none a little higher.
  const std::int16_t* above = density_.row(y - static_cast<int>(1.5F + 0.3F * largest_radius_));
  const std::int16_t* foam = foam_.row(y);
  const std::int16_t* nearest = nearest_.row(y);
  const Colours only_colour = colours_.look_up(nearest);

  const PixelBox box = density_.stamped();
  PixelBox shown;
  for (int x = box.left; x < box.right; x += lane_count) {
    const Lanes cover = inside(load(here + x));
    const Lanes depth = daylight_.shade(x, cover);
    if (!any(cover)) {
      std::fill_n(out + x, lane_count, 0);
      continue;
    }
    const Lanes line = scaled_by(255 - inside(load(above + x)), all(170));
    const Lanes whiteness = most(line, scaled_by(foaming(load(foam + x)), all(200)));
    const Lanes opacity =
        is_molten ? all(256)
                  : most(200 + scaled_by(depth, all(42)), 160 + scaled_by(whiteness, all(96)));
    (colour_count_ > 1 ? colours_.look_up(nearest + x) : only_colour)
        .toward(deep, scaled_by(depth, all(165)))
        .toward(white, whiteness)
        .write(out + x, scaled_by(cover, opacity));
    shown.include({x, y, x + lane_count, y + 1});
  }
  daylight_.next_row();
  return shown;
}

}  // namespace salvo
